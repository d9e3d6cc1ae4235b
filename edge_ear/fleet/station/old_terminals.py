"""What a terminal of 0.2.0 is sent, which knows nothing of groups, holidays or edits.

It gets no people: its own copy of each would be overwritten, with whatever was changed at its
door. It gets removals, is told to suspend everyone whom it might otherwise admit wrongly, and is
then shown a person of a newer format, at which it says that it must be upgraded.
"""

from collections import Counter

from edge_ear.events import Kind
from edge_ear.fleet.edits import record_of, restricts
from edge_ear.fleet.keys import StationKeys
from edge_ear.fleet.parcels import FORMAT, Page, Parcel
from edge_ear.gallery import Gallery
from edge_ear.people import EVERYONE
from edge_ear.storage.sealing import to_json

_WITHDRAWN_WITHOUT_TRACE = ("cards", "pin", "card_and_pin", "longer_unlock")


def limits(
    gallery: Gallery, keys: StationKeys, edition: int, after: int, *, everyone: bool = False
) -> Page:
    """For the changes after that position. With `everyone`, they are all suspended."""
    parcel, sequence = Parcel(), after
    for sequence, person_id, removed in gallery.feed.after(after):  # noqa: B007
        if removed:
            parcel.removed.append(keys.receipt(person_id))
        elif everyone or not _any_copy_will_do(gallery, person_id):
            parcel.unsent.append(person_id)
    return Page(edition, sequence, fresh=False, done=False, parcel=parcel)


def nobody(edition: int) -> Page:
    """A whole roster with nobody on it, so that it suspends everyone whom it had."""
    return Page(edition, 0, fresh=True, done=True)


def call_to_upgrade(edition: int) -> Page:
    return Page(edition, 0, False, True, Parcel([to_json({"format": FORMAT})]))


def _any_copy_will_do(gallery: Gallery, person_id: str) -> bool:
    """Whether they may use every door at all times, and never lost a card or a PIN."""
    if (copy := record_of(gallery, person_id)) is None:
        return False
    facts = copy.record.facts
    if EVERYONE.id not in copy.record.held("group") or facts.base.get("pin", copy.record.pin) != (
        copy.record.pin
    ):
        return False
    if any(restricts(name, value) for name, value in facts.values.items() if name != "pin"):
        return False
    # Under 0.2.0 a withdrawal left no edit, so a second change of the same thing may be one.
    events = gallery.events(person_id=person_id, event=Kind.CHANGED, personal=False)
    changes = Counter(n for one in events if not one.remote for n in one.details["changed"])
    return all(changes[name] < 2 for name in _WITHDRAWN_WITHOUT_TRACE)

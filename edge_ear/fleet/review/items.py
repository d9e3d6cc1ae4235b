"""Reading what waits. Each item is worked out from the gallery as it is now."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from edge_ear.errors import BadInput
from edge_ear.events import iso_time
from edge_ear.fleet.edits import contents, record_of, value_of
from edge_ear.fleet.review.wording import field_in_words, value_in_words
from edge_ear.fleet.station import held
from edge_ear.fleet.station.held import Held
from edge_ear.fleet.station.proposals import Proposal, refiled
from edge_ear.gallery import Gallery
from edge_ear.people import Person
from edge_ear.people.versioned import Versioned
from edge_ear.storage.sealing import to_json
from edge_ear.types import Sample

Choice = Literal["merge", "keep_both", "accept", "reject"]
ItemKind = Literal["duplicate", "clash", "conflict", "access", "removal"]
Source = tuple[str, str, str]
"""As `held.waiting` gives it."""

_CHOICES: dict[ItemKind, tuple[Choice, ...]] = {
    "duplicate": ("merge", "keep_both", "reject"),
    "clash": ("merge", "keep_both", "reject"),
    "conflict": ("merge", "accept", "reject"),
    "access": ("accept", "reject"),
    "removal": ("accept", "reject"),
}
MOST_EARS = 8


class UnknownItem(BadInput):
    """It was settled meanwhile, or has changed, and so has another id."""


@dataclass(frozen=True)
class Item:
    """`person` is as the terminal has them. `other` is whom they resemble or clash with, or else
    the station's own version. `id` changes with the content, so nobody settles what they did not
    see."""

    id: str
    kind: ItemKind
    terminal: str
    time: str
    text: str
    person: Person
    other: Person | None
    changes: list[dict[str, str]]
    source: Source = field(repr=False)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return _CHOICES[self.kind]

    def as_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("id", "kind", "terminal", "time", "text")}
        people = {"person": self.person.as_dict(), "other": self.other and self.other.as_dict()}
        return plain | people | {"changes": self.changes, "choices": list(self.choices)}


def items(gallery: Gallery) -> list[Item]:
    """The oldest first."""
    return sorted(_every_item(gallery), key=lambda one: (one.time, one.id))


def count(gallery: Gallery) -> int:
    return sum(1 for _ in _every_item(gallery))


def item(gallery: Gallery, item_id: str) -> Item:
    """An id begins as its person's does, so only those few are read."""
    item_id = item_id.strip().lower()
    for source in held.waiting(gallery, item_id[:4]) if len(item_id) > 4 else ():
        if (found := item_of(gallery, source)) and found.id == item_id:
            return found
    raise _gone(item_id)


def unchanged(gallery: Gallery, seen: Item) -> Item:
    if (found := item_of(gallery, seen.source)) and found.id == seen.id:
        return found
    raise _gone(seen.id)


def _gone(item_id: str) -> UnknownItem:
    return UnknownItem(
        f"nothing waits under the id {item_id[:40]!r}: it was settled or has changed, so look again"
    )


def ears(gallery: Gallery, item_id: str) -> tuple[list[Sample], list[Sample]]:
    """Those that arrived, and those of the other person, to be shown side by side."""
    found = item(gallery, item_id)
    waiting = held_with_ears(gallery, found.source)
    arrived = list(waiting.copy.samples) if waiting else []
    if not arrived and found.other and found.other.id != found.person.id:
        arrived = list(filter(None, gallery.samples.of(found.person.id).values()))
    here = list(filter(None, gallery.samples.of((found.other or found.person).id).values()))
    return [s.unpacked() for s in arrived[:MOST_EARS]], [s.unpacked() for s in here[:MOST_EARS]]


def held_with_ears(gallery: Gallery, source: Source) -> Held | None:
    person_id, what, terminal = source
    has_any = what in (held.COPY, held.DELETED)
    return held.load(gallery, person_id, terminal, what, samples=True) if has_any else None


def proposal_of(gallery: Gallery, waiting: Held) -> Proposal | None:
    copy = refiled(gallery, waiting.copy, waiting.own_edits)
    return Proposal(gallery, copy) if copy else None


def disputed(facts: Versioned, own_edits: list[str]) -> dict[str, tuple[Any, Any]]:
    """The station's and the terminal's value of each field on which they are still at odds."""
    values = {}
    for name in facts.conflicts():
        live = facts.edits[name]
        theirs = {one: value for one, value in live.items() if one in own_edits}
        if ours := {one: value for one, value in live.items() if theirs and one not in theirs}:
            values[name] = value_of(name, ours), value_of(name, theirs)
    return values


def _every_item(gallery: Gallery) -> Iterator[Item]:
    return filter(None, (item_of(gallery, source) for source in held.waiting(gallery)))


def item_of(gallery: Gallery, source: Source) -> Item | None:
    """None if there is nothing left to decide."""
    person_id, what, terminal = source
    if what == held.COPY:
        waiting = held.load(gallery, person_id, terminal, samples=False)
        return _copy_item(gallery, source, waiting) if waiting else None
    stored, person = gallery.state.get(held.name_of(*source)), gallery.people.successor(person_id)
    if not (stored and person and (ours := record_of(gallery, person.id))):
        return None
    if what == held.DELETED:
        text = f"ears of {person.label} were deleted at {terminal}, and no longer count"
        counts = {"ears": (person.samples + len(stored["ears"]), person.samples)}
        return _item(gallery, source, "removal", stored["time"], text, person, person, counts)
    if what == held.REMOVAL:
        text = (
            f"{person.label} was removed at {terminal}, which never takes that record back, "
            "and is suspended everywhere else"
        )
        return _item(gallery, source, "removal", stored["time"], text, person, None, {})
    if not (values := disputed(ours.record.facts, stored["edits"])):
        return None
    text = f"{person.label} was changed both at {terminal} and elsewhere: the stricter holds"
    return _item(gallery, source, "conflict", stored["time"], text, person, person, values)


def _copy_item(gallery: Gallery, source: Source, waiting: Held) -> Item | None:
    if (proposal := proposal_of(gallery, waiting)) is None:
        return None
    own_id, site, people = proposal.copy.id, gallery.site.get(), gallery.people
    here = {one.digest for one in gallery.samples.of(own_id).values() if one}
    new_ears = [
        digest
        for digest, _ in waiting.ears
        if digest not in here and proposal.joined.record.facts.value(f"sample/{digest}")
    ]
    if proposal.empty and not new_ears:
        return None
    person = proposal.joined.record.person(site, len(here) + len(new_ears))
    values = {n: (proposal.present.value(n), value) for n, value in proposal.asked.items()}
    if new_ears:
        values["ears"] = len(here), len(here) + len(new_ears)
    twins = [people.successor(one) for one in waiting.twins if new_ears]
    twin = next((one for one in twins if one and one.id not in (own_id, *waiting.distinct)), None)
    who = f"{person.label}, from {waiting.terminal},"
    kind: ItemKind
    if twin:
        kind, other, text = "duplicate", twin, f"{who} has an ear like {twin.label}'s"
    elif clashes := proposal.clashes():
        kind, other = "clash", clashes[0].other
        shared = (field_in_words(one.field, site) for one in clashes if one.other.id == other.id)
        text = f"{who} has the same {' and '.join(shared)} as {other.label}"
    else:
        kind, done = "access", "changed" if proposal.ours else "enrolled"
        text = f"{person.label} was {done} at {waiting.terminal}"
        if None in twins:
            text += ", and has an ear like that of someone who has since been removed"
    shown = people.get(own_id) if kind == "access" else other
    everything = [*sorted(contents(waiting.copy)), *new_ears]
    return _item(gallery, source, kind, waiting.time, text, person, shown, values, everything)


def _item(
    gallery: Gallery,
    source: Source,
    kind: ItemKind,
    when: float,
    text: str,
    person: Person,
    other: Person | None,
    values: Mapping[str, tuple[Any, Any]],
    more: object = None,
) -> Item:
    site = gallery.site.get()
    changes = [
        {
            "field": field_in_words(name, site),
            "station": value_in_words(name, ours),
            "device": value_in_words(name, theirs),
        }
        for name, (ours, theirs) in values.items()
    ]
    content = to_json([source, kind, other and other.id, sorted(values.items()), more])
    item_id = source[0][:4] + hashlib.sha256(content).hexdigest()[:6]
    return Item(item_id, kind, source[2], iso_time(when), text, person, other, changes, source)

"""What a terminal knows of its own roster. The policy reads it, as `Site.roster`."""

from datetime import date

from edge_ear.events import Kind, Reason
from edge_ear.fleet.edits import record_of
from edge_ear.fleet.keys import TerminalKeys, key_id
from edge_ear.gallery import Change, Gallery
from edge_ear.gallery.vouching import GOOD_STANDING, LISTED, VOUCHING, WITHHELD


def announce(gallery: Gallery, keys: TerminalKeys) -> None:
    """Have every process read it all again."""
    stored = gallery.state.get(VOUCHING)
    if stored is None:
        confirm(gallery, keys)
    gallery.state.put(VOUCHING, stored or {"lapses": None, "expires": None})


def begin(gallery: Gallery, keys: TerminalKeys) -> None:
    """From now on every backup says that this is a terminal, so a revocation outlasts it."""
    if gallery.state.stamp(VOUCHING) is None:
        with gallery.transaction():
            announce(gallery, keys)


def was_revoked(gallery: Gallery, keys: TerminalKeys) -> bool:
    return not gallery.without_revoked({GOOD_STANDING: key_id(keys.key)})


def confirm(gallery: Gallery, keys: TerminalKeys) -> None:
    """A whole roster has come under this key, so an earlier key's revocation no longer counts."""
    if gallery.state.get(GOOD_STANDING) != key_id(keys.key) and not was_revoked(gallery, keys):
        gallery.state.put(GOOD_STANDING, key_id(keys.key))


def revoke(gallery: Gallery, keys: TerminalKeys) -> None:
    with gallery.transaction():
        announce(gallery, keys)
        if not was_revoked(gallery, keys):
            confirm(gallery, keys)
            gallery.revoke(GOOD_STANDING)
            gallery.log(Kind.FLEET_REVOKED, terminal=keys.name)


def set_expiry(
    gallery: Gallery, keys: TerminalKeys, lapses: date | None, expires: float | None
) -> None:
    present = gallery.site.get().roster
    if (present.lapses, present.expires) != (lapses, expires):
        announce(gallery, keys)
        gallery.state.put(VOUCHING, {"lapses": lapses and lapses.isoformat(), "expires": expires})


def withhold(gallery: Gallery, keys: TerminalKeys, person_id: str) -> None:
    """Refuse someone until the station vouches for them again. It is no change to them."""
    if gallery.state.stamp(WITHHELD + person_id) is None and record_of(gallery, person_id):
        gallery.state.put(WITHHELD + person_id, True)
        announce(gallery, keys)
        gallery.log(Kind.FLEET_SUSPENDED, person_id, reason=Reason.NOT_ON_ROSTER)


def release(gallery: Gallery, keys: TerminalKeys, person_id: str) -> None:
    if gallery.state.stamp(WITHHELD + person_id):
        gallery.state.delete(WITHHELD + person_id)
        announce(gallery, keys)


def vouch_for_everyone(gallery: Gallery) -> None:
    """A former terminal that becomes a station answers for its own people. Those whom it refused
    are suspended, so that an operator decides."""
    roster = gallery.site.get().roster
    for person_id in roster.withheld | roster.listed:
        if gallery.people.get(person_id):
            gallery.changes.apply(Change(person_id, {"suspended": True}))
    for prefix in (VOUCHING, LISTED, WITHHELD):
        gallery.state.trim(prefix)

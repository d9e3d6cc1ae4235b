"""Where a terminal keeps what it knows of its roster. The fleet writes it, and `Site` holds it."""

from datetime import date

from edge_ear.people.vouching import Vouching
from edge_ear.storage.state import State

VOUCHING = "fleet/vouching"
"""Put again whenever any of this changes, since readers go by its stamp."""
GOOD_STANDING = "fleet/good_standing"
"""A terminal is revoked by losing this, as a token is, so that no backup undoes it."""
LISTED, WITHHELD = "fleet/listed/", "fleet/withheld/"


def vouching_stamp(state: State) -> tuple[bytes | None, ...]:
    stamp = state.stamp(VOUCHING)
    return stamp, stamp and state.stamp(GOOD_STANDING)


def ids_under(state: State, prefix: str) -> frozenset[str]:
    return frozenset(name.removeprefix(prefix) for name in state.names(prefix))


def read_vouching(state: State) -> Vouching:
    if (stored := state.get(VOUCHING)) is None:
        return Vouching()
    revoked = state.stamp(GOOD_STANDING) is None
    lapses = date.fromisoformat(stored["lapses"]) if stored["lapses"] else None
    listed = ids_under(state, LISTED) if revoked or lapses else frozenset()
    return Vouching(revoked, lapses, stored["expires"], ids_under(state, WITHHELD), listed)

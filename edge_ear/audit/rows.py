"""An event as a row: what is sealed under which key, and the MAC that chains it."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from edge_ear.audit.subjects import Subject
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import Event, Kind
from edge_ear.json_text import dump, dump_exactly, load
from edge_ear.storage.sealing import Key, keyed_hasher
from edge_ear.storage.state import State

MAX_DETAILS_BYTES = 65536
FORMAT_1_REMOTE = "remote_"
"""Format 1 filed a terminal's event under this prefix, and at the time when it arrived."""

# The rest of an event about someone is sealed under their key, and is erased with it.
_IMPERSONAL = {
    *("accepted", "changed", "happened", "matcher", "mode", "operator", "override", "reason"),
    *("source", "terminal", "terminal_seq", "via"),
}
_NEVER_STORED = {"name", "person", "claimed", "pin"}

Row = tuple[Any, ...]


def storable(details: dict[str, Any]) -> dict[str, Any]:
    """As they will be read back."""
    text = dump({name: value for name, value in details.items() if name not in _NEVER_STORED})
    if len(text) > MAX_DETAILS_BYTES:
        raise BadInput(f"an event's details have at most {MAX_DETAILS_BYTES} bytes")
    return load(text)


def _place(columns: Row) -> str:
    return "logged event/" + dump_exactly(columns).decode()


class RowCipher:
    """Seals and opens the rows of one gallery's log."""

    def __init__(self, state: State) -> None:
        self._key = Key(state.secret("log"))
        self._chain_hash = keyed_hasher(state.secret("chain"))

    def seal(self, event: Event, subject: Subject | None) -> Row:
        """A card that is nobody's is left out: the log keeps those where it can forget them."""
        columns = (event.seq, round(event.time * 1000), str(event.event), event.person_id)
        place, details = _place(columns), event.details
        public = {n: v for n, v in details.items() if n in _IMPERSONAL or not event.person_id}
        rest = {name: value for name, value in details.items() if name not in public}
        public.pop("card", None)
        personal = subject.keys[0].seal(dump(rest), place) if subject and rest else None
        return (*columns, self._key.seal(dump(public), place), personal)

    def open(self, row: Row, subject: Subject | None, own_name: str | None) -> Event:
        seq, time_ms, kind, person_id, public, personal, _ = row
        try:
            place = _place(row[:4])
            details = load(self._key.open(public, place))
        except (StorageFault, TypeError):
            return Event(seq, 0.0, Kind.DAMAGED_RECORD)
        for key in subject.keys if subject and personal else ():
            try:
                details |= load(key.open(personal, place))
                break
            except StorageFault:  # under another key, if they had to be restored
                continue
        when = time_ms / 1000
        if kind.startswith(FORMAT_1_REMOTE):
            kind = kind.removeprefix(FORMAT_1_REMOTE)
            with suppress(KeyError, TypeError, ValueError):
                when = datetime.fromisoformat(details["happened"]).timestamp()
        door = details.get("terminal") if "terminal_seq" in details else own_name
        if subject:
            return Event(seq, when, kind, subject.id, subject.name, details, door, subject.number)
        return Event(seq, when, kind, person_id, None, details, door)

    def mac(self, previous: bytes, row: Row) -> bytes:
        """Over the columns of the row that come before its own MAC."""
        seq, time_ms, kind, person_id, public, personal = row[:6]
        sealed = _hex(public), _hex(personal)
        return self._chain_hash(
            dump_exactly((previous.hex(), seq, time_ms, kind, person_id, *sealed))
        )


def _hex(value: Any) -> Any:
    return value.hex() if isinstance(value, bytes) else value

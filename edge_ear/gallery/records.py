"""People's rows: a record sealed under the person's own key, and the ways to look it up."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.removals import Removals
from edge_ear.people.person import Person, Rights, name_key
from edge_ear.storage.sealing import KEY_BYTES, Key, keyed_hash, tampered, to_json
from edge_ear.storage.state import State

BATCH = 256
_SELECT = "SELECT slot, id, wrapped, sealed FROM people LEFT JOIN keys USING (slot)"


@dataclass
class Record:
    """`pin` is a key and the PIN's hash under it, in hex. `active` is their last change or use."""

    id: str
    name: str
    enrolled: float
    active: float
    rights: Rights = field(default_factory=Rights)
    pin: list[str] | None = None
    operator: str | None = None
    consent: str | None = None
    key: Key = field(default_factory=Key, repr=False)
    slot: int | None = None

    def stored(self) -> dict[str, Any]:
        plain = ("name", "enrolled", "active", "pin", "operator", "consent")
        return {name: getattr(self, name) for name in plain} | {"rights": self.rights.stored()}

    @classmethod
    def from_stored(cls, person_id: str, stored: dict[str, Any], **place: Any) -> "Record":
        fields: dict[str, Any] = {**stored, "rights": Rights.from_stored(stored["rights"])}
        return cls(person_id, **fields, **place)

    def credentials(self) -> list[str]:
        """Everything that leads to this person, and to nobody else."""
        pin = [f"pin/{self.pin[1]}"] if self.pin else []
        return [f"name/{name_key(self.name)}", *(f"card/{c}" for c in self.rights.cards), *pin]


def unwrap(device_key: Key, person_id: str, wrapped: bytes) -> tuple[Key, bytes]:
    """A person's key, and the digest of the one record that the device key vouches for."""
    plain = device_key.open(wrapped, f"key/{person_id}")
    return Key(plain[:KEY_BYTES]), plain[KEY_BYTES:]


class Records:
    """Rows of `keys` have one size, and are appended or overwritten but never deleted. SQLite
    then never moves them between pages, which can leave copies that `secure_delete` misses."""

    def __init__(self, state: State, removals: Removals) -> None:
        self._state = state
        self._removals = removals
        self._secret = state.secret("lookup")

    def by_id(self, db: sqlite3.Connection, person_id: str) -> Record | None:
        row = db.execute(f"{_SELECT} WHERE id = ?", (person_id,)).fetchone()
        self._removals.refresh()
        if row is None or person_id in self._removals:
            return None
        return self._open(self._state.device_key(db), *row)

    def readable(self, db: sqlite3.Connection, person_id: str | None) -> Record | None:
        """None for a damaged person too: their alarm must be logged, and they can be removed."""
        try:
            return self.by_id(db, person_id) if person_id else None
        except StorageFault as fault:
            if fault.reason != "tampered":
                raise
            return None

    def holder_id(self, db: sqlite3.Connection, credential: str) -> str | None:
        """Only a hint, since anyone who can write the file can edit it: `holder` checks it."""
        query = "SELECT id FROM lookups JOIN people USING (slot) WHERE tag = ?"
        row = db.execute(query, (self._tag(credential),)).fetchone()
        return row and row[0]

    def holder(self, db: sqlite3.Connection, credential: str) -> Record | None:
        person_id = self.holder_id(db, credential)
        record = self.by_id(db, person_id) if person_id else None
        if record and credential not in record.credentials():
            raise tampered("a look-up leads to the wrong person")
        return record

    def __iter__(self) -> Iterator[Record]:
        last = 0
        while True:
            with self._state.database.read() as db:
                query = f"{_SELECT} WHERE slot > ? ORDER BY slot LIMIT {BATCH}"
                rows, device_key = db.execute(query, (last,)).fetchall(), self._state.device_key(db)
            if not rows:
                return
            self._removals.refresh()
            yield from (self._open(device_key, *r) for r in rows if r[1] not in self._removals)
            last = rows[-1][0]

    def describe(self, db: sqlite3.Connection, record: Record) -> Person:
        query = "SELECT count(*) FROM samples WHERE slot = ?"
        return Person(
            record.id,
            record.name,
            record.rights,
            has_pin=record.pin is not None,
            samples=db.execute(query, (record.slot,)).fetchone()[0],
            enrolled=record.enrolled,
            operator=record.operator,
            consent=record.consent,
        )

    def save(self, db: sqlite3.Connection, record: Record) -> None:
        for credential in record.credentials():
            other = self.holder(db, credential)
            if other and other.id != record.id:
                kind, _, value = credential.partition("/")
                what = {"name": "that name", "card": f"card {value}", "pin": "that PIN"}[kind]
                whom = "someone" if kind == "pin" else other.name
                raise BadInput(f"{what} already belongs to {whom}")
        sealed = record.key.seal(to_json(record.stored()), f"person/{record.id}")
        plain = record.key.secret + hashlib.sha256(sealed).digest()
        wrapped = self._state.device_key(db).seal(plain, f"key/{record.id}")
        if record.slot is None:
            record.slot = db.execute("INSERT INTO keys (wrapped) VALUES (?)", (wrapped,)).lastrowid
            db.execute("INSERT INTO people VALUES (?, ?, ?)", (record.slot, record.id, sealed))
            self.add_to_total("people", 1)
        else:
            db.execute("UPDATE keys SET wrapped = ? WHERE slot = ?", (wrapped, record.slot))
            db.execute("UPDATE people SET sealed = ? WHERE slot = ?", (sealed, record.slot))
        self.index(db, record)

    def index(self, db: sqlite3.Connection, record: Record) -> None:
        db.execute("DELETE FROM lookups WHERE slot = ?", (record.slot,))
        tags = [(self._tag(credential), record.slot) for credential in record.credentials()]
        db.executemany("INSERT OR REPLACE INTO lookups VALUES (?, ?)", tags)

    def erase(self, db: sqlite3.Connection, person_id: str) -> bool:
        """Needs no key, so it works on a damaged person too."""
        slot = db.execute("SELECT slot FROM people WHERE id = ?", (person_id,)).fetchone()
        if slot is None:
            return False
        db.execute("UPDATE keys SET wrapped = zeroblob(length(wrapped)) WHERE slot = ?", slot)
        samples = "SELECT id FROM samples WHERE slot = ?"
        db.execute(f"DELETE FROM templates WHERE sample_id IN ({samples})", slot)
        for table in ("samples", "lookups", "people"):
            db.execute(f"DELETE FROM {table} WHERE slot = ?", slot)
        self.add_to_total("people", -1)
        self._state.database.wipe_after_commit()
        return True

    def rewrap(self, db: sqlite3.Connection, old: Key, new: Key) -> None:
        query = "SELECT slot, id, wrapped FROM people LEFT JOIN keys USING (slot)"
        for slot, person_id, wrapped in db.execute(query).fetchall():
            again = new.seal(old.open(wrapped, f"key/{person_id}"), f"key/{person_id}")
            db.execute("UPDATE keys SET wrapped = ? WHERE slot = ?", (again, slot))

    def total(self, name: str) -> int:
        """Sealed, because the number of people sets the threshold for identification."""
        return self._state.require("gallery/totals")[name]

    def add_to_total(self, name: str, amount: int) -> None:
        totals = self._state.require("gallery/totals")
        self._state.put("gallery/totals", totals | {name: totals[name] + amount})

    def _tag(self, credential: str) -> bytes:
        return keyed_hash(self._secret, credential)[:16]

    @staticmethod
    def _open(device_key: Key, slot: int, person_id: str, wrapped: bytes, sealed: bytes) -> Record:
        key, digest = unwrap(device_key, person_id, wrapped)
        stored = json.loads(key.open(sealed, f"person/{person_id}"))
        if hashlib.sha256(sealed).digest() != digest:
            raise tampered("a person's record is an older one")
        return Record.from_stored(person_id, stored, key=key, slot=slot)

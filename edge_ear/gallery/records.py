"""People's rows: a record sealed under the person's own key, and the ways to look it up."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from edge_ear.audit import Subject
from edge_ear.errors import StorageFault
from edge_ear.gallery.record import Record
from edge_ear.gallery.removals import Removals
from edge_ear.json_text import dump, load
from edge_ear.storage.sealing import KEY_BYTES, Key, keyed_hasher, tampered, to_json
from edge_ear.storage.state import State

BATCH = 256
_SELECT = "SELECT slot, id, wrapped, sealed FROM people LEFT JOIN keys USING (slot)"
_TOTALS = "gallery/totals"


def unwrap(device_key: Key, person_id: str, wrapped: bytes) -> tuple[Key, bytes]:
    """A person's key, and the digest of the one record that the device key vouches for."""
    plain = device_key.open(wrapped, f"key/{person_id}")
    return Key(plain[:KEY_BYTES]), plain[KEY_BYTES:]


def subject_of(record: Record) -> Subject:
    earlier = (Key(bytes.fromhex(secret)) for secret in record.earlier_keys)
    return Subject(record.id, record.name, record.number, (record.key, *earlier))


def erase_rows(db: sqlite3.Connection, person_id: str) -> bool:
    """Needs no key, so it works on a damaged person too. Gives whether they were there."""
    slot = db.execute("SELECT slot FROM people WHERE id = ?", (person_id,)).fetchone()
    if slot is None:
        return False
    db.execute("UPDATE keys SET wrapped = zeroblob(length(wrapped)) WHERE slot = ?", slot)
    db.execute(
        "DELETE FROM templates WHERE sample_id IN (SELECT id FROM samples WHERE slot = ?)", slot
    )
    for table in ("samples", "lookups", "people"):
        db.execute(f"DELETE FROM {table} WHERE slot = ?", slot)
    return True


class Records:
    """Rows of `keys` have one size, and are appended or overwritten but never deleted. SQLite
    then never moves them between pages, which can leave copies that `secure_delete` misses."""

    def __init__(self, state: State, removals: Removals) -> None:
        self._state = state
        self._removals = removals
        self._hash = keyed_hasher(state.secret("lookup"))
        self._uncounted: Counter[str] | None = None
        self.reading = state.database.read

    def by_id(self, db: sqlite3.Connection, person_id: str) -> Record | None:
        row = db.execute(f"{_SELECT} WHERE id = ?", (person_id,)).fetchone()
        if row is None or self._removals.has(person_id):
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

    def holder_ids(self, db: sqlite3.Connection, lookup: str) -> list[str]:
        """Only a hint, since anyone who can write the file can edit it: `holders` checks it."""
        query = "SELECT id FROM lookups JOIN people USING (slot) WHERE tag = ? ORDER BY slot"
        return [person_id for (person_id,) in db.execute(query, (self._tag(lookup),))]

    def holders(self, db: sqlite3.Connection, lookup: str) -> list[Record]:
        """Several, if namesakes have numbers, or if two devices gave out the same card."""
        records = []
        for person_id in self.holder_ids(db, lookup):
            if record := self.by_id(db, person_id):
                if lookup not in record.lookups:
                    raise tampered("a look-up leads to the wrong person")
                records.append(record)
        return records

    def successor(self, db: sqlite3.Connection, person_id: str) -> Record | None:
        """Their own record, or the one that it was merged into."""
        if record := self.readable(db, person_id):
            return record
        alias = f"alias/{person_id}"
        keepers = (self.readable(db, one) for one in self.holder_ids(db, alias))
        return next((keeper for keeper in keepers if keeper and alias in keeper.lookups), None)

    def subject(self, db: sqlite3.Connection, person_id: str) -> Subject | None:
        record = self.successor(db, person_id)
        return subject_of(record) if record else None

    def ids(self) -> list[str]:
        """Of every row, damaged or not."""
        with self._state.database.read() as db:
            return [one for (one,) in db.execute("SELECT id FROM people ORDER BY slot")]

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

    def among(self, person_ids: Iterable[str], *, skip_damaged: bool = False) -> Iterator[Record]:
        """Those who are still here, in the order given. Several times faster than `by_id`."""
        waiting, query = iter(person_ids), f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))"
        while batch := list(islice(waiting, BATCH)):
            with self._state.database.read() as db:
                rows = {row[1]: row for row in db.execute(query, (dump(batch).decode(),))}
                device_key = self._state.device_key(db)
            self._removals.refresh()
            for person_id in batch:
                if person_id in rows and person_id not in self._removals:
                    try:
                        yield self._open(device_key, *rows[person_id])
                    except StorageFault:
                        if not skip_damaged:
                            raise

    def save(self, db: sqlite3.Connection, record: Record) -> Record:
        sealed = record.key.seal(to_json(record.stored()), f"person/{record.id}")
        plain = record.key.secret + hashlib.sha256(sealed).digest()
        wrapped = self._state.device_key(db).seal(plain, f"key/{record.id}")
        if record.slot is not None:
            db.execute("UPDATE keys SET wrapped = ? WHERE slot = ?", (wrapped, record.slot))
            db.execute("UPDATE people SET sealed = ? WHERE slot = ?", (sealed, record.slot))
            return record
        slot = db.execute("INSERT INTO keys (wrapped) VALUES (?)", (wrapped,)).lastrowid
        db.execute("INSERT INTO people VALUES (?, ?, ?)", (slot, record.id, sealed))
        self.add_to_total("people", 1)
        return replace(record, slot=slot)

    def index(self, db: sqlite3.Connection, slot: int | None, lookups: list[str]) -> None:
        db.execute("DELETE FROM lookups WHERE slot = ?", (slot,))
        tags = [(self._tag(lookup), slot) for lookup in lookups]
        db.executemany("INSERT OR REPLACE INTO lookups VALUES (?, ?)", tags)

    def erase(self, db: sqlite3.Connection, person_id: str) -> bool:
        query = "SELECT 1 FROM samples JOIN people USING (slot) WHERE people.id = ?"
        had_ears = db.execute(query, (person_id,)).fetchone() is not None
        if not erase_rows(db, person_id):
            return False
        self.add_to_total("people", -1)
        self.add_to_total("with_ears", -had_ears)
        self._state.database.wipe_after_commit()
        return True

    def rewrap(self, db: sqlite3.Connection, old: Key, new: Key) -> None:
        query = "SELECT slot, id, wrapped FROM people LEFT JOIN keys USING (slot)"
        for slot, person_id, wrapped in db.execute(query).fetchall():
            again = new.seal(old.open(wrapped, f"key/{person_id}"), f"key/{person_id}")
            db.execute("UPDATE keys SET wrapped = ? WHERE slot = ?", (again, slot))

    def totals(self) -> dict[str, int]:
        """Sealed, because the number of people with ears sets the threshold for identification."""
        return self._state.require(_TOTALS)

    def set_totals(self, **totals: int) -> None:
        self._state.put(_TOTALS, self.totals() | totals)

    def add_to_total(self, name: str, amount: int) -> None:
        if self._uncounted is not None:
            self._uncounted[name] += amount
        elif amount:
            totals = self.totals()
            self._state.put(_TOTALS, totals | {name: totals.get(name, 0) + amount})

    @contextmanager
    def counting_once(self) -> Iterator[None]:
        """Inside a transaction, which must be undone if this raises. Totals are put at its end."""
        self._uncounted = counts = Counter[str]()
        try:
            yield
        finally:
            self._uncounted = None
        for name, amount in counts.items():
            self.add_to_total(name, amount)

    def _tag(self, lookup: str) -> bytes:
        return self._hash(lookup.encode(errors="backslashreplace"))[:16]

    @staticmethod
    def _open(device_key: Key, slot: int, person_id: str, wrapped: bytes, sealed: bytes) -> Record:
        key, digest = unwrap(device_key, person_id, wrapped)
        stored = load(key.open(sealed, f"person/{person_id}"))
        if hashlib.sha256(sealed).digest() != digest:
            raise tampered("a person's record is an older one")
        return Record.from_stored(person_id, stored, key=key, slot=slot)

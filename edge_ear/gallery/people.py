"""The part of the gallery that knows people: their rights, their events and their removal."""

import hmac
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput, StorageFault, UnknownPerson
from edge_ear.gallery.audit import AuditLog
from edge_ear.gallery.lockouts import Lockouts
from edge_ear.gallery.records import Record, Records
from edge_ear.gallery.removals import PERSON_ID, Removals
from edge_ear.gallery.values import Change, Event
from edge_ear.people.person import (
    Person,
    Rights,
    clean_card,
    clean_name,
    clean_pin,
    clean_text,
    name_key,
)
from edge_ear.storage.sealing import keyed_hash
from edge_ear.storage.state import State

_EPOCH_BITS = 40
_USE_RESOLUTION_SECONDS = 3600


def _note(text: str | None, what: str) -> str | None:
    return clean_text(text or "", what) or None


def _pin_hash(key: str, pin: str) -> str:
    return keyed_hash(bytes.fromhex(key), clean_pin(pin)).hex()


def _last_sequence(db: sqlite3.Connection) -> int:
    return db.execute("SELECT max(sequence) FROM changes").fetchone()[0] or 0


class People:
    def __init__(self, folder: Path, state: State) -> None:
        self.folder = folder
        self.state = state
        self.database = state.database
        self.removals = Removals(folder)
        self.records = Records(state, self.removals)
        self.lockouts = Lockouts(state)
        self.audit = AuditLog(state, self.records)
        self.events = self.audit.events
        self.last_seq = self.audit.last_seq
        self.verify_log = self.audit.verify
        self._epoch = 0
        self._uncommitted_seen = 0

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything inside happens or nothing does, and nobody else writes meanwhile."""
        outermost, start = not self.database.writing, None
        try:
            with self.database.write() as db:
                start = _last_sequence(db)
                if outermost:
                    self._uncommitted_seen = 0
                    self._settle_removals(db)
                yield db
                if outermost:  # before the commit: a crash in between still removes them
                    self.removals.add(c.person_id for c in self.changes(start) if c.removed)
        except BaseException:
            if start is not None and self._uncommitted_seen > start:
                self._epoch += 1  # someone's index may hold what was just undone
            raise

    # Finding people

    def count(self) -> int:
        return self.records.total("people")

    def names(self) -> list[str]:
        return sorted((record.name for record in self.records), key=name_key)

    def people(self) -> list[Person]:
        people = []
        for record in self.records:
            with self.database.read() as db:
                people.append(self.records.describe(db, record))
        return sorted(people, key=lambda person: name_key(person.name))

    def person(self, person_id: str) -> Person | None:
        with self.database.read() as db:
            record = self.records.by_id(db, person_id)
            return self.records.describe(db, record) if record else None

    def find(self, name: str) -> Person | None:
        with suppress(BadInput):
            return self._holder(f"name/{name_key(name)}")
        return None

    def require(self, name: str) -> Person:
        person = self.find(name)
        if person is None:
            raise UnknownPerson(f"nobody called {str(name)[:100]!r} is enrolled")
        return person

    def find_by_card(self, card: str) -> Person | None:
        with suppress(BadInput):
            return self._holder(f"card/{clean_card(card)}")
        return None

    def find_by_pin(self, pin: str) -> Person | None:
        """Nobody, if two enrolling stations gave the same PIN to different people."""
        with suppress(BadInput), self.database.read():
            holders = self._pin_holders(pin)
            return holders[0] if len(holders) == 1 else None
        return None

    def check_pin(self, person_id: str, pin: str) -> bool:
        with suppress(BadInput), self.database.read() as db:
            record = self.records.by_id(db, person_id)
            if record and record.pin:
                return hmac.compare_digest(_pin_hash(record.pin[0], pin), record.pin[1])
        return False

    def _holder(self, credential: str) -> Person | None:
        with self.database.read() as db:
            record = self.records.holder(db, credential)
            return self.records.describe(db, record) if record else None

    def _pin_holders(self, pin: str) -> list[Person]:
        # A hash travels with its key, so there is one key for each gallery that people came from.
        keys = self.state.require("gallery/pin_keys")
        return [found for key in keys if (found := self._holder(f"pin/{_pin_hash(key, pin)}"))]

    # Changing people

    def add_person(
        self, name: str, *, operator: str | None = None, consent: str | None = None
    ) -> Person:
        """Someone with no ear yet. If the name is already enrolled, nothing changes."""
        with self.transaction() as db:
            if person := self.find(name):
                return person
            record = self._enrol(db, name, operator, consent)
            self.log("added", record.id, operator=record.operator, consent=record.consent)
            return self.records.describe(db, record)

    def update(self, name: str, *, operator: str | None = None, **changes: Any) -> Person:
        """Change any field of `Rights`, or `pin` (None takes it away), `new_name` or `consent`."""
        with self.transaction() as db:
            old = self.records.by_id(db, self.require(name).id)
            assert old is not None
            new = replace(old)
            if "new_name" in changes:
                new.name = clean_name(changes.pop("new_name"))
            if "consent" in changes:
                new.consent = _note(changes.pop("consent"), "a note of consent")
            if "pin" in changes:
                new.pin = self._new_pin(old, changes.pop("pin"))
            if unknown := changes.keys() - Rights().stored().keys():
                raise BadInput(f"a person has no {min(unknown)}")
            new.rights = replace(old.rights, **changes)
            before, after = (one.stored() | one.rights.stored() for one in (old, new))
            changed = [key for key in after if key != "rights" and after[key] != before[key]]
            if changed:
                self.store(db, new, ears=new.name != old.name)
                now = self.records.describe(db, new).as_dict()
                shown = {key: now[key] for key in changed if key in now}
                self.log("changed", new.id, operator=operator, changed=changed, **shown)
            return self.records.describe(db, new)

    def remove(self, name: str, *, operator: str | None = None) -> str:
        """Erase someone for good. Their events stay, under the id that this returns."""
        with self.transaction() as db:
            try:
                person_id: str | None = self.require(name).id
            except StorageFault:
                person_id = self.records.holder_id(db, f"name/{name_key(name)}")
                if person_id is None or self.records.readable(db, person_id):
                    raise  # it is the look-up that is wrong, and it may point at anyone
            assert person_id is not None
            self.remove_id(person_id, operator=operator)
            return person_id

    def remove_id(
        self, person_id: str, *, operator: str | None = None, reason: str | None = None
    ) -> bool:
        """As `remove`, and whether they were here. If not, they are barred from ever arriving."""
        if not PERSON_ID.fullmatch(person_id):
            raise BadInput(f"{person_id[:70]!r} is not a person's id")
        with self.transaction() as db:
            if record := self.records.readable(db, person_id):
                self.audit.forget_cards(record.rights.cards)
            if erased := self.records.erase(db, person_id):
                self.lockouts.clear(person_id)
                self.log("removed", person_id, operator=operator, reason=reason)
            if not self._has_tombstone(db, person_id):
                self.records.add_to_total("removed", 1)
                self.announce(db, person_id, ears=True, removed=True)
            return erased

    def was_removed(self, person_id: str) -> bool:
        self.removals.refresh()
        with self.database.read() as db:
            return person_id in self.removals or self._has_tombstone(db, person_id)

    def log(self, event: str, person_id: str | None = None, **details: Any) -> Event:
        """Name people by id alone, and pass a card as `card`: both can then be erased."""
        now = time.time()
        with self.database.write() as db:
            if person_id and (event == "granted" or details.get("accepted")):
                record = self.records.readable(db, person_id)
                if record and now > record.active + _USE_RESOLUTION_SECONDS:
                    self.records.save(db, replace(record, active=now))
            return self.audit.append(now, event, person_id, details)

    # Following changes

    def revision(self) -> int:
        """For `changed_since` in this process. A cursor that is stored comes from `changes`."""
        with self.database.read() as db:
            sequence = _last_sequence(db)
        if self.database.writing:
            self._uncommitted_seen = max(self._uncommitted_seen, sequence)
        return (self._epoch << _EPOCH_BITS) + sequence

    def changed_since(self, revision: int) -> set[str] | None:
        """Whose ears or names have changed. None: load everything again."""
        sequence = revision - (self._epoch << _EPOCH_BITS)
        with self.database.read() as db:
            if not 0 <= sequence <= _last_sequence(db):
                return None
            query = "SELECT person_id FROM changes WHERE sequence > :n AND ears_sequence > :n"
            return {person_id for (person_id,) in db.execute(query, {"n": sequence})}

    def changes(self, after: int = 0, limit: int | None = None) -> list[Change]:
        """Everyone changed in any way since then, once each, in the order of their last change."""
        with self.database.read() as db:
            rows = db.execute(
                "SELECT sequence, person_id, removed FROM changes WHERE sequence > ? "
                "ORDER BY sequence LIMIT ?",
                (after, -1 if limit is None else limit),
            )
            return [Change(sequence, one, bool(removed)) for sequence, one, removed in rows]

    # For the rest of this package

    def store(self, db: sqlite3.Connection, record: Record, *, ears: bool) -> None:
        record.active = time.time()
        self.records.save(db, record)
        self.audit.forget_cards(record.rights.cards)
        self.announce(db, record.id, ears=ears)

    def announce(
        self, db: sqlite3.Connection, person_id: str, *, ears: bool, removed: bool = False
    ) -> None:
        sequence = _last_sequence(db) + 1
        query = "SELECT ears_sequence FROM changes WHERE person_id = ?"
        earlier = None if ears else db.execute(query, (person_id,)).fetchone()
        row = (sequence, person_id, earlier[0] if earlier else sequence, removed)
        db.execute("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?)", row)

    def _enrol(
        self, db: sqlite3.Connection, name: str, operator: str | None, consent: str | None
    ) -> Record:
        record = self.records.holder(db, f"name/{name_key(name)}")
        record = record or Record(os.urandom(16).hex(), clean_name(name), time.time(), 0.0)
        operator = _note(operator, "an operator's name")
        record.operator = record.operator or operator
        record.consent = _note(consent, "a note of consent") or record.consent
        self.store(db, record, ears=True)
        return record

    def _new_pin(self, record: Record, pin: str | None) -> list[str] | None:
        if pin is None:
            return None
        holders = self._pin_holders(pin)
        if any(holder.id != record.id for holder in holders):
            raise BadInput("that PIN already belongs to someone")
        key = self.state.secret("pin").hex()
        return record.pin if holders else [key, _pin_hash(key, pin)]

    @staticmethod
    def _has_tombstone(db: sqlite3.Connection, person_id: str) -> bool:
        query = "SELECT 1 FROM changes WHERE person_id = ? AND removed"
        return db.execute(query, (person_id,)).fetchone() is not None

    def _removals_agree(self) -> bool:
        return self.removals.refresh() == self.records.total("removed")

    def _settle_removals(self, db: sqlite3.Connection) -> None:
        """Bring the database and the list of removals together, if either is an older copy."""
        if self._removals_agree():
            return
        tombstones = {one for (one,) in db.execute("SELECT person_id FROM changes WHERE removed")}
        self.removals.add(sorted(tombstones))
        present = {one for (one,) in db.execute("SELECT id FROM people")}
        listed = self.removals.ids()
        for person_id in sorted((listed - tombstones) | (listed & present)):
            self.remove_id(person_id, reason="removed_earlier")
        self.records.add_to_total("removed", len(listed) - self.records.total("removed"))

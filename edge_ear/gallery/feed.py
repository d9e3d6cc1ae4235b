"""Who has changed, in order, for whatever keeps a copy: an index, a backup or another device."""

import sqlite3
from typing import NamedTuple

from edge_ear.storage.database import Database

_EPOCH_BITS = 40


class Changed(NamedTuple):
    """The latest change to one person."""

    sequence: int
    person_id: str
    removed: bool


class Feed:
    """One row a person, which moves to the end whenever they change. A removal's row stays."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._epoch = 0
        self._uncommitted_seen = 0

    def sequence(self) -> int:
        """Of the latest change. It can be stored, as a cursor for `after`."""
        with self._database.read() as db:
            return db.execute("SELECT max(sequence) FROM changes").fetchone()[0] or 0

    def after(self, sequence: int = 0, limit: int | None = None) -> list[Changed]:
        """Everyone changed in any way since then, once each, in the order of their last change."""
        with self._database.read() as db:
            rows = db.execute(
                "SELECT sequence, person_id, removed FROM changes WHERE sequence > ? "
                "ORDER BY sequence LIMIT ?",
                (sequence, -1 if limit is None else limit),
            )
            return [Changed(number, one, bool(removed)) for number, one, removed in rows]

    def revision(self) -> int:
        """For `changed_since` in this process, even from inside a transaction that is undone."""
        sequence = self.sequence()
        if self._database.writing:
            self._uncommitted_seen = max(self._uncommitted_seen, sequence)
        return (self._epoch << _EPOCH_BITS) + sequence

    def changed_since(self, revision: int, *, ears_only: bool = True) -> set[str] | None:
        """Whose ears have changed, or who has in any way. None: load everything again."""
        sequence = revision - (self._epoch << _EPOCH_BITS)
        with self._database.read() as db:
            if not 0 <= sequence <= self.sequence():
                return None
            query = "SELECT person_id FROM changes WHERE sequence > ? AND ears_sequence > ?"
            rows = db.execute(query, (sequence, sequence if ears_only else 0))
            return {person_id for (person_id,) in rows}

    def announce(
        self, db: sqlite3.Connection, person_id: str, *, ears: bool, removed: bool = False
    ) -> None:
        sequence = self.sequence() + 1
        query = "SELECT ears_sequence FROM changes WHERE person_id = ?"
        earlier = None if ears else db.execute(query, (person_id,)).fetchone()
        row = (sequence, person_id, earlier[0] if earlier else sequence, removed)
        db.execute("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?)", row)

    def has_removal(self, person_id: str) -> bool:
        with self._database.read() as db:
            query = "SELECT 1 FROM changes WHERE person_id = ? AND removed"
            return db.execute(query, (person_id,)).fetchone() is not None

    def undone(self, back_to: int) -> None:
        """A transaction was rolled back, and someone's index may hold what it had done."""
        if self._uncommitted_seen > back_to:
            self._epoch += 1
            self._uncommitted_seen = back_to

"""Checking a gallery, and making again whatever can be derived."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from edge_ear.audit import AuditLog
from edge_ear.errors import StorageFault
from edge_ear.gallery import set_aside
from edge_ear.gallery.records import Records
from edge_ear.gallery.samples import Samples
from edge_ear.gallery.writer import Writer
from edge_ear.storage.sealing import tampered
from edge_ear.storage.state import State
from edge_ear.storage.turns import turns

_HEAD_COUNTS = "SELECT (SELECT count(*) FROM people), (SELECT count(DISTINCT slot) FROM samples)"


class Upkeep:
    """What `doctor`, `purge --repair` and an upgrade do."""

    def __init__(
        self, state: State, writer: Writer, records: Records, samples: Samples, audit: AuditLog
    ) -> None:
        self._state, self._database, self._writer = state, state.database, writer
        self._records, self._samples, self._audit = records, samples, audit

    def finish_opening(self) -> None:
        """The part of an upgrade that needs the key, and what a crash or an older copy left."""
        if "with_ears" not in self._records.totals():
            with self._database.write() as db:
                self._recount()
                for person_id in self._records.ids():  # names are compared in a new way
                    self._reindex(db, person_id)
            self._index_events()
            removed = [change.person_id for change in self._writer.feed.after() if change.removed]
            set_aside.erase_where_intact(self._database.path.parent, removed)
        if not self._writer.settled():
            with self._writer.transaction():
                pass  # its first step settles them
        self._database.wipe()

    def check(self) -> list[str]:
        """Read and authenticate everything, and say what is wrong."""
        problems = []

        def attempt(step: Callable[[], object], about: str = "") -> None:
            try:
                step()
            except StorageFault as fault:
                problems.append(f"{about}{fault}")

        for step in (self._database.check, self._state.items, self._audit.verify):
            attempt(step)
        people: list[str] = []
        attempt(lambda: people.extend(self._records.ids()))
        for person_id in people:
            attempt(partial(self._check_person, person_id), f"person {person_id}: ")
        attempt(self._check_counts)
        attempt(self._database.require_wiped)
        return problems

    def repair(self) -> int:
        """Make look-ups and head counts again, and drop damaged templates so that they are too.

        Gives the number of samples whose templates were dropped.
        """
        dropped = 0
        self._recount()
        for turn in turns(self._records.ids()):
            with self._writer.transaction() as db:
                for person_id in turn:
                    self._reindex(db, person_id)
                    dropped += self._drop_damaged_templates(db, person_id)
        return dropped

    def _drop_damaged_templates(self, db: sqlite3.Connection, person_id: str) -> int:
        dropped = 0
        for sample_id in self._samples.ids(person_id):
            try:
                self._samples.check_templates(sample_id)
            except StorageFault:
                db.execute("DELETE FROM templates WHERE sample_id = ?", (sample_id,))
                self._writer.feed.announce(db, person_id, ears=True)
                dropped += 1
        return dropped

    def _recount(self) -> None:
        with self._database.write() as db:
            people, with_ears = db.execute(_HEAD_COUNTS).fetchone()
            self._records.set_totals(people=people, with_ears=with_ears)

    def _reindex(self, db: sqlite3.Connection, person_id: str) -> None:
        if record := self._records.readable(db, person_id):
            self._records.index(db, record.slot, record.lookups)

    def _index_events(self) -> None:
        """Only for speed, so a damaged page of old events does not stop the upgrade."""
        with suppress(StorageFault), self._database.write() as db:
            db.execute("CREATE INDEX IF NOT EXISTS events_by_time ON events (time_ms)")

    def _check_counts(self) -> None:
        with self._database.read() as db:
            totals = self._records.totals()
            if db.execute(_HEAD_COUNTS).fetchone() != (totals["people"], totals["with_ears"]):
                raise tampered("people were added or deleted behind its back")

    def _check_person(self, person_id: str) -> None:
        with self._database.read() as db:
            record = self._records.by_id(db, person_id)
            for lookup in record.lookups if record else ():
                if person_id not in self._records.holder_ids(db, lookup):
                    raise tampered("a look-up is missing or wrong")
            for sample_id in self._samples.ids(person_id):
                self._samples.packed(sample_id)
                self._samples.check_templates(sample_id)

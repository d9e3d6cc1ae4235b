"""Whom events are about."""

import sqlite3
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from edge_ear.storage.database import Database
from edge_ear.storage.sealing import Key

MOST_REMEMBERED = 20_000


class Subject(NamedTuple):
    """Whom an event is about. The first of `keys` is their present one."""

    id: str
    name: str
    number: str | None
    keys: tuple[Key, ...]


SubjectOf = Callable[[sqlite3.Connection, str], Subject | None]


class Subjects:
    """Opens each person's record once for a long run of events, and forgets everyone as soon as
    `revision` shows that anyone has changed or been removed. It is for one job, in one thread."""

    def __init__(
        self, database: Database, subject_of: SubjectOf, revision: Callable[[], Hashable]
    ) -> None:
        self._database, self._subject_of, self._revision = database, subject_of, revision
        self._known: dict[str | None, Subject | None] = {}
        self._known_at: Hashable = None

    def of(self, person_ids: Iterable[str | None]) -> dict[str | None, Subject | None]:
        """Holds at least these people, as they are now."""
        wanted = set(filter(None, person_ids))
        if wanted:
            revision = self._revision()
            if revision != self._known_at or len(self._known) > MOST_REMEMBERED:
                self._known, self._known_at = {}, revision
        for person_id in wanted.difference(self._known):
            with self._database.read() as db:  # one each, so that no erasure waits long
                self._known[person_id] = self._subject_of(db, person_id)
        return self._known

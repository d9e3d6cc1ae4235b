"""What a backup holds: people and events, not pages, so that it needs neither the device's key
nor one version's schema."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from edge_ear.backup.archive import END, ArchiveReader
from edge_ear.events import Event
from edge_ear.gallery import Copy
from edge_ear.gallery.restrictions import Mark
from edge_ear.json_text import load

PERSON, REMOVED, EVENTS, STATE, SITE = b"P", b"R", b"E", b"S", b"G"


@dataclass
class Backup:
    """`damaged` holds the ids of people who could not be read, wholly or in some samples.

    `restrictions` says how far the device's file of restrictions had come. `state_whole` is false
    if some of the stored tokens, keys or rules could not be read.
    """

    created: float
    gallery_id: str
    protected: bool
    people: int = 0
    events: int = 0
    log_intact: bool = True
    damaged: list[str] = field(default_factory=list)
    restrictions: tuple[str, int] = ("", 0)
    state_whole: bool = True

    @property
    def whole(self) -> bool:
        return self.log_intact and self.state_whole and not self.damaged


class Contents:
    """One backup, proved whole by reading it once. People and events are read again on demand."""

    def __init__(self, path: Path, passphrase: str) -> None:
        self._archive = ArchiveReader(path, passphrase)
        self.known_as: dict[str, tuple[str, str | None]] = {}
        self.removed: set[str] = set()
        self.state: dict[str, Any] = {}
        self.site: dict[str, Any] | None = None
        self._latest: dict[str, int] = {}
        for number, (kind, data) in enumerate(self._archive):
            if kind == PERSON:
                record = Copy.decode(data).record
                self._latest[record.id] = number
                self.known_as[record.id] = record.name, record.number
            elif kind == REMOVED:
                self.removed.add(data.decode())
            elif kind == STATE:
                self.state |= json.loads(data)
            elif kind == SITE:
                self.site = json.loads(data)
            elif kind == END:
                self.backup = Backup(**json.loads(data))

    @property
    def mark(self) -> Mark:
        return Mark(*self.backup.restrictions)

    def people(self) -> Iterator[Copy]:
        """Someone who changed while it was made is in it twice, and comes once."""
        wanted = set(self._latest.values())
        return (Copy.decode(data) for n, (_, data) in enumerate(self._archive) if n in wanted)

    def events(self) -> Iterator[Event]:
        for kind, data in self._archive:
            for seq, when, event, person_id, details in load(data) if kind == EVENTS else ():
                yield Event(seq, when, event, person_id, None, details)

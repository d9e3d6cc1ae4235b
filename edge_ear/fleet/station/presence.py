"""What each terminal last said of itself. It is stored, so that any process can show it."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Any

from edge_ear.gallery import Gallery

SEEN, LAST_FILE = "fleet/seen/", "fleet/last_file/"
ASK_SECONDS = 30.0
"""A terminal asks at least this often, and one of 0.2.0 every minute."""
SAVE_SECONDS = 15.0
OFFLINE_SECONDS = 80.0
MAX_FAULTS, MAX_WORD = 32, 64
_DOOR_FLAGS = ("configured", "unlocked", "open", "lockdown", "site_lockdown", "standing_open")


@dataclass(frozen=True)
class Seen:
    """`edition` is None while a roster is still arriving. `sequence` is how far it has come, and
    `site` and `lockdown` are the marks of the rules that it has."""

    time: float
    edition: int | None = None
    sequence: int = 0
    known_edition: int = 0
    format: int | None = None
    site: str | None = None
    lockdown: str | None = None
    health: dict[str, Any] | None = None
    gone: bool = False

    @property
    def online(self) -> bool:
        return not self.gone and abs(time.time() - self.time) < OFFLINE_SECONDS


def last_seen(gallery: Gallery, name: str) -> Seen | None:
    stored = gallery.state.get(SEEN + name)
    return stored and Seen(**stored)


def word(text: object) -> str | None:
    return None if text is None else str(text)[:MAX_WORD]


def checked_health(health: dict[str, Any]) -> dict[str, Any]:
    """In a fixed shape and size, whatever the terminal sent. Call it inside `well_formed`."""
    faults, people = list(health["faults"].items())[:MAX_FAULTS], health["people"]
    if door := health.get("door"):
        flags = {name: None if door.get(name) is None else bool(door[name]) for name in _DOOR_FLAGS}
        door = flags | {"alarms": [word(alarm) for alarm in door["alarms"][:MAX_FAULTS]]}
    return {
        "ok": bool(health["ok"]),
        "faults": {word(part): word(reason) for part, reason in faults},
        "people": None if people is None else int(people),
        "door": door or None,
    }


class Presence:
    """News is stored at once. That a terminal is merely still there is stored for all of them
    together, since each write wears an SD card."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._unsaved: dict[str, Seen] = {}
        self._save_at = 0.0

    def note(self, name: str, seen: Seen) -> None:
        stored = last_seen(self._gallery, name)
        self._unsaved[name] = seen
        same = stored and replace(stored, time=seen.time, sequence=seen.sequence) == seen
        if not (stored and same and stored.online):
            self._save_at = 0.0

    def note_gone(self, name: str) -> None:
        if (seen := self.of(name)) and not seen.gone:
            self.note(name, replace(seen, gone=True))

    def of(self, name: str) -> Seen | None:
        return self._unsaved.get(name) or last_seen(self._gallery, name)

    def save(self) -> None:
        if self._unsaved and time.monotonic() >= self._save_at:
            with self._gallery.transaction():
                for name, seen in self._unsaved.items():
                    self._gallery.state.put(SEEN + name, asdict(seen))
            self._unsaved, self._save_at = {}, time.monotonic() + SAVE_SECONDS

"""Checks the wiring, and remembers it for when the settings cannot be read."""

import json
import logging
import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.schema import build

NOTE = "door.json"
_UNREADABLE = (OSError, ValueError, TypeError, KeyError, BadInput)

log = logging.getLogger(__name__)


def pins_in_use(settings: Settings) -> dict[int, str]:
    """Each pin with the name of its setting."""
    used: dict[int, str] = {}
    for name, number in (settings.door.pins | settings.readers.pins).items():
        if number in used:
            raise BadInput(f"GPIO{number} is used twice: by {used[number]} and by {name}")
        used[number] = name
    return used


def runtime_folder() -> Path | None:
    """systemd's, which lasts until the service's stop step has run."""
    return Path(text) if (text := os.environ.get("RUNTIME_DIRECTORY")) else None


def note_wiring(door: DoorSettings, folder: Path) -> None:
    """Leaves the wiring in use in the runtime and data folders, if they take it.

    Half a note is no JSON, and so counts as none.
    """
    for place in filter(None, (runtime_folder(), folder)):
        if noted_wiring(place) == (door if door.pins else None):
            continue
        try:
            (place / NOTE).unlink(missing_ok=True)  # no note is better than an old one
            if door.pins:
                (place / NOTE).write_text(json.dumps({"door": asdict(door)}))
        except OSError as error:
            log.warning("the door's wiring could not be noted: %s", error)


def noted_wiring(place: Path | None) -> DoorSettings | None:
    with suppress(*_UNREADABLE):
        return DoorSettings(**json.loads((place / NOTE).read_text())["door"]) if place else None
    return None


def recover_door(config: Path | None, folder: Path) -> DoorSettings | None:
    """The file's [door], even if another part is bad. Failing that, the wiring last in use."""
    if config is None:
        return None
    with suppress(*_UNREADABLE, AttributeError):
        tables = tomllib.loads(config.read_text("utf-8-sig"))
        door = build(DoorSettings, tables.pop("door", {}), config.parent)
        pins_in_use(Settings(door=door))
        # Under another heading, `relay_active_high = false` would leave us holding it unlocked.
        if not {field.name for field in fields(door)} & set(_names_in(tables)):
            return door if door.pins else None
    return noted_wiring(folder)


def _names_in(table: dict[str, Any]) -> Iterator[str]:
    for name, value in table.items():
        yield from _names_in(value) if isinstance(value, dict) else [name]

"""What passes between the daemon and the door."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from edge_ear.errors import DeviceFault
from edge_ear.settings.door import DoorSettings

LARGEST = 65536

Command = tuple[Any, ...]
"""`("unlock", seconds, reason, not_after)`, `("lockdown", on)` or `("signal", signal)`."""


class Signalled(DeviceFault):
    """The door has locked and is leaving. systemd signals it and the daemon together."""


class Wiring(NamedTuple):
    door: DoorSettings
    wiegand: tuple[int, ...]
    driver: str
    folder: Path


class DoorState(NamedTuple):
    unlocked: bool = False
    open: bool | None = None
    alarms: Sequence[str] = ()


class Report(NamedTuple):
    """`reads` are the Wiegand reader's: when, what kind, and the text."""

    state: DoorState
    events: list[dict[str, Any]]
    reads: list[tuple[float, str, str]]

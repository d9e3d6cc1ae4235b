"""What passes between the daemon and the door. Times are on the clock that both share."""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

from edge_ear.access.door import Happening, Signal
from edge_ear.errors import DeviceFault
from edge_ear.events import Reason
from edge_ear.settings.door import DoorSettings

LARGEST = 65536


class Unlock(NamedTuple):
    """One passage, unless it arrives after `not_after`. A grant may also start the open hours."""

    seconds: float
    reason: Reason
    not_after: float
    stand_open_until: float = -inf


class KeepOpen(NamedTuple):
    """Moves the time at which a door that stands open locks. It never opens a locked one."""

    until: float


class Lockdown(NamedTuple):
    """Starts or ends a lockdown."""

    on: bool


class Show(NamedTuple):
    """Lights a lamp and sounds the buzzer."""

    signal: Signal


Command = Unlock | KeepOpen | Lockdown | Show


class Signalled(DeviceFault):
    """The door has locked and is leaving. systemd signals it and the daemon together."""


class Wiring(NamedTuple):
    """All that the door's process needs in order to claim its pins."""

    door: DoorSettings
    wiegand: tuple[int, ...]
    driver: str
    folder: Path


class DoorState(NamedTuple):
    """`unlocked` is None while nothing holds the relay, and `open` with no door contact."""

    unlocked: bool | None = None
    open: bool | None = None
    alarms: Sequence[str] = ()
    standing_open: bool = False


class Report(NamedTuple):
    """`reads` are the Wiegand reader's: when, what kind and the text. The `last` one has locked."""

    state: DoorState
    events: Sequence[Happening] = ()
    reads: Sequence[tuple[float, str, str]] = ()
    last: bool = False

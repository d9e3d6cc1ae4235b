"""Everything that can let a person in: the relay, a panel, and the lockdown that stops both."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from edge_ear.access.door import Signal
from edge_ear.errors import BadInput, DeviceFault, StorageFault
from edge_ear.hardware.wiring import pins_in_use
from edge_ear.settings import Settings
from edge_ear.storage.files import sync_folder
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.link import DoorLink, DoorProcess, RecordedDoor
from edge_ear.terminal.door.messages import DoorState, Report, Wiring
from edge_ear.terminal.door.panel_link import PanelLink
from edge_ear.terminal.events import Events

COMMAND_SECONDS = 2.0  # an unlock or a card that took longer to arrive is not acted on
LONGEST_MANUAL_UNLOCK = 3600


class Entrance:
    def __init__(self, settings: Settings, folder: Path, clock: Clock, events: Events) -> None:
        self.on_read: Callable[[str, str], None] = lambda _kind, _text: None
        self.link: DoorLink | None = None
        self.panel: PanelLink | None = None
        self._settings, self._clock, self._events = settings, clock, events
        self._has_relay = settings.door.relay_pin is not None
        self._marker = folder / "lockdown"
        self._lockdown = False
        self._state = DoorState()
        self._changing = threading.Lock()

    def open(self) -> None:
        door, readers = self._settings.door, self._settings.readers
        self._lockdown = self._marker.exists()
        wiring = Wiring(door, tuple(readers.pins.values()), door.pin_driver, self._marker.parent)
        if pins_in_use(self._settings):
            start = (wiring, self._lockdown, self._on_report)
            live = self._clock.live
            self.link = DoorProcess(*start, self._events) if live else RecordedDoor(*start)
        if readers.osdp.port and self._clock.live:
            self.panel = PanelLink(
                readers.osdp, self._events, lambda: "tamper" in self._state.alarms
            )

    def close(self) -> None:
        if self.link:
            self.link.close()
        if self.panel:
            self.panel.close()

    def state(self) -> dict[str, Any]:
        real = self._clock.live and self._settings.door.pin_driver != "mock"
        return {
            "configured": self._has_relay,
            "pins": "none" if self.link is None else "real" if real else "mock",
            "unlocked": self._state.unlocked,
            "open": self._state.open,
            "lockdown": self._lockdown,
            "alarms": list(self._state.alarms),
        }

    def refusal(self, cards: Sequence[str]) -> str | None:
        """Why a grant would open nothing."""
        if self._lockdown:
            return "lockdown"
        if self._has_relay:
            return None if self.link and self.link.ready else "fault"
        return self.panel.refusal(cards) if self.panel else None

    def admit(self, cards: Sequence[str], longer: bool, not_after: float) -> None:
        door = self._settings.door
        if self.link and self._has_relay:
            seconds = max(door.unlock_seconds, door.extended_unlock_seconds if longer else 0)
            self.link.send(("unlock", seconds, "granted", not_after))
        if self.panel and not self._lockdown and self._clock.now() <= not_after:
            self.panel.send(cards)
        self.signal("granted")

    def signal(self, signal: Signal) -> None:
        if self.link:
            self.link.send(("signal", signal))

    def unlock(self, operator: str, seconds: float | None) -> None:
        seconds = self._settings.door.unlock_seconds if seconds is None else seconds
        if not self._has_relay:
            raise BadInput("there is no relay to unlock: set door.relay_pin")
        if not 0 < seconds <= LONGEST_MANUAL_UNLOCK:
            raise BadInput(f"a manual unlock lasts more than 0 and up to {LONGEST_MANUAL_UNLOCK} s")
        if self._lockdown:
            raise BadInput("the door is in lockdown: release it first")
        if not (self.link and self.link.ready):
            raise DeviceFault("the door's process is not running: see the journal")
        self._events.emit("manual_unlock", operator=operator, seconds=seconds)
        self.link.send(("unlock", seconds, "manual", self._clock.now() + COMMAND_SECONDS))

    def set_lockdown(self, on: bool, operator: str) -> None:
        with self._changing:
            self._lockdown = on
            if self.link:
                self.link.send(("lockdown", on))
            self._events.emit("lockdown" if on else "released", operator=operator)
            try:
                if on:
                    self._marker.touch()
                else:
                    self._marker.unlink(missing_ok=True)
                sync_folder(self._marker.parent)
            except OSError as error:
                raise StorageFault(
                    "io_error", f"done, but a restart will undo it: {error.strerror}"
                ) from error

    def _on_report(self, report: Report) -> None:
        self._state = report.state
        for event in report.events:
            self._events.emit(**event)
        for when, kind, text in report.reads:
            if time.monotonic() - when < COMMAND_SECONDS:
                self.on_read(kind, text)

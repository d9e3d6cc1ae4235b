"""Everything that can let a person in: the relay, a panel, and the lockdown that stops both."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from edge_ear.access.door import Signal
from edge_ear.errors import BadInput, DeviceFault, StorageFault
from edge_ear.events import Kind, Reason
from edge_ear.hardware.wiring import pins_in_use
from edge_ear.settings import Settings
from edge_ear.storage.files import file_faults, sync_folder
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.link import DoorLink, DoorProcess, RecordedDoor
from edge_ear.terminal.door.messages import (
    DoorState,
    KeepOpen,
    Lockdown,
    Report,
    Show,
    Unlock,
    Wiring,
)
from edge_ear.terminal.door.panel_link import PanelLink
from edge_ear.terminal.door.readers import OLDEST_READ
from edge_ear.terminal.door.site_watch import Orders
from edge_ear.terminal.events import Events

COMMAND_SECONDS = 5.0  # a command that was given longer ago than this is not acted on
CONFIRM_SECONDS = 4.0
LONGEST_MANUAL_UNLOCK = 3600
LOCKDOWN_FILE = "lockdown"


class CommandExpired(DeviceFault):
    """Whoever gave the command may have left by now, so nothing was done."""

    reason = Reason.STALE


class Entrance:
    """The daemon's one way to the door. Any thread may call it."""

    def __init__(self, settings: Settings, folder: Path, clock: Clock, events: Events) -> None:
        self.on_read: Callable[[str, str], None] = lambda _kind, _text: None
        self.read_orders: Callable[[], Orders] = Orders
        self.link: DoorLink | None = None
        self.panel: PanelLink | None = None
        self._settings, self._folder, self._clock, self._events = settings, folder, clock, events
        self._has_relay = settings.door.relay_pin is not None
        self._lockdown = self._site_lockdown = False
        self._state = DoorState()
        self._confirmed = threading.Event()
        self._commanding, self._changing = threading.Lock(), threading.Lock()
        self._telling = threading.Lock()

    def open(self) -> None:
        door, readers = self._settings.door, self._settings.readers
        self._lockdown = True
        with suppress(OSError):
            self._lockdown = (self._folder / LOCKDOWN_FILE).exists()
        wiring = Wiring(door, tuple(readers.pins.values()), door.pin_driver, self._folder)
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
        state = self._state
        return {
            "configured": self._has_relay,
            "pins": "none" if self.link is None else "real" if real else "mock",
            "unlocked": state.unlocked if self._has_relay else False,
            "open": state.open,
            "standing_open": state.standing_open,
            "lockdown": self._lockdown or self._site_lockdown,
            "site_lockdown": self._site_lockdown,
            "alarms": list(state.alarms),
        }

    def refusal(self, cards: Sequence[str]) -> Reason | None:
        """Why a grant would open nothing."""
        if self._in_lockdown(self.read_orders()):
            return Reason.LOCKDOWN
        if self._has_relay:
            return None if self.link and self.link.ready else Reason.FAULT
        return self.panel.refusal(cards) if self.panel else None

    def admit(self, cards: Sequence[str], longer: bool, not_after: float) -> None:
        """Acts on a grant that has been logged, unless that took until `not_after`."""
        door, orders = self._settings.door, self.read_orders()
        if self._in_lockdown(orders):
            self.signal("denied")
            return
        if self.link and self._has_relay:
            seconds = max(door.unlock_seconds, door.extended_unlock_seconds if longer else 0)
            self.link.send(Unlock(seconds, Reason.GRANTED, not_after, orders.open_until))
        late = self._clock.now() > not_after
        if self.panel and late:
            self._events.emit(Kind.UNLOCK_DROPPED, reason=Reason.STALE)
        elif self.panel:
            self.panel.send(cards)
        self.signal("denied" if late else "granted")

    def obey(self, orders: Orders) -> None:
        """The site's rules, several times a second. Unreadable ones end no lockdown."""
        if orders.lockdown is not None and orders.lockdown != self._site_lockdown:
            self._site_lockdown = orders.lockdown
            self._tell_lockdown()
            self._events.emit(Kind.LOCKDOWN if orders.lockdown else Kind.RELEASED, source="site")
        if self.link and self._state.standing_open:
            self.link.send(KeepOpen(orders.open_until))

    def signal(self, signal: Signal) -> None:
        if self.link:
            self.link.send(Show(signal))

    def unlock(self, operator: str, seconds: float | None, deadline: float) -> None:
        """Logs it, and then unlocks. It returns once the relay has moved."""
        seconds = self._settings.door.unlock_seconds if seconds is None else seconds
        if not self._has_relay:
            raise BadInput("there is no relay to unlock: set door.relay_pin")
        if not 0 < seconds <= LONGEST_MANUAL_UNLOCK:
            raise BadInput(f"a manual unlock lasts more than 0 and up to {LONGEST_MANUAL_UNLOCK} s")
        with self._commanding:
            self._require_fresh(operator, deadline)
            if self._in_lockdown(self.read_orders()):
                raise BadInput("the door is in lockdown: release it first")
            if not (self.link and self.link.ready):
                raise DeviceFault("the door's process is not running: see the journal")
            self._events.record(Kind.MANUAL_UNLOCK, operator=operator, seconds=seconds)
            self._require_fresh(operator, deadline)
            self._confirmed.clear()
            self.link.send(Unlock(seconds, Reason.MANUAL, self._clock.at(deadline)))
            if not self._confirmed.wait(CONFIRM_SECONDS):
                raise DeviceFault("the door did not confirm the unlock: see `edge-ear door status`")

    def lock_down(self, operator: str) -> None:
        """However late it comes, and before it waits for any disk."""
        self._set_lockdown(True)
        self._events.emit(Kind.LOCKDOWN, operator=operator)
        with self._changing:
            self._set_lockdown(True)  # a release may have been under way
            try:
                (self._folder / LOCKDOWN_FILE).touch()
                sync_folder(self._folder)
            except OSError as error:
                message = f"the door is in lockdown, but a restart will end that: {error.strerror}"
                raise StorageFault("io_error", message) from error

    def release(self, operator: str, deadline: float) -> None:
        """Ends this door's own lockdown, and never the site's."""
        with self._changing:
            self._require_fresh(operator, deadline)
            if self._site_lockdown:
                raise BadInput(
                    "this lockdown is the site's: run `edge-ear doors release` at the station"
                )
            with file_faults(self._folder):
                (self._folder / LOCKDOWN_FILE).unlink(missing_ok=True)
                sync_folder(self._folder)
            self._set_lockdown(False)
            self._events.emit(Kind.RELEASED, operator=operator)

    def _in_lockdown(self, orders: Orders) -> bool:
        return bool(self._lockdown or self._site_lockdown or orders.lockdown)

    def _set_lockdown(self, on: bool) -> None:
        self._lockdown = on
        self._tell_lockdown()

    def _tell_lockdown(self) -> None:
        with self._telling:  # so that the door's last word is the latest one
            if self.link:
                self.link.send(Lockdown(self._lockdown or self._site_lockdown))

    def _require_fresh(self, operator: str, deadline: float) -> None:
        if not self._clock.now() <= self._clock.at(deadline):
            self._events.emit(Kind.COMMAND_REFUSED, reason=Reason.STALE, operator=operator)
            raise CommandExpired("the command took too long to reach the door: give it again")

    def _on_report(self, report: Report) -> None:
        self._state = report.state
        for kind, details in report.events:
            self._events.emit(kind, **details)
            if details.get("reason") == Reason.MANUAL:
                self._confirmed.set()
        for when, what, text in report.reads:
            if self._clock.now() - when < OLDEST_READ:
                self.on_read(what, text)

"""The daemon's end of the door: a supervised process when live, a plain object for recordings."""

import contextlib
import pickle
import select
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from edge_ear.capture.child import Child
from edge_ear.errors import DeviceFault, EdgeEarError
from edge_ear.terminal.door.messages import (
    LARGEST,
    Command,
    DoorState,
    Lockdown,
    Report,
    Signalled,
    Wiring,
)
from edge_ear.terminal.events import Events

STARTING_SECONDS = 30.0
SILENT_SECONDS = 3.0
RETRY_SECONDS = 2.0


class DoorLink(Protocol):
    """Takes commands to a door. `ready` says whether it would obey one now."""

    ready: bool

    def send(self, command: Command) -> None:
        """Never blocks."""

    def advance(self, now: float) -> None:
        """Tells a door with no clock of its own how far the recording has come."""

    def shut(self) -> None:
        """Locks for good. Takes no lock, so a signal handler may call it."""

    def close(self) -> None: ...


class DoorProcess:
    """Starts the door's process, and replaces it whenever it dies or falls silent."""

    def __init__(
        self, wiring: Wiring, lockdown: bool, on_report: Callable[[Report], None], events: Events
    ) -> None:
        self.ready = False
        self._wiring, self._lockdown = wiring, lockdown
        self._on_report, self._events = on_report, events
        self._shut = False
        self._launching = threading.Lock()
        self._start()
        self._thread = threading.Thread(target=self._supervise, name="door", daemon=True)
        self._thread.start()

    def send(self, command: Command) -> None:
        with self._launching, contextlib.suppress(OSError):  # the supervisor sees a dead door
            if isinstance(command, Lockdown):
                self._lockdown = command.on
            self._child.link.send(pickle.dumps(command), socket.MSG_DONTWAIT)

    def advance(self, now: float) -> None:
        """It has its own clock."""

    def shut(self) -> None:
        self._shut, self.ready = True, False
        with contextlib.suppress(OSError):
            self._child.link.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self.shut()
        self._thread.join(SILENT_SECONDS + STARTING_SECONDS)

    def _start(self) -> None:
        with self._launching:
            self._child = Child("edge_ear.terminal.door.process", socket.SOCK_SEQPACKET)
            self._child.link.send(pickle.dumps((self._wiring, self._lockdown)))
        try:
            self._on_report(self._receive(STARTING_SECONDS))
        except BaseException:
            self._child.kill()
            raise
        self.ready = True
        if self._shut:
            self.shut()

    def _receive(self, timeout: float) -> Report:
        link, message = self._child.link, b""
        if select.select([link], [], [], timeout)[0]:
            with contextlib.suppress(ConnectionError):
                message = link.recv(LARGEST)
        if not message:
            raise DeviceFault("the door's process stopped answering: see the journal")
        report = pickle.loads(message)
        if isinstance(report, EdgeEarError):
            raise report
        return report

    def _supervise(self) -> None:
        while self._follow():
            while not self._restart():
                if self._shut:
                    return
                time.sleep(RETRY_SECONDS)
            if self._shut:  # it has locked, and leaves by itself
                self._follow()
                return

    def _follow(self) -> bool:
        """Until the process ends. True if another is needed, if only to lock the door."""
        locked = False
        try:
            while True:
                report = self._receive(SILENT_SECONDS)
                locked = report.last
                self._on_report(report)
        except Exception as error:
            self.ready = False
            if not locked:  # a Pi goes on driving the pin, at whichever level it had
                self._on_report(Report(DoorState(unlocked=None)))
            self._child.kill()
            if isinstance(error, Signalled):
                self._await_shut()
            if not self._shut:
                self._events.fault("door", "door_process", str(error))
        return not (locked and self._shut)

    def _restart(self) -> bool:
        try:
            self._start()
        except Exception as error:
            self._events.fault("door", "door_process", str(error))
            return False
        self._events.recovered("door")
        return True

    def _await_shut(self) -> None:
        """Our own handler for the same signal runs only once the camera loop gets to it."""
        give_up = time.monotonic() + RETRY_SECONDS
        while not self._shut and time.monotonic() < give_up:
            time.sleep(0.02)


class RecordedDoor:
    """Mock pins in memory, on the recording's clock, however fast it is played."""

    ready = True

    def __init__(self, wiring: Wiring, lockdown: bool, on_report: Callable[[Report], None]) -> None:
        from edge_ear.terminal.door.controller import DoorController

        # With nothing wired to them, the switches would read as an open door and an open case.
        door = replace(wiring.door, exit_pin=None, contact_pin=None, tamper_pin=None)
        self._control = DoorController(Wiring(door, (), "memory", wiring.folder), lockdown)
        self._on_report = on_report
        self._now = 0.0
        self._lock = threading.RLock()

    def send(self, command: Command) -> None:
        with self._lock:
            self._control.obey(command, self._now)
            self.advance(self._now)

    def advance(self, now: float) -> None:
        with self._lock:
            self._now = now
            self._on_report(self._control.step(now))

    def shut(self) -> None:
        """There is nothing real to lock."""

    def close(self) -> None:
        self._on_report(self._control.lock())

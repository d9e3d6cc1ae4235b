"""The part of a terminal that needs no camera, model or gallery, and loads none of them."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from edge_ear.access import rules
from edge_ear.errors import BadInput, StorageFault
from edge_ear.hardware.system import notify
from edge_ear.people import clean_text
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.control import channel
from edge_ear.terminal.door.entrance import COMMAND_SECONDS, Entrance
from edge_ear.terminal.events import Events


class BareTerminal:
    """A door with its exit button, operators' commands, events and health.

    A `deadline` is on `time.monotonic()`: when the command was given, plus `COMMAND_SECONDS`.
    """

    def __init__(self, settings: Settings, folder: Path | str, live: bool) -> None:
        self.settings, self.folder = settings, Path(folder).absolute()
        self.events = Events()
        self.subscribe = self.events.subscribe
        self.guards_a_door = live and rules.guards_a_door(settings)
        self.stopping = False
        self._clock = Clock(settings.access, live)
        self._entrance = Entrance(settings, self.folder, self._clock, self.events)
        self._socket = ExitStack()
        self._began = time.monotonic()

    def stop(self) -> None:
        """Locks the door now, and ends the run soon. A signal handler may call it."""
        self.stopping = True
        if self._entrance.link:
            self._entrance.link.shut()

    def unlock(
        self, operator: str, seconds: float | None = None, deadline: float | None = None
    ) -> None:
        """Returns once it is logged and the relay has moved."""
        self._entrance.unlock(_named(operator), seconds, _or_soon(deadline))

    def lockdown(self, operator: str) -> None:
        self._entrance.lock_down(_named(operator))

    def release(self, operator: str, deadline: float | None = None) -> None:
        self._entrance.release(_named(operator), _or_soon(deadline))

    def door_state(self) -> dict[str, Any]:
        return self._entrance.state()

    def health(self) -> dict[str, Any]:
        faults, door, people = self.events.faults(), self.door_state(), None
        with suppress(StorageFault):
            people = self.events.gallery and self.events.gallery.people.count()
        counters = dict.fromkeys(("frames", "granted", "denied", "fault", "alarm"), 0)
        return {
            "ok": not (faults or door["alarms"] or people is None or door["unlocked"] is None),
            "started": False,
            "faults": faults,
            "mode": rules.mode_of(self.settings),
            "live": self._clock.live,
            "uptime": time.monotonic() - self._began,
            "clock_trusted": self._clock.wall() is not None,
            "people": people,
            "door": door,
            "counters": counters | self.events.counts(),
        }

    def _open_door(self, parts: ExitStack) -> None:
        parts.enter_context(self._noticing_dead_threads())
        parts.callback(self._entrance.close)
        self._entrance.open()
        parts.enter_context(self._socket)

    def _listen_for_commands(self) -> None:
        try:
            self._socket.enter_context(channel.serving(self.folder, self._answer))
        except OSError as error:
            self.events.fault("control", "no_socket", f"commands cannot reach us: {error}")
        else:
            self.events.recovered("control")

    def _answer(self, request: dict[str, Any], on_hint: channel.OnHint) -> Any:
        deadline = request["given"] + COMMAND_SECONDS
        match request:
            case {"command": "unlock", "operator": str(operator)}:
                self.unlock(operator, request.get("seconds"), deadline)
            case {"command": "lockdown", "operator": str(operator)}:
                self.lockdown(operator)
            case {"command": "release", "operator": str(operator)}:
                self.release(operator, deadline)
            case {"command": "status"}:
                pass
            case _:
                raise BadInput("the daemon cannot do that now: see `edge-ear door status`")
        return self.health()

    def _feed_watchdog(self) -> None:
        """Not while the relay's state is unknown: systemd then stops us, and locks the door."""
        if self.door_state()["unlocked"] is not None:
            notify("WATCHDOG=1")
        if "control" in self.events.faults():  # the disk may be back, and lockdown needs it
            self._listen_for_commands()

    def _idle(self, seconds: float, why: str) -> None:
        """Tells systemd that we are up, since a restart would only interrupt the exit button."""
        notify(f"READY=1\nSTATUS=Nobody is admitted: {' '.join(why.split())}")
        end = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < end:
            self._feed_watchdog()
            time.sleep(0.2)

    @contextmanager
    def _noticing_dead_threads(self) -> Iterator[None]:
        before = threading.excepthook

        def notice(death: threading.ExceptHookArgs) -> None:
            name = death.thread.name if death.thread else "unknown"
            message = f"the thread {name} died of {death.exc_type.__name__}: restart edge-ear"
            self.events.fault("threads", "thread_died", message)
            before(death)

        threading.excepthook = notice
        try:
            yield
        finally:
            threading.excepthook = before


def _named(operator: str) -> str:
    return clean_text(operator, "an operator")


def _or_soon(deadline: float | None) -> float:
    return time.monotonic() + COMMAND_SECONDS if deadline is None else deadline

"""A device with no camera and no door: a station, or a recognition service."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from edge_ear.events import Kind
from edge_ear.hardware.system import notify
from edge_ear.recognizer import Recognizer
from edge_ear.settings import Settings
from edge_ear.terminal.bare import BareTerminal
from edge_ear.terminal.clock_watch import ClockWatch
from edge_ear.terminal.control.channel import sole_daemon
from edge_ear.terminal.upkeep import Upkeep

ROUND_SECONDS = 0.2


class Headless(BareTerminal):
    """Has a terminal's events, health and upkeep. It drives no pin, whatever the settings say."""

    recognizer: Recognizer

    def __init__(
        self, settings: Settings, folder: Path | str, open_recognizer: Callable[[], Recognizer]
    ) -> None:
        unwired = Settings()
        settings = replace(settings, door=unwired.door, readers=unwired.readers)
        super().__init__(settings, folder, live=True)
        self._open_recognizer = open_recognizer

    def __enter__(self) -> Self:
        with ExitStack() as parts:
            parts.enter_context(sole_daemon(self.folder))
            parts.enter_context(self._noticing_dead_threads())
            self.recognizer = parts.enter_context(self._open_recognizer())
            self.events.gallery = gallery = self.recognizer.gallery
            parts.callback(self.events.close)
            self.events.emit(Kind.STARTED)
            parts.callback(self.events.emit, Kind.STOPPED)
            clock_watch = ClockWatch(gallery, self.settings, self._clock, self.events)
            self._upkeep = Upkeep(self.recognizer, self._clock, clock_watch, self.events)
            parts.callback(self._upkeep.close)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._parts:
            notify("STOPPING=1")

    def run(self) -> None:
        """Until `stop`."""
        notify("READY=1")
        while not self.stopping:
            if self._upkeep.fatal:
                raise self._upkeep.fatal
            self._feed_watchdog()
            time.sleep(ROUND_SECONDS)

    def health(self) -> dict[str, Any]:
        return super().health() | {"started": True, "live": False}

"""Slow chores, off the camera loop: templates, the clock, the store and retention."""

import threading
import time
from typing import TYPE_CHECKING

from edge_ear.errors import EdgeEarError, StorageFault
from edge_ear.events import Kind
from edge_ear.recognizer.depth_worker import WorkerMatcher
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.clock_watch import ClockWatch
from edge_ear.terminal.events import Events, reason_and_remedy

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

ROUND_SECONDS = 1.0
PURGE_SECONDS = 3600.0


class Upkeep:
    """A chore that fails is a fault, and the others go on."""

    def __init__(
        self, recognizer: "Recognizer", clock: Clock, clock_watch: ClockWatch, events: Events
    ) -> None:
        self.preparing = True
        self.fatal: StorageFault | None = None
        self._recognizer, self._clock, self._events = recognizer, clock, events
        self._clock_watch = clock_watch
        self._purge_at = 0.0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="upkeep", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(5)

    def _serve(self) -> None:
        try:
            self._recognizer.prepare()
            self._warm_depth()
        except EdgeEarError as error:  # it ends with the next comparison that works
            self._events.fault("recognition", *reason_and_remedy(error))
        except Exception as error:  # a damaged model fails inside whichever library reads it
            self._events.fault("models", *reason_and_remedy(error))
        finally:
            self.preparing = False
        while self._clock.live and not self._closed.is_set():
            try:
                self._round()
                self._events.recovered("upkeep")
            except StorageFault as fault:
                self._events.fault("gallery", fault.reason, str(fault))
                if fault.reason in ("replaced", "newer_format"):  # only a restart mends these
                    self.fatal = fault
            except Exception as error:
                self._events.fault("upkeep", *reason_and_remedy(error))
            self._closed.wait(ROUND_SECONDS)

    def _warm_depth(self) -> None:
        """Or the first person of the day would wait for its process to start."""
        settings = self._recognizer.settings
        if settings.depth.mode == "required" or settings.camera.source == "realsense":
            matcher = self._recognizer.depth_matcher
            if isinstance(matcher, WorkerMatcher):
                matcher.start()

    def _round(self) -> None:
        gallery = self._recognizer.gallery
        self._events.retry()
        gallery.people.count()  # notices a damaged or deleted file while nobody comes
        self._clock_watch.check()
        self._events.recovered("gallery")
        if trouble := gallery.site.get().roster.trouble(time.time()):
            self._events.fault("roster_state", *trouble)
        else:
            self._events.recovered("roster_state")
        if time.monotonic() >= self._purge_at and (wall := self._clock.wall()) is not None:
            self._purge_at, logged = time.monotonic() + PURGE_SECONDS, gallery.audit.last_seq()
            gallery.purge(True, wall)
            for event in gallery.events(logged, event=Kind.PURGED):
                self._events.announce(event)

"""The thread that decides. The camera loop leaves its newest sight here, and never waits."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from edge_ear.access import rules
from edge_ear.errors import EdgeEarError
from edge_ear.events import Kind, Reason
from edge_ear.terminal.attempts.attempt import Attempt, Busy
from edge_ear.terminal.attempts.capturing import CaptureAttempt
from edge_ear.terminal.attempts.claimed import ClaimedAttempt, Context
from edge_ear.terminal.attempts.judge import Via
from edge_ear.terminal.attempts.walk_up import WalkUp
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.events import Events

log = logging.getLogger(__name__)

IDLE = 0.2
WAITING = 16
REMEMBERED = 64
REMEMBERED_SECONDS = 300.0


class Decider:
    """Runs one attempt at a time, and between them identifies whoever walks up."""

    def __init__(self, context: Context, events: Events) -> None:
        self.last_turn = time.monotonic()
        self._context, self._events = context, events
        settings = context.settings
        self._walk_up = WalkUp(settings, context.recognizer, context.judge)
        self._walks_up = settings.attempts.walk_up and rules.mode_of(settings) == "ear"
        self._changed = threading.Condition()
        self._sight: Sight | None = None
        self._arrivals: deque[Attempt] = deque()
        self._recent: deque[Attempt] = deque(maxlen=REMEMBERED)
        self._running: ClaimedAttempt | CaptureAttempt | None = None
        self._working = self._closed = False
        self._thread = threading.Thread(target=self._serve, name="decider", daemon=True)
        self._thread.start()

    def show(self, sight: Sight, wait: bool) -> None:
        """A recording waits for each decision, so that none of its frames is skipped."""
        with self._changed:
            self._sight = sight
            self._changed.notify_all()
            if wait:
                self._changed.wait_for(lambda: not (self._sight or self._working) or self._closed)

    def submit(self, attempt: Attempt) -> Attempt:
        """A card or PIN interrupts what is under way; a request has to wait its turn."""
        with self._changed:
            current = self.current()
            if current and attempt.kind == "pin" and current.kind == "card":
                current.continue_with(attempt)
                self._changed.notify_all()
                return current
            if current and attempt.kind not in ("card", "pin"):
                raise Busy("the camera is busy with another attempt: try again")
            if self._closed or len(self._arrivals) >= WAITING:
                attempt.finish(Reason.FAULT, reason=Reason.FAULT)
                return attempt
            self._arrivals.append(attempt)
            self._recent.append(attempt)
            self._changed.notify_all()
        return attempt

    def current(self) -> Attempt | None:
        with self._changed:
            return self._recent[-1] if self._recent and not self._recent[-1].finished else None

    def attempt(self, attempt_id: str) -> Attempt | None:
        with self._changed:
            return next((attempt for attempt in self._recent if attempt.id == attempt_id), None)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(10)

    def _serve(self) -> None:
        while not self._closed:
            with self._changed:
                self._working = False
                self._changed.notify_all()
                if not (self._sight or self._arrivals or self._closed):
                    self._changed.wait(IDLE)
                sight, self._sight = self._sight, None
                arrivals, self._arrivals = self._arrivals, deque()
                self._working = True
                self._forget_old()
            for attempt in arrivals:
                self._guarded(self._end_current)
                self._running = self._runner_of(attempt)
                self._guarded(partial(self._step, None))
            self._guarded(partial(self._step, sight))
            self.last_turn = time.monotonic()
        self._guarded(self._end_current)
        for attempt in self._arrivals:
            attempt.cancel()

    def _runner_of(self, attempt: Attempt) -> ClaimedAttempt | CaptureAttempt:
        context = self._context
        if attempt.order is None:
            return ClaimedAttempt(attempt, context)
        capture = attempt.order.start(context.recognizer.likeness)
        return CaptureAttempt(attempt, capture, context.clock)

    def _forget_old(self) -> None:
        oldest = self._context.clock.now() - REMEMBERED_SECONDS
        while self._recent and self._recent[0].finished and self._recent[0].started < oldest:
            self._recent.popleft()

    def _end_current(self) -> None:
        if self._running:
            self._running.give_up(Reason.CANCELLED)
        self._running = None
        self._walk_up.finish()

    def _step(self, sight: Sight | None) -> None:
        if running := self._running:
            if sight:
                self._walk_up.follow(sight)
            camera_down = "camera" in self._events.faults()
            running.step(sight, camera_down)
            if running.done:
                self._running, decision = None, running.attempt.status()["decision"]
                granted = decision and decision["event"] == Kind.GRANTED
                if granted and decision["via"] != Via.REQUEST:
                    self._walk_up.admitted(decision["person_id"], self._context.clock.now())
        elif sight and self._walks_up:
            self._walk_up.see(sight)

    def _guarded(self, step: Callable[[], None]) -> None:
        """Whatever breaks, it ends in a denial and a named fault, and deciding goes on."""
        try:
            step()
        except Exception as error:
            if not isinstance(error, EdgeEarError):
                log.exception("a decision failed")
            self._events.fault("recognition", getattr(error, "reason", "error"), str(error))
            running, self._running = self._running, None
            with suppress(Exception):
                if running is None:
                    self._walk_up.fail(self._context.clock.now())
                elif not running.done:
                    running.give_up(Reason.FAULT)

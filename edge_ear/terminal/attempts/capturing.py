"""Runs an attempt that only collects samples, and decides nothing."""

from edge_ear.events import Reason
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.capture import Capture
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.clock import Clock


class CaptureAttempt:
    """Feeds the daemon's sights to a `Capture`, and shows its progress in the attempt's status."""

    def __init__(self, attempt: Attempt, capture: Capture, clock: Clock) -> None:
        self.attempt, self.done = attempt, False
        self._capture, self._clock = capture, clock

    def step(self, sight: Sight | None, camera_down: bool) -> None:
        attempt, capture = self.attempt, self._capture
        if sight and sight.time >= attempt.started:
            capture.add(sight)
            quality, frames = sight.sample and sight.sample.quality, len(capture.samples)
            attempt.show(hint=capture.hint, quality=quality, frames=frames, missing=capture.missing)
        late = self._clock.now() > attempt.started + attempt.seconds
        if attempt.withdrawn:
            self.give_up(Reason.CANCELLED)
        elif capture.complete or (late and capture.samples):
            self._end("captured", None)
        elif late:
            self._end("try_again", capture.problem)
        elif camera_down:
            self.give_up(Reason.FAULT)

    def give_up(self, why: Reason) -> None:
        self._end(why, why)

    def _end(self, state: str, reason: str | None) -> None:
        self.done = True
        if self.attempt.settle():
            self.attempt.samples = self._capture.samples if reason is None else []
            self.attempt.finish(state, reason=reason)

"""A capture whose frames are uploaded one by one, as from a phone's own camera."""

import threading

from edge_ear.recognizer import Recognizer
from edge_ear.terminal.attempts.attempt import Allowed, Attempt
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.capturing import CaptureAttempt
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.clock import Clock
from edge_ear.types import Sample


class FedCapture(Attempt):
    """Chooses views as the device's own camera would. The terminal never learns of it, so it
    holds up no door and can open none."""

    def __init__(
        self, recognizer: Recognizer, order: CaptureOrder, seconds: float, allowed: Allowed
    ) -> None:
        self._clock = clock = Clock(recognizer.settings.access)
        super().__init__("capture", "", clock.now(), seconds, order.samples, order, allowed)
        self._steps = CaptureAttempt(self, order.start(recognizer.likeness), clock)
        self._stepping = threading.Lock()

    def feed(self, sample: Sample | None, hint: str | None) -> None:
        self.step(Sight(self._clock.now(), None, sample, hint))

    def step(self, sight: Sight | None = None) -> None:
        """With no sight, it only ends if its time is up."""
        with self._stepping:
            if not self.finished:
                self._steps.step(sight, camera_down=False)

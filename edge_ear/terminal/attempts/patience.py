"""When to stop waiting for an ear that has not matched, and when to ask for the other one."""

from collections.abc import Collection
from math import inf

from edge_ear.recognizer import EarAttempt
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.types import Side

TURN_SECONDS = 4.0
"""To hear the request and turn round."""


class Patience:
    """Goes by the frames and the time alone, so it gives away nothing of a comparison.

    `enrolled` is the sides that could match. The other ear is asked for only if it is among them.
    """

    def __init__(self, settings: AttemptSettings, enrolled: Collection[Side] = ()) -> None:
        self.asking = False
        """Whether the person is being asked for their other ear."""
        self._settings, self._enrolled = settings, set(enrolled)
        self._sides_seen = 0
        self._until = inf

    def has_run_out(self, attempt: EarAttempt, now: float, in_view: bool) -> bool:
        if len(attempt.sides) > self._sides_seen:
            self._sides_seen, self.asking = len(attempt.sides), False
            self._until = now + self._settings.patience_seconds
        if attempt.result is None:
            return False
        seen_enough = attempt.frames >= self._settings.max_frames or not in_view
        over = now >= self._until and seen_enough
        could_help = not self.asking and bool(self._enrolled - attempt.sides)
        if could_help and (over or not self._enrolled & attempt.sides):
            self.asking, self._until = True, now + TURN_SECONDS
            return False
        return over

"""Looks at every frame, and says what it saw."""

import time
from collections import deque
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from edge_ear.errors import NoUsableEar
from edge_ear.events import Reason
from edge_ear.types import Ear, Frame, Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

MOST_COMPUTING = 20.0
"""Seconds of our own work on a frame that are not held against its freshness."""


@dataclass(frozen=True)
class Sight:
    """`visit` numbers each unbroken presence of an ear, and is None while nobody is there.

    So a reader that skips sights still knows when the view was empty in between. `pace` is the
    processor time that this device needs to look at a frame.
    """

    time: float
    visit: int | None
    sample: Sample | None = None
    hint: str | None = Reason.NO_EAR
    pace: float = 0.0

    def time_allowing_for(self, comparing: float) -> float:
        """From when its age counts. Waiting makes a frame stale, and a slow processor does not.

        A frame may have waited for the one before it, so the pace counts twice.
        """
        return self.time + min(2 * self.pace + comparing, MOST_COMPUTING)


@dataclass(frozen=True)
class Preview:
    """The newest frame, with the ear that was found in it or the hint why not."""

    frame: Frame
    ear: Ear | None
    hint: str | None
    number: int


class Watcher:
    """Turns one camera's frames into sights. For one thread."""

    def __init__(self, recognizer: "Recognizer", absence_seconds: float) -> None:
        self.preview: Preview | None = None
        self.frames = 0
        self._tracker = recognizer.tracker()
        self._absence_seconds = absence_seconds
        self._visits = 0
        self._present = False
        self._last_ear = -inf
        self._paces: deque[float] = deque(maxlen=2)

    def look(self, frame: Frame) -> Sight:
        sample, hint, began = None, None, time.thread_time()
        try:
            sample = self._tracker.look(frame)
        except NoUsableEar as problem:
            hint = problem.reason
        self._paces.append(time.thread_time() - began)
        self.frames += 1
        self.preview = Preview(frame, self._tracker.ear, hint, self.frames)
        if hint != Reason.NO_EAR:
            self._visits += not self._present
            self._present, self._last_ear = True, frame.time
        elif frame.time - self._last_ear >= self._absence_seconds:
            self._present = False
        visit = self._visits if self._present else None
        return Sight(frame.time, visit, sample, hint, max(self._paces))

    def lose_sight(self) -> None:
        self.preview, self._present = None, False

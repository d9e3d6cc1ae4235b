"""Looks at every frame, and says what it saw."""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from edge_ear.errors import NoUsableEar
from edge_ear.types import Ear, Frame, Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer


@dataclass(frozen=True)
class Sight:
    """`visit` numbers each unbroken presence of an ear, and is None while nobody is there.

    So a reader that skips sights still knows when the view was empty in between. `misses`
    counts the frames so far with no usable ear, for the same purpose.
    """

    time: float
    visit: int | None
    sample: Sample | None = None
    hint: str | None = "no_ear"
    misses: int = 0


@dataclass(frozen=True)
class Preview:
    frame: Frame
    ear: Ear | None
    hint: str | None
    number: int


class Watcher:
    def __init__(self, ears: "Recognizer", absence_seconds: float) -> None:
        self.preview: Preview | None = None
        self.frames = 0
        self._tracker = ears.tracker()
        self._absence_seconds = absence_seconds
        self._visits = self._misses = 0
        self._present = False
        self._last_ear = -inf

    def look(self, frame: Frame) -> Sight:
        sample, hint = None, None
        try:
            sample = self._tracker.look(frame)
        except NoUsableEar as problem:
            hint = problem.reason
            self._misses += 1
        self.frames += 1
        self.preview = Preview(frame, self._tracker.ear, hint, self.frames)
        if hint != "no_ear":
            self._visits += not self._present
            self._present, self._last_ear = True, frame.time
        elif frame.time - self._last_ear >= self._absence_seconds:
            self._present = False
        visit = self._visits if self._present else None
        return Sight(frame.time, visit, sample, hint, self._misses)

    def lose_sight(self) -> None:
        self.preview, self._present = None, False

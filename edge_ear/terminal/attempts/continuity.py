"""Notices one ear taking another's place with no empty frame between.

`Recognizer.same_ear` has to allow for other days and poses, and so passes many strangers. Two
frames a moment apart can be held to more.
"""

from edge_ear import matchers
from edge_ear.model_files import load_arrays
from edge_ear.recognizer.likeness import LEAST_QUALITY
from edge_ear.recognizer.templates import template_of
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.types import Sample

MOMENT = 0.3
UNBROKEN_MOMENT = 2.0  # if every frame between showed an ear, and we were merely slow
CLOSER = 1 / 2  # of the way from "clearly unlike" to identical


class Continuity:
    def __init__(self) -> None:
        self._last: tuple[Sample, Sight] | None = None

    def breaks(self, sight: Sight) -> bool:
        sample = sight.sample
        if sample is None or sample.quality < LEAST_QUALITY:
            return False
        last, self._last = self._last, (sample, sight)
        if last is None:
            return False
        unbroken = sight.misses == last[1].misses
        if sight.time - last[1].time > (UNBROKEN_MOMENT if unbroken else MOMENT):
            return False
        first, second = (template_of(s, matchers.load("neural")) for s in (last[0], sample))
        unlike = float(load_arrays("calibration-neural.npz")["unlike"])
        comparable = first.size and second.size and last[0].side == sample.side
        return bool(comparable and first @ second < unlike + CLOSER * (1 - unlike))

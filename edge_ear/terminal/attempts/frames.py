"""The frames of one attempt, and when they are enough to decide on."""

from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.types import Result, Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

QUICK = 0.07  # between frames: any closer and they are the same view
PATIENT = 0.4  # for a person who has been asked to show their ear, and is still turning

# More frames can mend these. Any other refusal stands, so that it cannot be outwaited.
UNDECIDED = ("no_match", "ambiguous", "no_depth")


class Looks:
    """Takes `quick` frames at once, then one every `spacing` seconds, up to `wanted`."""

    def __init__(self, wanted: int, quick: int, spacing: float) -> None:
        self.samples: list[Sample] = []
        self.newest = -inf
        self.result: Result | None = None
        self._wanted, self._quick, self._spacing = wanted, quick, spacing
        self._compared = 0

    @property
    def full(self) -> bool:
        return len(self.samples) >= self._wanted

    def wants(self, sight: Sight) -> bool:
        spacing = QUICK if len(self.samples) < self._quick else self._spacing
        return sight.sample is not None and sight.time - self.newest >= spacing

    def add(self, sight: Sight, stale_after: float = inf) -> bool:
        if sight.sample is None or not self.wants(sight):
            return False
        if sight.time - self.newest > stale_after:
            self._compared = len(self.samples)  # what came before the gap is never compared
        self.samples.append(sight.sample)
        self.newest = sight.time
        return True

    def drop_newest(self, if_after: float) -> None:
        """For a capture, whose frames have not been compared."""
        if self.newest > if_after:
            self.samples.pop()
            self.newest = -inf

    def fits(self, ears: "Recognizer", sample: Sample) -> bool:
        """False if it is clearly not the ear that this attempt has seen so far."""
        others = [s for s in self.samples if s.side == sample.side and s is not sample]
        return not others or ears.same_ear(max(others, key=lambda s: s.quality), sample)

    def decide(self, ears: "Recognizer", name: str | None) -> bool:
        """Whether `result` is now final. With no name, it is a search of everybody.

        Each frame is compared once, and against the threshold for all the frames that the attempt
        may use, so deciding early gives a stranger no extra chances.
        """
        if len(self.samples) < self._quick:
            return False
        new, self._compared = self.samples[self._compared :], len(self.samples)
        if name is None:
            result, people = ears.identify(new, log=False), ears.gallery.count()
        else:
            result, people = ears.verify(name, new, log=False), 1
        threshold = max(result.threshold, ears.threshold(self._wanted, people))
        if result.accepted and not result.score >= threshold:
            result = replace(result, accepted=False, person=None, reason="no_match")
        if result.accepted and not self.fits(ears, self.samples[-1]):
            result = replace(result, accepted=False, person=None, reason="person_changed")
        if self.result and result.reason in UNDECIDED and self.result.score > result.score:
            result = self.result
        self.result = replace(result, threshold=threshold, frames=len(self.samples))
        return self.full or result.reason not in UNDECIDED

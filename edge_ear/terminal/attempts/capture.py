"""Which of a camera's frames to keep as samples: a few as they come, or a sweep of poses."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from edge_ear.events import Reason
from edge_ear.recognizer.coverage import missing_turns
from edge_ear.recognizer.likeness import Likeness
from edge_ear.recognizer.templates import template_of
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.types import Sample
from edge_ear.vision.pose import yaw

SPACING = 0.4  # seconds: a person who has been asked to show their ear is still turning
FLAW_LINGERS = 0.5
"""An ear near the limit flickers across it, and would be enrolled on its luckiest frames."""

SWEEP_SPACING, SWEEP_SECONDS = 0.15, 8.0
VIEW_DEGREES = 6.0  # between two views that both count


class Capture:
    """Takes `wanted` frames, one every `SPACING` seconds. `to_enrol` waits out flawed ears."""

    spacing = SPACING

    def __init__(self, wanted: int, to_enrol: bool) -> None:
        self.samples: list[Sample] = []
        self.hint: str | None = Reason.NO_EAR
        """What the person should change now."""
        self.problem: str = Reason.NO_EAR
        """The last thing that was wrong with an ear that was there."""
        self._wanted, self._to_enrol = wanted, to_enrol
        self._now = self._taken_at = self._flawed_until = -inf
        self._before_newest: list[Sample] = []
        self._flaw: str | None = None

    @property
    def complete(self) -> bool:
        return len(self.samples) >= self._wanted

    @property
    def missing(self) -> list[str]:
        """The hints that would still add a view."""
        return []

    def add(self, sight: Sight) -> None:
        self._now = sight.time
        sight = self._screened(sight) if self._to_enrol else sight
        if sight.hint not in (None, Reason.NO_EAR):
            self.problem = str(sight.hint)
        if sight.sample and sight.time - self._taken_at >= self.spacing:
            self._before_newest, self._taken_at = self.samples, sight.time
            self.samples = self._with(sight.sample)
        self.hint = sight.hint or next(iter(self.missing), None)

    def _with(self, sample: Sample) -> list[Sample]:
        return [*self.samples, sample]

    def _screened(self, sight: Sight) -> Sight:
        """The same sight, or one with the flaw as its hint in place of its sample."""
        if sight.sample is None:
            return sight
        if sight.sample.flaw:
            self._flaw, self._flawed_until = sight.sample.flaw, sight.time + FLAW_LINGERS
            if sight.time - self._taken_at < FLAW_LINGERS:
                self.samples, self._taken_at = self._before_newest, -inf
        flawed = sight.time < self._flawed_until
        return replace(sight, sample=None, hint=self._flaw) if flawed else sight


def _yaw(sample: Sample) -> float:
    return yaw(sample) or 0.0


class Sweep(Capture):
    """Keeps up to `wanted` views of each ear that differ, while the head turns slowly.

    It is complete once they span a turn, or after `SWEEP_SECONDS` for someone who cannot turn.
    """

    spacing = SWEEP_SPACING

    def __init__(self, wanted: int, likeness: Likeness) -> None:
        super().__init__(wanted, to_enrol=True)
        self._likeness = likeness
        self._began = inf

    @property
    def complete(self) -> bool:
        waited = self._now - self._began >= SWEEP_SECONDS
        return bool(self.samples) and (waited or not self.missing)

    @property
    def missing(self) -> list[str]:
        views = [(sample.side, _yaw(sample)) for sample in self.samples if self._wanted > 1]
        return [*missing_turns(views)]

    def _with(self, sample: Sample) -> list[Sample]:
        self._began = self._began if self.samples else self._now
        known = [template_of(kept, self._likeness.embedder) for kept in self.samples]
        if self._likeness.outsiders([sample], known):
            return self.samples  # a bystander, or a view too poor to be tied to the rest
        views = sorted([s for s in (*self.samples, sample) if s.side == sample.side], key=_yaw)
        if len(views) > 1:
            pair = min(pairwise(views), key=lambda two: _yaw(two[1]) - _yaw(two[0]))
            if self._wanted == 1 or _yaw(pair[1]) - _yaw(pair[0]) < VIEW_DEGREES:
                # The newer must be clearly better, or one view would creep along with the turn.
                views.remove(min(pair, key=lambda s: s.quality * (0.9 if s is sample else 1)))
        if len(views) > self._wanted:  # the one whose neighbours are closest adds least
            yaws = [*map(_yaw, views)]
            del views[min(range(1, len(views) - 1), key=lambda n: yaws[n + 1] - yaws[n - 1])]
        return [kept for kept in self.samples if kept.side != sample.side] + views


@dataclass(frozen=True)
class CaptureOrder:
    """How many samples to take, and whether they must be fit to enrol and `sweep` a turn."""

    samples: int = 5
    to_enrol: bool = False
    sweep: bool = False

    def start(self, likeness: Likeness) -> Capture:
        return Sweep(self.samples, likeness) if self.sweep else Capture(self.samples, self.to_enrol)

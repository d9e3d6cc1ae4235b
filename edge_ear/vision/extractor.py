"""From a grey picture to ears, and from an ear to a sample."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from edge_ear.errors import NoUsableEar
from edge_ear.runtime import DEFAULT_RUNTIME, Runtime
from edge_ear.types import Ear, Sample
from edge_ear.vision import asm, geometry, landmarker, quality
from edge_ear.vision.candidates import Candidate, Search
from edge_ear.vision.frames import CROP, posed
from edge_ear.vision.search import WITH_CASCADE, with_network

MOST_CANDIDATES = 10
SMALLEST_PICTURE = 12
CLEARLY_NEARER = 1.3
SAME_PLACE = 0.5  # the share of a box that lies inside another


def starting_shape(candidate: Candidate) -> np.ndarray:
    return posed(candidate.centre, candidate.length, candidate.tilt, candidate.side == "right")


def assess(grey: np.ndarray, fit: landmarker.Fit) -> Ear:
    return _ear(grey, fit, quality.measure(grey, fit))


def _ear(grey: np.ndarray, fit: landmarker.Fit, measures: quality.Measures) -> Ear:
    box = geometry.bounding_box(fit.landmarks.clip(0, grey.shape[::-1]))
    x, y, width, height = (round(value) for value in box)
    verdict = measures.score, measures.problem, measures.flaw
    return Ear((x, y, width, height), fit.side, fit.landmarks, *verdict)


def _taken(landmarks: np.ndarray, ears: list[Ear]) -> bool:
    box = geometry.bounding_box(landmarks)
    inside = (geometry.shared_area(box, np.array(ear.box)) for ear in ears)
    return any(area > SAME_PLACE * box[2] * box[3] for area in inside)


def _with(ears: list[Ear], new: Ear) -> list[Ear]:
    """Of two fits in one place, the first had more votes, and stays unless it is far worse."""
    box = np.array(new.box)
    rivals = [
        ear
        for ear in ears
        if geometry.shared_area(box, np.array(ear.box))
        > SAME_PLACE * min(box[2] * box[3], ear.box[2] * ear.box[3])
    ]
    if any(2 * rival.quality >= new.quality for rival in rivals):
        return ears
    return [*(ear for ear in ears if ear not in rivals), new]


def _outranked(candidate: Candidate, ears: list[Ear]) -> bool:
    """A lone window is seldom an ear. Beside a usable one, it matters only if it could be a
    nearer person's."""
    return candidate.votes < 2 and any(
        candidate.length < CLEARLY_NEARER * max(ear.box[2:])
        or math.dist(candidate.centre, ear.landmarks.mean(axis=0)) < 0.6 * candidate.length
        for ear in ears
        if ear.problem is None
    )


def _rank(ear: Ear) -> tuple[bool, float]:
    """Usable first; then the nearest, since whoever stands behind is not the one asking."""
    return ear.problem is not None, -max(ear.box[2:]) * ear.quality**0.25


def foremost(ears: list[Ear]) -> Ear | None:
    """The best ear, unless one that cannot be used is clearly in front of it.

    It has the flaw `crowded` if another usable ear is about as near.
    """
    if not ears:
        return None
    in_front = (ear for ear in ears if max(ear.box[2:]) > CLEARLY_NEARER * max(ears[0].box[2:]))
    ear = next(in_front, ears[0])
    rivals = (other for other in ears if other is not ear and other.problem is None)
    crowded = any(CLEARLY_NEARER * max(other.box[2:]) > max(ear.box[2:]) for other in rivals)
    return replace(ear, flaw="crowded") if crowded else ear


def usable(ears: list[Ear]) -> Ear:
    """The ear of whoever is asking, or the reason why there is none."""
    ear = foremost(ears)
    if ear is None or ear.problem:
        raise NoUsableEar(ear.problem or "no_ear" if ear else "no_ear")
    return ear


@dataclass(frozen=True, eq=False)
class Steps:
    """The way from a candidate to an ear. `asm` is the Active Shape Model's fit, if it ran."""

    mean_shape: np.ndarray
    asm: np.ndarray | None
    measures: quality.Measures
    ear: Ear


@dataclass(eq=False)
class Findings:
    """What the search of one picture saw. `ears` has the best first."""

    candidates: list[Candidate] = field(default_factory=list)
    confirmed: list[Steps] = field(default_factory=list)
    ears: list[Ear] = field(default_factory=list)

    @property
    def foremost(self) -> Steps | None:
        """The steps that led to the ear of whoever is asking."""
        ear = foremost(self.ears)
        return next((s for s in self.confirmed if ear and s.ear.landmarks is ear.landmarks), None)


class Extractor:
    """Finds the ears in a picture, and cuts out the sample that is matched.

    A network proposes them, or else the Haar cascade does and the Active Shape Model fits them.
    """

    def __init__(
        self, runtime: Runtime = DEFAULT_RUNTIME, finder: Literal["network", "cascade"] = "network"
    ) -> None:
        self.runtime = runtime
        self.searches = WITH_CASCADE if finder == "cascade" else with_network(runtime)

    def usual_search(self, grey: np.ndarray) -> list[Candidate]:
        """The search that every new scene gets."""
        return self.searches.usual(grey)

    def find(self, grey: np.ndarray, searches: Iterable[Search] | None = None) -> Findings:
        """The costlier searches run only while no usable ear has been found."""
        found = Findings()
        if min(grey.shape) < SMALLEST_PICTURE:
            return found
        for search in self.searches.for_photo if searches is None else searches:
            for candidate in search(grey)[:MOST_CANDIDATES]:
                found.candidates.append(candidate)
                if steps := self._confirm(grey, candidate, found.ears):
                    found.confirmed.append(steps)
                    found.ears = _with(found.ears, steps.ear)
            if any(ear.problem is None for ear in found.ears):
                break
        found.ears.sort(key=_rank)
        return found

    def _confirm(self, grey: np.ndarray, candidate: Candidate, ears: list[Ear]) -> Steps | None:
        start = starting_shape(candidate)
        if _outranked(candidate, ears) or _taken(start, ears):
            return None
        rough = None
        if self.searches is WITH_CASCADE:  # its boxes say nothing of an ear's tilt
            rough = asm.fit(grey, start, candidate.side == "right")
        fit = landmarker.refine(
            grey, start if rough is None else rough, candidate.side, self.runtime
        )
        if fit is None:
            return None
        measures = quality.measure(grey, fit)
        return Steps(start, rough, measures, _ear(grey, fit, measures))

    def detect(self, grey: np.ndarray, searches: Iterable[Search] | None = None) -> list[Ear]:
        """Best first."""
        return self.find(grey, searches).ears

    def sample(self, grey: np.ndarray, ear: Ear) -> Sample:
        matrix = CROP.rigid(ear.landmarks, ear.side == "right")
        crop = geometry.warp(grey, matrix, CROP.size)
        landmarks = geometry.transform(matrix, ear.landmarks).astype(np.float32)
        return Sample(ear.side, ear.quality, crop, landmarks, ear=ear, flaw=ear.flaw)

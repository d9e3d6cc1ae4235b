"""From a grey picture to ears, and from an ear to a sample."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from edge_ear.errors import NoUsableEar
from edge_ear.types import Ear, Sample
from edge_ear.vision import asm, geometry, landmarker, quality
from edge_ear.vision.cascade import Candidate
from edge_ear.vision.frames import CROP, posed
from edge_ear.vision.search import SEARCHES, Search, upright

MOST_CANDIDATES = 10
SMALLEST_PICTURE = 12
CLEARLY_NEARER = 1.3
SAME_PLACE = 0.5  # the share of a box that lies inside another


def starting_shape(candidate: Candidate) -> np.ndarray:
    return posed(candidate.centre, candidate.length, candidate.tilt, candidate.side == "right")


def assess(grey: np.ndarray, fit: landmarker.Fit) -> Ear:
    measures = quality.measure(grey, fit)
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
    """The best ear, unless one that cannot be used is clearly in front of it."""
    in_front = (ear for ear in ears if max(ear.box[2:]) > CLEARLY_NEARER * max(ears[0].box[2:]))
    return next(in_front, ears[0] if ears else None)


def usable(ears: list[Ear]) -> Ear:
    """The ear of whoever is asking, or the reason why there is none."""
    ear = foremost(ears)
    if ear is None or ear.problem:
        raise NoUsableEar(ear.problem or "no_ear" if ear else "no_ear")
    rivals = (other for other in ears if other is not ear and other.problem is None)
    crowded = any(CLEARLY_NEARER * max(other.box[2:]) > max(ear.box[2:]) for other in rivals)
    return replace(ear, flaw="crowded") if crowded else ear


class Extractor:
    def detect(self, grey: np.ndarray, searches: Iterable[Search] = SEARCHES) -> list[Ear]:
        """Best first. The costlier searches run only while no usable ear has been found."""
        ears: list[Ear] = []
        if min(grey.shape) < SMALLEST_PICTURE:
            return ears
        for search in searches:
            for candidate in search(grey)[:MOST_CANDIDATES]:
                start = starting_shape(candidate)
                if _outranked(candidate, ears) or _taken(start, ears):
                    continue
                rough = asm.fit(grey, start, candidate.side == "right")
                fit = landmarker.refine(grey, rough, candidate.side)
                if fit:
                    ears = _with(ears, assess(grey, fit))
            if any(ear.problem is None for ear in ears):
                break
        return sorted(ears, key=_rank)

    def sample(self, grey: np.ndarray, ear: Ear) -> Sample:
        matrix = CROP.rigid(ear.landmarks, ear.side == "right")
        crop = geometry.warp(grey, matrix, CROP.size)
        landmarks = geometry.transform(matrix, ear.landmarks).astype(np.float32)
        return Sample(ear.side, ear.quality, crop, landmarks, ear=ear, flaw=ear.flaw)

    def stages(self, grey: np.ndarray) -> dict[str, Any]:
        """What each stage saw on the way to the foremost ear, for `explain` and for benchmarks."""
        for search in SEARCHES:
            candidates = search(grey)[:MOST_CANDIDATES]
            ears = self.detect(grey, [lambda _, found=candidates: found])
            if ear := foremost(ears):
                break
        else:
            return {"candidates": upright(grey), "ear": None}
        starts = {found: starting_shape(found) for found in candidates}
        best = max(
            candidates,
            key=lambda found: (
                geometry.overlap(geometry.bounding_box(starts[found]), np.array(ear.box)) > 0.3,
                found.side == ear.side,
                found.votes,
            ),
        )
        return {
            "candidates": candidates,
            "ear": ear,
            "mean_shape": starts[best],
            "asm": asm.fit(grey, starts[best], best.side == "right"),
            "measures": quality.measure(grey, landmarker.look(grey, ear.landmarks, ear.side)),
            "sample": self.sample(grey, ear),
        }

"""Whether ears are one person's: asked of an attempt's frames, and of a person's record."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from edge_ear.matchers.base import Matcher
from edge_ear.recognizer.templates import template_of
from edge_ear.scoring.calibration import Calibration
from edge_ear.scoring.site import calibration_of
from edge_ear.types import Sample
from edge_ear.vision.pose import yaw

LEAST_QUALITY = 0.25
"""A poorer view says too little to call it another person's."""
SAME_VIEW = 0.93
"""The cosine above which a second frame shows nothing that the first did not."""
SAME_POSE_DEGREES = 25.0
LEAST_SHAPE_SCORE = 1.5


class Likeness:
    """Compares ears with each other by the embedding, with limits that calibration measured."""

    def __init__(self, embedder: Matcher) -> None:
        self.embedder = embedder

    def same_view(self, first: Sample, second: Sample) -> bool:
        cosine = self._cosine(first, second)
        return cosine is not None and cosine >= SAME_VIEW

    def same_ear(self, first: Sample, second: Sample, moments_apart: bool = False) -> bool:
        """False only when they are clearly two people's.

        Photos may come from other days. Frames `moments_apart`, in one pose, are held to more.
        """
        clear = min(first.quality, second.quality) >= LEAST_QUALITY
        cosine = self._cosine(first, second) if clear else None
        if cosine is None:
            return True
        strict = moments_apart and abs((yaw(first) or 0) - (yaw(second) or 0)) < SAME_POSE_DEGREES
        return cosine >= self._limit("alike" if strict else "unlike")

    def one_visitor(self, frames: Sequence[Sample]) -> bool:
        """False if the frames of one side fall into groups that are clearly two people's."""
        for side in {frame.side for frame in frames} if len(frames) > 1 else ():
            clear = [f for f in frames if f.side == side and f.quality >= LEAST_QUALITY]
            clear = [frame for frame in clear if template_of(frame, self.embedder).size]
            alike = np.eye(len(clear), dtype=bool)
            for one, other in combinations(range(len(clear)), 2):
                alike[one, other] = self.same_ear(clear[one], clear[other])
            if not _connected(alike, 1):
                return False
        return True

    def outsiders(
        self, samples: Sequence[Sample], enrolled: Sequence[np.ndarray]
    ) -> list[list[Sample]]:
        """The groups of pictures that are not shown to be the same person's as the rest.

        The rest is the `enrolled` vectors, or with none the largest group. Sides are not told
        apart, since a person's two ears are mirror images, more or less.
        """
        groups = [[sample] for sample in samples if template_of(sample, self.embedder).size]
        sums = [template_of(sample, self.embedder) for (sample,) in groups]
        if enrolled:
            groups, sums = [[], *groups], [np.sum(enrolled, axis=0), *sums]
        # The closest two merge first, so a stranger gets one try against a whole group.
        while len(groups) > 1:
            directions = sums / np.linalg.norm(sums, axis=1, keepdims=True)
            cosines = np.triu(directions @ directions.T, 1)
            kept, merged = divmod(int(cosines.argmax()), len(groups))
            if not cosines[kept, merged] >= self._limit("alike"):
                break
            groups[kept] = groups[kept] + groups.pop(merged)
            sums[kept] = sums[kept] + sums.pop(merged)
        return (groups if enrolled else sorted(groups, key=len, reverse=True))[1:]

    def _cosine(self, first: Sample, second: Sample) -> float | None:
        """None for ears of two sides, or with no picture."""
        if first.side != second.side:
            return None
        one, other = (template_of(sample, self.embedder) for sample in (first, second))
        return float(one @ other) if one.size and other.size else None

    def _limit(self, name: str) -> float:
        return float(calibration_of(self.embedder.name, self.embedder.fingerprint)[name])


def one_shape(matcher: Matcher, samples: Sequence[Sample], enrolled: list[np.ndarray]) -> bool:
    """Whether scans of one side fit each other and those that are `enrolled`."""
    scans = (template_of(sample, matcher) for sample in samples)
    new = [scan for scan in scans if scan.size]
    if not new or len(new) + len(enrolled) < 2:
        return True
    alike = np.zeros((len(enrolled) + len(new),) * 2, bool)
    for row, scan in enumerate(new, len(enrolled)):
        scores = Calibration.load("surface")(matcher.compare(scan, [*enrolled, *new]))
        alike[row] = scores >= LEAST_SHAPE_SCORE
    return _connected(alike, max(len(enrolled), 1))


def _connected(alike: np.ndarray, known: int) -> bool:
    """Whether a chain of likenesses leads to every sample from the first `known`."""
    alike, reached = alike | alike.T, np.arange(len(alike)) < known
    while not reached.all():
        further = reached | alike[reached].any(axis=0)
        if (further == reached).all():
            return False
        reached = further
    return True

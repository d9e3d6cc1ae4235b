"""Several tries, or two sensors, as one attempt with one chance of a false accept."""

import math
from collections.abc import Iterable, Mapping, Sequence

from edge_ear.types import NO_SCORE

POOLED_SHARE = 0.6
"""Of a comparison's chance, what goes to its frames pooled. The rest goes to each alone."""

Scores = Mapping[str, float]


def threshold(false_accept_rate: float, frames: int = 1, people: int = 1) -> float:
    """Each frame against each person is one more try, however alike the tries may be."""
    return -math.log10(false_accept_rate / (max(frames, 1) * max(people, 1)))


def weight_of(quality: float) -> float:
    """How much a view counts beside the others."""
    return math.sqrt(max(quality, 0.01))


def join_frames(
    frames: Sequence[Scores], qualities: Sequence[float], pooled: Scores, allowance: float
) -> dict[str, float]:
    """Each person's best try, where the tries together may use `allowance` frames' chance."""
    weights = [weight_of(quality) for quality in qualities]
    alone = allowance * (1 - POOLED_SHARE if pooled else 1)
    shares = [alone * weight / sum(weights) for weight in weights]
    tries: Iterable[tuple[Scores, float]] = zip(
        [*frames, pooled], [*shares, allowance * POOLED_SHARE], strict=True
    )
    joined: dict[str, float] = {}
    for scores, share in tries:
        for person, score in scores.items():
            joined[person] = max(joined.get(person, NO_SCORE), _more_tries(score, 1 / share))
    return joined


class Budget:
    """The chance of `frames` frames, handed out over any number of comparisons.

    A clear first view gets one frame's worth and later ones ever less, so the whole is never
    exceeded however long somebody stays. Poor views take little, and leave more for good ones.
    """

    def __init__(self, frames: int) -> None:
        self._left = self._divisor = float(frames)

    def spend(self, quality: float) -> float:
        weight = min(weight_of(quality), 1)
        share = self._left * weight / self._divisor
        self._left -= share
        self._divisor += weight
        return share


def join_sensors(image: float, surface: float) -> float:
    """The mean of two scores is itself a score, less log10(e), whatever ties them together."""
    return _more_tries((image + surface) / 2, math.e)


def _more_tries(score: float, tries: float) -> float:
    """About `score - log10(tries)`, but never below 0, and still rising there."""
    return score + math.log10((1 + (tries - 1) * 10**-score) / tries)

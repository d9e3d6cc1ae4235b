"""The curve from a raw similarity to a score, learnt from strangers' similarities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from edge_ear.model_files import load_arrays, models_dir

LEVELS = np.concatenate([[0.001, 0.01, 0.03, 0.1], np.arange(0.25, 8.01, 0.25)])
LAST_MEASURED = 3.5
TAIL_SHARE = 0.03
FEWEST_COUNTED, FEWEST_SMOOTHED = 30, 3  # strangers beyond a level
SAMPLES_OVERLAP = 0.8
"""The best of a person's n samples, which are alike, gives a stranger about n ** 0.8 tries."""


def _deviates(levels: np.ndarray) -> np.ndarray:
    from statistics import NormalDist

    return np.array([-NormalDist().inv_cdf(10**-level) for level in levels])


def _raw_at_levels(raw: np.ndarray, tries: np.ndarray, bell_shaped: bool) -> np.ndarray:
    """Counted in the body, smoothed in the tail, and exponential where the strangers run out."""
    raw = -np.sort(-raw)
    beyond = np.arange(1, len(raw) + 1) - 0.5
    # The chance in one try, by the rule that `Calibration.__call__` applies the other way.
    chances = beyond / (beyond + (len(raw) - beyond) * tries.mean())
    known = np.isfinite(raw)
    levels, raw = -np.log10(chances[known]), raw[known]
    counted = np.interp(LEVELS, levels[::-1], raw[::-1])
    tail = min(max(int(TAIL_SHARE * len(beyond)), FEWEST_COUNTED), len(raw) - 1)
    line = np.polyfit(_deviates(levels[:tail]), raw[:tail], 1)
    end = levels[min(FEWEST_SMOOTHED, tail)]
    # An exponential tail is heavier than a similarity's. For a bell it goes on at the last slope.
    if bell_shaped:
        per_decade = line[0] * np.ptp(_deviates(np.array([end - 0.5, end]))) * 2
    else:
        per_decade = (raw[:tail].mean() - raw[tail]) * np.log(10)
    smooth = np.polyval(line, _deviates(LEVELS.clip(max=end))) + (LEVELS - end).clip(0) * per_decade
    countable = levels[min(FEWEST_COUNTED, tail)] >= LEVELS
    smooth[countable] = np.maximum(smooth, counted)[countable]
    return np.where(levels[tail] >= LEVELS, counted, smooth)


@dataclass(frozen=True)
class Calibration:
    """`raw[i]` is what one stranger reaches with the chance 10 ** -LEVELS[i]."""

    raw: np.ndarray

    @classmethod
    def fit(
        cls,
        strangers: Sequence[np.ndarray],
        tries: Sequence[np.ndarray] | None = None,
        margin: float = 0.0,
        bell_shaped: bool = False,
    ) -> "Calibration":
        """The worst of several cameras, one array of similarities each.

        `tries` says of how many tries each was the best. `margin` is added, in raw units.
        `bell_shaped` is for sums of many small terms, whose tail is no heavier than a normal one.
        """
        counts = tries or [np.ones(len(raw)) for raw in strangers]
        curves = [
            _raw_at_levels(np.asarray(raw, float), count, bell_shaped)
            for raw, count in zip(strangers, counts, strict=True)
        ]
        worst = np.max(curves, axis=0)
        if bell_shaped:  # the steepest of many short tails is mostly noise, so go on at the median
            beyond = LEVELS >= LAST_MEASURED
            rises = np.array(curves)[:, beyond]
            worst[beyond] = worst[beyond][0] + np.median(rises - rises[:, :1], axis=0)
        worst = np.maximum.accumulate(worst)
        return cls(worst + margin + 1e-6 * np.arange(len(LEVELS)))

    @classmethod
    def load(cls, matcher: str) -> "Calibration":
        return cls(load_arrays(f"calibration-{matcher}.npz")["raw"])

    def save(self, matcher: str) -> None:
        np.savez(models_dir() / f"calibration-{matcher}.npz", raw=self.raw)

    def __call__(self, raw: np.ndarray, tries: np.ndarray | float = 1.0) -> np.ndarray:
        """Finite, and strictly rising with `raw`. Anything that is not a number scores 0."""
        known = np.isfinite(raw)
        raw = np.where(known, raw, self.raw[0])
        slope = (LEVELS[-1] - LEVELS[-2]) / (self.raw[-1] - self.raw[-2])
        level = np.interp(raw, self.raw, LEVELS) + slope * np.maximum(raw - self.raw[-1], 0)
        level /= 1 + np.maximum(self.raw[0] - raw, 0)
        # The chance that any try does as well: odds multiply, which cannot overflow or pass 1.
        odds = level * np.log(10) + np.log(-np.expm1(-level * np.log(10)))
        return np.where(known, np.logaddexp(0, odds - np.log(tries)) / np.log(10), 0.0)

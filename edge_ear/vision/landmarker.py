"""The network that refines landmarks, and says whether it sees an ear at all."""

from dataclasses import dataclass, replace

import numpy as np

from edge_ear.runtime import DEFAULT_RUNTIME, Runtime
from edge_ear.types import Side
from edge_ear.vision import cover, geometry
from edge_ear.vision.frames import LANDMARK_VIEW

MOST_PASSES = 4
SETTLED = 0.02  # of the ear's length: a view that would move less has nothing new to show
WORTH_ANOTHER_LOOK, CONFIRMED = 0.1, 0.99


@dataclass(frozen=True)
class Fit:
    """`covered` is the hidden share; `error` the expected landmark error, over the ear's length.

    `hard` is the part of `covered` that is not known to be hair.
    """

    landmarks: np.ndarray
    side: Side
    presence: float
    other_side: float
    covered: float
    hard: float
    error: float


def look(
    grey: np.ndarray, guess: np.ndarray, side: Side, runtime: Runtime = DEFAULT_RUNTIME
) -> Fit:
    """One pass of the network on the view that `guess` gives."""
    matrix = LANDMARK_VIEW.rigid(guess, side == "right")
    view = geometry.standardise(geometry.warp(grey, matrix, LANDMARK_VIEW.size))
    points, verdict = runtime.run("landmarker", view)
    odds = np.exp(verdict[:3] - verdict[:3].max())
    _, presence, other_side = (odds / odds.sum()).tolist()
    covered, error = 1 / (1 + np.exp(-verdict[3])), np.exp(verdict[4]) / 100
    landmarks = geometry.transform(geometry.invert(matrix), points)
    return Fit(landmarks, side, presence, other_side, float(covered), float(covered), float(error))


def _movement(before: np.ndarray, after: np.ndarray, side: Side) -> float:
    """How far the view would move, over the ear's length."""
    old, new = (LANDMARK_VIEW.rigid(points, side == "right") for points in (before, after))
    moved = geometry.transform(old - new, after)
    return float(np.hypot(*moved.T).mean() / LANDMARK_VIEW.length)


def refine(
    grey: np.ndarray, guess: np.ndarray, side: Side, runtime: Runtime = DEFAULT_RUNTIME
) -> Fit | None:
    """Look again until the view settles. None if there is no ear near `guess`."""
    flipped = False
    for _ in range(MOST_PASSES):
        fit = look(grey, guess, side, runtime)
        if fit.other_side > 0.5 and not flipped:
            middle = guess[:, 0].min() + guess[:, 0].max()
            guess = guess * (-1, 1) + (middle, 0)
            side, flipped = "left" if side == "right" else "right", True
            continue
        if not fit.presence >= WORTH_ANOTHER_LOOK:
            return None
        if _movement(guess, fit.landmarks, side) < SETTLED:
            break
        guess = fit.landmarks
    if not fit.presence >= CONFIRMED:
        return None
    if fit.covered > cover.NOTICEABLE:
        fit = replace(fit, hard=min(fit.covered, cover.hard_share(grey, fit.landmarks, runtime)))
    return fit

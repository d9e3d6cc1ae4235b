"""Whether an ear is good enough to match, and if not, what the person can do about it."""

from dataclasses import dataclass

import cv2
import numpy as np

from edge_ear.vision import geometry
from edge_ear.vision.frames import View, mean_shape
from edge_ear.vision.landmarker import Fit

INNER_EAR = View((40, 80), 100)

SHORTEST = 40
DARKEST = 14
MOST_CLIPPED = 0.7
LEAST_SHARP = 0.235
MOST_COVERED = 0.35
NARROWEST = 0.5
MOST_OUTSIDE = 0.35
MOST_HARD_TO_ENROL = 0.15  # a hearing aid hides less, and most hats and earbuds more
MOST_OUTSIDE_TO_ENROL = 0.08


@dataclass(frozen=True)
class Measures:
    """What decides whether one view of an ear can be matched, or enrolled."""

    length: float  # pixels
    brightness: float  # the level that a tenth of the ear exceeds
    clipped: float  # the share that is pure white
    sharpness: float  # fine detail over coarse detail
    covered: float
    hard: float  # covered by anything but hair
    width: float  # against the mean ear's
    outside: float  # the share of the landmarks beyond the picture's edge
    error: float

    @property
    def problem(self) -> str | None:
        checks = {
            "too_dark": self.brightness >= DARKEST,
            "too_bright": self.clipped <= MOST_CLIPPED,
            "too_far": self.length >= SHORTEST,
            "cut_off": self.outside <= MOST_OUTSIDE,
            "covered": self.covered <= MOST_COVERED,
            "turned_away": self.width >= NARROWEST,
            "blurred": self.sharpness >= LEAST_SHARP,
        }
        return next((reason for reason, passed in checks.items() if not passed), None)

    @property
    def flaw(self) -> str | None:
        """A hat, an earbud or the picture's edge, once enrolled, would match a stranger's."""
        if self.outside > MOST_OUTSIDE_TO_ENROL:
            return "cut_off"
        return "covered" if self.hard > MOST_HARD_TO_ENROL else None

    @property
    def score(self) -> float:
        """From 0 to 1: how much this view should count among several."""
        parts = (
            self.length / 110,
            self.brightness / 50,
            (self.sharpness - 0.2) / 0.12,
            self.width / 0.9,
            1 - self.covered,
            1 - self.outside,
            0.025 / self.error,
        )
        return float(np.clip(parts, 0.01, 1).prod())


def detail_bands(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The picture's fine detail and its coarse detail. Blur takes the first away sooner."""
    levels = grey.astype(np.float32)
    fine, middle, coarse = (cv2.GaussianBlur(levels, (0, 0), sigma) for sigma in (0.8, 1.5, 4))
    return fine - middle, middle - coarse


def measure(grey: np.ndarray, fit: Fit) -> Measures:
    inner = INNER_EAR.aligned(grey, fit.landmarks)
    fine, coarse = detail_bands(inner)
    counts = np.bincount(inner.ravel(), minlength=256).cumsum() / inner.size
    across, along = np.linalg.norm(geometry.fit_affine(mean_shape(), fit.landmarks)[:, :2], axis=0)
    inside = ((fit.landmarks >= 0) & (fit.landmarks < grey.shape[::-1])).all(axis=1)
    return Measures(
        length=geometry.ear_length(fit.landmarks),
        brightness=float(np.searchsorted(counts, 0.9)),
        clipped=float(1 - counts[252]),
        sharpness=cv2.norm(fine) / (cv2.norm(coarse) + 1),
        covered=fit.covered,
        hard=fit.hard,
        width=float(across / along),
        outside=float(1 - inside.mean()),
        error=fit.error,
    )

"""Measures of the convex hull of the ear's Canny edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from edge_ear.matchers.base import NOTHING, PictureMatcher
from edge_ear.matchers.parts import comparisons
from edge_ear.matchers.parts.hull_measures import COLUMNS, measure
from edge_ear.matchers.parts.outline import disc, ear_mask, facing, stretch, without_specks
from edge_ear.vision.geometry import ear_length

COMPARISONS: dict[str, comparisons.Comparison] = {
    "euclidean": comparisons.euclidean,
    "cosine": comparisons.cosine,
    "jaccard": comparisons.jaccard,
    "dice": comparisons.dice,
    "overlap": comparisons.overlap,
}
ALL_MEASURES = tuple(dict.fromkeys(COLUMNS))
ROTATION_MEASURES = (
    "area",
    "aspect_ratio",
    "barycentric",
    "eccentricity",
    "form_factor",
    "perimeter",
)
"""The six that the method keeps for an ear turned in its own plane."""

SMOOTHING = 2.0
MARGIN = 2
STRONG_SHARE = 0.2
SMALLEST_EDGE = 12
JOIN = 3


def edges(crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """Canny edges of the ear. Its thresholds follow the ear's own gradients, not the camera's."""
    mask = ear_mask(landmarks, crop.shape, MARGIN)
    smooth = cv2.GaussianBlur(stretch(crop, mask), (0, 0), SMOOTHING)
    dx, dy = cv2.spatialGradient(smooth)
    strength = np.hypot(dx[mask > 0], dy[mask > 0])
    strong = float(np.quantile(strength, 1 - STRONG_SHARE)) if strength.size else 0.0
    found = cv2.Canny(dx, dy, strong / 2, strong, L2gradient=True)
    return without_specks(found & mask, SMALLEST_EDGE)


def region(edge_map: np.ndarray) -> np.ndarray:
    """The edges as a shape with an area: thickened until neighbours join."""
    return cv2.dilate(edge_map, disc(JOIN))


@dataclass(frozen=True)
class HullMatcher(PictureMatcher):
    comparison: str = "euclidean"
    measures: tuple[str, ...] = ALL_MEASURES

    name = "hull"
    model_files = (comparisons.MODEL,)

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        crop, landmarks = facing(crop, landmarks)
        measures = measure(region(edges(crop, landmarks)), ear_length(landmarks))
        return measures.vector() if measures else NOTHING

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        spread, chosen = comparisons.Spread.shipped(self.name), np.isin(COLUMNS, self.measures)
        scaled = spread.scale(np.array([probe, *gallery]))[:, chosen]
        return COMPARISONS[self.comparison](scaled[0], scaled[1:])

"""The convex hulls of the ear's Canny edges and of its landmark contours."""

import cv2
import numpy as np

from edge_ear.matchers.base import NOTHING
from edge_ear.matchers.parts import comparisons
from edge_ear.matchers.parts.hull_measures import COLUMNS, measure
from edge_ear.matchers.parts.measured import CONTOURS, Experiment, MeasuredMatcher
from edge_ear.matchers.parts.outline import disc, ear_mask, stretch, without_specks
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

HULLED = (*CONTOURS, *(slice(start, start + 5) for start in range(0, 50, 5)))
"""Each contour, and short arcs of the long ones, whose dents the whole hull would hide."""
_ANGLES = np.radians(np.arange(0, 360, 30))
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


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


def supports(landmarks: np.ndarray) -> np.ndarray:
    """The support function of each hull: how far it reaches in each direction."""
    reach = landmarks @ _DIRECTIONS
    return np.concatenate([reach[points].max(axis=0) for points in HULLED])


class Hull(MeasuredMatcher):
    """Compares ears by their convex hulls."""

    name = "hull"
    model_files = ("hull.npz",)
    from_paper = len(COLUMNS)

    def measure_facing(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        measures = measure(region(edges(crop, landmarks)), ear_length(landmarks))
        if measures is None:
            return NOTHING
        return np.concatenate([measures.vector(), supports(landmarks)])


class HullMatcher(Experiment, Hull):
    """`hull` with another of `COMPARISONS`, or with only some of the paper's `measures`."""

    def __init__(self, comparison: str = "euclidean", measures: tuple[str, ...] = ALL_MEASURES):
        self.compared_by = COMPARISONS[comparison]
        self._left_out = np.flatnonzero(~np.isin(COLUMNS, measures))

    def centred(self, measures: np.ndarray) -> np.ndarray:
        centred = super().centred(measures)
        centred[self._left_out] = 0
        return centred

"""The thirteen measures of a region and its convex hull."""

from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class HullMeasures:
    """Lengths and areas are in the unit given to `measure`.

    `barycentric` places the region's centroid in the triangle of the hull's centre and the ends of
    its long and short half-axes: the weights of those two ends. `orientation` is the long axis's
    angle from the x axis, anticlockwise, from 0 to pi.
    """

    area: float
    aspect_ratio: float
    barycentric: tuple[float, float]
    convexity: float
    concavity: float
    eccentricity: float
    equivalent_diameter: float
    euler_number: int
    feret_diameter: float
    form_factor: float
    orientation: float
    perimeter: float
    solidity: float

    def vector(self) -> np.ndarray:
        return np.hstack(list(vars(self).values())).astype(np.float32)


COLUMNS = tuple(
    name for name in HullMeasures.__annotations__ for _ in range(2 if name == "barycentric" else 1)
)
"""The measure that each value of `HullMeasures.vector` belongs to."""


def convex_hull(region: np.ndarray) -> np.ndarray:
    points = cv2.findNonZero(region)
    return np.empty((0, 2), np.int32) if points is None else cv2.convexHull(points)[:, 0]


def _length(contour: np.ndarray) -> float:
    # Counting pixel steps would make a slanted line up to 8% longer than a level one.
    return cv2.arcLength(cv2.approxPolyDP(contour, 1.0, True), True)


def measure(region: np.ndarray, unit: float = 1.0) -> HullMeasures | None:
    """Measure a binary picture, in which `unit` pixels count as one. None if it spans no area."""
    hull = convex_hull(region)
    if len(hull) < 3:
        return None
    contours, tree = cv2.findContours(region, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parts = [contour for contour, links in zip(contours, tree[0], strict=True) if links[3] < 0]
    perimeter = sum(map(_length, parts))
    if not perimeter:
        return None

    whole, inside = cv2.moments(hull), cv2.moments(region, True)
    area = whole["m00"]
    covered = inside["m00"] / np.count_nonzero(
        cv2.fillConvexPoly(np.zeros_like(region), hull, (1,)) | region
    )
    spread = np.array([[whole["mu20"], whole["mu11"]], [whole["mu11"], whole["mu02"]]]) / area
    variances, axes = np.linalg.eigh(spread)
    short, long = 2 * np.sqrt(variances)
    up = axes[:, 1] if axes[1, 1] < 0 else -axes[:, 1]
    right = np.array([-up[1], up[0]])
    offset = np.array([inside[m] / inside["m00"] - whole[m] / area for m in ("m10", "m01")])
    corners = hull @ (1, 1j)
    return HullMeasures(
        area=area / unit**2,
        aspect_ratio=long / short,
        barycentric=(offset @ up / long, offset @ right / short),
        convexity=cv2.arcLength(hull, True) / perimeter,
        concavity=area * (1 - covered) / unit**2,
        eccentricity=np.sqrt(1 - (short / long) ** 2),
        equivalent_diameter=np.sqrt(4 * area / np.pi) / unit,
        euler_number=2 * len(parts) - len(contours),
        feret_diameter=np.abs(corners[:, None] - corners).max() / unit,
        form_factor=4 * np.pi * area / perimeter**2,
        orientation=np.arctan2(-up[1], up[0]) % np.pi,
        perimeter=perimeter / unit,
        solidity=covered,
    )

"""Seven values of the largest boundary inside the ear: four distances, a centroid and a mean."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from edge_ear.matchers.base import NOTHING, PictureMatcher
from edge_ear.matchers.parts import comparisons
from edge_ear.matchers.parts.outline import (
    disc,
    ear_mask,
    evenly_spaced,
    facing,
    fill,
    stretch,
    without_specks,
)
from edge_ear.matchers.parts.snake import settle
from edge_ear.vision.geometry import OUTLINE, ear_length

CLASSIFIERS = ("bayes", "euclidean", "absolute")
THRESHOLD = 0.4
SMALLEST_OBJECT = 50
DISTANCE_POINTS = 160
"""The boundary is resampled to this many points, which hardly moves the distances' ranks."""


@dataclass(frozen=True, eq=False)
class Stages:
    snake: np.ndarray
    mask: np.ndarray
    ear: np.ndarray
    binary: np.ndarray
    edges: np.ndarray
    boundary: np.ndarray


def largest_boundary(binary: np.ndarray) -> np.ndarray:
    contours, _ = cv2.findContours(binary, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return max(contours, key=cv2.contourArea)[:, 0] if contours else np.empty((0, 2), np.int32)


def stages(crop: np.ndarray, landmarks: np.ndarray) -> Stages:
    even = stretch(crop, ear_mask(landmarks, crop.shape))
    snake = settle(even, landmarks[OUTLINE])
    mask = fill(snake, crop.shape)
    ear = cv2.medianBlur(cv2.GaussianBlur(even, (0, 0), 1) & mask, 5)
    binary = cv2.threshold(ear, 255 * THRESHOLD, 255, cv2.THRESH_BINARY)[1]
    joined = cv2.dilate(cv2.Canny(binary, 100, 200), disc(1))
    edges = cv2.morphologyEx(without_specks(joined, SMALLEST_OBJECT), cv2.MORPH_CLOSE, disc(2))
    return Stages(snake, mask, ear, binary, edges, largest_boundary(edges))


def distances(boundary: np.ndarray) -> np.ndarray:
    """Of all distances between its points, longest first: the first, and those a half, a third
    and a quarter of the way down."""
    corners = cv2.convexHull(boundary)[:, 0] @ (1, 1j)
    points = evenly_spaced(boundary, DISTANCE_POINTS) @ (1, 1j)
    pairs = np.sort(np.abs(points[:, None] - points).astype(np.float32), axis=None)[::-1]
    longest = np.abs(corners[:, None] - corners).max()
    return np.array([longest, *(pairs[len(pairs) // part] for part in (2, 3, 4))])


def seven_values(boundary: np.ndarray, mean: float, origin: np.ndarray, unit: float) -> np.ndarray:
    """Lengths count `unit` pixels as one, and the centroid is measured from `origin`."""
    moments = cv2.moments(boundary)
    centroid = np.array([moments["m10"], moments["m01"]]) / moments["m00"] - origin
    return np.hstack([distances(boundary) / unit, centroid / unit, mean]).astype(np.float32)


@dataclass(frozen=True)
class GeometricMatcher(PictureMatcher):
    classifier: str = "euclidean"

    name = "geometric"
    model_files = (comparisons.MODEL,)

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        crop, landmarks = facing(crop, landmarks)
        found = stages(crop, landmarks)
        if len(found.boundary) < 3 or not cv2.contourArea(found.boundary):
            return NOTHING
        mean = cv2.mean(found.ear, found.mask)[0] / 255
        return seven_values(found.boundary, mean, landmarks.mean(axis=0), ear_length(landmarks))

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        spread = comparisons.Spread.shipped(self.name)
        scaled = spread.scale(np.array([probe, *gallery]))
        if self.classifier == "bayes":
            return comparisons.naive_bayes(scaled[0], scaled[1:], spread.between / spread.within)
        distance = {"euclidean": comparisons.euclidean, "absolute": comparisons.absolute}
        return distance[self.classifier](scaled[0], scaled[1:])

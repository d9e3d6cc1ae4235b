"""Distances and centroids: of the largest boundary inside the ear, and of its contours."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from edge_ear.matchers.base import NOTHING
from edge_ear.matchers.parts import comparisons
from edge_ear.matchers.parts.measured import CONTOURS, Experiment, MeasuredMatcher
from edge_ear.matchers.parts.outline import (
    disc,
    ear_mask,
    evenly_spaced,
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


def centroid_distances(landmarks: np.ndarray) -> np.ndarray:
    """From every landmark to the centroid of every contour."""
    points = landmarks @ (1, 1j)
    centroids = np.array([points[contour].mean() for contour in CONTOURS])
    return np.abs(points[:, None] - centroids).ravel()


class Geometric(MeasuredMatcher):
    """Compares ears by distances within them."""

    name = "geometric"
    model_files = ("geometric.npz",)
    from_paper = 7

    def measure_facing(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        found = stages(crop, landmarks)
        if len(found.boundary) < 3 or not cv2.contourArea(found.boundary):
            return NOTHING
        mean = cv2.mean(found.ear, found.mask)[0] / 255
        seven = seven_values(found.boundary, mean, landmarks.mean(axis=0), ear_length(landmarks))
        return np.concatenate([seven, centroid_distances(landmarks)])


class GeometricMatcher(Experiment, Geometric):
    """`geometric` with one of the paper's `CLASSIFIERS`."""

    def __init__(self, classifier: str = "euclidean") -> None:
        classifiers: dict[str, comparisons.Comparison] = {
            "bayes": partial(comparisons.naive_bayes, between=self.whitening["between"]),
            "euclidean": comparisons.euclidean,
            "absolute": comparisons.absolute,
        }
        self.compared_by = classifiers[classifier]

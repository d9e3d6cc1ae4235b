"""Candidate ears from the Haar cascade. It is tuned to miss little; the landmarker confirms."""

from collections.abc import Iterator

import cv2
import numpy as np

from edge_ear.model_files import damaged, model_path
from edge_ear.types import SIDES, Side
from edge_ear.vision.candidates import Candidate
from edge_ear.vision.geometry import overlap, shrink

WINDOW = (16, 24)
EAR_IN_WINDOW = 22.0
LEVEL_RATIO = 4 / 3
SMALLEST_IN_WINDOW = EAR_IN_WINDOW / LEVEL_RATIO**0.5  # a level serves half a step either way
MERGE_OVERLAP = 0.4
PADDING = 4  # lets the window hang over the edge of a close-up


def brighten(grey: np.ndarray) -> np.ndarray:
    """OpenCV skips windows whose deviation is under 10, so spread a dim frame's levels.

    Shadows are always lifted: dark skin before a bright wall has little contrast too.
    """
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().cumsum()
    dark, middle, light = np.searchsorted(counts, np.array([0.005, 0.5, 0.995]) * counts[-1])
    span = max(light - dark, 16)
    gamma = np.clip(np.log(0.45) / np.log(np.clip((middle - dark) / span, 0.01, 0.99)), 0.45, 0.6)
    levels = ((np.arange(256) - dark) / span).clip(0, 1) ** gamma
    return cv2.LUT(grey, (levels * 255).astype(np.uint8))


def pyramid(grey: np.ndarray, smallest_ear: float) -> Iterator[np.ndarray]:
    """Padded levels in which ears of `smallest_ear` pixels, then larger ones, fill the window."""
    level = brighten(shrink(grey, smallest_ear / SMALLEST_IN_WINDOW))
    while level.shape[0] >= WINDOW[1] - PADDING and level.shape[1] >= WINDOW[0] - 2 * PADDING:
        yield cv2.copyMakeBorder(level, PADDING, PADDING, PADDING, PADDING, cv2.BORDER_REPLICATE)
        level = shrink(level, LEVEL_RATIO)


def scan(cascade: cv2.CascadeClassifier, level: np.ndarray) -> np.ndarray:
    """The top left corners of the windows that pass. One scale a call keeps OpenCV's step at 2."""
    found = cascade.detectMultiScale(level, 2, 0, minSize=WINDOW, maxSize=WINDOW)
    return np.reshape(found, (-1, 4))[:, :2]


def merge(boxes: np.ndarray) -> list[tuple[np.ndarray, int]]:
    """The mean box and the size of each group of overlapping boxes."""
    groups = []
    while len(boxes):
        near = overlap(boxes[0], boxes) >= MERGE_OVERLAP
        near |= overlap(boxes[near].mean(axis=0), boxes) >= MERGE_OVERLAP
        groups.append((boxes[near].mean(axis=0), int(near.sum())))
        boxes = boxes[~near]
    return groups


def _load(side: Side) -> cv2.CascadeClassifier:
    path, classifier = model_path(f"cascade-{side}.xml"), cv2.CascadeClassifier()
    try:
        loaded = classifier.load(str(path))
    except cv2.error as error:
        raise damaged(path) from error
    if not loaded:
        raise damaged(path)
    return classifier


class Cascade:
    """The two sides' cascades. It keeps working state, so each thread needs its own."""

    def __init__(self) -> None:
        self._by_side = {side: _load(side) for side in SIDES}

    def candidates(self, grey: np.ndarray, smallest_ear: float) -> list[Candidate]:
        """Most votes first."""
        boxes: dict[Side, list[np.ndarray]] = {side: [np.empty((0, 4))] for side in SIDES}
        for level in pyramid(grey, smallest_ear):
            scale = np.array(grey.shape[::-1]) / (np.array(level.shape[::-1]) - 2 * PADDING)
            for side, cascade in self._by_side.items():
                if len(corners := scan(cascade, level)):
                    sizes = np.broadcast_to(scale * WINDOW, corners.shape)
                    boxes[side].append(np.hstack([(corners - PADDING) * scale, sizes]))
        found = [
            Candidate((x + w / 2, y + h / 2), h * EAR_IN_WINDOW / WINDOW[1], side, votes=votes)
            for side in SIDES
            for (x, y, w, h), votes in merge(np.vstack(boxes[side]))
        ]
        return sorted(found, key=lambda candidate: -candidate.votes)

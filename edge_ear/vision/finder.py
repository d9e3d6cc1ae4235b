"""Candidate ears from a small network, which sees a picture at three sizes on one sheet."""

import cv2
import numpy as np

from edge_ear.runtime import Runtime
from edge_ear.types import Side
from edge_ear.vision.candidates import Candidate
from edge_ear.vision.geometry import shrink

SHEET, STRIDE = 224, 8
LARGEST = (224, 160)  # the first copy's long and short side; the others lie beside it
STEP, COPIES, GAP = 2.6, 3, 8
TYPICAL_LENGTH, TYPICAL_TILT = 22.0, 30.0  # the units of the network's answers
EAR, RIGHT, ACROSS, DOWN, LENGTH, TILT = range(6)
WORTH_A_LOOK = 0.25
SAME_EAR = 0.35  # of its length
CORNERS = ((0, 0), (1, 1), (0, 1), (1, 0))
PART = 0.58  # of each side, so that four parts overlap by more than a small ear

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 6)
_FAINTEST = 0.02


def local_contrast(grey: np.ndarray) -> np.ndarray:
    """Each pixel against those around it, so that a dim or flat ear looks like any other."""
    light = cv2.LUT(grey, _LOGARITHMS)
    detail = light - cv2.blur(light, (13, 13))
    contrast: np.ndarray = detail / (cv2.blur(np.abs(detail), (17, 17)) + np.float32(_FAINTEST))
    return contrast


def as_sheet(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The copies on one square, and each one's x, y, width and height there."""
    short, long = sorted(grey.shape)
    copy = shrink(grey, max(long / LARGEST[0], short / LARGEST[1], 1))
    sheet, boxes, along = np.full((SHEET, SHEET), 96, np.uint8), [], 0
    for number in range(COPIES):
        x, y = 0, 0
        if number:
            copy = shrink(copy, STEP)
            x, y = (along, SHEET - len(copy))
            if grey.shape[0] > grey.shape[1]:
                x, y = SHEET - copy.shape[1], along
            along += max(copy.shape) + GAP
        sheet[y : y + len(copy), x : x + copy.shape[1]] = copy
        boxes.append((x, y, *copy.shape[::-1]))
    return sheet, np.array(boxes)


def _sightings(grey: np.ndarray, runtime: Runtime) -> np.ndarray:
    """A row of answers for each cell that sees an ear, as chances, pixels and degrees."""
    sheet, boxes = as_sheet(grey)
    (cells,) = runtime.run("finder", local_contrast(sheet))
    rows, columns = np.nonzero(cells[EAR] > np.log(WORTH_A_LOOK / (1 - WORTH_A_LOOK)))
    seen = cells[:, rows, columns].T.astype(float)
    if not len(seen):
        return seen
    seen[:, :ACROSS] = 0.5 + 0.5 * np.tanh(seen[:, :ACROSS] / 2)
    places = (seen[:, ACROSS:LENGTH] + np.column_stack([columns, rows])) * STRIDE
    shares = (places[:, None] + 0.5 - boxes[:, :2]) / boxes[:, 2:]
    inside = ((shares > 0) & (shares < 1)).all(axis=2)
    which = inside.argmax(axis=1)
    seen[:, ACROSS:LENGTH] = shares[np.arange(len(seen)), which] * grey.shape[::-1] - 0.5
    seen[:, LENGTH] = TYPICAL_LENGTH * np.exp(seen[:, LENGTH]) * len(grey) / boxes[which, 3]
    seen[:, TILT] *= TYPICAL_TILT
    return seen[inside.any(axis=1)]


def _merged(seen: np.ndarray) -> list[Candidate]:
    """One candidate for each group of sightings, most votes first."""
    found = []
    while len(seen):
        best = seen[seen[:, EAR].argmax()]
        near = np.hypot(*(seen - best)[:, ACROSS:LENGTH].T) < SAME_EAR * best[LENGTH]
        near &= np.abs(np.log(seen[:, LENGTH] / best[LENGTH])) < 0.5
        chances = seen[near, EAR]
        _, right, x, y, length, tilt = (chances @ seen[near] / chances.sum()).tolist()
        side: Side = "right" if right > 0.5 else "left"
        found.append(Candidate((x, y), length, side, tilt, float(chances.sum())))
        seen = seen[~near]
    return sorted(found, key=lambda candidate: -candidate.votes)


def whole(grey: np.ndarray, runtime: Runtime) -> list[Candidate]:
    """Ears from a twelfth of a 4:3 picture's height to all of it."""
    return _merged(_sightings(grey, runtime))


def in_corner(grey: np.ndarray, runtime: Runtime, corner: tuple[int, int]) -> list[Candidate]:
    """Smaller ears, from a closer look at one of `CORNERS`."""
    if max(grey.shape) <= LARGEST[1]:
        return []
    height, width = (max(round(PART * side), 1) for side in grey.shape)
    top, left = (grey.shape[0] - height) * corner[0], (grey.shape[1] - width) * corner[1]
    seen = _sightings(grey[top : top + height, left : left + width], runtime)
    seen[:, ACROSS:LENGTH] += left, top
    return _merged(seen)

"""An active contour (a snake) that settles on the ear's rim, starting from its landmarks."""

from functools import cache

import cv2
import numpy as np

from edge_ear.matchers.parts.outline import evenly_spaced

POINTS = 64
ITERATIONS = 30
ELASTICITY, RIGIDITY = 0.4, 0.2
TETHER = 0.05
"""The pull back to the start. Without it the open front of the ear slides in to the tragus."""
LINE, EDGE, TERMINATION = 0.03, 1.0, 0.07
FORCE = 3.0


@cache
def _relaxation() -> np.ndarray:
    """One implicit step of the internal forces."""
    identity = np.eye(POINTS)
    second = np.roll(identity, 1, 0) - 2 * identity + np.roll(identity, -1, 0)
    return np.linalg.inv((1 + TETHER) * identity - ELASTICITY * second + RIGIDITY * second @ second)


def _slopes(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return cv2.Sobel(image, -1, 1, 0, scale=1 / 8), cv2.Sobel(image, -1, 0, 1, scale=1 / 8)


def _pull(image: np.ndarray) -> np.ndarray:
    """At each pixel, the force towards dark lines, edges, and the ends of lines."""
    grey = cv2.GaussianBlur(image.astype(np.float32) / 255, (0, 0), 2)
    x, y = _slopes(grey)
    (xx, xy), (_, yy) = _slopes(x), _slopes(y)
    steepness = x * x + y * y
    bend = (yy * x * x - 2 * xy * x * y + xx * y * y) / (steepness + 1e-4)
    attraction = EDGE * np.sqrt(steepness) + TERMINATION * np.abs(bend) - LINE * grey
    return cv2.merge(_slopes(attraction / (attraction.max() - attraction.min() + 1e-6)))


def settle(image: np.ndarray, outline: np.ndarray) -> np.ndarray:
    """The closed contour near `outline` that best follows the picture.

    The internal forces act on the movement from the start rather than on the contour, which
    would shrink wherever the rim is faint.
    """
    pull, start = _pull(image), evenly_spaced(outline, POINTS)
    moved = np.zeros_like(start)
    for _ in range(ITERATIONS):
        where = (start + moved).astype(np.float32)[None]
        force = cv2.remap(pull, where[..., 0], where[..., 1], cv2.INTER_LINEAR)[0]
        moved = _relaxation() @ (moved + FORCE * force)
    return start + moved

"""The ear's own pixels, for the matchers that must not see hair or background."""

import cv2
import numpy as np

from edge_ear.vision.frames import CROP
from edge_ear.vision.geometry import OUTLINE, transform, warp

_SUBPIXEL_BITS = 4


def facing(crop: np.ndarray, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The crop and its landmarks with the head's turn undone, at a fixed size."""
    view = CROP.affine(landmarks)
    return warp(crop, view, CROP.size), transform(view, landmarks)


def disc(radius: float) -> np.ndarray:
    size = 2 * round(radius) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def evenly_spaced(polygon: np.ndarray, count: int) -> np.ndarray:
    closed = np.append(polygon, polygon[:1], axis=0) @ (1, 1j)
    along = np.append(0, np.abs(np.diff(closed)).cumsum())
    points = np.interp(np.linspace(0, along[-1], count, endpoint=False), along, closed)
    return np.column_stack([points.real, points.imag])


def fill(polygon: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape, np.uint8)
    corners = np.rint(polygon * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(mask, [corners], (255,), shift=_SUBPIXEL_BITS)
    return mask


def ear_mask(landmarks: np.ndarray, shape: tuple[int, ...], margin: float = 0) -> np.ndarray:
    """255 inside the outline, which is closed by a straight line in front of the tragus."""
    return cv2.dilate(fill(landmarks[OUTLINE], shape), disc(margin))


def stretch(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Spread the ear's own grey levels over 0 to 255, so that exposure does not matter."""
    counts = cv2.calcHist([image], [0], mask, [256], [0, 256]).cumsum()
    low, high = np.searchsorted(counts, counts[-1] * np.array([0.02, 0.98]))
    levels = (np.arange(256) - low) * 255 / max(high - low, 16)
    return cv2.LUT(image, levels.clip(0, 255).astype(np.uint8))


def without_specks(binary: np.ndarray, smallest: float) -> np.ndarray:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(binary)
    kept = np.where(stats[:, cv2.CC_STAT_AREA] >= smallest, 255, 0).astype(np.uint8)
    kept[0] = 0
    return kept[np.asarray(labels, np.int32)]

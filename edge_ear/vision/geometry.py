"""Plane geometry for landmarks. A transform is a 2x3 matrix, as OpenCV takes it."""

import cv2
import numpy as np

OUTLINE = slice(0, 20)
"""The landmarks on the outer helix and lobe."""


def transform(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    moved: np.ndarray = points @ matrix[:, :2].T + matrix[:, 2]
    return moved


def compose(second: np.ndarray, first: np.ndarray) -> np.ndarray:
    combined: np.ndarray = second[:, :2] @ first
    combined[:, 2] += second[:, 2]
    return combined


def invert(matrix: np.ndarray) -> np.ndarray:
    return cv2.invertAffineTransform(matrix)


def similarity(
    scale: float = 1.0, degrees: float = 0.0, shift: tuple[float, float] = (0.0, 0.0)
) -> np.ndarray:
    """Scale and turn about the origin (clockwise on screen), then shift."""
    cos, sin = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[cos, -sin, shift[0]], [sin, cos, shift[1]]])


def mirror(width: int) -> np.ndarray:
    """What flipping an image of this width does to its pixel coordinates."""
    return np.array([[-1.0, 0.0, width - 1.0], [0.0, 1.0, 0.0]])


def fit_similarity(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The least-squares turn, scale and shift that takes `source` to `target`."""
    z, w = source @ (1, 1j), target @ (1, 1j)
    z_mean, w_mean = z.sum() / len(z), w.sum() / len(w)
    z = z - z_mean
    turn = np.vdot(z, w) / np.vdot(z, z)
    shift = w_mean - turn * z_mean
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def fit_affine(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    design = np.column_stack([source, np.ones(len(source))])
    return np.linalg.solve(design.T @ design, design.T @ target).T


def scale_of(matrix: np.ndarray) -> float:
    return float(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]) ** 0.5)


def ear_length(landmarks: np.ndarray) -> float:
    """The longest distance across the outline."""
    outline = landmarks[OUTLINE] @ (1, 1j)
    return float(np.abs(outline[:, None] - outline).max())


def bounding_box(points: np.ndarray) -> np.ndarray:
    """x, y, width, height."""
    low = points.min(axis=0)
    return np.concatenate([low, points.max(axis=0) - low])


def shared_area(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    low = np.maximum(box[:2], boxes[..., :2])
    high = np.minimum(box[:2] + box[2:], boxes[..., :2] + boxes[..., 2:])
    area: np.ndarray = np.maximum(high - low, 0).prod(axis=-1)
    return area


def overlap(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Intersection over union of one box with one or many."""
    shared = shared_area(box, boxes)
    ratio: np.ndarray = shared / (box[2:].prod() + boxes[..., 2:].prod(axis=-1) - shared)
    return ratio


def warp(
    image: np.ndarray,
    matrix: np.ndarray,
    size: tuple[int, int],
    border: int = cv2.BORDER_REPLICATE,
) -> np.ndarray:
    """Warp to `size` (width, height) without the aliasing that warpAffine has when it shrinks."""
    step = int(1 / scale_of(matrix) + 0.6)
    if step > 1:
        corners = np.array([(0, 0), (size[0], 0), (0, size[1]), size])
        seen = transform(invert(matrix), corners)
        left, top = np.maximum(seen.min(axis=0) - step, 0).astype(int)
        right, bottom = np.clip(seen.max(axis=0) + 2 * step, 0, image.shape[1::-1]).astype(int)
        columns, rows = (right - left) // step, (bottom - top) // step
        if columns > 0 and rows > 0:
            region = image[top : top + rows * step, left : left + columns * step]
            if step > 4:  # sixteen of the pixels under each new one are enough
                region = cv2.resize(region, (2 * columns, 2 * rows))
            # A whole-number factor takes OpenCV's fast path for area averaging.
            image = cv2.resize(region, (columns, rows), interpolation=cv2.INTER_AREA)
            centre = (step - 1) / 2
            matrix = compose(matrix, similarity(step, 0, (left + centre, top + centre)))
    return cv2.warpAffine(image, matrix, size, flags=cv2.INTER_LINEAR, borderMode=border)


def shrink(grey: np.ndarray, factor: float) -> np.ndarray:
    """Smaller by `factor`. Halving first is several times faster than one area resize."""
    size = (max(1, round(grey.shape[1] / factor)), max(1, round(grey.shape[0] / factor)))
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2))
    return cv2.resize(grey, size)


def standardise(image: np.ndarray) -> np.ndarray:
    """Zero mean and unit deviation, as float32. A blank image stays blank."""
    mean, deviation = cv2.meanStdDev(image)
    return (image.astype(np.float32) - np.float32(mean[0, 0])) / np.float32(deviation[0, 0] + 1)

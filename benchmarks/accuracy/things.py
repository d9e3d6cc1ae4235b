"""Things that an owner and a stranger may share. Training never saw these drawings."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from edge_ear.vision import geometry
from edge_ear.vision.frames import mean_shape

Thing = Callable[[np.ndarray, np.ndarray], np.ndarray]
CONCHA, LOBE = slice(35, 50), slice(15, 19)


def _stroke(
    grey: np.ndarray, landmarks: np.ndarray, path: np.ndarray, width: float, tone: int
) -> np.ndarray:
    """`path` and `width` are on the mean ear, so the thing lies alike on everybody."""
    points = geometry.transform(geometry.fit_affine(mean_shape(), landmarks), path)
    thickness = max(1, round(width * geometry.ear_length(landmarks)))
    corners = [np.rint(16 * points).astype(np.int32)]
    return cv2.polylines(grey.copy(), corners, False, (tone,), thickness, cv2.LINE_AA, 4)


def tube(grey: np.ndarray, landmarks: np.ndarray, tone: int) -> np.ndarray:
    """From the top of the ear, round its front, and into the canal."""
    shape = mean_shape()
    top, canal = shape[shape[:, 1].argmin()], shape[CONCHA].mean(axis=0)
    bend = np.array([shape[:, 0].min() - 0.1, (top[1] + canal[1]) / 2])
    along = np.linspace(0, 1, 20)[:, None]
    path = (1 - along) ** 2 * top + 2 * along * (1 - along) * bend + along**2 * canal
    moulded = _stroke(grey, landmarks, np.array([canal, canal]), 0.1, tone)
    return _stroke(moulded, landmarks, path, 0.04, tone)


def hoop(grey: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    angles, piercing = np.linspace(0, 2 * np.pi, 40), mean_shape()[LOBE].mean(axis=0) - (0, 0.06)
    ring = piercing + 0.15 * np.column_stack([np.sin(angles), 1 - np.cos(angles)])
    return _stroke(grey, landmarks, ring, 0.03, 235)


def motion_blur(grey: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """Sideways, by a twelfth of the ear's length."""
    return cv2.blur(grey, (round(geometry.ear_length(landmarks) / 12), 1))


def bands(grey: np.ndarray, landmarks: np.ndarray, depth: float) -> np.ndarray:
    """Five to an ear, as through a blind. `depth` is the share of the light that they take."""
    down = (np.arange(len(grey)) - landmarks[:, 1].mean()) / geometry.ear_length(landmarks)
    light = 1 - depth * (1 - np.tanh(3 * np.sin(10 * np.pi * down))) / 2
    return (grey * light[:, None]).astype(np.uint8)


THINGS: dict[str, Thing] = {
    "A hearing aid's tube, pale": partial(tube, tone=235),
    "A hearing aid's tube, dark": partial(tube, tone=30),
    "A hoop earring": hoop,
    "Motion blur": motion_blur,
    "Faint bands of shadow": partial(bands, depth=0.25),
    "Deep bands of shadow": partial(bands, depth=0.5),
}

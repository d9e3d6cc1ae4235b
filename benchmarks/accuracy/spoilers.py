"""Ways to spoil a photo by a known amount. Each takes the photo and its ear's landmarks."""

import cv2
import numpy as np

from edge_ear.matchers.parts.outline import ear_mask
from edge_ear.vision import geometry


def turned(grey: np.ndarray, landmarks: np.ndarray, degrees: float) -> np.ndarray:
    turn = cv2.getRotationMatrix2D(landmarks.mean(axis=0).tolist(), degrees, 1)
    return geometry.warp(grey, turn, grey.shape[::-1])


def shrunk(grey: np.ndarray, landmarks: np.ndarray, length: float) -> np.ndarray:
    scale = length / geometry.ear_length(landmarks)
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def blurred(grey: np.ndarray, landmarks: np.ndarray, percent: float) -> np.ndarray:
    return cv2.GaussianBlur(grey, (0, 0), percent / 100 * geometry.ear_length(landmarks))


def _covered(
    grey: np.ndarray, landmarks: np.ndarray, depth: np.ndarray, share: float
) -> np.ndarray:
    """Dark streaks over everything whose `depth` is less than that of a share of the ear."""
    edge = np.quantile(depth[ear_mask(landmarks, grey.shape) > 0], share)
    streaks = np.random.default_rng(0).integers(15, 80, (8, grey.shape[1] // 2), np.uint8)
    return np.where(depth < edge, cv2.resize(streaks, grey.shape[::-1]), grey)


def covered_from_above(grey: np.ndarray, landmarks: np.ndarray, percent: float) -> np.ndarray:
    return _covered(grey, landmarks, np.indices(grey.shape)[0], percent / 100)


def covered_from_behind(grey: np.ndarray, landmarks: np.ndarray, percent: float) -> np.ndarray:
    helix, tragus = landmarks[9, 0], landmarks[37, 0]
    return _covered(
        grey, landmarks, np.indices(grey.shape)[1] * np.sign(tragus - helix), percent / 100
    )

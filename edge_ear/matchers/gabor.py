"""Gabor magnitudes, projected by a kernel Fisher analysis that was learnt on other people."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from edge_ear.matchers.base import VectorMatcher
from edge_ear.model_files import load_arrays
from edge_ear.vision.frames import View

MODEL = "gabor.npz"
VIEW = View((80, 112), 102, widen=1.25)
WAVELENGTHS = (6.0, 11.0, 20.0)
ORIENTATIONS = np.radians([0, 45, 90, 135])
STEP, POOLED = 2, 3

# Each takes the products of vectors with the centres, then their squared lengths.
Kernel = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
KERNELS: dict[str, Kernel] = {
    "linear": lambda dot, x, c: dot,
    "polynomial": lambda dot, x, c: (dot + 1) ** 3,
    "rbf": lambda dot, x, c: np.exp(dot - (x + c) / 2),
    "cosine": lambda dot, x, c: (dot + 1) ** 3 / ((x + 1) * (c + 1)) ** 1.5,
}


@cache
def _filters() -> tuple[np.ndarray, np.ndarray]:
    """A round Gabor filter is separable, so filtering and thinning is one matrix on each side."""

    def along(size: int, wave: Callable[[float], float]) -> np.ndarray:
        offsets = np.arange(size) - np.arange(4, size - 4, STEP)[:, None] - 0.5
        banks = [
            np.exp(
                -((offsets / (0.42 * length)) ** 2) / 2
                + 2j * np.pi * wave(angle) * offsets / length
            )
            / length**0.75
            for length in WAVELENGTHS
            for angle in ORIENTATIONS
        ]
        return np.array(banks, np.complex64)

    return along(VIEW.size[1], np.sin), along(VIEW.size[0], np.cos).transpose(0, 2, 1).copy()


def magnitudes(aligned: np.ndarray) -> np.ndarray:
    """Twelve maps, scale by scale, of an ear whose light has been evened out."""
    image = cv2.equalizeHist(aligned).astype(np.float32)
    image -= cv2.GaussianBlur(image, (0, 0), 5)
    down, across = _filters()
    return np.abs(down @ image.astype(np.complex64) @ across)


def features(aligned: np.ndarray) -> np.ndarray:
    maps = magnitudes(aligned).transpose(1, 2, 0)
    size = (maps.shape[1] // POOLED, maps.shape[0] // POOLED)
    pooled = cv2.resize(cv2.GaussianBlur(maps, (0, 0), 0.8), size)
    strength = np.linalg.norm(pooled, axis=-1, keepdims=True)
    vector = np.sqrt(pooled / (strength + 0.5 * strength.mean() + 1e-6)).ravel()
    return (vector - vector.mean()) / (vector.std() + 1e-6)


def kernel_values(model: dict[str, np.ndarray], vectors: np.ndarray) -> np.ndarray:
    reduced = (vectors - model["mean"]) @ model["components"]
    centres = model["centres"]
    lengths = (reduced**2).sum(axis=-1, keepdims=True), np.einsum("cd,cd->c", centres, centres)
    return KERNELS[str(model["kernel"])](reduced @ centres.T, *lengths)


class Gabor(VectorMatcher):
    """Compares the texture of whole ears. `model` stands in for the shipped one."""

    name = "gabor"
    model_files = (MODEL,)

    def __init__(self, model: dict[str, np.ndarray] | None = None) -> None:
        model = model or load_arrays(MODEL)
        self._model = {k: v.astype("f4") if v.dtype == "f2" else v for k, v in model.items()}

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        values = kernel_values(self._model, features(VIEW.aligned(crop, landmarks)))
        return (values - self._model["origin"]) @ self._model["projection"]

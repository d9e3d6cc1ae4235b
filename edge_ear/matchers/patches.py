"""Small patches of gradients, each free to shift a little, since alignment is never exact.

`auto` uses it on the embedding's shortlist: it sees fine folds that an embedding averages away.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edge_ear.matchers.base import Matcher
from edge_ear.model_files import load_arrays
from edge_ear.types import Sample
from edge_ear.vision.frames import View

VIEW = View((80, 120), 104, widen=1.2)
STEP = 2  # pixels between the places where a descriptor is taken
DIRECTIONS = 8
CELLS, CELL = 3, 3  # a descriptor has 3 x 3 cells, 3 steps apart
SPACING = 4  # steps between a stored ear's patches
REACH = 3  # steps by which a patch may shift
NEIGHBOURLINESS = 1.5
SAME_CONDITIONS = 2.0
"""Strangers look more alike in one pose and light, so sharing them counts against a pair."""

_ANGLES = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
# The slope each way, less a share of the magnitude, so that each answers to a narrow range.
_ALONG = np.array([np.cos(_ANGLES), np.sin(_ANGLES), np.full(DIRECTIONS, -0.6)], np.float32)


def gradients(crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """Rows x columns x numbers: how much edge there is in each direction round each place."""
    image = cv2.GaussianBlur(VIEW.aligned(crop, landmarks).astype(np.float32), (0, 0), 0.8)
    image = np.log(image + np.float32(0.25 * image.mean() + 1))
    across, down = cv2.Sobel(image, -1, 1, 0), cv2.Sobel(image, -1, 0, 1)
    slopes = cv2.merge([across, down, cv2.magnitude(across, down)])
    edges = np.maximum(slopes.reshape(-1, 3) @ _ALONG, 0).reshape(*image.shape, DIRECTIONS)
    cells = np.sqrt(cv2.GaussianBlur(cv2.pyrDown(edges), (5, 5), 0.9))
    flat = cells.reshape(-1, DIRECTIONS).take(_cell_places(), axis=0)
    return unit(flat.reshape(*flat.shape[:2], -1))


@cache
def _cell_places() -> np.ndarray:
    """For each descriptor, its cells' places in a flattened picture."""
    columns, rows = (side // STEP for side in VIEW.size)
    places, span = np.arange(rows * columns).reshape(rows, columns), (CELLS - 1) * CELL + 1
    return sliding_window_view(places, (span, span))[..., ::CELL, ::CELL].copy()


def described(model: dict[str, np.ndarray], dense: np.ndarray) -> np.ndarray:
    """A short descriptor at every place, with what all ears share there taken out."""
    projected = dense.reshape(-1, dense.shape[-1]) @ model["projection"]
    return unit(projected.reshape(model["common"].shape) - model["common"])


@cache
def _modes() -> np.ndarray:
    """The ways in which pose and light change a whole ear. They make strangers look alike."""
    return load_arrays("patches.npz")["modes"].astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None] + 1e-6)


def patches_of(dense: np.ndarray) -> np.ndarray:
    return dense[REACH:-REACH:SPACING, REACH:-REACH:SPACING]


@cache
def _shifted_places() -> np.ndarray:
    """For each stored patch, the rows of a probe's template that it may have shifted to."""
    rows, columns = _cell_places().shape[:2]
    places, width = np.arange(rows * columns).reshape(rows, columns), 2 * REACH + 1
    return sliding_window_view(places, (width, width))[::SPACING, ::SPACING].reshape(-1, width**2)


@cache
def _neighbours(rows: int, columns: int) -> np.ndarray:
    """Weights that average each patch with those round it, which should shift as it does."""
    places = np.indices((rows, columns)).reshape(2, -1).T
    weights = np.exp(-((places[:, None] - places) ** 2).sum(axis=-1) / (2 * NEIGHBOURLINESS**2))
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


class Patches(Matcher):
    name = "patches"
    model_files = ("patches.npz", "shape.npz")

    def template(self, sample: Sample) -> np.ndarray:
        """A row for each place, with pose and light taken out, then a row that describes them."""
        if sample.crop is None or sample.landmarks is None or not np.ptp(sample.crop):
            return np.empty(0, np.int8)
        dense = described(load_arrays("patches.npz"), gradients(sample.crop, sample.landmarks))
        depth, conditions = dense.shape[-1], _modes() @ dense.ravel()
        rows = dense.reshape(-1, depth) - (conditions @ _modes()).reshape(-1, depth)
        last = np.zeros(depth, np.float32)
        last[: len(conditions)] = conditions / len(rows) ** 0.5
        return np.rint(np.vstack([unit(rows), last]) * 127).astype(np.int8)

    def compact(self, template: np.ndarray) -> np.ndarray:
        """Only the probe's patches shift, so a twentieth of a template is enough to store."""
        centres = _shifted_places()[:, (2 * REACH + 1) ** 2 // 2]
        return template if len(template) <= len(centres) + 1 else template[[*centres, -1]]

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        weights = load_arrays("patches.npz")["weights"]
        shifted = probe.take(_shifted_places(), axis=0).astype(np.float32)
        stored = np.array([self.compact(template) for template in gallery]).astype(np.float32)
        alike = shifted @ stored[:, :-1].transpose(1, 2, 0)
        agreed = _neighbours(*weights.shape) @ alike.reshape(weights.size, -1)
        best = agreed.reshape(alike.shape).max(axis=1)
        return (weights.ravel() @ best - SAME_CONDITIONS * (stored[:, -1] @ probe[-1])) / 127**2

"""The fixed views in which models see an ear. Every view shows a left ear, upright."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from edge_ear.model_files import load_arrays
from edge_ear.vision.geometry import fit_affine, fit_similarity, invert, similarity, transform, warp


@cache
def mean_shape() -> np.ndarray:
    """The 55 mean landmarks: one unit long, long axis upright, centred on their box."""
    return load_arrays("shape.npz")["mean"].astype(np.float64)


def posed(centre: tuple[float, float], length: float, tilt: float, mirrored: bool) -> np.ndarray:
    """The mean shape on a head that is tilted clockwise by `tilt` degrees."""
    sign = -1 if mirrored else 1
    lean = float(load_arrays("shape.npz")["lean"])
    return transform(similarity(length, tilt + sign * lean, centre), mean_shape() * (sign, 1))


@dataclass(frozen=True)
class View:
    """A picture of `size` (width, height) in which the mean ear is `length` pixels long."""

    size: tuple[int, int]
    length: float
    widen: float = 1.0

    @cached_property
    def placement(self) -> np.ndarray:
        """From mean-shape units to this view's pixels."""
        x, y = (np.array(self.size) - 1) / 2
        return np.array([[self.length * self.widen, 0, x], [0, self.length, y]])

    @cached_property
    def shape(self) -> np.ndarray:
        """The mean shape in this view's pixels."""
        points: np.ndarray = mean_shape() * self.placement.diagonal() + self.placement[:, 2]
        return points

    def rigid(self, landmarks: np.ndarray, mirrored: bool = False) -> np.ndarray:
        """Into this view by turn, scale and shift alone, so that the ear keeps its shape.

        With `mirrored`, the landmarks are a right ear's, and it is flipped as well.
        """
        flip = np.array([-1.0 if mirrored else 1.0, 1.0])
        matrix = invert(fit_similarity(self.shape, landmarks * flip))
        matrix[:, 0] *= flip[0]
        return matrix

    def affine(self, landmarks: np.ndarray) -> np.ndarray:
        """Into this view with stretch and shear too, which undoes most of a turned head."""
        return invert(fit_affine(self.shape, landmarks))

    def aligned(self, image: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """The picture of a left ear, warped to the mean shape."""
        return warp(image, self.affine(landmarks), self.size)


CROP = View((160, 208), 160)
"""What a sample holds and the gallery stores: the ear and a margin, never the face."""

LANDMARK_VIEW = View((64, 96), 68)
EMBEDDING_VIEW = View((112, 160), 144, widen=1.25)

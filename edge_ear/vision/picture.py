"""Light and focus of a whole picture, for aiming a camera with or without an ear in front of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from edge_ear.vision.quality import detail_bands

WIDTH = 640
DARK, CLIPPED, SOFT, PLAIN = 40, 0.4, 0.2, 3.0


@dataclass(frozen=True)
class PictureVerdict:
    """What is wrong with a camera's picture, and the measures behind that."""

    brightness: int  # the level that a tenth of the picture exceeds
    clipped: float  # the share that is white
    sharpness: float | None  # None if the scene has no edges to judge by
    dark: bool
    washed_out: bool
    soft: bool


def judge_picture(grey: np.ndarray, hint: str | None) -> PictureVerdict:
    """`hint` is the problem of the ear in view, `no_ear`, or None for a usable ear.

    The ear has the last word on light: a dark room is no fault while the ear can be used.
    """
    height = max(1, WIDTH * grey.shape[0] // grey.shape[1])
    small = cv2.resize(grey, (WIDTH, height), interpolation=cv2.INTER_AREA)
    brightness, clipped = int(np.percentile(small, 90)), float((small > 250).mean())
    sharpness = _sharpness(small)
    return PictureVerdict(
        brightness,
        clipped,
        sharpness,
        dark=hint == "too_dark" or (hint is not None and brightness < DARK),
        washed_out=hint == "too_bright" or (hint is not None and clipped > CLIPPED),
        soft=hint == "blurred" or (sharpness is not None and sharpness < SOFT),
    )


def _sharpness(grey: np.ndarray) -> float | None:
    """How much of the strongest edges is still there at a finer scale. Noise averages out."""
    fine, edges = detail_bands(grey)
    strongest = np.percentile(abs(edges), 99)
    if strongest < PLAIN:
        return None
    at = abs(edges) >= strongest
    return float(fine[at] @ edges[at] / (edges[at] @ edges[at]))

"""Tells hair on an ear from hard things. Hair falls anew each day, so strangers do not share it."""

from functools import cache

import cv2
import numpy as np

from edge_ear.runtime import Runtime
from edge_ear.vision import geometry
from edge_ear.vision.frames import View

VIEW = View((80, 112), 96, widen=1.25)
STRIDE = 8
NOTICEABLE = 0.07  # the share of an ear


@cache
def _ear_by_cell() -> np.ndarray:
    """Each cell's share of the mean ear."""
    ear = np.zeros(VIEW.size[::-1], np.float32)
    cv2.fillConvexPoly(ear, cv2.convexHull(VIEW.shape.astype(np.int32)), (1,))
    cells = cv2.resize(ear, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)
    shares: np.ndarray = cells / cells.sum()
    return shares


def hard_share(grey: np.ndarray, landmarks: np.ndarray, runtime: Runtime) -> float:
    """The share of the ear under anything but hair, such as a hat, an earbud or hard shadows."""
    ((logits,),) = runtime.run("cover", geometry.standardise(VIEW.aligned(grey, landmarks)))
    return float(np.vdot(0.5 + 0.5 * np.tanh(logits / 2), _ear_by_cell()))

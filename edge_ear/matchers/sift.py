"""SIFT keypoints inside the ear's mask, paired by the ratio test and checked for geometry.

Any two aligned ears match well at the same anatomical places. So each descriptor has the average
ear's at that place taken off, and is whitened against light and pose: the rest is this ear's own.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from edge_ear.matchers.base import NOTHING, PictureMatcher
from edge_ear.matchers.parts.outline import ear_mask, stretch
from edge_ear.model_files import load_arrays
from edge_ear.vision.frames import View

MODEL = "sift.npz"
VIEW = View((88, 120), 96, widen=1.15)
"""Small, so that near and far ears show the same detail, and a position fits in a signed byte."""
KEYPOINTS, FEWEST_KEYPOINTS = 64, 8
KEYPOINT_SIZE = 3.5
REACH = 9
"""How far from its own place a keypoint's partner may be, in pixels."""
RATIO_CLEAR, RATIO_HOPELESS = 0.7, 1.1
SLACK, STRETCH = 3.0, 0.06
"""Two pairs agree if their shifts differ by about this many pixels, plus this share of the
distance between them."""
_PLACE_BLUR = 3.0
_BATCH = 16  # keeps the intermediate arrays in the processor's cache


@cache
def mask() -> np.ndarray:
    return ear_mask(VIEW.shape, VIEW.size[::-1], 1)


def prepared(crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    return cv2.createCLAHE(2, (3, 4)).apply(stretch(VIEW.aligned(crop, landmarks), mask()))


def _sift() -> cv2.SIFT:
    # Skin is smooth and an ear is mostly ridges, which the usual thresholds would throw away.
    return cv2.SIFT.create(contrastThreshold=0.004, edgeThreshold=30, sigma=1.2)


def keypoints(image: np.ndarray) -> np.ndarray:
    """The places of the strongest keypoints, each once."""
    found = sorted(_sift().detect(image, mask()), key=lambda point: -point.response)
    places = dict.fromkeys((round(point.pt[0]), round(point.pt[1])) for point in found)
    return np.array(list(places)[:KEYPOINTS], np.float32).reshape(-1, 2)


def describe(image: np.ndarray, places: np.ndarray) -> np.ndarray:
    """RootSIFT descriptors, at one angle and size, since alignment has already fixed both."""
    upright = [cv2.KeyPoint(x, y, KEYPOINT_SIZE, 0) for x, y in places.tolist()]
    histograms = _sift().compute(image, upright)[1]
    return np.sqrt(histograms / (histograms.sum(axis=1, keepdims=True) + 1e-6))


def _distinctive(descriptors: np.ndarray, places: np.ndarray) -> np.ndarray:
    model = load_arrays(MODEL)
    nearness = np.exp(-((places[:, None] - model["places"]) ** 2).sum(axis=2) / _PLACE_BLUR**2 / 2)
    usual = nearness / nearness.sum(axis=1, keepdims=True) @ model["means"]
    return (descriptors - usual) @ model["projection"]


def _unpack(templates: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Places and unit descriptors. Padding has a zero descriptor, which is like nothing."""
    packed = np.zeros((len(templates), KEYPOINTS, templates[0].shape[1]), np.float32)
    for row, template in zip(packed, templates, strict=True):
        row[: len(template)] = template
    descriptors = packed[..., 2:]
    lengths = np.sqrt(np.einsum("...i,...i", descriptors, descriptors))
    return packed[..., :2], descriptors / np.maximum(lengths, 1)[..., None]


def _squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    across = first[..., :, None, 0] - second[..., None, :, 0]
    down = first[..., :, None, 1] - second[..., None, :, 1]
    return across * across + down * down


def pair_up(probe: np.ndarray, gallery: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """For each template and probe keypoint: where its partner is, and the pair's support."""
    places, descriptors = (part[0, : len(probe)] for part in _unpack([probe]))
    their_places, their_descriptors = _unpack(gallery)
    likeness = descriptors @ their_descriptors.transpose(0, 2, 1)
    in_reach = _squared_distances(places, their_places) < REACH**2
    nearby = likeness * in_reach
    chosen = nearby.argmax(axis=2)[..., None]
    best = np.take_along_axis(nearby, chosen, axis=2)[..., 0].clip(0, 1)
    rival = (likeness - nearby).max(axis=2).clip(0, 0.999)

    # The ratio test, graded: the partner's distance over that of the nearest keypoint elsewhere.
    ratio = np.sqrt((1 - best) / (1 - rival))
    weight = best * ((RATIO_HOPELESS - ratio) / (RATIO_HOPELESS - RATIO_CLEAR)).clip(0, 1)

    partners = np.take_along_axis(their_places, chosen, axis=1)
    shifts = partners - places
    allowed = (SLACK + STRETCH * np.sqrt(_squared_distances(places, places))) ** 2
    agreement = np.exp(_squared_distances(shifts, shifts) / (-2 * allowed))
    others = (agreement @ weight[..., None])[..., 0] - weight
    return partners, weight * others.clip(0) / KEYPOINTS


class SiftMatcher(PictureMatcher):
    """Counts the keypoints that two ears share."""

    name = "sift"
    model_files = (MODEL,)

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """A row a keypoint: x, y, and its descriptor."""
        image = prepared(crop, landmarks)
        places = keypoints(image)
        if len(places) < FEWEST_KEYPOINTS:
            return NOTHING
        descriptors = _distinctive(describe(image, places), places)
        descriptors *= 127 / np.abs(descriptors).max(axis=1, keepdims=True)
        return np.hstack([places, descriptors]).round().astype(np.int8)

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        """From 0 to 1. An ear with few keypoints scores lower, never higher by luck."""
        scores = np.empty(len(gallery))
        for start in range(0, len(gallery), _BATCH):
            _, support = pair_up(probe, gallery[start : start + _BATCH])
            scores[start : start + _BATCH] = (support.sum(axis=1) / KEYPOINTS) ** 0.25
        return scores

"""Ways to look for an ear in a picture, cheapest first. Each gives candidates to confirm."""

import threading
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from edge_ear.runtime import Runtime
from edge_ear.types import SIDES
from edge_ear.vision import finder, geometry
from edge_ear.vision.candidates import Candidate, Search
from edge_ear.vision.cascade import LEVEL_RATIO, SMALLEST_IN_WINDOW, Cascade

TILT = 30.0
LARGE_PHOTO = 1200
LIKELY = 0.5  # votes
_per_thread = threading.local()  # an OpenCV cascade keeps its working state in itself


def _cascade() -> Cascade:
    if not hasattr(_per_thread, "cascade"):
        _per_thread.cascade = Cascade()
    return _per_thread.cascade


def _smallest_ear(grey: np.ndarray) -> float:
    """An eighth of a camera frame, a twelfth of a large photo: the cost is bounded at any size."""
    short, long = sorted(grey.shape)
    return max(min(short / 8, 120), short / 12, long / 20, min(44, grey.shape[0] / 2), 12)


def close(grey: np.ndarray) -> list[Candidate]:
    """A plain close-up in a large photo spares the finer levels, which cost the most."""
    if min(grey.shape) < LARGE_PHOTO:
        return []
    return [found for found in _cascade().candidates(grey, min(grey.shape) / 4) if found.votes > 2]


def upright(grey: np.ndarray) -> list[Candidate]:
    return _cascade().candidates(grey, _smallest_ear(grey))


def tilted(grey: np.ndarray, degrees: float) -> list[Candidate]:
    """On a copy that is turned back by `degrees`."""
    scale = SMALLEST_IN_WINDOW / _smallest_ear(grey)
    turn = geometry.similarity(scale, -degrees)
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * grey.shape[::-1]
    left, top, width, height = geometry.bounding_box(geometry.transform(turn, corners))
    turn[:, 2] = -left, -top
    turned = geometry.warp(grey, turn, (int(width) + 1, int(height) + 1))
    back = geometry.invert(turn)
    return [
        replace(
            found,
            centre=tuple(geometry.transform(back, np.array(found.centre))),
            length=found.length / scale,
            tilt=degrees,
        )
        for found in _cascade().candidates(turned, SMALLEST_IN_WINDOW)
    ]


def filling(grey: np.ndarray) -> list[Candidate]:
    """A tight crop or a close-up, where the picture itself is the box."""
    height, width = grey.shape
    centre, length = (width / 2, height / 2), min(height, 2.5 * width)
    return [Candidate(centre, length * share, side) for share in (0.92, 0.65) for side in SIDES]


def distant(grey: np.ndarray) -> list[Candidate]:
    """Smaller ears, and all sizes again between the first search's levels."""
    return _cascade().candidates(grey, max(_smallest_ear(grey) / LEVEL_RATIO**2.5, 24))


@dataclass(frozen=True)
class Searches:
    """One finder's ways to look. A photo gets each of `for_photo` until an ear is usable.

    Video gets `usual` on every new scene, and `in_turn` one a frame. While the scene keeps moving,
    only one frame in `every` gets one of those.
    """

    usual: Search
    in_turn: tuple[Search, ...]
    for_photo: tuple[Search, ...]
    every: int = 1


def _all_of(searches: tuple[Search, ...], grey: np.ndarray) -> list[Candidate]:
    """As one search, so that the nearest of several people is not missed."""
    found = (candidate for search in searches for candidate in search(grey))
    return sorted(found, key=lambda candidate: -candidate.votes)


def _likely(search: Search, grey: np.ndarray) -> list[Candidate]:
    """Video brings another chance with each frame, so the faintest sightings can be let go."""
    return [candidate for candidate in search(grey) if candidate.votes >= LIKELY]


def with_network(runtime: Runtime) -> Searches:
    whole = partial(finder.whole, runtime=runtime)
    corners = tuple(partial(finder.in_corner, runtime=runtime, corner=c) for c in finder.CORNERS)
    in_turn = tuple(partial(_likely, corner) for corner in corners)
    for_photo = (whole, partial(_all_of, corners), filling)
    return Searches(partial(_likely, whole), in_turn, for_photo, every=3)


_FALLBACKS = (filling, partial(tilted, degrees=TILT), partial(tilted, degrees=-TILT), distant)
WITH_CASCADE = Searches(upright, _FALLBACKS, (close, upright, *_FALLBACKS))

"""Follows an ear through video, and does next to nothing while the scene stays the same."""

from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from edge_ear.types import Ear
from edge_ear.vision import landmarker
from edge_ear.vision.candidates import Search
from edge_ear.vision.extractor import Extractor, assess, foremost

THUMBNAIL = (40, 30)
CHANGE = 0.2  # of the scene's deviation
NOISE = 4  # grey levels that sensor noise can leave in a thumbnail's cell
LOOK_AROUND_EVERY = 10  # frames of tracking, in case somebody nearer has come


def _thumbnail(grey: np.ndarray) -> np.ndarray:
    coarse = cv2.resize(grey, (4 * THUMBNAIL[0], 4 * THUMBNAIL[1]))
    return cv2.resize(coarse, THUMBNAIL, interpolation=cv2.INTER_AREA)


class EarTracker:
    """Gives the ear of whoever is asking in each frame of one camera. For one thread."""

    def __init__(self, extractor: Extractor | None = None) -> None:
        self.ear: Ear | None = None
        self._extractor = extractor or Extractor()
        self._in_turn = cycle(self._extractor.searches.in_turn)
        self._scene: np.ndarray | None = None
        self._change = 0.0
        self._untried = 0
        self._frames = 0
        self._shape: tuple[int, ...] = ()

    def update(self, grey: np.ndarray) -> Ear | None:
        self._frames += 1
        followed = self._follow(grey) if grey.shape == self._shape else None
        self._shape = grey.shape
        if followed is None:
            self.ear = self._search(grey)
        elif self._frames % LOOK_AROUND_EVERY == 0:
            ears = self._extractor.detect(grey, [self._extractor.usual_search])
            self.ear = foremost(ears) or followed
        else:
            self.ear = followed
        if self.ear:
            self._scene = None
        return self.ear

    def _follow(self, grey: np.ndarray) -> Ear | None:
        if self.ear is None:
            return None
        fit = landmarker.refine(grey, self.ear.landmarks, self.ear.side, self._extractor.runtime)
        ear = assess(grey, fit) if fit else None
        # Only the next look around can tell that the other person has gone.
        return replace(ear, flaw="crowded") if ear and self.ear.flaw == "crowded" else ear

    def _search(self, grey: np.ndarray) -> Ear | None:
        """The usual search on every new scene, and the others in turn."""
        thumbnail, ways = _thumbnail(grey), self._extractor.searches
        searches: list[Search] = []
        if self._scene is None or cv2.norm(thumbnail, self._scene, cv2.NORM_INF) > self._change:
            self._scene, self._untried = thumbnail, len(ways.in_turn)
            self._change = max(NOISE, CHANGE * float(thumbnail.std()))
            searches.append(self._extractor.usual_search)
        if self._untried and (not searches or self._frames % ways.every == 0):
            self._untried -= 1
            searches.append(next(self._in_turn))
        return foremost(self._extractor.detect(grey, searches))

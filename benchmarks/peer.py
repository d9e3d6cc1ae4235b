"""What a user would put together instead: the public ear cascades, then SIFT with RANSAC."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

SCALE_STEP, NEIGHBOURS, SMALLEST_EAR = 1.1, 3, (36, 60)
LONGEST_SIDE = 640
EAR_HEIGHT = 200
RATIO = 0.8
RANSAC_PIXELS = 8.0


@dataclass(frozen=True)
class Detection:
    """`cascade` names the file that fired: Castrillón-Santana's left or right."""

    box: tuple[int, int, int, int]
    cascade: str


@dataclass(frozen=True, eq=False)
class Features:
    """The SIFT keypoints of one ear, and the cascade that found it."""

    cascade: str | None
    places: np.ndarray
    descriptors: np.ndarray


class Peer:
    """The cascade pair to find an ear, and SIFT to compare two."""

    def __init__(self, folder: Path) -> None:
        """`folder` holds haarcascade_mcs_leftear.xml and haarcascade_mcs_rightear.xml."""
        self._cascades = {
            side: cv2.CascadeClassifier(str(folder / f"haarcascade_mcs_{side}ear.xml"))
            for side in ("left", "right")
        }
        if any(cascade.empty() for cascade in self._cascades.values()):
            raise SystemExit(f"{folder} does not hold the two ear cascades")

    def detect(self, grey: np.ndarray) -> list[Detection]:
        """On the picture as it is given. Largest first."""
        found = [
            Detection(tuple(box.tolist()), side)
            for side, cascade in self._cascades.items()
            for box in cascade.detectMultiScale(grey, SCALE_STEP, NEIGHBOURS, minSize=SMALLEST_EAR)
        ]
        return sorted(found, key=lambda detection: -detection.box[3])

    def find(self, image: np.ndarray) -> list[Detection]:
        """In a BGR frame."""
        return self.detect(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))

    def features(self, grey: np.ndarray) -> Features | None:
        """Of the largest ear. The cascades miss tight crops, so with none it takes the picture."""
        if (scale := LONGEST_SIDE / max(grey.shape)) < 1:
            grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cascade = None
        if found := self.detect(grey):
            (x, y, width, height), cascade = found[0].box, found[0].cascade
            grey = grey[y : y + height, x : x + width]
        scale = EAR_HEIGHT / len(grey)
        smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        ear = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=smoothing)
        points, descriptors = cv2.SIFT.create().detectAndCompute(
            cv2.createCLAHE(2, (4, 4)).apply(ear), None
        )
        if len(points) < 2:
            return None
        return Features(cascade, cv2.KeyPoint_convert(points), descriptors)

    @staticmethod
    def compare(probe: Features, template: Features) -> int:
        """The number of RANSAC inliers among the matches that pass the ratio test."""
        if {probe.cascade, template.cascade} == {"left", "right"}:
            return 0
        ours, theirs = probe.descriptors, template.descriptors
        # The same neighbours as cv2.BFMatcher finds, several times sooner.
        distances = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * ours @ theirs.T
        rows, nearest = np.arange(len(ours)), distances.argmin(axis=1)
        best = distances[rows, nearest]
        distances[rows, nearest] = np.inf
        good = best < RATIO**2 * distances.min(axis=1)
        # Many keypoints paired with one would let RANSAC shrink the ear to a point.
        partners, first = np.unique(nearest[good], return_index=True)
        if len(partners) < 3:
            return 0
        _, inliers = cv2.estimateAffinePartial2D(
            probe.places[good][first],
            template.places[partners],
            ransacReprojThreshold=RANSAC_PIXELS,
            refineIters=0,
        )
        return int(inliers.sum())

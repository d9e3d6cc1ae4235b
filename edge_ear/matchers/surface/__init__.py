"""The 3D matcher: local features (L3DF) make a shortlist, and ICP decides.

After Islam, Davies, Bennamoun and Mian, "Efficient Detection and Recognition of 3D Ears" (2011).
"""

from collections.abc import Sequence

import numpy as np

from edge_ear.matchers.base import Matcher
from edge_ear.matchers.surface.correspondence import MIN_MATCHES
from edge_ear.matchers.surface.features import extract_features
from edge_ear.matchers.surface.pose import MeanEar
from edge_ear.matchers.surface.sampling import sample_surface
from edge_ear.matchers.surface.search import Search
from edge_ear.matchers.surface.template import POINTS, pack
from edge_ear.model_files import load_arrays
from edge_ear.types import Sample
from edge_ear.vision.depth_image import RangeImage, range_image

MODEL = "surface.npz"
_AT_ONCE = 2048
"""Bounds the memory of a search, at about 40 MB. Each such part has a shortlist of its own."""


class SurfaceMatcher(Matcher):
    """Compares the shapes of two scans."""

    name = "surface"
    model_files = (MODEL,)
    revision = 1

    def __init__(self) -> None:
        self._model = load_arrays(MODEL)
        distance, column, row = self._model["ear_view"].tolist()
        self._mean_ear = MeanEar(RangeImage(self._model["ear_depth"], distance, (column, row)))

    def template(self, sample: Sample) -> np.ndarray:
        nothing = np.empty(0, np.int16)
        if sample.cloud is None:
            return nothing
        cloud = sample.cloud[np.isfinite(sample.cloud).all(axis=1)]
        if len(cloud) == 0:
            return nothing
        image = range_image(cloud)
        surface = sample_surface(image)
        if len(surface.points) < POINTS:
            return nothing
        features = extract_features(surface, self._model)
        if len(features.positions) < MIN_MATCHES:
            return nothing
        image = image.every(2)
        return pack(features, surface, image, self._mean_ear.pose_in(image, surface))

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        scores = np.full(len(gallery), -np.inf)
        if probe.size:
            search = Search(probe)
            for start in range(0, len(gallery), _AT_ONCE):
                scores[start : start + _AT_ONCE] = search.scores(gallery[start : start + _AT_ONCE])
        return scores


def create() -> SurfaceMatcher:
    return SurfaceMatcher()

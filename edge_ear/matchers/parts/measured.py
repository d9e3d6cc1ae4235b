"""Matchers that describe an ear by measuring it, as `hull` and `geometric` do."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from edge_ear.matchers.base import NOTHING, PictureMatcher, VectorMatcher
from edge_ear.matchers.parts.comparisons import Comparison
from edge_ear.matchers.parts.outline import facing
from edge_ear.model_files import load_arrays
from edge_ear.types import Sample

CONTOURS = (slice(0, 20), slice(20, 35), slice(35, 50), slice(50, 55))
"""The landmarks of the outer helix, the inner helix, the tragus and concha, and the antihelix."""


class MeasuredMatcher(VectorMatcher):
    """Its measures are whitened by how they vary, together, between photos of one training ear.

    What pose and light change then counts for little, and what they leave alone counts for much.
    """

    from_paper: int
    """How many of the measures, the first ones, are those of the method's paper."""

    @abstractmethod
    def measure_facing(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """The measures of an ear whose turn has been undone, or `NOTHING`."""

    def measure(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return self.measure_facing(*facing(crop, landmarks))

    @property
    def whitening(self) -> dict[str, np.ndarray]:
        """`mean` and `projection`, and the deviation `between` people along each of its axes."""
        return load_arrays(self.model_files[0])

    def centred(self, measures: np.ndarray) -> np.ndarray:
        return measures - self.whitening["mean"]

    def whitened(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        measures = self.measure(crop, landmarks)
        return self.centred(measures) @ self.whitening["projection"] if measures.size else NOTHING

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """Every axis gets the same say. If a few led, strangers would often agree by luck."""
        vector = self.whitened(crop, landmarks)
        return vector / np.hypot(1, self.whitening["between"]) if vector.size else NOTHING


class Experiment(MeasuredMatcher):
    """Compares the whitened measures in one of a paper's ways. It has no calibration."""

    compared_by: Comparison

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return self.whitened(crop, landmarks)

    def template(self, sample: Sample) -> np.ndarray:
        return PictureMatcher.template(self, sample)

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        return self.compared_by(probe, np.asarray(gallery))

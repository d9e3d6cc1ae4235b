"""What a matcher is: it makes templates and compares them, and knows nothing of storage."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from edge_ear.matchers.parts.cohort import Cohort
from edge_ear.model_files import fingerprint
from edge_ear.runtime import Runtime
from edge_ear.types import Sample

NOTHING = np.empty(0, np.float32)
"""The template of a sample that holds nothing for a matcher."""


class Matcher(ABC):
    """One way to tell how alike two ears are."""

    name: ClassVar[str]
    """The same as its module's."""
    model_files: ClassVar[tuple[str, ...]] = ()
    """What it reads from the models' folder."""
    revision: ClassVar[int] = 0
    """Raise it when the code gives other templates or similarities from the same files."""

    @classmethod
    def shipped(cls, runtime: Runtime) -> Self:
        """As users get it. One that runs a network keeps `runtime` for that."""
        return cls()

    @classmethod
    def depends_on(cls) -> tuple[str, ...]:
        """Its own model files, and those that its base class reads for it."""
        return cls.model_files

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever stored templates and the calibration must be made again."""
        files = fingerprint(*self.depends_on())
        return f"{self.revision}-{files}" if self.revision else files

    @abstractmethod
    def template(self, sample: Sample) -> np.ndarray:
        """One plain numeric array; an empty one if the sample holds nothing for this matcher."""

    def stored_form(self, template: np.ndarray) -> np.ndarray:
        """As much of a template as a gallery needs. Only a probe is always whole."""
        return template

    @abstractmethod
    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        """A raw similarity for each stored form, none of them empty. Higher is more alike.

        Minus infinity means not comparable, or dropped from a shortlist. `scoring` calibrates.
        """


class PictureMatcher(Matcher):
    """A matcher that works from the stored crop and its landmarks, so on any gallery."""

    @classmethod
    def depends_on(cls) -> tuple[str, ...]:
        return (*cls.model_files, "shape.npz")  # the mean shape frames every view

    @abstractmethod
    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """The template of a left ear, or `NOTHING`."""

    def template(self, sample: Sample) -> np.ndarray:
        if sample.crop is None or sample.landmarks is None or not np.ptp(sample.crop):
            return NOTHING
        return self.describe(sample.crop, sample.landmarks)


class VectorMatcher(PictureMatcher):
    """A matcher that describes an ear by a direction, so a gallery is searched by one product.

    Its vectors are normalised against a cohort, which is made along with its calibration.
    """

    @classmethod
    def depends_on(cls) -> tuple[str, ...]:
        return (*cls.model_files, f"cohort-{cls.name}.npz", "shape.npz")

    @cached_property
    def cohort(self) -> Cohort:
        return Cohort.load(self.name)

    def unit_vector(self, sample: Sample) -> np.ndarray:
        """The template before the cohort is applied."""
        vector = super().template(sample)
        norm = np.linalg.norm(vector)
        return (vector / norm).astype(np.float32) if 0 < norm < np.inf else NOTHING

    def template(self, sample: Sample) -> np.ndarray:
        vector = self.unit_vector(sample)
        return self.cohort.normalise(vector) if vector.size else NOTHING

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        return np.asarray(gallery) @ probe

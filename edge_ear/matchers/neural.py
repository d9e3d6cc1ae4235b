"""An embedding network on the grey, aligned ear."""

import numpy as np

from edge_ear import runtime
from edge_ear.matchers.cohort import Cohort
from edge_ear.matchers.vectors import VectorMatcher
from edge_ear.model_files import fingerprint
from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from edge_ear.vision.geometry import standardise


class Neural(VectorMatcher):
    name = "neural"

    @property
    def fingerprint(self) -> str:
        return fingerprint("embedder.onnx", "cohort-neural.npz", "shape.npz")

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return runtime.run("embedder", standardise(VIEW.aligned(crop, landmarks)))[0]


def create() -> Neural:
    return Neural(Cohort.load("neural"))

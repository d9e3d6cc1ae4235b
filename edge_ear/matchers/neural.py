"""An embedding network on the grey, aligned ear."""

from typing import Self

import numpy as np

from edge_ear.matchers.base import VectorMatcher
from edge_ear.runtime import Runtime
from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from edge_ear.vision.geometry import standardise


class Neural(VectorMatcher):
    """The most accurate matcher of pictures."""

    name = "neural"
    model_files = ("embedder.onnx",)  # it stands for its LiteRT twin too, so galleries suit both

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @classmethod
    def shipped(cls, runtime: Runtime) -> Self:
        return cls(runtime)

    def describe(self, crop: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return self._runtime.run("embedder", standardise(VIEW.aligned(crop, landmarks)))[0]

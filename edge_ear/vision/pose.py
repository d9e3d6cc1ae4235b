"""How far the head is turned, from the way the parts of its ear shift against each other."""

import numpy as np

from edge_ear.model_files import load_arrays
from edge_ear.types import Sample
from edge_ear.vision import geometry
from edge_ear.vision.frames import mean_shape


def departures(landmarks: np.ndarray) -> np.ndarray:
    """How a left ear differs from the mean shape, with its place, size and tilt taken out."""
    upright = geometry.invert(geometry.fit_similarity(mean_shape(), landmarks))
    differences: np.ndarray = geometry.transform(upright, landmarks) - mean_shape()
    return differences.ravel()


def yaw(sample: Sample) -> float | None:
    """In degrees: 0 in profile, and 45 with the face half turned to the camera. None for a scan.

    Ears stand out from the head by different angles, so only views of one ear compare well.
    """
    if sample.landmarks is None:
        return None
    model = load_arrays("pose.npz")
    return float(departures(sample.landmarks) @ model["weights"] + model["offset"])

"""The directions in which a pose or a distance moves everybody's embedding, and how to damp them.

A move that all ears share makes strangers alike, and says nothing of who they are.
"""

from collections.abc import Callable

import numpy as np

from edge_ear.model_files import load_arrays
from edge_ear.vision import pose
from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from training.workspace import LabelledEar

HALF_AT = 1e-3  # the squared length of a move whose direction keeps half its weight
DOUBT = 200  # photos


def moves(embed: Callable[[np.ndarray], np.ndarray], ears: list[LabelledEar]) -> np.ndarray:
    """What one deviation each of yaw, size and narrowness does between photos of one ear."""
    vectors = np.array([embed(VIEW.aligned(ear.image, ear.landmarks)) for ear in ears])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    by_yaw = load_arrays("pose.npz")["weights"]
    causes = np.array(
        [(pose.departures(e.landmarks) @ by_yaw, np.log(e.ear_px), e.aspect) for e in ears]
    )
    whose = np.array([f"{ear.person} {ear.side}" for ear in ears])
    for own in (whose == name for name in np.unique(whose)):
        vectors[own] -= vectors[own].mean(axis=0)
        causes[own] -= causes[own].mean(axis=0)
    # Noise in a small set would pass for a move, so the fit is shrunk towards none.
    causes /= causes.std(axis=0) + 1e-6
    return np.linalg.solve(causes.T @ causes + DOUBT * np.eye(3), causes.T @ vectors)


def damping(shared: np.ndarray) -> np.ndarray:
    """A symmetric matrix that shortens embeddings along the rows of `shared`."""
    sizes, axes = np.linalg.eigh(shared.T @ shared)
    return axes / np.sqrt(1 + sizes.clip(0) / HALF_AT) @ axes.T

"""How much of a similarity is owed to the light, the pose and the poorness of two pictures.

Strangers who were pictured alike look alike. With that taken off, one threshold suits a probe
from the very camera that enrolled everyone and a probe from another day.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from edge_ear.types import Sample
from edge_ear.vision.frames import EMBEDDING_VIEW
from edge_ear.vision.pose import yaw

SHADING = (7, 10)
"""The size of a thumbnail that shows how the light falls, and little of the ear."""
YAW, QUALITY = -2, -1  # their places, after the shading
TERMS = ("light", "pose", "light and pose", "poorness")
LIGHT_POWER, POSE_POWER = 2, 3
MODEL_FILES = ("shape.npz", "pose.npz")


def conditions_of(sample: Sample) -> np.ndarray:
    """Its shading, then its yaw and its quality. Empty for a bare scan."""
    if sample.crop is None or sample.landmarks is None:
        return np.empty(0, np.float16)
    aligned = EMBEDDING_VIEW.aligned(sample.crop, sample.landmarks)
    shading = cv2.resize(aligned, SHADING, interpolation=cv2.INTER_AREA).ravel()
    shading = (shading - shading.mean()) / (shading.std() + 1)
    return np.append(shading, [yaw(sample) or 0, np.clip(sample.quality, 0, 1)]).astype(np.float16)


@dataclass(frozen=True)
class SharedConditions:
    """`usual` is the conditions of the average picture. `weights` has one for each of `TERMS`."""

    usual: np.ndarray
    weights: np.ndarray

    def terms(self, probes: np.ndarray, enrolled: np.ndarray) -> np.ndarray:
        """Probes by enrolled samples, for each of `TERMS`.

        An owner's pictures share some shading in any light, so asking for the pose too spares them.
        """
        light, pose, poor = (
            a @ b.T for a, b in zip(*map(self._parts, (probes, enrolled)), strict=True)
        )
        both = ((1 + light) / 2) ** LIGHT_POWER * ((1 + pose) / 2) ** POSE_POWER
        return np.array([light, pose, both, poor])

    def __call__(self, probes: np.ndarray, enrolled: np.ndarray) -> np.ndarray:
        """What to take off each similarity of probes by enrolled samples."""
        return np.tensordot(self.weights, self.terms(probes, enrolled), 1)

    def _parts(self, conditions: np.ndarray) -> list[np.ndarray]:
        conditions = conditions.astype(np.float32)
        light = (conditions - self.usual)[:, :YAW]
        light /= np.linalg.norm(light, axis=1, keepdims=True).clip(1e-6)
        turn = 2 * np.radians(conditions[:, [YAW]])
        return [light, np.hstack([np.cos(turn), np.sin(turn)]), 1 - conditions[:, [QUALITY]]]

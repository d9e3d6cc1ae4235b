"""Learn what the grey levels look like across each landmark, for the Active Shape Model."""

import numpy as np

from edge_ear.model_files import models_dir
from edge_ear.vision import asm, geometry
from training.workspace import parser_for

EARS = 4000


def gaussian(profiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each landmark, the inverse covariance, and that times the mean."""
    mean = profiles.mean(axis=1)
    centred = profiles - mean[:, None]
    covariance = centred.transpose(0, 2, 1) @ centred / profiles.shape[1]
    precision = np.linalg.inv(covariance + 1e-3 * np.eye(mean.shape[1]))
    return precision, np.einsum("lpq,lq->lp", precision, mean)


def main() -> None:
    args = parser_for(__doc__).parse_args()
    ears = [ear for ear in args.work.ears() if ear.clear and ear.aspect >= 0.42]
    ears = sorted(ears, key=lambda ear: (ear.source == "earvn", ear.spread))[:EARS]
    forms, slopes = [], []
    for view in asm.LEVELS:
        seen = []
        for ear in ears:
            matrix = view.rigid(ear.landmarks)
            image = geometry.standardise(geometry.warp(ear.image, matrix, view.size))
            seen.append(asm.profiles(image, geometry.transform(matrix, ear.landmarks)))
        stacked = np.stack(seen, axis=1)
        on = gaussian(stacked[:, :, asm.REACH])
        beside = gaussian(stacked[:, :, asm.STEPS != 0].reshape(55, -1, asm.PROFILE - 1))
        forms.append((beside[0] - on[0]) / 2)
        slopes.append(on[1] - beside[1])
    np.savez(models_dir() / "asm.npz", forms=np.float32(forms), slopes=np.float32(slopes))

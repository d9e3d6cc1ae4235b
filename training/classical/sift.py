"""Learn the average SIFT descriptor at each place on the ear, and a whitening projection."""

import numpy as np

from edge_ear.matchers import sift
from edge_ear.model_files import models_dir
from training.classical.measures import training_samples
from training.workspace import parser_for

GRID_STEP = 6
DIMENSIONS = 64
SHRINKAGE = 0.1


def covariance(descriptors: np.ndarray) -> np.ndarray:
    rows = descriptors.reshape(-1, descriptors.shape[-1])
    return rows.T @ rows / len(rows)


def main() -> None:
    args = parser_for(__doc__).parse_args()
    places = np.argwhere(sift.mask().T[2::GRID_STEP, 2::GRID_STEP]) * GRID_STEP + 2
    ears = [
        np.array([sift.describe(sift.prepared(s.crop, s.landmarks), places) for s in samples])
        for samples in training_samples(args.work)
    ]
    means = np.concatenate(ears).mean(axis=0)
    total = covariance(np.concatenate(ears) - means)
    within = covariance(np.concatenate([ear - ear.mean(axis=0) for ear in ears]))
    within += SHRINKAGE * within.diagonal().mean() * np.eye(len(within))
    variances, axes = np.linalg.eigh(within)
    whitening = axes / np.sqrt(variances)
    most_telling = np.linalg.eigh(whitening.T @ total @ whitening)[1][:, ::-1][:, :DIMENSIONS]
    np.savez(
        models_dir() / sift.MODEL,
        places=places.astype(np.float32),
        means=means.astype(np.float32),
        projection=(whitening @ most_telling).astype(np.float32),
    )
    print(f"{sum(map(len, ears))} samples of {len(ears)} ears, at {len(places)} places")

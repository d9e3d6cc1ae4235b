"""Normalisation against a shipped cohort of ears, of which only a mean and a covariance are kept.

Some ears, and some lights, resemble everyone a little. The spread of a vector's similarities
with the cohort follows from the covariance, so each vector is scaled by it once, and a plain
product of two is then a normalised score.
"""

from dataclasses import dataclass

import numpy as np

from edge_ear.model_files import load_arrays

RIDGE = 20  # mean variances: only the few directions along which cameras differ are damped


@dataclass(frozen=True)
class Cohort:
    mean: np.ndarray
    axes: np.ndarray  # strongest first
    variances: np.ndarray

    @classmethod
    def fit(
        cls, vectors: np.ndarray, centred: bool = True, ignored: np.ndarray | None = None
    ) -> "Cohort":
        """No move along a row of `ignored` changes a normalised vector."""
        mean, kept = centred * vectors.mean(axis=0), np.eye(vectors.shape[1])
        if ignored is not None:
            kept -= np.linalg.pinv(ignored) @ ignored
        variances, axes = (part[..., ::-1] for part in np.linalg.eigh(np.cov(kept @ vectors.T)))
        axes = kept @ axes / np.sqrt(variances + RIDGE * variances.mean())
        variances = ((vectors - mean) @ axes).var(axis=0)
        return cls(*(part.astype("f4") for part in (mean, axes, variances / variances.sum())))

    @classmethod
    def load(cls, matcher: str) -> "Cohort":
        arrays = load_arrays(f"cohort-{matcher}.npz")
        return cls(arrays["mean"], arrays["axes"], arrays["variances"])

    def normalise(self, vector: np.ndarray) -> np.ndarray:
        turned = (vector - self.mean) @ self.axes
        turned /= np.linalg.norm(turned)
        spread = (turned**2 @ self.variances) / (self.variances @ self.variances)
        # An odd picture is far from the whole cohort, and must not be trusted the more for it.
        return turned / np.float32(max(spread, 0.5) ** 0.25)

"""Normalisation against a shipped cohort of ears, of which only a mean and some axes are kept."""

from dataclasses import dataclass

import numpy as np

from edge_ear.model_files import load_arrays

# How strongly each kind of variation is damped, against leaving the vectors as they are.
BETWEEN_PICTURES, WITHIN_AN_EAR = 0.05, 0.6


def _relative_covariance(vectors: np.ndarray) -> np.ndarray:
    covariance = np.cov(vectors.T)
    relative: np.ndarray = covariance / max(covariance.diagonal().mean(), 1e-12)
    return relative


@dataclass(frozen=True)
class Cohort:
    """Damps the directions in which pose, light and camera move one ear's vector."""

    mean: np.ndarray
    axes: np.ndarray  # strongest first

    @classmethod
    def fit(
        cls,
        vectors: np.ndarray,
        ears: np.ndarray,
        centred: bool = True,
        ignored: np.ndarray | None = None,
    ) -> "Cohort":
        """`ears` labels each vector. No move along a row of `ignored` changes a normalised one."""
        mean, identity = centred * vectors.mean(axis=0), np.eye(vectors.shape[1])
        kept = identity if ignored is None else identity - np.linalg.pinv(ignored) @ ignored
        vectors = (vectors - mean) @ kept
        residuals = vectors.copy()
        for ear in np.unique(ears):
            residuals[ears == ear] -= vectors[ears == ear].mean(axis=0)
        damped = BETWEEN_PICTURES * _relative_covariance(vectors)
        damped += WITHIN_AN_EAR * _relative_covariance(residuals)
        variances, axes = np.linalg.eigh(identity + damped)
        axes = kept @ axes / np.sqrt(variances)
        strongest_first = np.linalg.eigh(np.cov((vectors @ axes).T))[1][:, ::-1]
        return cls(mean.astype("f4"), (axes @ strongest_first).astype("f4"))

    @classmethod
    def load(cls, matcher: str) -> "Cohort":
        arrays = load_arrays(f"cohort-{matcher}.npz")
        return cls(arrays["mean"], arrays["axes"])

    def normalise(self, vector: np.ndarray) -> np.ndarray:
        """To a unit vector, so that a product of two is a cosine."""
        turned: np.ndarray = (vector - self.mean) @ self.axes
        turned /= np.linalg.norm(turned)
        return turned

"""Fisher's discriminant over the full space: the null space of the within-class scatter too."""

import numpy as np

NULL_BELOW = 1e-4  # of the mean eigenvalue


def full_space_fisher(
    vectors: np.ndarray, labels: np.ndarray, dimensions: int, ridge: float
) -> np.ndarray:
    """A projection for centred `vectors`, with its most telling directions first."""
    labels = np.unique(labels, return_inverse=True)[1]
    counts = np.bincount(labels)
    means = np.zeros((len(counts), vectors.shape[1]))
    np.add.at(means, labels, vectors)
    means /= counts[:, None]
    within = vectors - means[labels].astype(vectors.dtype)
    variances, axes = np.linalg.eigh((within.T @ within).astype(float) / len(vectors))
    null = variances < NULL_BELOW * variances.mean()
    # The ridge stands for the variation that the training ears happened not to show.
    whitened = axes / np.sqrt(variances.clip(0) + ridge * variances.mean())
    strengths, directions = [], []
    for basis in (whitened[:, null], whitened[:, ~null]):
        between = (means * np.sqrt(counts / len(vectors))[:, None]) @ basis
        values, turned = np.linalg.eigh(between.T @ between)
        strengths.append(values)
        directions.append(basis @ turned)
    return np.hstack(directions)[:, np.argsort(-np.concatenate(strengths))[:dimensions]]

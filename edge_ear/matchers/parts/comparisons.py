"""Ways to compare short vectors of measures. Each takes one probe and a matrix of templates."""

from collections.abc import Callable

import numpy as np

_TINY = 1e-6

Comparison = Callable[[np.ndarray, np.ndarray], np.ndarray]


def _closeness(distance: np.ndarray) -> np.ndarray:
    """Near zero, the share of strangers within a distance is a power of it. Its logarithm
    therefore has an exponential tail, which calibration can extend."""
    return -np.log(distance + _TINY)


def _products(probe: np.ndarray, gallery: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    return gallery @ probe, float(probe @ probe) + _TINY, (gallery**2).sum(axis=1) + _TINY


def euclidean(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    return _closeness(np.linalg.norm(gallery - probe, axis=1))


def absolute(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    return _closeness(np.abs(gallery - probe).sum(axis=1))


def cosine(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    shared, own, theirs = _products(probe, gallery)
    return shared / np.sqrt(own * theirs)


def jaccard(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    shared, own, theirs = _products(probe, gallery)
    return shared / (own + theirs - shared)


def dice(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    shared, own, theirs = _products(probe, gallery)
    return 2 * shared / (own + theirs)


def overlap(probe: np.ndarray, gallery: np.ndarray) -> np.ndarray:
    shared, own, theirs = _products(probe, gallery)
    return shared / np.minimum(own, theirs)


def naive_bayes(probe: np.ndarray, gallery: np.ndarray, between: np.ndarray) -> np.ndarray:
    """The log odds of one person against two, with each scaled measure an independent Gaussian.

    A person has too few samples for variances of their own, so training people's are used:
    1 within a person, and `between` squared between people.
    """
    total = 1 + between**2
    kept = between**2 / total
    remaining = 1 + kept
    same = (probe - kept * gallery) ** 2 / remaining + np.log(remaining)
    stranger = probe**2 / total + np.log(total)
    return (stranger - same).sum(axis=1) / 2

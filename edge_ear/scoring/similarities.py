"""Probes against people, before any calibration."""

from dataclasses import dataclass, fields

import numpy as np

LEAST_AGREEMENT = 0.55  # of one ear over years; less must not buy a larger allowance


def agreement_of(vectors: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """For each person, the length of the mean of their unit vectors: 1 if they are all the same.

    `vectors` holds each person's together, `samples` of them.
    """
    agreement, has_any = np.ones(len(samples)), samples > 0
    if has_any.any():
        sums = np.add.reduceat(vectors, (np.cumsum(samples) - samples)[has_any])
        agreement[has_any] = np.linalg.norm(sums, axis=1) / samples[has_any]
    return agreement.clip(LEAST_AGREEMENT, 1)


@dataclass(frozen=True)
class Similarities:
    """Arrays of probes by people, each over a person's samples of the probe's side.

    Where nothing could be compared, `samples` is 0 and the similarities are NaN.
    """

    best: np.ndarray
    mean: np.ndarray
    samples: np.ndarray
    agreement: np.ndarray

    @classmethod
    def of(
        cls, raw: np.ndarray, samples: np.ndarray, agreement: np.ndarray | float = 1.0
    ) -> "Similarities":
        """`raw` is probes by templates, with each person's together, `samples` of them."""
        shape, has_any = (len(raw), len(samples)), samples > 0
        best, total, counts = np.full(shape, np.nan), np.zeros(shape), np.zeros(shape, int)
        if has_any.any():
            starts, known = (np.cumsum(samples) - samples)[has_any], np.isfinite(raw)
            best[:, has_any] = np.fmax.reduceat(np.where(known, raw, np.nan), starts, axis=1)
            total[:, has_any] = np.add.reduceat(np.where(known, raw, 0), starts, axis=1)
            counts[:, has_any] = np.add.reduceat(known, starts, axis=1, dtype=int)
        mean = np.where(counts > 0, total / counts.clip(1), np.nan)
        return cls(best, mean, counts, agreement * np.ones(shape))

    @classmethod
    def stacked(cls, parts: list["Similarities"]) -> "Similarities":
        """The probes of every part, against the same people."""
        return cls(*(np.vstack([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def rows(self, probes: np.ndarray | list[int]) -> "Similarities":
        return Similarities(*(getattr(self, field.name)[probes] for field in fields(self)))

    def pooled(self, vectors: np.ndarray, weights: np.ndarray, typical: float) -> "Similarities":
        """These probes as one, given their own unit `vectors`.

        What belongs to one view averages out, and what belongs to the ear stays. A mean varies
        less among strangers, so it is stretched about their `typical` similarity to match.
        """
        shares = weights[:, None] * (self.samples > 0)
        with np.errstate(invalid="ignore"):
            shares = shares / shares.sum(axis=0)  # NaN for a person who fits none of the sides
        agreement = np.linalg.norm(shares.T @ vectors, axis=1).clip(LEAST_AGREEMENT, 1)

        def average(values: np.ndarray) -> np.ndarray:
            return np.asarray((shares * np.nan_to_num(values)).sum(axis=0, keepdims=True))

        best, mean = (typical + (average(v) - typical) / agreement for v in (self.best, self.mean))
        samples = self.samples.max(axis=0, keepdims=True)
        return Similarities(best, mean, samples, average(self.agreement))

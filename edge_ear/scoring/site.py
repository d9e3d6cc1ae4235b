"""Scores for the people at one site, from the similarities of one probe with their samples.

Raw similarities move between cameras, so strangers are judged against what the same probe
scores with the site's other people, as far as there are any.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache

import numpy as np

from edge_ear.errors import DeviceFault
from edge_ear.model_files import load_arrays
from edge_ear.scoring.calibration import Calibration
from edge_ear.scoring.recipes import stamp_of

REFERENCE_PEOPLE = 16
TRUST = 0.25
"""A site's level counts in full when it is high, but only by this share when it is low: the person
who is claimed may have enrolled with another camera than the others did."""
SIZES = (0, 1, 2, 4, 8, 15)
"""The numbers of other people for which there is a calibration."""
LEAST_AGREEMENT = 0.6  # of one ear over years; less must not buy a larger allowance


def agreement_of(vectors: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """For each person, the length of their vectors' sum over the sum of their lengths: 1 if they
    are all the same. `vectors` holds each person's together, `samples` of them, at least one."""
    starts = np.cumsum(samples) - samples
    lengths = np.add.reduceat(np.linalg.norm(vectors, axis=1), starts)
    shares: np.ndarray = np.linalg.norm(np.add.reduceat(vectors, starts), axis=1) / lengths
    return shares.clip(LEAST_AGREEMENT, 1)


@dataclass(frozen=True)
class Similarities:
    """One value a person: over their samples of the probe's side."""

    best: np.ndarray
    mean: np.ndarray
    samples: np.ndarray
    reference: np.ndarray  # whether they are among those whom others are judged against

    @classmethod
    def of(cls, raw: np.ndarray, samples: np.ndarray, reference: np.ndarray) -> "Similarities":
        """`raw` holds each person's samples together, `samples` of them, at least one."""
        starts = np.cumsum(samples) - samples
        mean = np.add.reduceat(raw, starts) / samples
        return cls(np.maximum.reduceat(raw, starts), mean, samples, reference & np.isfinite(mean))


@dataclass(frozen=True)
class SiteModel:
    typical: float  # a stranger's similarity, before anything is known of the site
    doubt: float  # as how many people that counts
    blend: float  # how far a person's mean sample counts beside their best
    overlap: float  # n samples give a stranger n ** overlap tries; fewer, the more the mean counts
    curves: np.ndarray  # one calibration for each of SIZES

    def joined(
        self, best: np.ndarray, mean: np.ndarray, agreement: np.ndarray | float
    ) -> np.ndarray:
        """A stranger may fit one sample by luck. The owner fits them all.

        A mean over samples that differ varies less among strangers, so it is stretched to match.
        """
        pooled = self.typical + (mean - self.typical) / agreement
        return best + self.blend * (pooled - best)

    def tries(self, samples: np.ndarray) -> np.ndarray:
        return samples**self.overlap

    def level(self, total: np.ndarray, others: np.ndarray | int) -> np.ndarray:
        """What to take off a similarity, from the sum of the probe's with the others."""
        excess = (total - others * self.typical) / (others + self.doubt)
        return np.maximum(excess, TRUST * excess)

    def calibration(self, others: int) -> Calibration:
        return Calibration(self.curves[bisect_right(SIZES, others) - 1])

    def scores(self, found: Similarities, agreement: np.ndarray | float = 1.0) -> np.ndarray:
        counted = np.where(found.reference, found.mean, 0)
        others = found.reference.sum() - found.reference
        joined = self.joined(found.best, found.mean, agreement)
        raw = joined - self.level(counted.sum() - counted, others)
        scores = np.zeros(len(raw))
        for count in set(others.tolist()):
            these = others == count
            scores[these] = self.calibration(count)(raw[these], self.tries(found.samples[these]))
        return scores


@cache
def site_model(matcher: str) -> SiteModel:
    stored = load_arrays(f"calibration-{matcher}.npz")
    if str(stored.get("stamp")) != stamp_of(matcher):
        remedy = "reinstall edge-ear, or for your own models run training.calibration.calibrate"
        raise DeviceFault(f"{matcher} is calibrated for other models than these: {remedy}")
    numbers = {name: float(stored[name]) for name in ("typical", "doubt", "blend", "overlap")}
    return SiteModel(**numbers, curves=stored["curves"])

"""Scores for the people at one site, from the similarities of probes with their samples.

A camera may make strangers more alike than any that calibration saw. So they are also judged
against what the same probe scores with the site's other people, as far as there are any.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np

from edge_ear.errors import DeviceFault
from edge_ear.model_files import load_arrays
from edge_ear.scoring.calibration import Calibration
from edge_ear.scoring.conditions import TERMS, SharedConditions
from edge_ear.scoring.similarities import Similarities

REFERENCE_PEOPLE = 16
DOUBT = 4.0
"""As how many people the margin for an unknown camera counts, beside the site's own."""


@dataclass(frozen=True)
class SiteModel:
    """One matcher's calibration: from its similarities to scores, at a site of any size."""

    typical: float  # a stranger's mean similarity
    highest: float  # the same on the worst camera that calibration saw
    margin: float  # how much worse a camera is taken to be, until the site shows otherwise
    blend: float  # how far a person's mean sample counts beside their best
    overlap: float  # n samples give a stranger n ** overlap tries; fewer, the more the mean counts
    curve: np.ndarray
    pooled_curve: np.ndarray  # for frames pooled; empty if the matcher does not pool
    usual_conditions: np.ndarray
    condition_weights: np.ndarray

    @property
    def shared_conditions(self) -> SharedConditions:
        return SharedConditions(self.usual_conditions, self.condition_weights)

    def joined(self, found: Similarities) -> np.ndarray:
        """A stranger may fit one sample by luck. The owner fits them all.

        A mean over samples that differ varies less among strangers, so it is stretched to match.
        """
        stretched = self.typical + (found.mean - self.typical) / found.agreement
        return np.asarray(found.best + self.blend * (stretched - found.best))

    def tries(self, found: Similarities) -> np.ndarray:
        return np.asarray(found.samples.clip(1) ** self.overlap)

    def level(self, found: Similarities, reference: np.ndarray) -> np.ndarray:
        """What to take off each similarity, from the probe's with the other `reference` people.

        A low level gives nothing back: the claimed person may have enrolled on another camera.
        """
        counts = reference & (found.samples > 0)
        excess = np.where(counts, found.mean - self.highest, 0)
        others = counts.sum(axis=1, keepdims=True) - counts
        total = excess.sum(axis=1, keepdims=True) - excess + DOUBT * self.margin
        return np.asarray(np.maximum(total / (others + DOUBT), 0))

    def scores(
        self, found: Similarities, reference: np.ndarray, pooled: bool = False
    ) -> np.ndarray:
        """Probes by people, with NaN where nothing was compared."""
        curve = Calibration(self.pooled_curve if pooled else self.curve)
        scores = curve(self.joined(found) - self.level(found, reference), self.tries(found))
        return np.where(found.samples > 0, scores, np.nan)


def calibration_of(matcher: str, fingerprint: str) -> dict[str, np.ndarray]:
    """The arrays that were measured on a matcher with this fingerprint."""
    stored = load_arrays(f"calibration-{matcher}.npz")
    complete = len(stored.get("condition_weights", ())) == len(TERMS)
    if str(stored.get("stamp")) != fingerprint or not complete:
        remedy = "reinstall edge-ear, or calibrate your own models again"
        raise DeviceFault(f"{matcher} is calibrated for other models than these: {remedy}")
    return stored


@cache
def site_model(matcher: str, fingerprint: str) -> SiteModel:
    stored = calibration_of(matcher, fingerprint)
    values: list[Any] = [stored[field.name][()] for field in fields(SiteModel)]
    return SiteModel(*values)

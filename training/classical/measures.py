"""Learn how the measures of `hull` and `geometric` vary within and between ears."""

from collections import defaultdict

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.parts.measured import MeasuredMatcher
from edge_ear.model_files import models_dir
from edge_ear.types import Sample
from edge_ear.vision import geometry
from edge_ear.vision.frames import CROP
from training.workspace import LabelledEar, Workspace, parser_for

SAMPLES_AN_EAR = 24
DIMENSIONS = 128
RIDGE, PAPER_RIDGE = 0.001, 1.0
"""Added to each measure's variance, as a share of it. The papers' measures come from edges,
which a new camera changes more than the training photos show."""


def sample_of(ear: LabelledEar) -> Sample:
    view = CROP.rigid(ear.landmarks)
    crop = geometry.warp(ear.image, view, CROP.size)
    return Sample("left", 1.0, crop, geometry.transform(view, ear.landmarks))


def whitening(groups: list[np.ndarray], from_paper: int) -> dict[str, np.ndarray]:
    """From each ear's measures. Along every axis one ear varies by 1; people differ most first."""
    everything = np.concatenate(groups)
    strays = np.concatenate([group - group.mean(axis=0) for group in groups])
    within = strays.T @ strays / (len(strays) - len(groups))
    ridge = np.where(np.arange(len(within)) < from_paper, PAPER_RIDGE, RIDGE)
    variances, axes = np.linalg.eigh(within + np.diag(ridge * within.diagonal() + 1e-12))
    whitened = axes / np.sqrt(variances)
    totals, turned = (
        part[..., ::-1][..., :DIMENSIONS]
        for part in np.linalg.eigh(np.cov((everything @ whitened).T))
    )
    model = {
        "mean": everything.mean(axis=0),
        "projection": whitened @ turned,
        "between": np.sqrt((totals - 1).clip(0.01)),
    }
    return {name: array.astype(np.float32) for name, array in model.items()}


def training_samples(work: Workspace) -> list[list[Sample]]:
    """The largest clear samples of each training ear."""
    ears = defaultdict(list)
    for ear in sorted(work.people(), key=lambda ear: -ear.ear_px):
        if ear.clear and ear.ear_px >= 80 and ear.aspect >= 0.4:
            ears[ear.person, ear.side].append(ear)
    return [[sample_of(ear) for ear in group[:SAMPLES_AN_EAR]] for group in ears.values()]


def learn(matcher: MeasuredMatcher, samples: list[list[Sample]]) -> None:
    measured = ([matcher.measure(s.crop, s.landmarks) for s in group] for group in samples)
    groups = [np.array([each for each in group if each.size], float) for group in measured]
    groups = [group for group in groups if len(group) > 1]
    if not groups:
        raise SystemExit(f"{matcher.name} needs two clear photos of an ear, 80 pixels or longer")
    np.savez(models_dir() / matcher.model_files[0], **whitening(groups, matcher.from_paper))
    print(f"{matcher.name}: {sum(map(len, groups))} samples of {len(groups)} ears")


def main() -> None:
    samples = training_samples(parser_for(__doc__).parse_args().work)
    for matcher in map(matchers.load, matchers.of_pictures()):
        if isinstance(matcher, MeasuredMatcher):
            learn(matcher, samples)

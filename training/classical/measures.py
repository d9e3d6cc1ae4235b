"""Learn how much each measure of the hull and geometric matchers varies within and between ears."""

from collections import defaultdict

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.parts.comparisons import MODEL
from edge_ear.model_files import models_dir
from edge_ear.types import Sample
from edge_ear.vision import geometry
from edge_ear.vision.frames import CROP
from training.workspace import LabelledEar, Workspace, parser_for

SAMPLES_AN_EAR = 4


def sample_of(ear: LabelledEar) -> Sample:
    view = CROP.rigid(ear.landmarks)
    crop = geometry.warp(ear.image, view, CROP.size)
    return Sample("left", 1.0, crop, geometry.transform(view, ear.landmarks))


def spread(groups: list[np.ndarray]) -> np.ndarray:
    """Rows: the mean, the deviation within an ear, and the deviation between ears."""
    within = np.mean([group.var(axis=0, ddof=1) for group in groups], axis=0)
    everything = np.concatenate(groups)
    between = np.maximum(everything.var(axis=0) - within, 0.01 * within)
    return np.array([everything.mean(axis=0), within**0.5, between**0.5], np.float32)


def training_samples(work: Workspace) -> list[list[Sample]]:
    """A few clear samples of each training ear that has more than one."""
    ears = defaultdict(list)
    for ear in work.ears():
        if ear.split == "train" and ear.clear and ear.ear_px >= 80 and ear.aspect >= 0.4:
            ears[ear.person, ear.side].append(ear)
    repeated = (group[:SAMPLES_AN_EAR] for group in ears.values() if len(group) > 1)
    return [[sample_of(ear) for ear in group] for group in repeated]


def main() -> None:
    samples = training_samples(parser_for(__doc__).parse_args().work)
    model = {}
    for name in ("hull", "geometric"):
        templates = [map(matchers.load(name).template, group) for group in samples]
        groups = [np.array([each for each in group if each.size]) for group in templates]
        groups = [group for group in groups if len(group) > 1]
        model[name] = spread(groups)
        print(f"{name}: {sum(map(len, groups))} samples of {len(groups)} ears")
    np.savez(models_dir() / MODEL, **model)


if __name__ == "__main__":
    main()

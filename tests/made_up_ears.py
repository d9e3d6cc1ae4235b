"""Samples whose vectors are given, so that a test sets each likeness and runs no network."""

from zlib import crc32

import numpy as np

from edge_ear import Sample, matchers
from edge_ear.gallery import Change
from edge_ear.model_files import load_arrays
from edge_ear.recognizer.templates import CONDITIONS
from edge_ear.scoring.conditions import conditions_of
from edge_ear.vision.frames import CROP
from edge_ear.vision.pose import yaw

ADA, BOB, STRANGER = 0, 1, 2
FIRST_VIEW = 64
PICTURE = np.random.default_rng(0).integers(0, 256, CROP.size[::-1], np.uint8)


def _landmarks(degrees):
    step = load_arrays("pose.npz")["weights"].reshape(-1, 2)
    step = step / np.abs(step).max()
    start, moved = (yaw(Sample("left", 1, landmarks=CROP.shape + n * step)) for n in (0, 1))
    return (CROP.shape + (degrees - start) / (moved - start) * step).astype(np.float32)


def with_vector(vector, side="left", quality=1.0, degrees=0, **more):
    picture = PICTURE.copy()
    picture[0, :4] = list(crc32(vector).to_bytes(4))  # samples with the same bytes are stored once
    sample = Sample(side, quality, picture, _landmarks(degrees), **more)
    sample.templates["neural"] = (vector / np.linalg.norm(vector)).astype(np.float32)
    sample.templates[CONDITIONS.name] = conditions_of(sample)
    return sample


def axis(number):
    return np.eye(1, matchers.load("neural").cohort.axes.shape[1], number)[0]


def ear(person, likeness=1.0, view=0, **more):
    """Its cosine with that person's own ear is `likeness`. The rest belongs to the `view` alone."""
    return with_vector(
        likeness * axis(person) + (1 - likeness**2) ** 0.5 * axis(FIRST_VIEW + view), **more
    )


def add(recognizer, name, *samples, **values):
    """With none of enrolment's checks."""
    packed = [recognizer.with_templates(sample) for sample in samples]
    return recognizer.gallery.changes.apply(Change(None, {"name": name, **values}, packed)).person


def likeness_for(recognizer, name, person, score):
    """The likeness at which one view of them gets that score."""
    low, high = 0.0, 1.0
    for _ in range(14):
        middle = (low + high) / 2
        enough = recognizer.verify(name, ear(person, middle), log=False).score >= score
        low, high = (low, middle) if enough else (middle, high)
    return high

"""What strangers can have in common, as directions for the embedding to ignore."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from edge_ear.recognizer.inputs import Reader
from edge_ear.simulator import SimulatedPerson
from edge_ear.types import Sample
from training.data.dev import Template

WEARERS, EARBUD_DIRECTIONS = 150, 4
SIMULATED = range(1000, 1060)


def with_earbud(sample: Sample, radius: int, grey: int, stem: int) -> Sample:
    crop, centre = sample.crop.copy(), sample.landmarks[35:50].mean(axis=0).astype(int)
    cv2.line(crop, centre, centre + np.array([-stem // 6, stem]), grey, radius // 2, cv2.LINE_AA)
    cv2.circle(crop, centre, radius, grey, -1, cv2.LINE_AA)
    return replace(sample, crop=crop)


def _earbuds(template: Template, samples: list[Sample]) -> np.ndarray:
    """The main ways in which earbuds of any size and shade move a vector."""
    wearers = samples[:: max(len(samples) // WEARERS, 1)]
    bare = np.mean([template(sample) for sample in wearers], axis=0)
    moves = [
        np.mean([template(with_earbud(sample, *bud)) for sample in wearers], axis=0) - bare
        for bud in product((16, 21, 26), (20, 130, 240), (0, 60))
    ]
    return np.linalg.svd(moves)[2][:EARBUD_DIRECTIONS]


def _simulator(template: Template) -> np.ndarray:
    """The anatomy that all the simulator's people share, or they would pass for each other."""
    samples = map(Reader().extract, (SimulatedPerson(n).photo() for n in SIMULATED))
    return np.mean([template(sample) for sample in samples], axis=0)


def directions(template: Template, samples: list[Sample]) -> np.ndarray:
    return np.vstack([_earbuds(template, samples), _simulator(template)])

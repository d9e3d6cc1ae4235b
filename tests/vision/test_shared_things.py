"""Only the ear may count: what two strangers share must not make them alike."""

from dataclasses import replace

import numpy as np
import pytest

from edge_ear import matchers
from edge_ear.recognizer.inputs import Reader
from training.data.worn import with_thing

PEOPLE = ("001", "005", "007", "113")


@pytest.fixture(scope="module")
def samples(real_data):
    views = ("left_profile", "right_profile")
    paths = (
        real_data / "london" / name / f"{view}_neutral.jpg" for view in views for name in PEOPLE
    )
    return [Reader().extract(path) for path in paths]


def likeness(samples):
    vectors = np.array([matchers.load("neural").unit_vector(sample) for sample in samples])
    people = np.arange(len(samples)) % len(PEOPLE)
    return (vectors @ vectors.T)[people[:, None] != people].mean()


@pytest.mark.parametrize(("kind", "most"), [("tube", 0.04), ("hoop", 0.02), ("flicker", 0.1)])
def test_a_shared_thing_adds_little(samples, kind, most):
    dressed = (
        [replace(s, crop=with_thing(s.crop, s.landmarks, kind, style)) for s in samples]
        for style in range(4)
    )
    assert np.mean([likeness(each) for each in dressed]) - likeness(samples) < most

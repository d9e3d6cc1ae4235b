import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import DeviceFault, matchers
from edge_ear.model_files import load_arrays
from edge_ear.scoring import site


def shipped(name="neural"):
    return site.site_model(name, matchers.load(name).fingerprint).shared_conditions


def pictured(shared, lamp, degrees=0, quality=1.0):
    """The conditions of a picture whose shading departs from the usual in the lamp's own way."""
    shading = shared.usual[:-2] + np.random.default_rng(lamp).normal(0, 0.5, len(shared.usual) - 2)
    return np.append(shading, [degrees, quality])[None].astype(np.float16)


def taken_off(shared, first, second):
    return shared(pictured(shared, *first), pictured(shared, *second)).item()


def test_light_or_pose_alone_costs_an_owner_little_of_what_one_sitting_does():
    shared = shipped()
    one_sitting = taken_off(shared, (1, 0), (1, 0))
    assert 0 <= taken_off(shared, (1, 0), (1, 45)) < 0.2 * one_sitting
    assert (
        0 <= np.mean([taken_off(shared, (0, 0), (n, 0)) for n in range(1, 30)]) < 0.3 * one_sitting
    )


views = st.tuples(st.integers(0, 50), st.floats(-30, 80), st.floats(0, 1))


@pytest.mark.parametrize("matcher", matchers.of_pictures())
@given(first=views, second=views)
def test_no_two_pictures_share_more_than_poor_copies_and_the_order_is_nothing(
    matcher, first, second
):
    shared, poorest = shipped(matcher), (*first[:2], 0)
    off = taken_off(shared, first, second)
    assert off == pytest.approx(taken_off(shared, second, first), abs=1e-6)
    assert off <= taken_off(shared, poorest, poorest) + 1e-6


def test_a_calibration_that_weighs_other_conditions_is_a_fault(monkeypatch):
    stored = load_arrays("calibration-neural.npz")
    fewer = {**stored, "condition_weights": stored["condition_weights"][:-1]}
    monkeypatch.setattr(site, "load_arrays", lambda name: fewer)
    with pytest.raises(DeviceFault, match="calibrate your own models again"):
        site.calibration_of("neural", str(stored["stamp"]))

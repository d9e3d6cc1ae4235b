import shutil
from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import DeviceFault
from edge_ear.matchers.cohort import Cohort
from edge_ear.model_files import fingerprint, models_dir
from edge_ear.scoring import recipes
from edge_ear.scoring.attempt import join_frames, join_sensors, threshold
from edge_ear.scoring.calibration import Calibration
from edge_ear.scoring.recipes import RECIPES
from edge_ear.scoring.site import LEAST_AGREEMENT, SIZES, Similarities, agreement_of, site_model


@pytest.fixture(scope="module")
def normal():
    return Calibration.fit([np.random.default_rng(0).normal(size=50_000)])


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_score_is_the_strangers_chance(normal, level):
    raw = np.array([-NormalDist().inv_cdf(10**-level)])
    assert normal(raw)[0] == pytest.approx(level, abs=0.1)


@pytest.mark.parametrize("bell_shaped", [False, True])
@pytest.mark.parametrize("level", [6, 8])
def test_beyond_the_data_a_score_errs_low(level, bell_shaped):
    strangers = np.random.default_rng(0).normal(size=50_000)
    curve = Calibration.fit([strangers], bell_shaped=bell_shaped)
    assert 5 < curve(np.array([-NormalDist().inv_cdf(10**-level)]))[0] < level


def test_the_worst_camera_sets_the_curve(normal):
    strangers = np.random.default_rng(0).normal(size=50_000)
    assert Calibration.fit([strangers - 1, strangers]).raw == pytest.approx(normal.raw)


@pytest.mark.parametrize("matcher", RECIPES)
@given(low=st.floats(-3, 30), step=st.floats(0.001, 3), others=st.sampled_from(SIZES))
def test_shipped_scores_are_finite_and_rise(matcher, low, step, others):
    worse, better = site_model(matcher).calibration(others)(np.array([low, low + step]), 3)
    assert 0 <= worse < better < np.inf


def test_what_is_not_a_number_scores_nothing(normal):
    assert normal(np.array([np.nan, np.inf, -np.inf])).tolist() == [0, 0, 0]


def test_a_probe_that_resembles_everyone_gains_less_than_one_that_stands_out():
    def score(others):
        raw = np.array([0.7, *[others] * 10])
        found = Similarities.of(raw, np.ones(11, int), np.ones(11, bool))
        return site_model("auto").scores(found)[0]

    assert score(0.5) < score(0.1)


def test_the_threshold_shares_the_rate_among_frames_and_people():
    assert threshold(0.001) == pytest.approx(3)
    assert threshold(0.001, frames=10, people=100) == pytest.approx(6)


def test_an_attempt_of_uneven_frames_keeps_the_rate():
    chances = np.random.default_rng(0).random((20_000, 3))
    attempts = [
        join_frames([{"stranger": score} for score in scores], [1, 0.3, 0.05])["stranger"]
        for scores in (-np.log10(chances)).tolist()
    ]
    assert np.mean(np.array(attempts) >= threshold(0.02, frames=3)) == pytest.approx(0.02, rel=0.15)


@pytest.mark.parametrize("tie", ["none", "same", "opposed"])
def test_two_sensors_keep_the_rate_whatever_ties_them(tie):
    first, second = np.random.default_rng(0).random((2, 20_000))
    second = {"none": second, "same": first, "opposed": 1 - first}[tie]
    joined = [join_sensors(*pair) for pair in -np.log10([first, second]).T]
    assert np.mean(np.array(joined) >= 2) <= 0.01


@given(st.integers(0, 1000), st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_a_person_whose_samples_are_copies_gets_no_allowance(seed, samples):
    vectors = np.random.default_rng(seed).normal(size=(len(samples), 16)).repeat(samples, axis=0)
    assert agreement_of(vectors, np.array(samples)) == pytest.approx(1)


def test_opposed_samples_get_a_bounded_allowance():
    assert agreement_of(np.array([[1.0, 0], [-1, 0]]), np.array([2])) == [LEAST_AGREEMENT]


def test_pooling_samples_leaves_the_spread_of_strangers_as_it_was():
    rng, model = np.random.default_rng(0), replace(site_model("auto"), typical=0, blend=1)
    enrolled, strangers = (
        rng.normal(size=64) + rng.normal(size=(5, 64)),
        rng.normal(size=(9000, 64)),
    )
    raw = strangers @ enrolled.T
    pooled = model.joined(raw.max(axis=1), raw.mean(axis=1), agreement_of(enrolled, np.array([5])))
    assert raw.mean(axis=1).std() < 0.85 * raw.std()
    assert pooled.std() == pytest.approx(raw.std(), rel=0.03)


def test_a_cohort_ignores_what_it_is_told_to():
    rng = np.random.default_rng(0)
    vectors, ignored = rng.normal(size=(200, 16)), rng.normal(size=(2, 16))
    cohort = Cohort.fit(vectors, ignored=ignored)
    plain = cohort.normalise(vectors[0])
    assert cohort.normalise(vectors[0] + (3, -2) @ ignored) == pytest.approx(plain, abs=1e-4)
    assert cohort.normalise(vectors[1]) != pytest.approx(plain, abs=0.1)


@pytest.mark.parametrize("file", ["embedder.onnx", "cohort-neural.npz", "patches.npz"])
def test_a_model_that_changed_since_calibration_is_a_fault(file, tmp_path, monkeypatch):
    shutil.copytree(models_dir(), tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    monkeypatch.setattr(recipes, "fingerprint", fingerprint.__wrapped__)
    assert site_model.__wrapped__("auto").curves.size
    with (tmp_path / file).open("ab") as model:
        model.write(b"retrained")
    with pytest.raises(DeviceFault, match="auto is calibrated for other models"):
        site_model.__wrapped__("auto")

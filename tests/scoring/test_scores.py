from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import DeviceFault, matchers
from edge_ear.matchers.parts.cohort import Cohort
from edge_ear.scoring.attempt import Budget, join_frames, join_sensors, threshold
from edge_ear.scoring.calibration import Calibration
from edge_ear.scoring.similarities import LEAST_AGREEMENT, Similarities, agreement_of
from edge_ear.scoring.site import site_model
from edge_ear.scoring.site_check import MOST_EXCESS, excess_score


def shipped(name="neural"):
    return site_model(name, matchers.load(name).fingerprint)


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


@pytest.mark.parametrize("matcher", matchers.of_pictures())
@given(low=st.floats(-3, 30), step=st.floats(0.001, 3))
def test_shipped_scores_are_finite_and_rise(matcher, low, step):
    worse, better = Calibration(shipped(matcher).curve)(np.array([low, low + step]), 3)
    assert 0 <= worse < better < np.inf


def test_what_is_not_a_number_scores_nothing(normal):
    assert normal(np.array([np.nan, np.inf, -np.inf])).tolist() == [0, 0, 0]


def score_among(others, similarity):
    raw = np.array([[0.7, *[similarity] * others]])
    found = Similarities.of(raw, np.ones(others + 1, int))
    return shipped().scores(found, np.ones(others + 1, bool))[0, 0]


def test_a_probe_that_resembles_everyone_gains_less_than_one_that_stands_out():
    assert score_among(10, 0.5) < score_among(10, 0.1)


def test_a_site_can_take_away_the_margin_for_an_unknown_camera_and_no_more():
    assert score_among(0, 0) < score_among(16, -0.1) == score_among(16, -0.9)


def test_the_threshold_shares_the_rate_among_frames_and_people():
    assert threshold(0.001) == pytest.approx(3)
    assert threshold(0.001, frames=10, people=100) == pytest.approx(6)


@pytest.mark.parametrize("pooled", [False, True])
def test_an_attempt_of_uneven_frames_keeps_the_rate(pooled):
    chances = np.random.default_rng(0).random((20_000, 4))
    tries = ([{"stranger": score} for score in each] for each in (-np.log10(chances)).tolist())
    joined = (join_frames(t[:3], [1, 0.3, 0.05], t[3] if pooled else {}, 3) for t in tries)
    passed = [scores["stranger"] >= threshold(0.02, frames=3) for scores in joined]
    assert np.mean(passed) == pytest.approx(0.02, rel=0.15)


@given(st.integers(1, 32), st.lists(st.floats(0, 2), max_size=400))
def test_no_stay_is_long_enough_to_overspend_the_budget(frames, qualities):
    budget = Budget(frames)
    shares = [budget.spend(quality) for quality in qualities]
    assert min(shares, default=0) >= 0
    assert sum(shares) <= frames + 1e-9


def test_poor_views_leave_the_chance_for_a_good_one():
    def left_for_a_good_one(quality):
        budget = Budget(5)
        return [budget.spend(each) for each in (*[quality] * 6, 1)][-1]

    assert Budget(5).spend(1) == 1
    assert left_for_a_good_one(0.05) > 2 * left_for_a_good_one(1)


def test_a_site_is_raised_by_what_its_strangers_gain_and_seldom_by_chance():
    sites = -np.log10(np.random.default_rng(0).random((40, 2000)))
    assert np.median([excess_score(site) for site in sites]) == 0
    assert np.median([excess_score(site + 1) for site in sites]) == pytest.approx(1, abs=0.1)
    assert excess_score(sites[0] + 4) == MOST_EXCESS
    twins, doubles = (np.append(sites[0] / 2, high) for high in ([7, 7, 7], [9] * 50))
    assert excess_score(doubles) == excess_score(sites[0][:20] + 4) == 0
    assert excess_score(twins) == 0


@pytest.mark.parametrize("tie", ["none", "same", "opposed"])
def test_two_sensors_keep_the_rate_whatever_ties_them(tie):
    first, second = np.random.default_rng(0).random((2, 20_000))
    second = {"none": second, "same": first, "opposed": 1 - first}[tie]
    joined = [join_sensors(*pair) for pair in -np.log10([first, second]).T]
    assert np.mean(np.array(joined) >= 2) <= 0.01


@given(st.integers(0, 1000), st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_a_person_whose_samples_are_copies_gets_no_allowance(seed, samples):
    vectors = np.random.default_rng(seed).normal(size=(len(samples), 16)).repeat(samples, axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert agreement_of(vectors, np.array(samples)) == pytest.approx(1)


def test_opposed_samples_get_a_bounded_allowance():
    assert agreement_of(np.array([[1.0, 0], [-1, 0]]), np.array([2])) == [LEAST_AGREEMENT]


def test_pooling_leaves_the_spread_of_strangers_as_it_was():
    rng, model = np.random.default_rng(0), replace(shipped(), typical=0, blend=1)
    views, strangers = rng.normal(size=64) + rng.normal(size=(5, 64)), rng.normal(size=(9000, 64))
    views /= np.linalg.norm(views, axis=1, keepdims=True)
    raw, five = strangers @ views.T, np.array([5])
    as_enrolled = model.joined(Similarities.of(raw, five, agreement_of(views, five)))
    as_frames = Similarities.of(raw.T, np.ones(9000, int)).pooled(views, np.ones(5), 0).mean
    assert raw.mean(axis=1).std() < 0.85 * raw.std()
    assert [as_enrolled.std(), as_frames.std()] == pytest.approx([raw.std()] * 2, rel=0.03)


def test_frames_are_pooled_only_over_the_sides_that_a_person_has():
    raw = np.array([[0.5, 0.5, np.nan], [0.3, np.nan, np.nan]])
    pooled = Similarities.of(raw, np.ones(3, int)).pooled(np.eye(2), np.ones(2), 0)
    assert pooled.mean[0, :2] == pytest.approx([0.4 * 2**0.5, 0.5])
    assert pooled.samples.tolist() == [[1, 1, 0]]


def test_a_cohort_damps_what_varies_within_an_ear_and_ignores_what_it_is_told_to():
    rng, ears = np.random.default_rng(0), np.arange(200) // 4
    vectors, ignored = rng.normal(size=(50, 16))[ears], rng.normal(size=(2, 16))
    vectors[:, 0] += rng.normal(size=200)
    damped = np.linalg.norm(Cohort.fit(vectors, ears).axes, axis=1)
    assert damped[0] < 0.5 * damped[1:].min()
    cohort = Cohort.fit(vectors, ears, ignored=ignored)
    plain = cohort.normalise(vectors[0])
    assert cohort.normalise(vectors[0] + (3, -2) @ ignored) == pytest.approx(plain, abs=1e-4)
    assert cohort.normalise(vectors[9]) != pytest.approx(plain, abs=0.1)


def test_a_model_that_changed_since_calibration_is_a_fault():
    with pytest.raises(DeviceFault, match="neural is calibrated for other models"):
        site_model("neural", "retrained")

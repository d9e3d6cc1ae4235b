"""The verdict on frames that come one at a time, and on photos that come together."""

from dataclasses import replace
from math import log10

import numpy as np
import pytest

from edge_ear import BadInput, Recognizer, Settings
from edge_ear.gallery import Change
from edge_ear.recognizer.attempt import Comparison
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.depth import DepthSettings
from tests.made_up_ears import ADA, BOB, STRANGER, add, axis, ear, likeness_for, with_vector

BAR = 3 + log10(5)


@pytest.fixture
def ada(recognizer):
    add(recognizer, "bob", ear(BOB))
    return add(recognizer, "ada", ear(ADA))


def shown(attempt, *frames, start=0.0, gap=0.3):
    for number, frame in enumerate(frames):
        attempt.add(frame, start + number * gap)
    return attempt.result


def with_settings(recognizer, **sections):
    return Recognizer(recognizer.gallery, "auto", Settings(**sections))


@pytest.fixture
def compared(monkeypatch):
    """The pool of each comparison that is made."""
    pools, evidence = [], Comparison.evidence

    def noting(self, frames, pool):
        pools.append(list(pool))
        return evidence(self, frames, pool)

    monkeypatch.setattr(Comparison, "evidence", noting)
    return pools


def test_an_owner_passes_on_the_second_frame_with_their_id(recognizer, ada):
    for claimed, bar in (([ada.id], BAR), (None, BAR + log10(2))):
        attempt = recognizer.attempt(claimed)
        assert (shown(attempt, ear(ADA), ear(ADA), start=0.04, gap=0.05), attempt.decided) == (
            None,
            False,
        )
        result = shown(attempt, ear(ADA), start=0.14)
        assert (result.accepted, result.person, result.person_id) == (True, "ada", ada.id)
        assert (result.reason, result.frames, attempt.decided) == ("match", 2, True)
        assert result.threshold == pytest.approx(bar)
        assert shown(attempt, ear(STRANGER), start=1) == result


@pytest.mark.parametrize(("lead", "accepted"), [(-0.05, False), (0.05, True)])
def test_the_first_view_is_held_to_the_whole_attempts_threshold(recognizer, ada, lead, accepted):
    view = ear(ADA, likeness_for(recognizer, "ada", ADA, BAR + lead))
    assert recognizer.verify("ada", view).accepted
    assert shown(recognizer.attempt([ada.id]), view, view).accepted == accepted


def test_showing_one_view_for_a_minute_gains_nothing(recognizer, ada, compared):
    view = ear(ADA, likeness_for(recognizer, "ada", ADA, BAR - 0.05))
    attempt, compared[:] = recognizer.attempt([ada.id]), []
    first = shown(attempt, view, view, gap=0.125)
    shown(attempt, *[view] * 4, start=0.25, gap=0.125)
    assert len(compared) == 2
    last = shown(attempt, *[view] * 476, start=0.75, gap=0.125)
    assert (last.accepted, last.score, attempt.frames) == (False, first.score, 482)
    assert [len(pool) for pool in compared] == [1] * 31  # at once, once settled, then every 2 s


@pytest.mark.parametrize(("lead", "accepted"), [(0.1, False), (0.3, True)])
def test_a_later_view_must_do_better_than_the_first(recognizer, ada, lead, accepted):
    attempt = recognizer.attempt([ada.id])
    shown(attempt, *[ear(ADA, 0.1)] * 2)
    good = ear(ADA, likeness_for(recognizer, "ada", ADA, BAR + lead))
    assert shown(attempt, good, start=6).accepted == accepted


def weak_views(recognizer, count, **more):
    """None would pass alone."""
    likeness = likeness_for(recognizer, "ada", ADA, BAR - 0.15)
    common = 0.45 * axis(63)  # enough that they are plainly one person's
    own = (1 - likeness**2 - 0.45**2) ** 0.5
    vectors = (likeness * axis(ADA) + common + own * axis(64 + n) for n in range(count))
    return [with_vector(vector, **more) for vector in vectors]


def test_views_that_differ_are_pooled(recognizer, ada):
    views = weak_views(recognizer, 4)
    assert shown(recognizer.attempt([ada.id]), *views).accepted
    assert recognizer.verify("ada", views).score > recognizer.verify("ada", views[0]).score + 1.2
    assert recognizer.identify(views).person_id == ada.id


def test_both_ears_are_pooled(recognizer):
    ada = add(recognizer, "ada", ear(ADA), ear(ADA, side="right"))
    left, right = weak_views(recognizer, 1)[0], weak_views(recognizer, 2, side="right")[1]
    attempt = recognizer.attempt([ada.id])
    assert not shown(attempt, left, left).accepted
    assert shown(attempt, right, start=0.6).score > recognizer.verify("ada", left).score
    assert attempt.sides == {"left", "right"}


@pytest.mark.parametrize(("pause", "pooled"), [(4.9, 2), (5.1, 1)])
def test_frames_from_before_a_stall_are_never_compared(recognizer, ada, compared, pause, pooled):
    first, second = weak_views(recognizer, 2)
    attempt = recognizer.attempt([ada.id])
    shown(attempt, first, first)
    shown(attempt, second, start=0.3 + pause)
    assert compared[-1] == [second, first][:pooled]


def test_an_owners_frame_from_before_a_stall_lets_nobody_in(recognizer, ada):
    attempt = recognizer.attempt([ada.id])
    shown(attempt, ear(ADA))
    assert not shown(attempt, ear(ADA, 0.15), start=6).accepted


def test_the_pool_keeps_the_best_views_and_poor_ones_wait_longer(recognizer, ada, compared):
    recognizer = with_settings(recognizer, attempts=AttemptSettings(min_frames=1, max_frames=3))
    qualities = (0.5, 1, 0.6, 0.5, 0.1, 0.1, 0.1)
    views = [ear(STRANGER, 0.8, n, quality=quality) for n, quality in enumerate(qualities)]
    shown(recognizer.attempt([ada.id]), *views, gap=0.5)
    places = [[views.index(view) for view in pool] for pool in compared]
    assert places == [[0], [1, 0], [2, 1, 0], [3, 1, 2], [5, 1, 2]]


@pytest.mark.parametrize(
    ("likeness", "gap", "degrees", "changed"),
    [(0.25, 0.3, 0, True), (0.25, 1.1, 0, False), (0.25, 0.3, 40, False), (0, 9, 40, True)],
)
def test_another_ear_ends_the_attempt(recognizer, ada, likeness, gap, degrees, changed):
    attempt, other = recognizer.attempt([ada.id]), ear(STRANGER, likeness, degrees=degrees)
    shown(attempt, ear(STRANGER), ear(STRANGER), start=5)
    assert attempt.again().fits(other, 5.3 + gap) != changed
    result = shown(attempt, other, start=5.3 + gap)
    assert (result.reason, attempt.decided) == (
        "person_changed" if changed else "no_match",
        changed,
    )


def test_a_stranger_cannot_wipe_out_a_failure_by_showing_the_other_ear(recognizer, ada):
    attempt, other_side = recognizer.attempt([ada.id]), ear(STRANGER, side="right")
    assert shown(attempt, other_side, other_side).reason == "no_template"
    assert shown(attempt, ear(STRANGER), other_side, start=3, gap=3).reason == "no_match"


def test_an_ear_that_is_not_enrolled_uses_none_of_the_chance(recognizer, ada):
    view, attempt = (
        ear(ADA, likeness_for(recognizer, "ada", ADA, BAR + 0.05)),
        recognizer.attempt([ada.id]),
    )
    shown(attempt, *[ear(ADA, side="right")] * 20)
    assert shown(attempt, view, start=20).accepted


def test_a_frame_with_no_depth_is_neither_compared_nor_pooled(recognizer, ada, compared):
    attempt = with_settings(recognizer, depth=DepthSettings(mode="required")).attempt([ada.id])
    assert shown(attempt, *weak_views(recognizer, 3)).reason == "no_depth"
    assert (attempt.decided, len(compared[-1])) == (False, 1)
    flat = ear(ADA, cloud=np.random.default_rng(0).random((4000, 3), "f4") * (40, 60, 0))
    result = shown(attempt, flat, ear(ADA), start=2)
    assert (result.accepted, result.depth_check, attempt.decided) == (False, "failed", True)


@pytest.mark.parametrize(("lead", "reason"), [(0.9, "ambiguous"), (1.1, "match")])
def test_the_better_of_two_who_pass_needs_a_clear_lead(recognizer, ada, lead, reason):
    comparison = Comparison(recognizer, None)
    evidence = comparison.evidence([ear(ADA)], [])
    bob = recognizer.gallery.people.require("bob")
    for second, expected in ((3.35, reason), (3.25, "match")):
        scores = [{bob.id: second, ada.id: second + lead}]
        assert comparison.verdict(replace(evidence, frames=scores), 1, 1).reason == expected


def test_people_with_no_ear_do_not_raise_the_threshold(recognizer):
    for number in range(9):
        add(recognizer, f"card only {number}")
    assert recognizer.identify(ear(ADA)).reason == "empty_gallery"
    add(recognizer, "ada", ear(ADA))
    assert recognizer.identify(ear(ADA)).threshold == pytest.approx(3)


def test_a_person_is_verified_by_id_whoever_has_their_name_by_then(recognizer, ada):
    recognizer.gallery.changes.apply(Change(ada.id, {"name": "ada lovelace"}))
    add(recognizer, "ada", ear(STRANGER))
    assert recognizer.verify(ada, ear(ADA)).person == "ada lovelace"
    assert not recognizer.verify(ada, ear(STRANGER)).accepted


def test_someone_removed_during_the_comparison_is_not_accepted(recognizer, ada):
    comparison = Comparison(recognizer, [ada.id])
    evidence = comparison.evidence([ear(ADA)], [])
    recognizer.remove("ada")
    result = comparison.verdict(evidence, 1, 1)
    assert (result.accepted, result.person_id, result.reason) == (False, None, "no_match")


def test_photos_of_two_people_pass_as_neither(recognizer, ada):
    assert recognizer.verify(ada, [ear(ADA), ear(STRANGER)]).reason == "person_changed"
    assert recognizer.verify(ada, [ear(BOB), ear(STRANGER)]).reason == "no_match"


@pytest.mark.parametrize("between", [{"side": "right"}, {"quality": 0.1}])
def test_a_swap_is_noticed_across_a_frame_that_says_nothing(recognizer, ada, between):
    frames = ear(STRANGER), ear(STRANGER), ear(STRANGER, **between), ear(ADA)
    assert shown(recognizer.attempt([ada.id]), *frames).reason == "person_changed"


def test_an_attempt_against_several_people_allows_for_each_and_takes_only_ids(recognizer, ada):
    attempt = recognizer.attempt(recognizer.gallery.people.ids() * 2)
    assert shown(attempt, ear(ADA), ear(ADA)).threshold == pytest.approx(BAR + log10(2))
    for wrong in (ada.id, ["ada"], [ada]):
        with pytest.raises(BadInput):
            recognizer.attempt(wrong)

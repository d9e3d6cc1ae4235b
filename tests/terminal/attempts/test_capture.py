"""Which frames become samples."""

import pytest

from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.capturing import CaptureAttempt
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.vision.pose import yaw
from tests.made_up_ears import ADA, STRANGER, ear

SWEEP = CaptureOrder(3, to_enrol=True, sweep=True)


def fed(capture, samples, start=0):
    for number, sample in enumerate(samples, start):
        capture.add(Sight(number / 4, 1, sample, None))
    return [round(yaw(sample)) for sample in capture.samples]


@pytest.mark.parametrize(
    ("start", "step", "hint"), [(0, 1, "turn_to_camera"), (45, -1, "turn_side_on")]
)
def test_a_sweep_guides_a_turn_and_keeps_the_views_that_differ(doorway, start, step, hint):
    sweep = SWEEP.start(doorway().recognizer.likeness)
    assert len(fed(sweep, [ear(ADA, degrees=start + step * n % 3) for n in range(6)])) == 1
    assert (sweep.hint, sweep.missing, sweep.complete) == (hint, [hint], False)
    kept = fed(sweep, [ear(ADA, degrees=start + step * n) for n in range(0, 40, 2)], 6)
    assert (len(kept), sweep.hint, sweep.complete) == (3, None, True)
    assert kept[-1] - kept[0] > 30 and min(kept[1] - kept[0], kept[2] - kept[1]) >= 6


def test_a_sweep_prefers_the_clearer_view_and_takes_no_bystander(doorway):
    sweep = SWEEP.start(doorway().recognizer.likeness)
    views = [ear(ADA, degrees=n, quality=q) for n, q in enumerate((0.5, 0.9, 0.95))]
    others = [
        ear(STRANGER, degrees=40),
        ear(STRANGER, side="right"),
        ear(ADA, side="right", degrees=2),
    ]
    assert fed(sweep, views + others) == [1, 2]
    assert [sample.side for sample in sweep.samples] == ["left", "right"]


def test_someone_who_cannot_turn_is_done_after_eight_seconds(doorway):
    sweep = SWEEP.start(doorway().recognizer.likeness)
    fed(sweep, [None] * 40 + [ear(ADA)] * 32)
    assert not sweep.complete
    fed(sweep, [None], 72)
    assert sweep.complete and sweep.missing


def test_an_ear_that_flickers_across_the_limit_is_not_taken_to_enrol():
    capture, seen = CaptureOrder(to_enrol=True).start(None), []
    for number, flaw in enumerate([None, "covered", None, "covered", None, None, None]):
        capture.add(Sight(number / 5, 1, ear(ADA, flaw=flaw), None))
        seen.append((capture.hint, len(capture.samples)))
    assert seen == [(None, 1), *[("covered", 0)] * 5, (None, 1)]


@pytest.mark.parametrize(
    ("shown", "camera_down", "allowed", "ending"),
    [
        ([ear(ADA)] * 3, False, True, ("captured", None, 2)),
        ([ear(ADA), *[None] * 8], False, True, ("captured", None, 1)),
        ([ear(ADA, flaw="covered"), *[None] * 8], False, True, ("try_again", "covered", 0)),
        ([ear(ADA)], True, True, ("fault", "fault", 0)),
        ([ear(ADA)], False, False, ("cancelled", "cancelled", 0)),
    ],
)
def test_how_a_capture_ends(doorway, shown, camera_down, allowed, ending):
    door, order = doorway(), CaptureOrder(2, to_enrol=True)
    attempt = Attempt("capture", "", 0, 2, 2, order, lambda: allowed)
    running = CaptureAttempt(attempt, order.start(None), door.clock)
    for sample in shown:
        assert not running.done
        running.step(door.sight(sample), camera_down)
    status = attempt.status()
    assert (status["state"], status["reason"], len(attempt.samples)) == ending
    assert running.done

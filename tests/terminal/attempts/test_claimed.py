"""Attempts with a card, a PIN or a request."""

import pytest

from edge_ear.settings.attempts import AttemptSettings
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.watcher import Sight
from tests.made_up_ears import ADA, BOB, STRANGER, ear

BOTH = ("left", "right")


def ending(running):
    status = running.attempt.status()
    assert running.done and running.attempt.finished
    return status["state"], status["reason"]


def test_an_owner_who_is_still_turning_is_not_denied(doorway):
    door = doorway()
    running = door.start("card", "1001")
    assert door.show(running, None, 0.25)[0]["hint"] == "no_ear"
    statuses = door.show(running, ear(ADA, 0.3, degrees=45, quality=0.9), 2.5)
    assert [(s["frames"], s["quality"], s["hint"]) for s in statuses[3:6]] == [
        (n, 0.9, None) for n in (4, 5, 5)
    ]
    door.show(running, ear(ADA))
    assert (ending(running), door.outcomes()) == (("granted", "match"), ["ada"])
    assert (door.entrance.signals, running.attempt.subject) == (["prompt"], "")
    assert running.attempt.status()["decision"]["person_id"] == door.ada.id


def test_a_stranger_is_denied_once_when_patience_or_they_are_gone(doorway):
    door = doorway(max_failures=9)
    assert len(door.show(door.start("card", "1001"), ear(STRANGER))) == 13
    leaving = door.start("card", "1001")
    door.show(leaving, ear(STRANGER), 0.5)
    assert len(door.show(leaving, None)) == 11
    assert (door.outcomes(), door.entrance.admitted) == (["no_match"] * 2, [])


def test_a_slow_camera_still_gets_its_frames(doorway):
    door = doorway(attempts=AttemptSettings(patience_seconds=0))
    assert len(door.show(door.start("card", "1001"), ear(STRANGER))) == 5


def test_the_ear_that_is_not_enrolled_is_asked_to_change_and_never_locks_out(doorway):
    door = doorway()
    for _ in range(3):
        statuses = door.show(door.start("card", "1001"), ear(ADA, side="right"))
        assert [s["hint"] for s in statuses] == [None, *["other_ear"] * 16, None]
    running = door.start("card", "1001")
    door.show(running, ear(ADA, side="right"), 1)
    assert door.show(running, ear(ADA, 0.3), 0.25)[0]["hint"] is None
    door.show(running, ear(ADA, degrees=40))
    assert door.outcomes() == [*["no_template"] * 3, "ada"]


def test_ending_on_the_other_ear_gives_a_stranger_no_free_try(doorway):
    door = doorway()
    for _ in range(2):
        running = door.start("card", "1001")
        door.show(running, ear(STRANGER), 1)
        assert len(door.show(running, ear(STRANGER, side="right"))) == 13
    assert door.present("card", "1001", ear(ADA)) == "locked_out"


@pytest.mark.parametrize(("card", "asked"), [("1001", False), ("1002", True)])
def test_the_other_ear_is_asked_for_only_where_it_could_help(doorway, card, asked):
    door = doorway(bobs_sides=BOTH)
    statuses = door.show(door.start("card", card), ear(STRANGER))
    assert [s["hint"] for s in statuses[11:-1]] == [None, *["other_ear"] * 16 * asked]


@pytest.mark.parametrize("side", BOTH)
@pytest.mark.parametrize("bobs_sides", [("left",), BOTH])
def test_the_keypad_does_not_tell_which_pins_exist(doorway, side, bobs_sides):
    def what_a_guesser_sees(pin, suspended=False):
        door = doorway("pin_and_ear", bobs_sides)
        door.gallery.update("ada", suspended=suspended)
        seen = []
        for typed in (pin, pin, pin, "9999"):
            running = door.start("pin", typed)
            statuses = [running.attempt.status(), *door.show(running, ear(STRANGER, side=side))]
            seen.append([(s["state"], s["hint"], s["frames"]) for s in statuses])
        return seen, door.entrance.signals, door.keypad.not_before

    unknown = what_a_guesser_sees("1234")
    assert what_a_guesser_sees("4711") == what_a_guesser_sees("4711", suspended=True) == unknown
    assert [statuses[0][1] for statuses in unknown[0]] == ["no_ear", "no_ear", "wait", "wait"]


def test_a_wrong_pin_never_searches_and_a_grant_ends_the_slowing(doorway):
    door = doorway("pin_and_ear")
    assert door.present("pin", "1234", None) == "no_ear"
    assert [door.present("pin", "1234", ear(ADA)) for _ in range(2)] == ["wrong_pin"] * 2
    assert door.keypad.not_before == door.clock.now() + 2
    assert len(door.show(door.start("pin", "4711"), ear(ADA))) == 9
    assert door.keypad.not_before < 0
    assert door.present("card", "1001", ear(ADA)) == "wrong_credential"


def test_a_suspended_owners_pin_is_logged_as_that_and_cards_leave_the_keypad_alone(doorway):
    door = doorway(max_failures=1)
    assert door.present("card", "1002", ear(STRANGER)) == "no_match"
    assert door.keypad.not_before < 0
    door.gallery.update("ada", suspended=True)
    assert door.present("pin", "4711", ear(ADA)) == "suspended"
    assert ending(door.start("verify", door.ada.id)) == ("denied", "suspended")
    assert ending(doorway("card_and_ear").start("pin", "4711")) == ("denied", "wrong_credential")


@pytest.mark.parametrize("asked_times", [1, 2, 3])
def test_an_attempt_whose_caller_loses_the_right_opens_nothing(doorway, asked_times):
    answers, door = iter([True] * asked_times), doorway()
    running = door.start("card", "1001", allowed=lambda: next(answers, False))
    door.show(running, ear(ADA))
    assert (ending(running), door.entrance.admitted) == (("cancelled", "cancelled"), [])


def test_card_and_pin_needs_no_camera_and_takes_one_pin(doorway):
    door = doorway()
    door.gallery.update("bob", card_and_pin=True)
    for pins, allowed, expected in (
        (["0815", "1111"], True, ("granted", "pin")),
        (["1111", "0815"], True, ("denied", "wrong_pin")),
        (["0815"], False, ("cancelled", "cancelled")),
    ):
        running = door.start("card", "1002")
        assert door.show(running, ear(BOB), 7)[-1]["state"] == "need_pin"
        running.step(None, True)
        for pin in pins:
            running.attempt.continue_with(
                Attempt("pin", pin, 0, 10, 5, allowed=lambda a=allowed: a)
            )
        running.step(None, True)
        assert ending(running) == expected


def test_only_frames_from_within_the_attempt_count(doorway):
    door = doorway(attempts=AttemptSettings(min_frames=1))
    door.clock.played = 5
    running = door.start("card", "1001")
    running.step(Sight(4.9, 1, ear(ADA), None), False)
    running.step(Sight(6, 1, None, "too_far"), False)
    door.clock.played = 15.1
    running.step(Sight(15.1, 1, ear(ADA), None), False)
    assert (ending(running), door.outcomes()) == (("try_again", "too_far"), ["timeout"])


def test_a_failure_counts_however_the_attempt_ends(doorway):
    door = doorway()
    cancelled, late = (door.start("verify", door.ada.id) for _ in range(2))
    door.show(cancelled, ear(STRANGER), 0.5)
    cancelled.attempt.cancel()
    cancelled.step(None, False)
    door.show(late, ear(STRANGER), 0.5)
    door.clock.played = 11
    late.step(None, False)
    assert (ending(cancelled), ending(late)) == (("cancelled", "cancelled"), ("denied", "no_match"))
    assert ending(door.start("verify", door.ada.id)) == ("denied", "locked_out")
    assert door.entrance.signals == []


def test_a_request_that_saw_nothing_is_not_logged_and_one_that_matches_opens_nothing(doorway):
    door = doorway()
    running = door.start("identify")
    running.step(None, True)
    assert (ending(running), door.outcomes()) == (("fault", "fault"), [])
    assert door.present("identify", "", ear(BOB)) == "match"
    assert (door.outcomes(), door.entrance.admitted) == (["bob"], [])


@pytest.mark.parametrize(
    ("waited", "pace", "reason"), [(4.9, 0, "match"), (5.5, 0, "stale"), (8.5, 2, "match")]
)
def test_waiting_makes_a_frame_stale_and_a_slow_board_does_not(doorway, waited, pace, reason):
    door = doorway(attempts=AttemptSettings(min_frames=1))
    running, sight = door.start("card", "1001"), door.sight(ear(ADA), pace=pace)
    door.clock.played += waited
    running.step(sight, False)
    assert (ending(running)[1], len(door.entrance.admitted)) == (reason, reason == "match")


def test_a_judge_that_breaks_ends_the_attempt_as_a_fault(doorway):
    door = doorway()
    running, door.judge.conclude = door.start("card", "1001"), None
    with pytest.raises(TypeError):
        door.show(running, ear(ADA))
    assert ending(running) == ("fault", "fault")

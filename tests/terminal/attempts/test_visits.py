"""Ear alone: one visit, one decision."""

from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.terminal.attempts.watcher import Sight
from tests.made_up_ears import ADA, BOB, STRANGER, ear

TURNED = ear(ADA, 0.42, degrees=45)


def test_someone_who_turns_in_and_away_again_gets_one_grant_and_no_denial(doorway):
    assert doorway().walk((TURNED, 1), (ear(ADA), 2), (TURNED, 5), (None, 1)) == ["ada"]


def test_a_stranger_is_denied_once_on_leaving_or_when_time_is_up(doorway):
    door = doorway()
    assert door.walk((ear(STRANGER), 0.25), (None, 1), (ear(STRANGER), 2)) == []
    assert door.walk((None, 1), (ear(STRANGER), 3)) == ["no_match"]
    assert door.walk((ear(STRANGER), 0.25)) == ["no_match"] * 2
    assert door.walk((ear(STRANGER), 60), (None, 1)) == ["no_match"] * 2


def test_an_owner_who_was_denied_gets_in_on_a_better_view(doorway):
    assert doorway().walk((TURNED, 4), (ear(ADA), 1)) == ["no_match", "ada"]


def test_nobody_is_hidden_by_the_person_before(doorway):
    scenes = [(ear(person), 1.5) for person in (ADA, BOB, STRANGER, 3, ADA)]
    assert doorway().walk(*scenes) == ["ada", "bob", "no_match", "no_match", "ada"]


def test_a_stranger_who_slips_in_unnoticed_after_a_grant_is_denied(doorway):
    door = doorway(bobs_sides=("right",))
    scenes = (ear(ADA), 0.5), (ear(STRANGER, side="right"), 6), (ear(ADA), 1)
    assert door.walk(*scenes) == ["ada", "no_match", "ada"]


def test_a_glance_away_is_no_new_grant_and_leaving_is(doorway):
    door = doorway()
    assert door.walk((ear(ADA), 1), (TURNED, 3), (None, 1), (ear(ADA), 1)) == ["ada"]
    assert door.walk((None, 2), (ear(ADA), 1)) == ["ada", "ada"]


def test_a_person_without_the_right_is_denied_once_and_let_in_when_they_get_it(doorway):
    door = doorway()
    door.gallery.update("ada", suspended=True)
    assert door.walk((ear(ADA), 10)) == ["suspended"]
    door.gallery.update("ada", suspended=False)
    assert door.walk((ear(ADA), 3)) == ["suspended", "ada"]


def test_someone_who_came_in_on_a_card_is_not_granted_again_for_standing_there(doorway):
    door = doorway()
    door.walk((ear(ADA), 0.25))
    door.walk_up.admitted(door.ada.id, door.clock.now())
    assert door.walk((ear(ADA), 5)) == []


def test_failures_slow_a_door_until_a_grant_but_an_ear_that_nobody_enrolled_does_not(doorway):
    door = doorway(door=DoorSettings(relay_pin=17))
    wrong_side, stranger = ([(ear(STRANGER, side=s), 0.5), (None, 0.25)] for s in ("right", "left"))
    assert door.walk(*wrong_side * 3) == ["no_template"] * 3
    assert door.walk(*stranger * 3, (ear(ADA), 0.75))[3:] == ["no_match"] * 2
    assert door.walk((ear(ADA), 1), (None, 1), *stranger * 2)[5:] == ["ada", "no_match", "no_match"]
    assert len(doorway().walk(*stranger * 4)) == 4


def test_a_broken_comparison_is_a_fault_and_a_pause(doorway):
    door = doorway()
    door.walk((ear(STRANGER), 1))
    door.walk_up.fail(door.clock.now())
    assert door.walk((ear(ADA), 5)) == ["fault"]
    assert door.walk((ear(ADA), 0.25)) == ["fault", "ada"]


def test_a_visit_ends_even_if_the_empty_frames_were_skipped(doorway):
    door = doorway()
    for moment, visit in enumerate((1, 1, 2, 2, 3)):
        door.walk_up.see(Sight(moment / 4, visit, ear(STRANGER), None))
    assert door.outcomes() == ["no_match"] * 2


def test_a_slow_camera_gets_its_frames_before_a_denial(doorway):
    door = doorway(attempts=AttemptSettings(patience_seconds=0))
    assert door.walk((ear(STRANGER), 1)) == []
    assert door.walk((ear(STRANGER), 0.25)) == ["no_match"]


def test_a_refusal_is_looked_at_again_after_a_second_and_silent_looks_are_not_logged(doorway):
    door = doorway()
    door.entrance.closed_for = "lockdown"
    assert door.walk((ear(ADA), 0.5)) == ["lockdown"]
    door.entrance.closed_for = None
    assert door.walk((ear(ADA), 1)) == ["lockdown"]
    assert door.walk((ear(ADA), 0.25), (TURNED, 2), (None, 1)) == ["lockdown", "ada"]
    assert "verified" not in [event.event for event in door.gallery.events()]


def test_a_denial_for_the_wrong_side_does_not_hide_the_try_that_follows(doorway):
    door = doorway(door=DoorSettings(relay_pin=17), max_failures=1)
    scenes = (ear(STRANGER, side="right"), 3.5), (ear(STRANGER), 1), (None, 0.25), (ear(ADA), 1)
    assert door.walk(*scenes) == ["no_template", "no_match"]

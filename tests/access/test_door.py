import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.access.door import Door, Inputs, Outputs, Steady
from edge_ear.settings.door import DoorSettings

TICK = 0.01


class Rig:
    def __init__(self, start=None, **settings):
        self.door = Door(DoorSettings(relay_pin=17, exit_pin=27, contact_pin=22, **settings))
        self.now, self.inputs = 100.0, start or Inputs()
        self.run(0.1)

    def run(self, seconds, **inputs):
        """Gives how long it was unlocked meanwhile."""
        self.inputs, unlocked = self.inputs._replace(**inputs), 0
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.outputs = self.door.step(self.now, self.inputs)
            unlocked += self.outputs.unlocked
        return unlocked * TICK

    def grant(self, seconds=5):
        self.door.unlock(self.now, seconds, "granted")

    @property
    def raised(self):
        return [details["reason"] for kind, details in self.door.events if kind == "alarm"]


def about(seconds):
    return pytest.approx(seconds, abs=0.08)


def test_a_grant_unlocks_for_its_time():
    rig = Rig()
    rig.grant()
    assert rig.run(9) == about(5)
    assert [kind for kind, _ in rig.door.events] == ["unlocked", "locked"]


def test_it_relocks_once_the_door_has_opened():
    rig = Rig()
    rig.grant()
    assert rig.run(1) + rig.run(2, open=True) + rig.run(5, open=False) == about(1.55)
    assert rig.raised == []


def test_opening_it_again_after_one_passage_is_forcing_it():
    rig = Rig()
    rig.grant(60)
    rig.run(2, open=True)
    rig.run(2, open=False)
    rig.run(1, open=True)
    assert rig.raised == ["forced_open"]
    rig.run(1, open=False)
    assert not rig.door.alarms


def test_a_door_that_bounces_shut_is_not_forced():
    rig = Rig()
    rig.grant()
    for seconds, is_open in ((3, True), (0.2, False), (0.2, True), (2, False)):
        rig.run(seconds, open=is_open)
    assert rig.raised == []


@pytest.mark.parametrize(("unlock", "allowed"), [(5, 30), (15, 40)])
def test_held_open_allows_longer_to_people_who_need_it(unlock, allowed):
    rig = Rig()
    rig.grant(unlock)
    rig.run(allowed - 1, open=True)
    assert rig.raised == []
    rig.run(2)
    assert rig.raised == ["held_open"]
    rig.grant()
    rig.run(1)
    assert rig.door.alarms == {"held_open"}


def test_a_door_found_open_at_start_is_held_not_forced():
    rig = Rig(Inputs(open=True))
    rig.run(31)
    assert rig.raised == ["held_open"]


def test_spikes_on_any_input_do_nothing():
    rig = Rig()
    for _ in range(50):
        rig.run(0.03, exit=True, open=True, tamper=True)
        rig.run(0.01, exit=False, open=False, tamper=False)
    assert rig.door.events == []


def test_a_jammed_exit_button_unlocks_once_and_never_at_start():
    assert Rig().run(60, exit=True) == about(5)
    assert Rig(Inputs(exit=True)).run(60) == 0


def test_an_exit_handle_only_stops_the_alarm():
    rig = Rig(exit_unlocks=False)
    assert rig.run(2, exit=True) + rig.run(2, open=True) == 0
    assert rig.raised == []


def test_lockdown_ends_an_entry_but_not_an_exit():
    rig = Rig()
    rig.grant()
    rig.run(1)
    rig.door.set_lockdown(True)
    rig.grant()
    assert rig.run(1) == 0
    assert rig.outputs.red
    assert rig.run(9, exit=True) == about(5)


def test_tamper_sounds_an_alarm_and_stays_locked():
    rig = Rig()
    assert rig.run(1.1, tamper=True) == 0
    assert (rig.raised, rig.outputs.buzzer, rig.outputs.red) == (["tamper"], True, True)
    rig.run(0.1, tamper=False)
    assert not any(rig.outputs)


def test_a_door_that_stands_open_may_be_used_and_propped_until_its_hours_end():
    rig = Rig(held_open_seconds=2)
    rig.door.unlock(rig.now, 5, "granted", rig.now + 12)
    rig.grant()
    passages = [rig.run(3, open=is_open) for is_open in (True, False, True, True)]
    assert (sum(passages), rig.raised) == (about(12), [])
    assert (rig.run(1.9), rig.raised) == (about(0), [])
    rig.run(0.2)
    assert rig.raised == ["held_open"]
    assert [kind for kind, _ in rig.door.events].count("standing_open") == 1


@pytest.mark.parametrize("is_open", [False, True])
def test_exact_moments(is_open):
    """In quarters of a second, which floats hold exactly."""
    settings = DoorSettings(relay_pin=17, contact_pin=22, steady_seconds=0.25, held_open_seconds=2)
    door, inputs = Door(settings), Inputs(open=is_open)
    for now in (10.0, 10.25):
        door.step(now, inputs)
    assert door.open is is_open
    door.step(12.25, inputs)
    assert bool(door.alarms) is is_open
    door.unlock(13, 1, "granted", 15.0)
    door.keep_open(15.0, 99)
    assert (door.step(15.0, inputs).unlocked, door.standing_open) == (False, False)


@pytest.mark.parametrize(("wait", "raised"), [(0.8, []), (1.1, ["forced_open"])])
@pytest.mark.parametrize("after", ["relocking", "shutting", "the handle"])
def test_a_door_is_forced_if_it_opens_over_a_second_after(after, wait, raised):
    rig = Rig(exit_unlocks=False)
    if after == "the handle":
        rig.run(4.05, exit=True)
    else:
        rig.grant()
        rig.run(5, open=after == "shutting")
    rig.run(wait, open=False)
    rig.run(0.1, open=True)
    assert rig.raised == raised


def test_only_a_door_that_still_stands_open_is_kept_open():
    rig = Rig()
    rig.door.unlock(rig.now, 0.1, "granted", rig.now + 1)
    rig.door.keep_open(rig.now, rig.now + 2)
    assert rig.run(3) == about(2)
    rig.door.keep_open(rig.now, rig.now + 2)
    assert rig.run(3) == 0


def test_a_level_counts_however_long_ago_it_changed():
    steady = Steady(0.5)
    assert [steady.update(True, now) for now in (1, 1.25, 2)] == [None, None, True]


def test_at_rest_everything_is_off():
    assert Rig().outputs == Outputs() == (False,) * 4


def test_a_forced_door_that_bounces_is_forced_again():
    rig = Rig()
    for is_open in (True, False, True):
        rig.run(0.2, open=is_open)
    assert rig.raised == ["forced_open"] * 2


def test_the_exit_too_relocks_once_the_door_has_opened():
    rig = Rig()
    assert rig.run(1, exit=True) + rig.run(3, open=True) == about(1.5)


def test_the_handles_free_time_ends_with_one_passage():
    rig = Rig(exit_unlocks=False)
    rig.run(0.1, exit=True)
    for seconds, is_open in ((0.2, True), (1.2, False), (0.2, True)):
        rig.run(seconds, open=is_open)
    assert rig.raised == ["forced_open"]


def test_a_grant_at_an_open_door_starts_its_time_again():
    rig = Rig(Inputs(open=True), held_open_seconds=2)
    rig.run(1.5)
    rig.grant(1)
    rig.run(1.9)
    assert rig.raised == []
    rig.run(0.2)
    assert rig.raised == ["held_open"]


@pytest.mark.parametrize(("first_passage", "allowed"), [(0.2, 12), (1, 2)])
def test_the_longer_time_lasts_until_the_door_is_shut_and_locked(first_passage, allowed):
    rig = Rig(held_open_seconds=2)
    rig.grant(15)
    rig.run(first_passage, open=True)
    rig.run(0.2, open=False)
    rig.run(allowed - 0.1, open=True)
    assert rig.raised == []
    rig.run(0.3)
    assert rig.raised == ["held_open"]


def test_a_door_that_stays_shut_is_never_held_open():
    rig = Rig(held_open_seconds=1)
    rig.door.unlock(rig.now, 1, "granted", rig.now + 0.5)
    rig.run(3)
    assert rig.raised == []


@pytest.mark.parametrize(
    ("cause", "green", "red", "buzzer"),
    [
        ("prompt", "", "", "#"),
        ("granted", "#" * 10, "", "###"),
        ("denied", "", "#" * 10, "##  #  ##"),
        ("tamper", "", "#####     ##", "#####     ##"),
        ("lockdown", "", "#" * 12, ""),
    ],
)
def test_lamps_and_buzzer_by_tenths_of_a_second(cause, green, red, buzzer):
    door = Door(DoorSettings(), lockdown=cause in ("lockdown", "tamper"))
    inputs = Inputs(tamper=cause == "tamper")
    door.step(6, inputs)
    if cause in ("prompt", "granted", "denied"):
        door.signal(7, pickle.loads(pickle.dumps(cause)))  # as the door's process gets it
    outputs = [door.step(7.03 + tenth / 10, inputs) for tenth in range(12)]
    shown = ["".join(" #"[on] for on in line).rstrip() for line in zip(*outputs, strict=True)]
    assert shown == ["", green, red, buzzer]


ACTIONS = ["grant", "lockdown", "release", "denied", "exit", "open", "tamper"]


@given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.sampled_from([0.01, 0.06, 0.7, 1.5]))))
def test_it_is_only_ever_unlocked_shortly_after_a_grant_or_a_press(steps):
    rig, cause = Rig(unlock_seconds=1), 0.0
    for action, seconds in steps:
        if action == "grant":
            rig.grant(1)
            cause = cause if rig.door.lockdown else rig.now
        elif action in ("lockdown", "release"):
            rig.door.set_lockdown(action == "lockdown")
        elif action == "denied":
            rig.door.signal(rig.now, "denied")
        else:
            rig.inputs = rig.inputs._replace(**{action: not getattr(rig.inputs, action)})
            cause = rig.now if action == "exit" and rig.inputs.exit else cause
        rig.run(seconds)
        assert not rig.outputs.unlocked or rig.now - cause < 1.1

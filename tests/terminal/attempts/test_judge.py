from dataclasses import replace

import pytest

from edge_ear import Result, StorageFault
from edge_ear.settings.depth import DepthSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.fleet import FleetSettings
from edge_ear.terminal.attempts.judge import Claim, Via

NO_MATCH = Result(False, None, 1.5, 3.0, "no_match", frames=4)


def match(person):
    return Result(True, person.name, 8.0, 3.0, "match", frames=2, person_id=person.id)


def card_of(door):
    return Claim(Via.CARD_AND_EAR, door.ada.id, "1001")


def reason(door, claim, result=None, seen=0):
    return door.judge.conclude(claim, seen, result)["reason"]


def test_a_grant_is_logged_whole_and_then_acted_on(doorway):
    door = doorway()
    door.gallery.update("ada", cards=["1001", "77"], longer_unlock=True)
    door.clock.played = 1.2346
    decision = door.judge.conclude(card_of(door), 1, match(door.ada))
    assert [decision] == door.decisions()
    facts = {"person": "ada", "score": 8, "threshold": 3, "frames": 2, "via": "card_and_ear"}
    assert (facts | {"at": 1.235, "depth_check": "not_run"}).items() <= decision.items()
    assert "card" not in decision
    door.clock.played = 6
    door.judge.conclude(Claim(Via.EAR), 1, match(door.ada))
    (first, second) = door.entrance.admitted
    assert (first, set(second[0]), second[2]) == ((("1001",), True, 6), {"1001", "77"}, 8)


def test_an_unknown_card_is_logged_by_its_number(doorway):
    door = doorway()
    assert door.present("card", "0099", None) == "unknown_card"
    (decision,) = door.decisions()
    assert [decision[name] for name in ("card", "score", "threshold", "frames")] == [
        "99",
        0,
        None,
        0,
    ]
    assert door.entrance.signals == ["denied"]


def test_a_name_that_is_reused_meanwhile_lends_nobody_its_rights(doorway):
    door = doorway()
    result = match(door.ada)
    door.gallery.update("ada", name="was ada", suspended=True)
    door.gallery.update("bob", name="ada")
    assert (reason(door, Claim(Via.EAR), result), door.entrance.admitted) == ("suspended", [])


def test_nothing_short_of_the_claimed_persons_own_proof_is_granted(doorway):
    door = doorway(max_failures=99)
    ada, good = door.ada, match(door.ada)
    for claim, result, expected in (
        (card_of(door), None, "no_match"),
        (card_of(door), match(door.bob), "no_match"),
        (Claim(Via.CARD_AND_EAR, ada.id, "1002"), good, "unknown_card"),
        (Claim(Via.PIN_AND_EAR, ada.id, pin="0815"), good, "wrong_pin"),
        (Claim(Via.CARD_AND_PIN, ada.id, "1001"), None, "wrong_pin"),
        (Claim(Via.CARD_AND_PIN, ada.id, "1001", "4711"), None, "wrong_credential"),
        (Claim(Via.CARD_AND_EAR, "0" * 32, "5"), NO_MATCH, "removed"),
        (Claim(Via.EAR), replace(good, person_id="0" * 32), "removed"),
    ):
        assert reason(door, claim, result) == expected
    assert door.entrance.admitted == []


def test_required_depth_must_have_passed(doorway):
    door = doorway(depth=DepthSettings(mode="required"))
    assert reason(door, card_of(door), match(door.ada)) == "no_depth"
    assert reason(door, card_of(door), replace(match(door.ada), depth_check="passed")) == "match"


def test_the_policy_is_asked_about_this_door_and_the_entrance_only_for_a_door(doorway):
    door = doorway(door=DoorSettings(relay_pin=17), fleet=FleetSettings(name="front"))
    door.gallery.site.add_group("Back", ["back"])
    door.gallery.update("bob", groups=["Back"])
    assert reason(door, Claim(Via.EAR), match(door.bob)) == "wrong_door"
    door.entrance.closed_for = "lockdown"
    assert reason(door, Claim(Via.EAR), match(door.ada)) == "lockdown"
    assert reason(door, Claim(Via.REQUEST), match(door.ada)) == "match"


def test_failures_in_a_row_lock_out_one_credential(doorway):
    door = doorway()
    card, pin = card_of(door), Claim(Via.PIN_AND_EAR, door.ada.id, pin="4711")
    for result in (NO_MATCH, match(door.ada), NO_MATCH, NO_MATCH.refused("no_depth"), None):
        assert "locks_out" not in door.judge.conclude(card, 0, result)
    assert door.judge.conclude(card, 0, NO_MATCH.refused("flat"))["locks_out"] is True
    assert (door.judge.refusal(card), door.judge.refusal(pin)) == ("locked_out", None)
    assert [reason(door, replace(pin, pin="1111")) for _ in range(2)] == ["wrong_pin"] * 2
    assert door.judge.refusal(pin) == "locked_out"
    assert door.judge.refusal(Claim(Via.REQUEST, door.ada.id)) is None


def test_what_cannot_be_logged_is_denied(doorway, monkeypatch):
    def full(*_arguments, **_details):
        raise StorageFault("disk_full", "the disk is full")

    door = doorway()
    with monkeypatch.context() as patch:
        patch.setattr(door.gallery, "log", full)
        decision = door.judge.conclude(card_of(door), 0, match(door.ada))
    assert [decision[n] for n in ("event", "reason", "claimed", "seq")] == [
        "denied",
        "fault",
        "ada",
        None,
    ]
    assert (door.entrance.admitted, door.events.faults()["storage"]["reason"]) == ([], "disk_full")
    door.events.fault("recognition", "error", "")
    door.judge.conclude(card_of(door), 0, NO_MATCH, "fault")
    door.judge.conclude(card_of(door), 0)
    assert list(door.events.faults()) == ["recognition"]
    door.judge.conclude(card_of(door), 0, match(door.ada))
    assert door.events.faults() == {}


@pytest.mark.parametrize(("now", "expected"), [(105, "match"), (105.1, "stale")])
def test_an_old_picture_denies(doorway, now, expected):
    door = doorway()
    door.clock.played = now
    assert reason(door, card_of(door), match(door.ada), seen=100) == expected

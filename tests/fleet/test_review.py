"""What terminals send to the station, and what waits there for an operator."""

from datetime import date

import pytest

from edge_ear.errors import BadInput
from edge_ear.events import Kind, Reason
from edge_ear.fleet import membership, review, status
from edge_ear.fleet.edits import with_facts
from edge_ear.fleet.station import held
from edge_ear.gallery import Change
from edge_ear.gallery.writer import Writer
from edge_ear.people import parse_schedule
from tests.fleet.sites import add_ear, admitted, change, enrol, refusal


def kinds(site):
    return [item.kind for item in site.waiting()]


def test_what_a_believed_device_enrols_and_changes_reaches_the_other_doors(site, exchange):
    hand, front, ada = site.terminal("hand", enrols=True), site.terminal("front"), site.enrol("ada")
    exchange(hand)
    enrol(hand, "bob", 2, number="7", fields={"Village": "Kisumu"}, consent="spoken")
    add_ear(hand, ada)
    change(hand, ada, cards=["5"])
    assert [one["name"] for one in status.waiting(hand).people] == ["bob", "ada"]
    exchange(hand, front)
    assert front.people.require("7").fields == {"Village": "Kisumu"}
    assert front.people.by_card("5").samples == 2
    assert (site.agrees(hand), site.agrees(front), kinds(site)) == (True, True, [])
    assert status.waiting(hand).people == []


@pytest.mark.parametrize("choice", ["accept", "reject"])
def test_access_from_a_door_works_there_but_nowhere_else_until_review(site, exchange, choice):
    front, back = site.terminal("front"), site.terminal("back")
    ada = site.enrol("ada", suspended=True, schedule=parse_schedule("Mon-Tue 08:00-18:00"))
    exchange(front, back)
    enrol(front, "eve")
    add_ear(front, ada)
    hours = parse_schedule("Tue-Wed 08:00-18:00")
    asked = change(front, ada, suspended=False, cards=["5"], pin="4711", schedule=hours)
    change(site.station, ada, department="Sales")
    exchange(front, back)
    assert front.people.get(ada.id).samples == 2  # ears enrolled at a door stay
    assert "eve" in admitted(front)
    for gallery in (site.station, back):
        (only,) = gallery.people
        assert (only.rights.suspended, only.rights.cards, only.has_pin) == (True, (), False)
        assert (only.samples, only.rights.schedule) == (1, parse_schedule("Tue 08:00-18:00"))
    assert kinds(site) == ["access", "access"]
    assert (status.waiting(front).people, status.waiting(front).in_review) == ([], 2)

    for item in site.waiting():
        assert site.settle(choice, item) is None
    exchange(front, back)
    assert (site.agrees(front), site.agrees(back), kinds(site)) == (True, True, [])
    now = back.people.get(ada.id)
    if choice == "accept":
        assert (now.rights, now.samples, back.people.count()) == (asked.rights, 2, 2)
    else:
        assert (now.rights.suspended, now.samples, front.people.count()) == (True, 1, 1)
    assert (status.waiting(front).people, status.waiting(front).in_review) == ([], 0)


def test_accepting_never_lifts_what_the_door_had_not_seen(site):
    front, ada = site.terminal("front"), site.enrol("ada", suspended=True)
    site.sync(front)
    change(front, ada, suspended=False)
    site.sync(front)
    change(site.station, ada, suspended=True)
    site.settle("accept")
    assert (admitted(site.station), kinds(site)) == ([], ["conflict"])


def test_an_item_that_has_changed_cannot_be_settled_unseen(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    change(front, ada, department="Sales")
    site.sync(front)
    (seen,) = site.waiting()
    assert seen.changes == [{"field": "department", "station": "none", "device": "Sales"}]
    change(front, ada, cards=["5"])
    site.sync(front)
    with pytest.raises(review.UnknownItem):
        site.settle("accept", seen)
    with pytest.raises(BadInput, match="accept or reject"):
        site.settle("merge")


def test_a_merge_keeps_both_histories_and_every_restriction(site, exchange):
    hand, ada = site.terminal("hand", enrols=True), site.enrol("ada", 1, cards=["5"])
    twin = enrol(hand, "Ada L", 1, number="7", valid_until=date(2040, 1, 1))
    hand.log(Kind.VERIFIED, twin.id, accepted=True)
    exchange(hand)
    (item,) = site.waiting()
    assert (item.kind, item.person.id, item.other.id) == ("duplicate", twin.id, ada.id)
    assert [len(side) for side in review.ears(site.station, item.id)] == [1, 1]
    assert site.station.people.count() == 1

    site.settle("merge")
    change(hand, twin, suspended=True)  # before the handheld has heard of the merge
    add_ear(hand, twin, 1)
    exchange(hand)
    (merged,) = hand.people
    assert (merged.id, merged.samples, merged.number) == (ada.id, 3, "7")
    rights = merged.rights
    assert (rights.cards, rights.valid_until, rights.suspended) == (("5",), date(2040, 1, 1), True)
    assert Kind.VERIFIED in [one.event for one in site.station.events(person_id=ada.id)]
    assert (site.agrees(hand), kinds(site)) == (True, [])


def test_a_merge_that_is_killed_just_before_its_commit_loses_nothing(site, monkeypatch):
    hand, ada = site.terminal("hand", enrols=True), site.enrol("ada", 1)
    enrol(hand, "Ada L", 1)
    site.sync(hand)
    write_ahead = Writer._write_ahead

    def killed(writer):
        write_ahead(writer)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Writer, "_write_ahead", killed)
        site.settle("merge")
    site.station.close()
    site.station = site.open("station")
    site.sync(hand)
    assert (kinds(site), hand.people.count()) == (["duplicate"], 2)
    site.settle("merge")
    assert site.station.people.get(ada.id).samples == 2


def test_keeping_both_leaves_a_number_card_or_name_with_its_first_holder(site, exchange):
    hand = site.terminal("hand", enrols=True)
    site.enrol("ada", 1, number="7"), site.enrol("bob", 2, cards=["5"])
    new = enrol(hand, "ada", 3, number="7", cards=["5", "6"])
    exchange(hand)
    assert "same number as ada (7)" in site.waiting()[0].text
    assert "same card 5 as bob" in site.settle("keep_both").text
    assert site.settle("keep_both") is None
    exchange(hand)
    now = hand.people.get(new.id)
    assert (now.name, now.number, now.rights.cards) == ("ada (2)", None, ("6",))
    assert (site.agrees(hand), len(admitted(hand))) == (True, 3)


def test_no_ear_becomes_two_people_by_being_added_or_accepted(site):
    hand, front = site.terminal("hand", enrols=True), site.terminal("front")
    bob = site.enrol("bob", 2)
    site.enrol("ada", 1)
    site.sync(hand)
    add_ear(hand, bob, 1)
    enrol(front, "cy", 3), enrol(front, "Cyril", 3)
    site.sync(hand, front)
    assert sorted(kinds(site)) == ["access", "access", "duplicate"]
    assert site.station.people.get(bob.id).samples == 1
    first, second = (item for item in site.waiting() if item.kind == "access")
    assert site.settle("accept", first) is None
    assert site.settle("accept", second).kind == "duplicate"
    assert site.station.people.count() == 3


@pytest.mark.parametrize(("choice", "year"), [("merge", 2040), ("accept", 2041), ("reject", 2040)])
def test_conflicting_edits_wait_while_the_stricter_holds(site, choice, year):
    hand, ada = site.terminal("hand", enrols=True), site.enrol("ada")
    site.sync(hand)
    change(hand, ada, valid_until=date(2041, 1, 1))
    change(site.station, ada, valid_until=date(2040, 1, 1))
    site.sync(hand)
    assert hand.people.get(ada.id).rights.valid_until.year == 2040
    assert site.waiting()[0].changes == [
        {"field": "last day", "station": "2040-01-01", "device": "2041-01-01"}
    ]
    site.settle(choice)
    site.sync(hand)
    now = hand.people.get(ada.id)
    assert (now.rights.valid_until.year, now.conflicts, kinds(site)) == (year, (), [])


def test_a_removal_erases_only_if_the_device_is_believed_or_an_operator_agrees(site, exchange):
    hand, front = site.terminal("hand", enrols=True), site.terminal("front")
    ada, bob, cy, idle = (site.enrol(name) for name in ("ada", "bob", "cy", "idle"))
    exchange(hand, front)
    hand.changes.remove(ada.id)
    hand.changes.remove(idle.id, reason=Reason.UNUSED)
    front.changes.remove(bob.id), front.changes.remove(cy.id)
    exchange(hand, front)
    assert site.station.people.names() == ["bob", "cy", "idle"]
    assert (admitted(site.station), refusal(hand, bob)) == (["idle"], Reason.SUSPENDED)
    for item in site.waiting():
        site.settle("accept" if item.person.id == bob.id else "reject", item)
    exchange(hand, front)
    assert (site.station.people.names(), admitted(hand)) == (["cy", "idle"], ["cy"])
    assert (kinds(site), status.waiting(front).removals) == ([], 0)


def test_files_may_be_lost_repeated_or_out_of_order(site):
    hand = site.terminal("hand", enrols=True)
    ada, gone = enrol(hand, "ada", 1), enrol(hand, "gone", 2)
    first = site.export(hand)
    change(hand, ada, suspended=True)
    hand.changes.remove(gone.id)
    site.export(hand)
    enrol(hand, "bob", 3)
    last = site.export(hand)
    assert site.take(site.station, last).people == 2
    assert site.take(site.station, first).already_imported
    assert site.take(site.station, last).already_imported
    assert (site.station.people.names(), admitted(site.station)) == (["ada", "bob"], ["bob"])
    assert len(list(site.station.events(event=Kind.ENROLLED))) == 3


def test_someone_for_another_door_stays_until_the_station_has_all_of_them(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    add_ear(front, ada)
    change(site.station, ada, groups=[])
    site.take(front, site.export())
    assert (front.people.get(ada.id).samples, admitted(front)) == (2, [])
    site.carry(front)
    assert (front.people.count(), kinds(site)) == (0, ["access"])


def test_what_waits_is_encrypted_backed_up_and_erased_with_the_person(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    change(front, ada, department="Radiology")
    add_ear(front, ada)
    site.sync(front)
    assert not any(b"Radiology" in path.read_bytes() for path in site.station.folder.iterdir())
    backup = site.back_up()
    (item,) = review.items(elsewhere := site.restored(backup))
    assert len(review.ears(elsewhere, item.id)[0]) == 1

    site.station.changes.remove(ada.id)
    assert site.station.state.names("about/") == []
    site.station.close()
    assert site.restored(backup, site.station.folder).state.names("about/") == []


def test_a_door_cannot_fill_the_station_and_its_restrictions_still_apply(site, monkeypatch):
    monkeypatch.setattr(held, "MAX_BYTES_A_TERMINAL", 1)
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    enrol(front, "bob"), enrol(front, "cy")
    change(front, ada, suspended=True, cards=["5"])
    site.sync(front)
    assert (len(kinds(site)), admitted(site.station)) == (1, [])
    assert len(status.waiting(front).people) == 2
    for _ in range(3):
        site.settle("accept")
        site.sync(front)
    assert site.agrees(front)


def test_a_door_cannot_shut_someone_out_with_a_limit_that_nobody_can_lift(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    copy = front.copy_of(ada.id)
    front.changes.merge(with_facts(copy, copy.record.facts.edited({"curfew": "22:00"})))
    site.sync(front)
    assert (admitted(front), admitted(site.station)) == ([], ["ada"])
    site.settle("reject")
    site.sync(front)
    assert admitted(front) == ["ada"]


def test_taking_back_a_forgotten_person_from_one_door_keeps_what_the_others_did(site):
    doors = [site.terminal(name) for name in ("a", "b", "c")]
    backup, ada, bob = site.back_up(), site.enrol("ada"), site.enrol("bob")
    site.sync(*doors)
    site.station = site.restored(backup)
    change(doors[1], ada, suspended=True)
    doors[2].changes.remove(bob.id)
    site.sync(*doors)
    for item in [one for one in site.waiting() if one.terminal == "a"]:
        site.settle("accept", item)
    assert (site.station.people.count(), admitted(site.station)) == (2, [])
    assert kinds(site) == ["removal"]


def test_belief_can_be_given_and_taken_away(site):
    front = site.terminal("front")
    for enrols, name in ((True, "ada"), (False, "bob"), (True, "cy")):
        membership.set_enrols(site.station, "front", enrols)
        enrol(front, name)
        site.sync(front)
    assert site.station.people.names() == ["ada", "cy"]


@pytest.mark.parametrize("act", ["suspend", "remove"])
def test_what_a_door_does_to_a_record_holds_though_the_station_has_merged_it(site, act):
    front, ada = site.terminal("front"), site.enrol("ada", 1)
    twin = enrol(front, "Ada L", 1)
    site.carry(front)
    site.settle("merge")
    change(front, twin, suspended=True) if act == "suspend" else front.changes.remove(twin.id)
    site.take(front, site.export())
    assert admitted(front) == []
    site.carry(front)
    assert (admitted(site.station), front.people.ids()) == ([], [ada.id])
    assert kinds(site) == ["removal"] * (act == "remove")


@pytest.mark.parametrize(("choice", "left"), [("accept", 0), ("reject", 1)])
def test_an_ear_that_a_door_deletes_stops_counting_but_can_be_put_back(site, choice, left):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    front.changes.apply(Change(ada.id, remove_samples=[front.copy_of(ada.id).samples[0].digest]))
    site.sync(front)
    (item,) = site.waiting()
    assert (item.person.samples, len(review.ears(site.station, item.id)[0])) == (0, 1)
    site.settle(choice)
    site.sync(front)
    assert (front.people.get(ada.id).samples, site.station.state.names("about/")) == (left, [])


def test_a_replacement_door_is_heard_about_someone_whom_the_old_one_removed(site):
    old, bob = site.terminal("front"), site.enrol("bob")
    site.sync(old)
    old.changes.remove(bob.id)
    site.sync(old)
    site.settle("reject")
    membership.join(new := site.open("new"), site.invite("front", replace=True))
    site.sync(new)
    change(new, bob, suspended=True)
    site.sync(new)
    assert admitted(site.station) == []

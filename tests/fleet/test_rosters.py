"""A terminal's copy ends up the same as the station's, and never more generous."""

from datetime import date, datetime

import pytest

from edge_ear.errors import BadInput
from edge_ear.events import Reason
from edge_ear.fleet import keys, membership, parcels, signed_site, status
from edge_ear.fleet.messages import NotGenuine
from edge_ear.fleet.parcels import Parcel
from edge_ear.fleet.station import roster
from edge_ear.fleet.station.roster import Roster
from edge_ear.fleet.terminal.position import Overtaken
from edge_ear.fleet.terminal.replica import Replica
from edge_ear.people import parse_schedule
from tests.fleet.sites import PlainEars, add_ear, admitted, change, enrol, refusal


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_PEOPLE", 2)


def roster_of(site):
    return Roster(site.station, keys.station_keys(site.station))


def replica_of(gallery):
    return Replica(gallery, keys.terminal_keys(gallery), PlainEars(gallery))


def test_a_terminal_that_was_away_gets_only_what_changed(site):
    front = site.terminal("front")
    people = [site.enrol(name) for name in "abcde"]
    site.sync(front)
    change(site.station, people[1], pin="4711")
    site.station.changes.remove(people[2].id)
    replica = replica_of(front)
    page = roster_of(site).page(replica.position().sequence, "front", replica.site.mark())
    assert [len(part) for part in (page.parcel.people, page.parcel.removed)] == [1, 1]
    assert (page.done, page.parcel.sites) == (True, [])
    site.sync(front)
    assert front.people.by_pin("4711").name == "b"
    assert front.people.names() == list("abde")


def test_one_away_for_longer_than_the_station_remembers_starts_again(site, monkeypatch):
    monkeypatch.setattr(roster, "EDITIONS_KEPT", 2)
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    for name in "bcd":
        site.enrol(name)
        roster_of(site).edition()
    site.station.changes.remove(ada.id)
    assert not roster_of(site).knows(replica_of(front).position().edition)
    site.sync(front)
    assert site.agrees(front)


def test_a_page_that_another_has_overtaken_changes_nothing(site):
    replica = replica_of(front := site.terminal("front"))
    ada = site.enrol("ada")
    old, position = roster_of(site).page(None, "front", None), replica.position()
    change(site.station, ada, suspended=True)
    site.sync(front)
    with pytest.raises(Overtaken):
        replica.apply(old, position)
    assert admitted(front) == []


def test_a_door_holds_only_its_own_people_as_groups_change(site, exchange):
    front, lab, rules = site.terminal("front"), site.terminal("lab"), site.station.site
    rules.add_group("Office", ["front"], parse_schedule("Mon-Fri 08:00-18:00"))
    rules.add_holiday(date(2031, 3, 5))
    ada, _ = site.enrol("ada", groups=["Office"]), site.enrol("bob")
    exchange(front, lab)
    assert (front.people.names(), lab.people.names()) == (["ada", "bob"], ["bob"])
    days = [datetime(2031, 3, day, 9) for day in (4, 5, 8)]
    assert [refusal(front, ada, day) for day in days] == [None, "holiday", "outside_schedule"]

    rules.set_group("Office", doors=["lab"])
    exchange(front, lab)
    assert (front.people.names(), lab.people.names()) == (["bob"], ["ada", "bob"])
    assert lab.people.get(ada.id).samples == 1
    change(site.station, ada, groups=["Everyone"])
    exchange(front, lab)
    assert site.agrees(front)
    assert site.agrees(lab)


def test_a_door_is_sent_nothing_of_other_doors_people_but_their_ids(site):
    site.station.site.add_group("Lab", ["lab"])
    ada = site.enrol("ada", groups=["Lab"])
    change(site.station, ada, suspended=True)
    source = roster_of(site)
    for parcel in (source.page(None, "front", None).parcel, source.notice(0, "front", None)):
        assert parcel.people == []


RESTRICTIONS = [
    {"suspended": True},
    {"remove_cards": ["1"]},
    {"pin": None},
    {"valid_until": date(2020, 1, 1)},
    {"schedule": parse_schedule("Mon 08:00-09:00")},
    {"groups": []},
]


def restricted(site):
    """One person for each kind of restriction, none of it made yet."""
    return [site.enrol(f"p{n}", pin=f"471{n}") for n in range(len(RESTRICTIONS))]


def restrict(gallery, people):
    for person, values in zip(people, RESTRICTIONS, strict=True):
        change(gallery, person, **values)


def all_hold(gallery, people):
    suspended, _card, pin, *rest = people
    lost = not gallery.people.by_card("1") and not gallery.people.get(pin.id).has_pin
    sunday = datetime(2031, 3, 9, 12)
    return lost and all(refusal(gallery, person, sunday) for person in (suspended, *rest))


@pytest.fixture
def people(site):
    people = restricted(site)
    change(site.station, people[1], cards=["1"])
    return people


def test_restrictions_made_at_a_door_outlast_the_stations_changes_and_spread(
    site, people, exchange
):
    front, back = site.terminal("front"), site.terminal("back")
    exchange(front, back)
    assert not all_hold(front, people)
    restrict(front, people)
    for person in people:
        change(site.station, person, department="Sales")
    site.take(front, site.export())
    assert all_hold(front, people)
    exchange(front, back)
    assert all(all_hold(gallery, people) for gallery in (front, site.station, back))
    assert (site.waiting(), status.waiting(front).people) == ([], [])
    change(site.station, people[0], suspended=False)
    exchange(front)
    assert refusal(front, people[0]) is None


def test_restrictions_reach_a_returning_terminal_while_the_station_is_off(site, people):
    front = site.terminal("front")
    site.sync(front)
    restrict(site.station, people)
    site.station.site.set_lockdown("front", True)
    site.talk(site.station)
    site.talk(front)
    assert all_hold(front, people)
    assert front.site.get().locked_down("front")
    assert status.waiting(front).people == []
    site.sync(front)
    assert site.retained["edge-ear/replies/front"] == b""


def test_a_notice_that_is_played_again_undoes_nothing(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    change(site.station, ada, suspended=True, groups=[])
    site.talk(site.station)
    old = dict(site.retained)
    change(site.station, ada, suspended=False, groups=["Everyone"])
    site.sync(front)
    site.retained = old
    site.talk(front)
    assert admitted(front) == ["ada"]


def test_a_restored_station_gets_back_what_it_had_taken_away(site, people, exchange):
    front, gone = site.terminal("front"), site.enrol("gone")
    site.station.site.add_group("Night", ["front"])
    exchange(front)
    backup = site.back_up()
    restrict(site.station, people)
    site.station.changes.remove(gone.id)
    site.station.site.remove_group("Night")
    site.station.site.set_lockdown("*", True)
    exchange(front)
    site.station, site.retained = site.restored(backup), {}
    assert not all_hold(site.station, people)
    exchange(front)
    assert all_hold(front, people)
    assert all_hold(site.station, people)
    assert site.station.people.get(gone.id) is None
    rules = site.station.site.get()
    assert (rules.find_group("Night"), rules.lockdowns) == (None, {"*"})


def test_a_restored_station_reads_back_what_it_had_left_for_a_terminal_that_is_off(site, people):
    site.sync(site.terminal("front"))
    backup = site.back_up()
    restrict(site.station, people)
    site.talk(site.station)
    site.talk(station := site.restored(backup))
    assert all_hold(station, people)


def test_people_whom_a_restored_station_forgot_are_refused_until_it_takes_them(site, exchange):
    front = site.terminal("front")
    backup, late = site.back_up(), site.enrol("late")
    exchange(front)
    site.station = site.restored(backup)
    exchange(front)
    assert refusal(front, late) == Reason.NOT_ON_ROSTER
    assert not front.people.get(late.id).rights.suspended
    site.settle("accept")
    exchange(front)
    assert admitted(front) == ["late"]
    assert site.station.people.get(late.id).samples == 1


def test_a_station_put_back_to_a_disk_image_is_noticed_though_its_numbers_overtake(site):
    front = site.terminal("front")
    site.enrol("ada")
    site.sync(front)
    image = site.image(site.station)
    site.enrol("lost")
    site.sync(front)
    site.station = image
    for name in "bcd":
        site.enrol(name)
    site.sync(front)
    assert admitted(front) == ["ada", "b", "c", "d"]


def test_a_terminal_cannot_make_up_a_removal_a_revocation_or_a_rule(site):
    ada, own = site.enrol("ada"), keys.station_keys(site.station)
    key_id = keys.key_id(site.invite("front").key)
    forged = [ada.id, ada.id + own.receipt("0" * 32)[32:], own.receipt(ada.id, keys.REVOCATION)]
    roster_of(site).take_back(Parcel([], forged, [key_id, own.receipt(key_id)]))
    other = site.open("other")
    other.site.set_lockdown("*", True)
    rules = signed_site.signed(membership.found(other), other.site.copy())
    with pytest.raises(NotGenuine):
        roster_of(site).take_back(Parcel(sites=[rules]))
    assert (admitted(site.station), list(keys.members(site.station))) == (["ada"], ["front"])
    assert not site.station.site.get().lockdowns


@pytest.mark.parametrize("way", ["broker", "stick"])
def test_a_revoked_terminal_admits_nobody_from_the_roster_until_invited_again(site, way):
    front, ada = site.terminal("front"), site.enrol("ada")
    old_key, before = keys.terminal_keys(front), site.export()
    site.sync(front) if way == "broker" else site.take(front, before)
    enrol(front, "local")
    backup = site.back_up(front)
    membership.revoke(site.station, "front")
    if way == "broker":
        site.talk(site.station)
        site.talk(front)
    else:
        with pytest.raises(BadInput, match="has revoked this terminal"):
            site.take(front, site.export())
    assert (refusal(front, ada), admitted(front)) == (Reason.TERMINAL_REVOKED, ["local"])
    assert front.site.get().roster.trouble(0)[0] == Reason.TERMINAL_REVOKED

    front.close()
    front = site.restored(backup, front.folder)
    assert admitted(front) == ["local"]
    with pytest.raises(BadInput, match="revoked"):
        site.take(front, before)
    membership.leave(front)
    with pytest.raises(BadInput, match="revoked"):
        membership.join(front, old_key)
    membership.join(front, site.invite("front"))
    assert refusal(front, ada) == Reason.TERMINAL_REVOKED
    site.sync(front)
    assert refusal(front, ada) is None


@pytest.mark.parametrize("witness", ["broker", "terminal", "stick"])
def test_a_restored_station_does_not_take_a_revoked_terminal_back(site, witness):
    front, stolen = site.terminal("front"), site.terminal("stolen")
    backup = site.back_up()
    membership.revoke(site.station, "stolen")
    site.sync(front)
    site.station = site.restored(backup)
    site.enrol("ada")
    if witness == "terminal":
        site.retained = {}
        site.sync(front)
    elif witness == "stick":
        site.take(site.station, site.export(front))
    site.sync(stolen)
    assert (list(keys.members(site.station)), stolen.people.count()) == (["front"], 0)


def test_a_station_restored_on_its_own_disk_still_tells_a_terminal_of_its_revocation(site):
    front, _ = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    backup = site.back_up()
    membership.revoke(site.station, "front")
    site.station.close()
    site.station = site.restored(backup, site.station.folder)
    site.sync(front)
    assert admitted(front) == []


def test_a_replacement_takes_a_dead_terminals_name_and_shuts_out_the_old_one(site):
    old, ada = site.terminal("front"), site.enrol("ada")
    site.station.site.set_direction("front", "in")
    site.sync(old)
    new = site.open("replacement")
    membership.join(new, site.invite("front", replace=True))
    assert [door.state for door in status.doors(site.station)] == ["never_seen"]
    site.sync(new)
    assert (admitted(new), new.site.get().doors["front"].direction) == (["ada"], "in")
    site.sync(old)
    assert refusal(old, ada) == Reason.TERMINAL_REVOKED


def test_a_local_namesake_is_refused_until_review_and_other_local_people_stay(site):
    front = site.terminal("front")
    enrol(front, "cleaner"), enrol(front, "Ada")
    ada = site.enrol("ada")
    site.take(front, site.export())
    site.station.changes.remove(ada.id)
    site.take(front, site.export())
    assert admitted(front) == ["cleaner"]
    assert status.status(front)["not_on_roster"] == ["Ada"]


def test_someone_who_cannot_be_sent_is_refused_and_holds_up_nobody(site, monkeypatch):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    monkeypatch.setattr(roster, "MAX_PERSON_BYTES", 1500)
    for _ in range(3):
        add_ear(site.station, ada)
    site.enrol("bob")
    site.sync(front)
    assert admitted(front) == ["bob"]
    assert admitted(site.station) == ["ada", "bob"]


def test_templates_are_made_outside_the_write_lock_and_only_for_new_samples(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    replica = Replica(front, keys.terminal_keys(front), ears := PlainEars(front))
    for card in "56":
        change(site.station, ada, cards=[card])
        replica.apply(roster_of(site).page(None, "front", None), replica.position())
    assert ears.made == [False]
    assert [row.template is None for row in front.samples.templates("m", "1")] == [False]

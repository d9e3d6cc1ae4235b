"""What 0.2.0 and this version have stored opens whole. formats/remake.py says what is in each."""

import json
import shutil
import time
from pathlib import Path

import pytest

from edge_ear.fleet import keys, membership, status
from tests.fleet.sites import admitted, change

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture(autouse=True)
def _when_they_were_made(monkeypatch):
    with (FORMATS / "2" / "roster").open("rb") as file:
        file.readline()
        issued = json.loads(file.read(int.from_bytes(file.read(4)))[64:])["issued"]
    real, start = time.time, time.time()
    monkeypatch.setattr(time, "time", lambda: issued + 60 + real() - start)


def stored(site, version, place):
    shutil.copytree(FORMATS / version / place, site.root / f"{place}-{version}")
    return site.open(f"{place}-{version}")


def newcomer(site):
    door = site.open("door")
    membership.join(door, membership.read_invitation(FORMATS / "1" / "invitation"))
    return door


def test_an_invitation_and_a_roster_of_0_2_open_whole(site):
    door = newcomer(site)
    summary = site.take(door, FORMATS / "1" / "roster")
    assert (summary.people, admitted(door)) == (4, ["ada", "bob", "cy", "dee"])
    assert door.people.require("bob").rights.cards == ("2", "3")
    assert door.samples.load(door.samples.ids(door.people.require("ada").id)[0]).crop.any()
    assert status.waiting(door).people == []


@pytest.mark.parametrize("station_upgraded", ["first", "later"])
def test_what_was_done_at_a_door_under_0_2_survives_the_upgrade(site, exchange, station_upgraded):
    door, site.station = stored(site, "1", "door"), stored(site, "1", "station")
    assert admitted(door) == ["bob", "dee"]
    if station_upgraded == "later":
        site.take(door, FORMATS / "1" / "roster")
        assert admitted(door) == ["bob", "cy", "dee"]
    exchange(door)
    for gallery in (door, site.station):
        assert admitted(gallery) == ["bob", "cy", "dee"]  # the station had lifted cy's
        assert gallery.people.require("bob").rights.cards == ("2",)
    assert door.people.require("ada").samples == 2
    (item,) = site.waiting()
    assert item.changes == [{"field": "ears", "station": "1", "device": "2"}]
    change(site.station, item.person, suspended=False)
    exchange(door)
    assert "ada" in admitted(door)


def test_a_suspension_from_0_2_is_not_lifted_by_a_notice_that_never_knew_of_it(site):
    door, site.station = stored(site, "1", "door"), stored(site, "1", "station")
    for values in ({"suspended": True}, {"suspended": False, "pin": "4711"}):
        site.station.update("ada", **values)
    site.talk(site.station)
    site.talk(door)
    assert door.people.require("ada").has_pin
    assert "ada" not in admitted(door)


def test_a_roster_of_format_2_opens_whole(site):
    door = newcomer(site)
    site.take(door, FORMATS / "2" / "roster")
    assert door.people.names() == ["ada", "bob", "cy", "dee"]
    rules = door.site.get()
    assert (rules.group("Lab").doors, rules.doors["front"].direction) == ({"lab"}, "in")


def test_a_terminals_file_and_what_waits_of_format_2_open_whole(site):
    site.station = stored(site, "1", "station")
    summary = site.take(site.station, FORMATS / "2" / "changes")
    assert (summary.terminal, summary.review, summary.events > 5) == ("front", 2, True)
    texts = [item.text for item in site.waiting()]
    site.station, door = stored(site, "2", "station"), stored(site, "2", "door")
    assert [item.text for item in site.waiting()] == texts
    assert {one["name"] for one in status.waiting(door).people} == {"ada", "bob", "eve"}
    for item in site.waiting():
        site.settle("accept", item)
    site.sync(door)
    assert (site.agrees(door), keys.keys_of(door).name) == (True, "front")

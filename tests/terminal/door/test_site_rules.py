"""The site's lockdown and open hours, from the gallery to the relay."""

import time
from dataclasses import replace
from datetime import date, datetime
from math import inf
from unittest.mock import Mock

import pytest

from edge_ear.gallery import Gallery
from edge_ear.people import parse_schedule
from edge_ear.people.vouching import Vouching
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.fleet import FleetSettings
from edge_ear.terminal.clock_watch import ClockWatch
from edge_ear.terminal.door.site_watch import LEASE_SECONDS, SiteWatch
from edge_ear.terminal.events import Events

FRONT = Settings(door=DoorSettings(relay_pin=17), fleet=FleetSettings(name="front"))


@pytest.fixture
def gallery(data_dir):
    with Gallery.open(data_dir) as gallery:
        yield gallery


def clock_at(when):
    wall = when and datetime.fromisoformat(when).timestamp()
    return Mock(live=True, now=lambda: 0.0, wall=lambda: wall)


@pytest.mark.parametrize(
    ("when", "open_for"),
    [
        ("2031-03-04 08:59:59", -inf),
        ("2031-03-04 09:00:00", LEASE_SECONDS),
        ("2031-03-04 12:00:57", LEASE_SECONDS),
        ("2031-03-04 16:59:57", 3),
        ("2031-03-04 17:00:00", -inf),
        ("2031-03-05 12:00:00", -inf),  # a holiday
        ("2031-03-08 12:00:00", -inf),  # a Saturday
        (None, -inf),
    ],
)
def test_how_long_the_door_may_stand_open(gallery, when, open_for):
    gallery.site.set_open_hours("front", parse_schedule("Mon-Fri 09:00-17:00"))
    gallery.site.add_holiday(date(2031, 3, 5))
    gallery.site.set_lockdown("back", True)
    assert SiteWatch(gallery, FRONT, clock_at(when)).orders() == (False, open_for)


def test_a_revoked_terminal_does_not_stand_open(gallery, monkeypatch):
    gallery.site.set_open_hours("front", parse_schedule("Mon-Fri 09:00-17:00"))
    revoked = replace(gallery.site.get(), roster=Vouching(revoked=True))
    monkeypatch.setattr(gallery.site, "get", lambda: revoked)
    assert SiteWatch(gallery, FRONT, clock_at("2031-03-04 12:00")).orders() == (False, -inf)


def test_a_doubted_clock_is_a_fault_while_any_right_depends_on_it(gallery):
    events, clock = Events(), clock_at(None)
    watch = ClockWatch(gallery, FRONT, clock, events)

    def faulty():
        watch.check()
        return "clock" in events.faults()

    gallery.add_person("ada")
    assert not faulty()
    gallery.update("ada", valid_until=date(2040, 1, 1))
    assert faulty()
    gallery.update("ada", valid_until=None)
    assert not faulty()
    gallery.site.add_group("Day", ["front"])
    gallery.add_person("bob")
    bob = gallery.update("bob", groups=["Day"]).id
    assert not faulty()
    gallery.site.set_group("Day", schedule=parse_schedule("Mon 09:00-17:00"))
    assert faulty()
    gallery.add_person("cy")
    assert faulty()
    gallery.changes.remove(bob)
    assert not faulty()
    gallery.site.set_open_hours("front", parse_schedule("Mon 09:00-17:00"))
    assert faulty()
    clock.wall = time.time
    assert not faulty()
    events.close()


def test_a_day_of_open_hours_with_a_lockdown_and_a_restart(site, cli, wait_for):
    def stands_open():
        assert site.present("ada", card=1001) == "ada"
        site.expect("standing_open")
        time.sleep(0.8)  # longer than a pulse
        return site.levels()[-1] == 1

    with site.gallery() as gallery:
        gallery.site.set_open_hours("front", parse_schedule("Mon-Sun 00:00-24:00"))
        site.ready(fleet__name="front")
        assert site.levels() == [0]
        assert stands_open()
        gallery.site.set_lockdown("*", True)
        ordered = time.monotonic()
        site.expect("lockdown", source="site")
        site.pulse()
        print(f"locked {site.history()[-1][0] - ordered:.3f} s after the site's lockdown")
        assert cli("door", "release").code == 2
        assert site.ask("status")["door"]["site_lockdown"]
        assert site.present("ada", card=1001) == "lockdown"
        gallery.site.set_lockdown("*", False)
        site.expect("released")
    assert site.levels() == [0, 1, 0]
    assert stands_open()
    site.shift_clock(86400)
    site.expect("fault", part="clock")
    site.pulse()
    assert not site.ask("status")["ok"]
    site.stop()
    site.ready()
    assert site.levels() == [0, 1, 0, 1, 0]

"""A clock that jumps or is wrong, on the real daemon."""

import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

YEAR = 366 * 86400


def test_a_jump_of_years_keeps_the_pulse_denies_timed_rights_and_purges_nothing(site, wait_for):
    with site.gallery() as gallery:
        gallery.update("ada", valid_until=date.today() + timedelta(days=30))
    keep = {"storage__keep_events_days": 90, "storage__keep_expired_days": 90}
    site.ready(door__unlock_seconds=1.5, **keep)
    assert site.present("ada", card=1001) == "ada"
    wait_for(lambda: site.levels()[-1] == 1)
    site.shift_clock(5 * YEAR)
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    assert site.present("ada", card=1001) == "clock_untrusted"
    assert site.present("bob", card=1002) == "bob"
    wait_for(lambda: site.levels()[-1] == 1)
    site.shift_clock(-5 * YEAR)
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    site.shift_clock(5 * YEAR)
    site.stop()
    site.ready()  # now the settings vouch for the wrong year
    site.await_frames(10)
    with site.gallery() as gallery:
        assert gallery.people.names() == ["ada", "bob"]
        assert next(gallery.events()).seq == 1


def test_daylight_saving_does_not_change_the_pulse_or_the_trust(site):
    site.environment["TZ"] = "Europe/Berlin"
    march = datetime(date.today().year + 1, 3, 31, 3, tzinfo=ZoneInfo("Europe/Berlin"))
    change = (march - timedelta(days=(march.weekday() + 1) % 7)).timestamp()
    site.shift_clock(change - 200 - time.time())
    site.start()
    site.shift_clock(change - 1 - time.time())
    site.unlock(2)
    assert site.pulse() == pytest.approx(2, abs=0.4)
    assert site.ask("status")["clock_trusted"]


def test_a_clock_that_is_ahead_at_the_start_erases_only_who_was_already_due(site):
    with site.gallery() as gallery:
        gallery.update("ada", valid_until=date.today() + timedelta(days=30))
        gallery.update("bob", valid_until=date.today() - timedelta(days=200))
    site.shift_clock(100 * 86400)
    site.start(storage__keep_expired_days=30)
    assert site.expect("purged")["people"] == 1
    with site.gallery() as gallery:
        assert gallery.people.names() == ["ada"]

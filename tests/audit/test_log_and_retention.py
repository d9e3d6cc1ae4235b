from datetime import UTC, date, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edge_ear import StorageFault
from edge_ear.events import Event, describe, iso_time
from edge_ear.gallery import Change, Gallery
from edge_ear.gallery.retention import Purged
from edge_ear.settings.storage import StorageSettings


@pytest.fixture
def limited(data_dir, clock):
    limits = StorageSettings(keep_events_days=30, keep_expired_days=10, keep_unused_days=60)
    with Gallery.open(data_dir, limits) as gallery:
        yield gallery


def test_events_are_filtered_and_resumed(gallery, enrol, clock):
    ada = enrol(gallery, "ada")
    clock.skip(1)
    logged = gallery.log("granted", ada.id, score=np.float32(3.5))
    gallery.log("denied", seq="not the number")
    assert list(gallery.events(event="granted")) == list(gallery.events(1, limit=1)) == [logged]
    assert (logged.person, logged.details) == ("ada", {"score": 3.5})
    assert [e.seq for e in gallery.events(person_id=ada.id)] == [1, 2]
    assert [e.as_dict()["seq"] for e in gallery.events(since=clock.now)] == [2, 3]
    assert [e.seq for e in gallery.events(until=clock.now)] == [1]


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE events SET event = 'denied' WHERE seq = 2",
        "UPDATE events SET time_ms = 0 WHERE seq = 2",
        "UPDATE events SET personal = NULL WHERE seq = 1",
        "DELETE FROM events WHERE seq = 1",
        "DELETE FROM events WHERE seq = 2",
        "DELETE FROM events WHERE seq = 3",
        "DELETE FROM events",
        "INSERT INTO events SELECT 0, time_ms, event, NULL, details, NULL, mac FROM events LIMIT 1",
    ],
)
def test_any_edit_breaks_the_chain(gallery, enrol, sql, edit):
    enrol(gallery, "ada"), gallery.log("granted"), gallery.log("granted")
    assert gallery.audit.verify() == 3
    sql(edit)
    for _ in range(2):  # and logging on does not mend it
        with pytest.raises(StorageFault, match="audit log"):
            gallery.audit.verify()
        gallery.log("later")


def test_a_reader_gets_past_an_edited_event(gallery, sql):
    gallery.log("denied"), gallery.log("locked")
    sql("UPDATE events SET event = 'granted' WHERE seq = 1")
    assert [event.event for event in gallery.events()] == ["damaged_record", "locked"]


def test_nothing_is_purged_by_default(gallery, enrol, clock):
    enrol(gallery, "ada")
    clock.skip(5000)
    assert gallery.purge(True, force=True) == Purged()


def test_each_limit_takes_only_what_is_past_it(limited, enrol, clock):
    today = date.fromtimestamp(clock.now)
    people = {name: enrol(limited, name) for name in ("visitor", "absent", "regular", "future")}
    limited.update("visitor", valid_until=today)
    limited.update("future", valid_from=today.replace(year=today.year + 1))
    clock.skip(10)
    assert limited.purge(True) == Purged()
    clock.skip(1)
    assert limited.purge(True) == Purged(people=1)
    clock.skip(39)
    granted = limited.log("granted", people["regular"].id)
    limited.log("denied", people["absent"].id)
    clock.skip(11)
    assert limited.purge(False) == Purged(skipped="clock_untrusted")
    assert limited.purge(True) == Purged(people=1, events=8)
    assert (limited.people.names(), next(limited.events())) == (["future", "regular"], granted)
    assert limited.audit.verify() == 4


@pytest.mark.parametrize("days", [[3650], [-3650, 3650], [-20000, 20000]])
def test_a_jump_of_years_purges_nothing_even_if_the_clock_is_trusted(limited, enrol, clock, days):
    for number, jump in enumerate(days):
        enrol(limited, f"p{number}")
        limited.update(f"p{number}", valid_until=date.fromtimestamp(clock.now))
        clock.jump(jump)
    for _ in range(2):
        assert limited.purge(True) == Purged(skipped="clock_jump")
        limited.log("started")
    clock.skip(61)
    assert limited.purge(True).people == len(days)


def test_a_back_dated_event_stops_the_purge(limited, sql):
    limited.log("manual_unlock")
    sql("UPDATE events SET time_ms = 0")
    with pytest.raises(StorageFault):
        limited.purge(True)
    assert limited.purge(True, force=True).events == 1
    assert limited.audit.verify() == 1


@pytest.mark.parametrize("days", [11, 100, 179])
def test_a_clock_that_is_ahead_at_start_erases_nobody(limited, enrol, clock, days):
    enrol(limited, "valid", valid_until=date.fromtimestamp(clock.now))
    clock.jump(days)
    limited.log("started")
    assert limited.purge(True) == Purged(skipped="clock_jump")
    clock.jump(-days)
    limited.log("clock_trusted")
    clock.skip(11)
    assert limited.purge(True) == Purged(people=1)


def test_weekends_switched_off_still_count(limited, enrol, clock):
    enrol(limited, "visitor", visit_until=datetime.fromtimestamp(clock.now))
    for _ in range(2):
        clock.skip(3), limited.log("stopped"), clock.jump(3), limited.log("started")
    assert limited.purge(True) == Purged(people=1)


def test_a_collected_event_is_filed_by_when_and_where_it_happened(gallery, enrol, clock):
    ada = enrol(gallery, "ada")
    clock.skip(2)
    here = gallery.log("granted", ada.id)
    gallery.log("denied", ada.id, when=clock.now + 9e6, operator="cy")
    there = gallery.log("granted", ada.id, when=clock.now - 3600, terminal="side", terminal_seq=9)
    assert (there.door, there.time) == ("side", clock.now - 3600)
    assert list(gallery.events(event="granted", by_time=True)) == [there, here]
    assert (
        list(gallery.events(event="remote_granted")) == list(gallery.events(door="side")) == [there]
    )
    (denial,) = gallery.events(refused=True, operator="cy", until=clock.now + 1)
    assert denial.as_dict().items() >= {"person": None, "claimed": "ada"}.items()


@pytest.mark.parametrize("newest_first", [False, True])
def test_events_of_one_moment_are_each_read_once_by_time(gallery, clock, newest_first):
    gallery.audit.extend(Event(0, clock.now - number % 3, "locked") for number in range(400))
    read = [(e.time, e.seq) for e in gallery.events(by_time=True, newest_first=newest_first)]
    assert read == sorted(set(read), reverse=newest_first) and len(read) == 400


def test_what_format_1_collected_reads_like_any_event(gallery):
    happened = "2026-05-04T03:02:01.000+00:00"
    gallery.log("remote_granted", happened=happened, terminal="side", terminal_seq=1)
    (event,) = gallery.events(event="granted")
    assert event.as_dict().items() >= {"event": "granted", "door": "side", "time": happened}.items()


def test_a_long_read_stops_naming_someone_who_is_removed_meanwhile(gallery):
    ada = gallery.add_person("ada")
    gallery.audit.extend(Event(0, 1.0, "granted", ada.id, None, {"score": 9}) for _ in range(99))
    events = gallery.events(event="granted")
    assert next(events).person == "ada"
    gallery.changes.remove(ada.id)
    last = list(events)[-1]
    assert (last.person, last.details) == (None, {})


def test_namesakes_are_told_apart_by_number_until_they_are_removed(gallery):
    ada = gallery.changes.apply(Change(None, {"name": "ada", "number": "E7"})).person
    logged = gallery.log("granted", ada.id)
    assert list(gallery.events(event="granted")) == [logged]
    assert logged.as_dict()["number"] == "E7" and "ada (E7)" in describe(logged)
    assert "E7" not in describe(logged, names=False)
    gallery.changes.remove(ada.id)
    assert "E7" not in str([event.as_dict() for event in gallery.events()])


def test_the_log_names_custom_fields_but_not_what_they_say(gallery):
    gallery.changes.apply(Change(None, {"name": "ada", "fields": {"Diagnosis": "asthma"}}))
    gallery.update("ada", fields={"Diagnosis": "gout"})
    assert [event.details["fields"] for event in gallery.events()] == [["Diagnosis"]] * 2


@settings(derandomize=True)
@given(st.integers(0, 2**42))
def test_times_are_written_as_the_standard_library_writes_them(milliseconds):
    moment = datetime.fromtimestamp(milliseconds / 1000, UTC)
    assert iso_time(milliseconds / 1000) == moment.isoformat(timespec="milliseconds")

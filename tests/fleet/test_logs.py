"""Each of a terminal's events reaches the station's log once."""

import json
import time

from hypothesis import given
from hypothesis import strategies as st

from edge_ear.errors import BadInput
from edge_ear.fleet import logs, status


def collected(station):
    return [event.details["n"] for event in station.events(event="denied")]


def drain(site, gallery):
    sender = logs.LogSender(gallery)
    while sender.waiting:
        sender.collected(logs.collect(site.station, "front", sender.report())[0])


def test_reports_that_are_lost_repeated_or_late_store_each_event_once(site, monkeypatch):
    monkeypatch.setattr(logs, "BATCH", 3)
    front, sent = site.terminal("front"), []
    sender = logs.LogSender(front)

    @given(st.booleans(), st.booleans(), st.integers(0, 5))
    def step(delivered, answered, age):
        front.log("denied", n=len(sent))
        sent.append(sender.report())
        if delivered:
            cursor, _ = logs.collect(site.station, "front", sent[-1])
            if answered:
                sender.collected(cursor)
        logs.collect(site.station, "front", sent[max(0, len(sent) - 2 - age)])

    step()
    drain(site, front)
    assert collected(site.station) == list(range(len(sent)))


def test_a_restored_station_gets_again_what_its_backup_lacks(site, exchange):
    front = site.terminal("front")
    for n in range(4):
        front.log("denied", n=n)
        drain(site, front)
        if n == 1:
            backup = site.back_up()
    site.station = site.restored(backup)
    exchange(front)
    exchange(front)
    assert collected(site.station) == [0, 1, 2, 3]


def test_a_terminal_put_back_to_a_disk_image_loses_no_new_event(site, exchange):
    front = site.terminal("front")
    image = site.image(front)
    front.log("denied", n=0)
    exchange(front)
    for n in (1, 2):
        image.log("denied", n=n)
    site.take(site.station, site.export(image))
    exchange(image)
    assert collected(site.station) == [0, 1, 2]


def test_removal_erases_the_person_from_collected_events_but_not_the_door(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    front.log("granted", ada.id, score=7.5)
    drain(site, front)
    (event,) = site.station.events(event="granted")
    assert (event.person, event.details["score"]) == ("ada", 7.5)
    site.station.changes.remove(ada.id)
    (event,) = site.station.events(event="granted")
    assert set(event.details) == {"happened", "terminal", "terminal_seq"}


def test_a_malformed_report_stores_nothing_and_cannot_pass_for_another_door(site):
    junk = st.sampled_from([None, -1, 1e18, float("nan"), "x", "\ud800", [], [[]], {"self": 1}])

    @given(st.integers(0, 4), junk)
    def check(column, value):
        before = site.station.audit.last_seq()
        good = [1, 5.0, "denied", None, {"terminal": "back"}]
        rows = [good, [2, *good[1:]]]
        rows[1][column] = value
        report = {"log": f"l{before}", "after": 0, "upto": [2, 5.0], "events": rows}
        try:
            logs.collect(site.station, "front", json.loads(json.dumps(report)))
        except BadInput:
            assert site.station.audit.last_seq() == before
        assert all(one.details["terminal"] == "front" for one in site.station.events(before))

    check()
    assert site.station.upkeep.check() == []


def test_an_event_is_filed_by_when_it_happened_under_its_own_kind_and_door(site, exchange):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.sync(front)
    front.log("granted", ada.id, when=(yesterday := round(time.time()) - 86400))
    assert status.waiting(front).events > 0
    exchange(front)
    (event,) = site.station.events(event="granted", door="front", until=yesterday + 1)
    assert (event.time, event.person) == (yesterday, "ada")
    assert list(site.station.events(event="remote_granted")) == [event]

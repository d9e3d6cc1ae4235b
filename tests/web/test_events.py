"""The log as pages and as a stream."""

import csv
import json
from contextlib import contextmanager
from itertools import islice

import pytest

from edge_ear.events import Kind
from edge_ear.gallery import Gallery


@contextmanager
def stream(client, **how):
    with client.stream("GET", "/events/stream", **how) as response:
        lines = response.raise_for_status().iter_lines()
        yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def log(gallery, count):
    with gallery.transaction():
        return [
            gallery.log((Kind.ALARM, Kind.LOCKED, Kind.LOCKED)[n % 3]).seq for n in range(count)
        ]


@pytest.fixture(scope="module")
def quiet(serve_for_module):
    served = serve_for_module()
    served.terminal.events.flush(60)
    log(served.gallery, 40)
    return served


def test_pages_of_one_kind_join_up(quiet):
    query, got = {"event": "alarm", "newest_first": True, "limit": 4}, []
    while page := quiet.admin.get("/events", params=query).json()["events"]:
        got += [event["seq"] for event in page]
        query["before"] = got[-1]
    assert len(got) > 4
    assert got[::-1] == [event.seq for event in quiet.gallery.events(event="alarm")]


def test_filters_by_person_and_time(quiet):
    def kinds(**query):
        return [e["event"] for e in quiet.admin.get("/events", params=query).json()["events"]]

    assert kinds(person="ada", since="2001-01-01T00:00+02:00") == ["enrolled", "changed"]
    assert kinds(until="2001-01-01T00:00Z") == []
    assert quiet.admin.get("/events", params={"since": "2001"}).status_code == 400


def test_the_stream_resumes_with_no_gap_and_no_repeat(quiet):
    with stream(quiet.admin) as heard:
        wanted = log(quiet.gallery, 3)
        got = [event["seq"] for event in islice(heard, 2)]
    wanted += log(quiet.gallery, 300)
    # A browser that reconnects sends its first address again, with the header.
    with stream(quiet.admin, params={"after": 0}, headers={"Last-Event-ID": str(got[-1])}) as heard:
        got += [event["seq"] for event in islice(heard, 301)]
        with Gallery.open(quiet.folder) as another_process:
            wanted += log(another_process, 1)
        got.append(next(heard)["seq"])
    assert got == wanted


def test_a_number_past_the_end_is_not_waited_for(quiet):
    response = quiet.admin.get("/events/stream", params={"after": 10**9})
    assert (response.status_code, response.json()["reason"]) == (409, "log_restarted")


def test_a_revoked_token_hears_no_more(quiet):
    with stream(quiet.client("monitor")) as heard:
        quiet.accounts.remove(quiet.accounts.named("monitor"), "test")
        log(quiet.gallery, 1)
        assert "alarm" not in [event["event"] for event in heard]


def test_filters_by_door_operator_and_refusal_and_as_a_sheet(station):
    gallery, ada = station.gallery, station.gallery.people.require("ada")
    gallery.log(Kind.GRANTED, ada.id, when=1.1e9, terminal="front", terminal_seq=1)
    gallery.log(Kind.DENIED, ada.id, when=1e9, terminal="back", terminal_seq=1)
    gallery.log(Kind.VERIFIED, ada.id, accepted=False, operator="=olga")

    def kinds(**query):
        return [e["event"] for e in station.admin.get("/events", params=query).json()["events"]]

    assert kinds(door="Front") == ["granted"]
    assert kinds(q="AD", refused=True, newest_first=True) == ["verified", "denied"]
    assert kinds(q="nobody") == []
    assert kinds(refused=True) == ["denied", "verified"]
    assert kinds(operator="=olga") == ["verified"]
    assert kinds(event=["granted", "denied"], by_time=True) == ["denied", "granted"]
    assert kinds(event=["granted", "denied"], by_time=True, offset=1) == ["granted"]
    assert kinds(since="2004-11-01", until="2004-11-30") == ["granted"]
    sheet = station.admin.get("/events.csv", params={"refused": True}).content.decode("utf-8-sig")
    rows = [(r["person"], r["claimed"], r["operator"]) for r in csv.DictReader(sheet.splitlines())]
    assert rows == [("", "ada", ""), ("", "ada", "'=olga")]

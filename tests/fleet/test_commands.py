"""A field team's and an installer's commands, with the real recognizer."""

import time

import pytest
from PIL import Image

from edge_ear.fleet.station import presence
from tests.fleet.sites import enrol


@pytest.fixture
def at(cli, tmp_path):
    return lambda place, *arguments: cli(*arguments, "--data-dir", tmp_path / place)


def test_a_double_enrolment_in_the_field_is_merged_at_base(at, photo, tmp_path):
    key, up, down, picture = (tmp_path / name for name in ("key", "up", "down", "ears.png"))
    at("station", "fleet", "init")
    assert at("station", "fleet", "invite", "hand", key, "--enrols").code == 0
    at("hand", "fleet", "join", key)
    at("station", "enroll", "Ada", photo(1, 0), photo(1, 1))
    at("hand", "enroll", "Ada Lovelace", photo(1, 2), photo(1, 3))
    at("hand", "enroll", "Bob", photo(2, 0), photo(2, 1))
    assert "waiting to be sent: Ada Lovelace, Bob" in at("hand", "fleet").out
    assert "from hand: 2 people" in at("hand", "roster", "export", up).out
    assert "2 people (1 waiting for" in at("station", "roster", "import", up).out
    assert "already imported" in at("station", "roster", "import", up).out

    (line,) = at("station", "review").out.splitlines()
    item_id, kind, *_ = line.split()
    assert (kind, "has an ear like Ada's" in line) == ("duplicate", True)
    assert at("station", "review", "show", item_id, "--picture", picture).code == 0
    assert Image.open(picture).size == (408, 512)
    assert at("station", "review", "accept", item_id).code == 2
    assert at("station", "review", "merge", item_id).code == 0
    assert at("station", "review", "merge", item_id).code == 2
    at("station", "roster", "export", down, "--trust-clock")
    assert at("hand", "roster", "import", down, "--trust-clock").code == 0
    people = at("hand", "people", "--json").records
    assert [(one["name"], one["samples"]) for one in people] == [("Ada", 4), ("Bob", 2)]
    assert "to be sent" not in at("hand", "fleet").out

    at("station", "fleet", "revoke", "hand")
    at("station", "roster", "export", down, "--trust-clock")
    assert at("hand", "verify", "Bob", photo(2, 0)).code == 0
    assert at("hand", "roster", "import", down, "--trust-clock").code == 2
    refused = at("hand", "verify", "Bob", photo(2, 0), "--json")
    assert (refused.code, refused.records[0]["reason"]) == (1, "terminal_revoked")


def test_all_that_one_door_sent_is_settled_in_one_command(site, at):
    front = site.terminal("front")
    for name in ("ada", "bob"):
        front.add_person(name)
    site.sync(front)
    assert at("station", "review", "accept").code == 2
    assert at("station", "review", "accept", "--from", "back").code == 2
    assert at("station", "review", "accept", "--from", "front").out.count("accepted") == 2
    enrol(front, "eve")
    site.sync(front)
    assert at("station", "review", "reject", "--from", "front").code == 0
    site.sync(front)
    assert front.people.names() == site.station.people.names() == ["ada", "bob"]


def test_doors_are_listed_with_their_rules_and_a_silent_one_is_offline(site, at, monkeypatch):
    front = site.terminal("front")
    site.station.site.add_group("Lab", ["labb"])
    rules = ("--direction", "in", "--open-hours", "Mon-Fri 08:00-18:00")
    assert at("station", "doors", "set", "front", *rules).code == 0
    assert "the doors are front" in at("station", "doors", "lockdown", "frnt").err
    site.sync(front)
    assert at("station", "doors").out.splitlines() == [
        "front: online, up to date, leads in, stands open Mon-Fri 08:00-18:00",
        "labb: named in the site's rules, but no terminal has this name",
    ]
    assert "from the station" in at("front", "doors", "lockdown").err

    now = time.time()
    assert presence.ASK_SECONDS + presence.SAVE_SECONDS < presence.OFFLINE_SECONDS
    monkeypatch.setattr(time, "time", lambda: now + 89)
    assert "front: offline, last seen" in at("station", "fleet").out
    assert not at("station", "fleet", "--json").records[0]["terminals"][0]["up_to_date"]
    ordered = at("station", "doors", "lockdown", "front")
    assert (ordered.code, "NOT CONFIRMED (offline" in ordered.out) == (4, True)


def test_only_the_station_merges(site, at):
    front = site.terminal("front")
    site.enrol("ada"), site.enrol("bob")
    site.sync(front)
    assert "at the station" in at("front", "people", "merge", "ada", "bob").err
    assert front.people.count() == 2

"""Invitations, and rosters and changes on a stick."""

import json
import os
import time
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.errors import BadInput
from edge_ear.events import Reason
from edge_ear.fleet import files, keys, membership, parcels
from edge_ear.fleet.files import frames
from edge_ear.fleet.messages import NotGenuine
from edge_ear.fleet.parcels import Page, Parcel
from edge_ear.fleet.status import status
from edge_ear.people import parse_schedule
from edge_ear.settings.fleet import FleetSettings
from tests.fleet.sites import admitted, change, enrol, refusal

DAY = 86400


@pytest.fixture
def shift(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


def test_by_command_from_enrolment_to_removal(cli, photo, tmp_path):
    def at(place, *arguments):
        return cli(*arguments, "--data-dir", tmp_path / place)

    invitation, stick = tmp_path / "front.key", tmp_path / "stick"
    assert "in no fleet" in at("station", "fleet").out
    assert at("station", "fleet", "init").code == 0
    assert at("station", "fleet", "init").code == 2
    assert at("station", "fleet", "invite", "front", invitation).code == 0
    assert invitation.stat().st_mode & 0o077 == 0
    assert at("station", "fleet", "join", invitation).code == 2
    assert at("front", "fleet", "join", invitation).code == 0
    assert at("station", "enroll", "Ada Lovelace", photo(1, 0), photo(1, 1)).code == 0
    assert at("station", "roster", "export", stick, "--trust-clock").code == 0
    assert b"Lovelace" not in stick.read_bytes()
    assert at("front", "roster", "export", stick, "--trust-clock").code == 2
    assert (
        at("front", "roster", "import", stick, "--trust-clock", "--json").records[0]["people"] == 1
    )
    assert at("front", "verify", "Ada Lovelace", photo(1, 0)).code == 0
    assert "already imported" in at("front", "roster", "import", stick, "--trust-clock").out
    assert "its file expires" in at("front", "fleet").out

    assert at("station", "remove", "Ada Lovelace").code == 0
    assert at("station", "roster", "export", tmp_path / "new", "--trust-clock").code == 0
    assert "1 removal" in at("front", "roster", "import", tmp_path / "new", "--trust-clock").out
    replayed = at("front", "roster", "import", stick, "--trust-clock")
    assert (replayed.code, "is older" in replayed.err) == (2, True)
    assert at("front", "people", "--json").records == []
    assert "front: not heard from" in at("station", "fleet").out
    assert at("station", "fleet", "revoke", "front").code == 0
    assert at("front", "fleet", "leave").code == 0
    assert at("front", "fleet", "--json").records == [{"role": None}]


def test_an_old_file_is_refused_even_after_leaving_and_joining(site):
    front, ada = site.terminal("front"), site.enrol("ada")
    own, old = keys.terminal_keys(front), site.export()
    change(site.station, ada, suspended=True)
    site.sync(front)
    for _ in range(2):
        with pytest.raises(BadInput, match="is older"):
            site.take(front, old)
        membership.leave(front)
        membership.join(front, own)
    assert site.agrees(front)


def test_the_broker_goes_on_from_where_a_file_ended(site):
    front = site.terminal("front")
    site.enrol("ada")
    site.take(front, site.export())
    site.enrol("bob")
    site.sync(front, turns=2)
    assert site.agrees(front)
    assert status(front)["expires"] is None


def test_rights_from_a_lapsing_file_end_with_it_and_that_is_no_change_to_anyone(site, shift):
    front, ada = site.terminal("front"), site.enrol("ada")
    site.take(front, site.export(lapse=True))
    local, later = enrol(front, "local"), datetime.now() + timedelta(9)
    assert admitted(front) == ["ada", "local"]
    assert refusal(front, ada, later) == Reason.ROSTER_EXPIRED
    assert refusal(front, local, later) is None
    assert [one["name"] for one in status(front)["waiting"]["people"]] == ["local"]
    site.take(front, site.export())
    assert refusal(front, ada, later) is None


def test_a_terminal_whose_file_has_expired_is_not_healthy(site, shift):
    front = site.terminal("front")
    site.take(front, site.export())
    assert front.site.get().roster.trouble(time.time()) is None
    shift(8 * DAY)
    assert status(front)["expired"]
    assert front.site.get().roster.trouble(time.time())[0] == Reason.ROSTER_EXPIRED


def test_one_export_with_the_clock_ahead_does_not_outlast_a_restore(site, shift):
    front, ada = site.terminal("front"), site.enrol("ada")
    backup = site.back_up()
    shift(365 * DAY)
    site.export()
    shift(0)
    site.take(front, before := site.export())
    shift(60)
    site.station = site.restored(backup)
    change(site.station, ada, suspended=True)
    site.enrol("bob")
    site.take(front, site.export())
    assert admitted(front) == ["bob"]
    with pytest.raises(BadInput, match="is older"):
        site.take(front, before)


@pytest.mark.parametrize(
    ("seconds", "trusted", "complaint"),
    [
        (8 * DAY, True, "expired at"),
        (0, False, "may have expired"),
        (-DAY, True, "set the clock"),
    ],
)
def test_a_doubtful_date_lets_only_restrictions_through(site, shift, seconds, trusted, complaint):
    front = site.terminal("front")
    ada, bob, cy = site.enrol("ada"), site.enrol("bob"), site.enrol("cy", suspended=True)
    site.take(front, site.export())
    site.station.changes.remove(ada.id)
    change(site.station, bob, suspended=True), change(site.station, cy, suspended=False)
    site.station.site.set_lockdown("front", True)
    site.enrol("new")
    path = site.export()
    shift(seconds)
    with pytest.raises(BadInput, match=f"{complaint}.*removals were applied: 1"):
        site.take(front, path, trusted)
    assert (front.people.names(), admitted(front)) == (["bob", "cy"], [])
    assert front.site.get().locked_down("front")


def test_a_lockdown_from_a_refused_first_file_outlasts_an_older_one(site):
    front, older = site.terminal("front"), site.export()
    site.station.site.set_lockdown("front", True)
    with pytest.raises(BadInput):
        site.take(front, site.export(), trusted=False)
    site.take(front, older)
    assert front.site.get().locked_down("front")


def test_a_refused_first_file_does_not_hold_the_door_open(site):
    front = site.terminal("front")
    site.station.site.set_open_hours("front", parse_schedule("mon-sun 00:00-24:00"))
    with pytest.raises(BadInput):
        site.take(front, site.export(), trusted=False)
    assert not front.site.get().may_stand_open("front", datetime.now())
    site.take(front, site.export())
    assert front.site.get().may_stand_open("front", datetime.now())


def test_a_lockdown_from_a_refused_first_file_is_released_by_a_newer_one(site):
    front = site.terminal("front")
    site.station.site.set_lockdown("front", True)
    with pytest.raises(BadInput):
        site.take(front, site.export(), trusted=False)
    assert front.site.get().locked_down("front")
    site.station.site.set_lockdown("front", False)
    site.take(front, site.export())
    assert not front.site.get().locked_down("front")


@pytest.mark.parametrize("upward", [False, True])
def test_a_file_changed_or_cut_anywhere_changes_nothing(site, monkeypatch, upward):
    monkeypatch.setattr(parcels, "PARCEL_PEOPLE", 1)
    ends = [site.station, site.terminal("front", enrols=True)]
    source, target = reversed(ends) if upward else ends
    for name in "abc":
        enrol(source, name)
    path, logged = site.export(source), target.audit.last_seq()
    whole = path.read_bytes()

    @given(st.integers(0, len(whole) - 1), st.sampled_from(["cut", "flip", "grow"]))
    def check(at, harm):
        rest = {"cut": b"", "flip": bytes([whole[at] ^ 1]) + whole[at + 1 :]}
        path.write_bytes(whole + b"x" if harm == "grow" else whole[:at] + rest[harm])
        with pytest.raises(BadInput, match=r"\A[^\n]+\Z"):
            site.take(target, path)
        assert (target.people.count(), target.audit.last_seq()) == (0, logged)

    check()


def test_a_foreign_misplaced_or_oversized_file_is_named_for_what_it_is(site):
    front, back, other = site.terminal("front"), site.terminal("back"), site.open("other")
    membership.found(other)
    membership.invite(other, "front", site.root / "other.key")
    stranger = site.open("stranger")
    membership.join(stranger, membership.read_invitation(site.root / "other.key"))
    revoked = site.export(back)
    membership.revoke(site.station, "back")
    huge, pipe = site.export(front), site.root / "pipe"
    os.truncate(huge, frames.MAX_FILE_BYTES + 1)
    os.mkfifo(pipe)
    for gallery, path, complaint in (
        (site.station, site.export(stranger), "another fleet"),
        (front, site.export(other), "did not sign it"),
        (site.station, revoked, "has been revoked"),
        (site.station, site.export(), "import it at a terminal"),
        (front, site.export(front), "import it at the station"),
        (site.station, huge, "too large"),
        (site.station, pipe, "not a file"),
        (front, site.root / "other.key", "not a roster"),
    ):
        with pytest.raises(BadInput, match=complaint):
            site.take(gallery, path)
    huge.unlink()


def test_all_of_a_terminals_keys_do_not_make_a_page(site):
    own, station = site.invite("front"), keys.station_keys(site.station)
    page = Page(1, 1, True, True, Parcel([b"me"]))
    genuine = page.sealed(station, own.key, "here")
    assert Page.open(own, own.key, "here", genuine)[0] == page
    assert station.seed not in next(site.root.glob("*.invitation")).read_text()
    forged = page.sealed(membership.found(site.open("other")), own.key, "here")
    for place, message in (("here", forged), ("here", genuine[:64] + forged[64:]), ("x", genuine)):
        with pytest.raises(NotGenuine):
            Page.open(own, own.key, place, message)


def test_nothing_else_is_overwritten(site):
    changes = site.export(site.terminal("front"))
    (path := site.root / "notes").write_text("mine")
    for target, complaint in ((path, "is not a roster"), (changes, "other direction")):
        with pytest.raises(BadInput, match=complaint):
            files.export_file(site.station, target, clock_trusted=True)
    with pytest.raises(BadInput, match="exists"):
        membership.invite(site.station, "back", path)
    own = keys.members(site.station)["front"].secret
    with pytest.raises(BadInput, match="cannot write"):
        membership.invite(site.station, "front", site.root / "no" / "folder", replace=True)
    assert (path.read_text(), keys.members(site.station)["front"].secret) == ("mine", own)


def test_an_invitation_survives_a_windows_editor_but_not_damage(site):
    expected = keys.terminal_keys(site.terminal("front"))
    (path,) = site.root.glob("*.invitation")
    fields = json.loads(path.read_text())
    path.write_text(json.dumps(fields, indent=1), "utf-16", newline="\r\n")
    assert membership.read_invitation(path) == expected
    for text in ("", "[]", "[" * 4000, json.dumps(fields | {"secret": "00"})):
        path.write_text(text)
        with pytest.raises(BadInput, match="damaged"):
            membership.read_invitation(path)


@pytest.mark.parametrize(
    "values",
    [
        {"name": "a/#"},
        {"broker": "mqtts://broker.lan"},
        {"broker": "broker.lan:8883"},
        {"topic_prefix": "a/+"},
        {"commands": ("unlock",), "tls": False},
    ],
)
def test_settings_that_cannot_work_are_refused(values):
    with pytest.raises(BadInput):
        FleetSettings(**values)

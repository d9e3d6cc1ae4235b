import pytest

from edge_ear.people import parse_schedule
from edge_ear.people.fields import stored_hours
from edge_ear.people.versioned import Versioned

START = Versioned({"name": "ada", "card/7": True, "pin": ["k", "1"], "valid_until": "2030-06-30"})


def hours(text):
    return stored_hours(parse_schedule(text))


@pytest.mark.parametrize(
    ("field", "first", "second", "both"),
    [
        ("suspended", True, False, True),
        ("card/8", True, False, False),
        ("valid_from", "2030-01-01", "2030-02-01", "2030-02-01"),
        ("valid_from", "2030-01-01", None, "2030-01-01"),
        ("valid_until", "2030-01-01", "2030-02-01", "2030-01-01"),
        ("valid_until", None, "2031-02-01", "2031-02-01"),
        ("pin", ["k", "2"], ["k", "3"], None),
        ("schedule", hours("Mon"), None, hours("Mon")),
        ("schedule", hours("Mon 08:00-12:00"), hours("10:00-15:00"), hours("Mon 10:00-12:00")),
        ("schedule", hours("Sun 22:00-06:00"), hours("Sun,Mon"), hours("Sun 22:00-06:00")),
        ("schedule", hours("Mon"), hours("Tue"), []),
        ("escort", "yes", None, "yes"),
    ],
)
def test_of_two_edits_that_did_not_meet_the_stricter_holds(field, first, second, both):
    start = START.edited({field: {"suspended": True, "card/8": True}.get(field, hours("Sat"))})
    if field not in ("suspended", "card/8", "schedule"):
        start = START.edited({field: ["k", "0"] if field == "pin" else "2029-01-01"})
    one = start.edited({field: second}).edited({field: first})
    other = start.edited({field: second})
    for joined in (one.joined(other), other.joined(one)):
        assert (joined.value(field), joined.conflicts()) == (both, [field])
        settled = joined.edited({field: both})
        assert settled.conflicts() == settled.joined(one).joined(other).conflicts() == []


def test_the_later_of_two_notes_holds(monkeypatch):
    edits = []
    for milliseconds, name in ((2, "later"), (1, "earlier")):
        monkeypatch.setattr("time.time_ns", lambda now=milliseconds: now * 10**6)
        edits.append(START.edited({"name": name}))
    assert (
        edits[0].joined(edits[1]).value("name")
        == edits[1].joined(edits[0]).value("name")
        == "later"
    )


def test_suspending_again_is_not_lifted_by_someone_who_knew_only_the_first():
    first = START.edited({"suspended": True})
    assert (
        first.edited({"suspended": True})
        .joined(first.edited({"suspended": False}))
        .value("suspended")
    )
    assert START.edited({"suspended": False, "card/7": True}) is START


def test_a_blind_edit_lifts_no_suspension_and_only_limits_that_blind_edits_set():
    sheet = START.edited({"suspended": True, "valid_until": "2031-01-01"}, blind=True)
    assert sheet.value("valid_until") == "2031-01-01"
    assert sheet.edited({"suspended": False}, blind=True).value("suspended")
    assert sheet.edited({"valid_until": None}, blind=True).value("valid_until") is None
    assert sheet.edited({"suspended": True}, blind=True) is sheet
    hand = sheet.edited(
        {"suspended": True, "card/7": False, "name": "Ada", "valid_until": "2030-06-01"}
    )
    later = hand.edited({"valid_until": "2030-05-01", "name": "Ada L"}, blind=True)
    assert (later.value("valid_until"), later.value("name"), later.conflicts()) == (
        "2030-05-01",
        "Ada L",
        [],
    )
    last = later.edited({"suspended": False, "card/7": True, "valid_until": None}, blind=True)
    assert (
        last.values.items()
        >= {"suspended": True, "card/7": False, "valid_until": "2030-06-01"}.items()
    )


def test_a_version_knows_what_its_reader_saw():
    read = START.edited({"name": "Ada"})
    now = read.edited({"card/7": False})
    assert now.edited_since(read.version, ["name", "card/7", "pin"]) == ["card/7"]
    assert now.edited_since(now.version, ["name", "card/7"]) == []
    other = START.edited({"name": "Bo"}).version
    for foreign in (other, "", "x", "\u00b2-1", "9" * 5000):
        assert now.edited_since(foreign, ["name", "card/7"]) == ["name", "card/7"]


def test_a_copy_that_is_not_believed_only_takes_away():
    ours = START.edited({"suspended": True, "schedule": hours("Mon-Fri")})
    asked = {"suspended": False, "card/7": False, "card/9": True, "pin": ["k", "2"], "name": "x"}
    theirs = ours.edited(asked | {"schedule": hours("Fri-Sat"), "valid_until": "2029-01-01"})
    held = ours.restricted_by(theirs)
    expected = {"card/7": False, "pin": None, "schedule": hours("Fri"), "valid_until": "2029-01-01"}
    assert held.values == ours.values | expected
    assert held.restricted_by(theirs) == held
    believed = held.joined(theirs)
    assert believed.values == theirs.values | {"schedule": hours("Fri")}


def test_a_tighter_limit_does_not_swallow_one_that_it_never_saw():
    ours, theirs = (
        START.edited({"valid_until": "2030-03-01"}),
        START.edited({"valid_until": "2030-02-01"}),
    )
    held = ours.restricted_by(theirs)
    assert held.joined(theirs.edited({"valid_until": None})).value("valid_until") == "2030-03-01"
    knowing = ours.edited({"valid_until": "2030-02-01"})
    assert ours.restricted_by(knowing).edits == knowing.edits


def test_the_stations_base_replaces_ours_and_our_edits_cannot_lift_it():
    ours = START.edited({"valid_until": None, "name": "Ada"})
    rebased = ours.rebased({"name": "ada", "valid_until": "2030-01-01"})
    assert (rebased.value("card/7"), rebased.value("valid_until")) == (False, "2030-01-01")
    assert rebased.value("name") == "Ada" and ours.rebased(START.base) == ours


@pytest.mark.parametrize(
    "stored",
    [
        {"edits": {"a": {"1": 1}}, "history": []},
        {"edits": {}, "history": [1]},
        {"edits": [1], "history": []},
    ],
)
def test_a_malformed_record_is_refused(stored):
    with pytest.raises((ValueError, TypeError)):
        Versioned.from_stored(stored | {"base": {}})


def test_a_version_of_another_history_is_not_taken_for_ours():
    ours = START.edited({"card/7": False})
    for version in ("1-000000000000", "1-zzzzzzzzzzzz"):
        assert ours.edited_since(version, ["card/7"]) == ["card/7"]


def test_a_suspension_that_a_sheet_cannot_lift_stops_none_of_its_other_edits():
    edited = Versioned({"suspended": True}).edited({"suspended": False, "name": "x"}, blind=True)
    assert edited.values == {"suspended": True, "name": "x"}


def test_a_later_start_from_the_station_binds_too():
    assert (
        START.edited({"suspended": True})
        .edited({"suspended": False})
        .rebased({"suspended": True})
        .value("suspended")
    )


def test_a_stricter_edit_replaces_those_that_it_knew_and_an_equal_one_does_not():
    ours = START.edited({"suspended": True, "valid_from": "2030-01-01"})
    theirs = ours.edited({"suspended": True, "valid_from": "2030-02-01"})
    held = ours.restricted_by(theirs)
    assert (len(held.edits["suspended"]), held.conflicts()) == (2, [])
    assert held.tightened("suspended", theirs.edits["suspended"], ()) is held

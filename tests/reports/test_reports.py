import csv
from datetime import date, datetime

import pytest

from edge_ear import BadInput, reports
from edge_ear.gallery import Change
from edge_ear.people import parse_schedule


@pytest.fixture
def visit(gallery):
    """`visit("ada", "in 1 08:00", ...)` logs grants at those doors, on those days of May 2020."""

    def log(name, *passages, **details):
        person = gallery.add_person(name)
        for passage in passages:
            door, day, clock = passage.split()
            when = datetime.fromisoformat(f"2020-05-{int(day):02} {clock}").timestamp()
            gallery.log("granted", person.id, when=when, terminal=door, terminal_seq=1, **details)
        return person

    return log


@pytest.fixture
def marked(gallery):
    for door in ("in", "out"):
        gallery.site.set_direction(door, door)


def days(gallery, first=4, last=5):
    rows = reports.attendance(gallery, date(2020, 5, first), date(2020, 5, last)).rows
    return [
        (r["person"], int(r["date"][-2:]), r["first_in"], r["last_out"], r["hours"]) for r in rows
    ]


def test_attendance_by_person_and_day(gallery, visit, marked):
    visit(
        "ada", "out 4 17:00", "in 4 08:00", "lab 4 09:00", "out 4 12:00", "in 4 13:00", "in 4 13:01"
    )
    visit("bo", "in 3 22:00", "out 4 06:00", "in 5 22:00", "out 6 06:30")
    visit("cy", "in 4 17:00", "in 5 08:00", "out 5 09:00")
    visit("di", "out 4 10:00"), visit("checked only", "hand 4 10:00", via="request")
    assert days(gallery) == [
        ("ada", 4, "08:00", "17:00", 8.0),
        ("bo", 5, "22:00", "06:30", 8.5),
        ("cy", 4, "17:00", None, None),
        ("cy", 5, "08:00", "09:00", 1.0),
        ("di", 4, None, "10:00", None),
    ]
    with pytest.raises(BadInput):
        days(gallery, 5, 4)


def test_with_no_way_out_marked_the_first_and_last_grant_count(gallery, visit):
    first, second = visit("ada", "front 4 08:00"), visit("Ada L", "front 4 12:30")
    gallery.changes.absorb(first.id, second.id)
    gallery.changes.remove((gone := visit("bo", "front 5 09:00")).id)
    assert days(gallery) == [
        (f"(removed {gone.id[:8]})", 5, "09:00", None, None),
        ("ada", 4, "08:00", "12:30", 4.5),
    ]


def test_who_is_inside(gallery, visit, marked):
    visit("ada", "in 4 08:00", "lab 4 09:00"), visit("bo", "in 4 08:00", "out 4 09:00")
    visit("forgot", "in 3 08:00")
    (row,) = reports.inside(gallery, datetime(2020, 5, 4, 10).timestamp()).rows
    assert (row["person"], row["since"], row["last_door"]) == ("ada", "2020-05-04 08:00", "lab")


def test_who_may_enter_where(gallery):
    gallery.site.add_group("Office", ["front", "side"], parse_schedule("Mon-Fri 08:00-18:00"))
    for name, values in {
        "ada": {"groups": ["Office"], "schedule": parse_schedule("Fri-Sat 12:00-20:00")},
        "bo": {},
        "no hours": {"groups": ["Office"], "schedule": parse_schedule("Sun")},
        "suspended": {"suspended": True},
    }.items():
        gallery.changes.apply(Change(None, {"name": name, **values}))
    rows = reports.access(gallery, datetime.now(), "side").rows
    assert [(row["person"], row["hours"]) for row in rows] == [
        ("ada", "Fri 12:00-18:00"),
        ("bo", "always"),
    ]
    assert reports.access(gallery, datetime.now()).chart == [("*", 1), ("front", 2), ("side", 2)]


def test_table_chart_and_csv(cli, visit, marked, tmp_path):
    visit("=ada", "in 4 08:00", "out 4 09:30")
    command = ("report", "attendance", "--since", "2020-05-04", "--until", "2020-05-05")
    assert cli(*command).out.splitlines()[1].split()[3:7] == ["2020-05-04", "08:00", "09:30", "1.5"]
    assert f"2020-05-04  {'#' * 40} 1" in cli(*command, "--chart").out
    assert cli(*command, "--csv", tmp_path / "a.csv").code == cli("report", "inside").code == 0
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (row["person"], row["hours"]) == ("'=ada", "1.5")
    assert cli("report", "access", "--json").records[0]["door"] == "*"

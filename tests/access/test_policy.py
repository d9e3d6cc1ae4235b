from dataclasses import replace
from datetime import date, datetime

import pytest

from edge_ear.access.policy import decide
from edge_ear.people import EVERYONE, DoorRules, Group, Person, Rights, Site, parse_schedule

NIGHTS = Rights(schedule=parse_schedule("Fri 22:00-06:00"))
JUNE = Rights(valid_from=date(2030, 6, 1), valid_until=date(2030, 6, 30))
VISIT = Rights(visit_from=datetime(2030, 6, 7, 9), visit_until=datetime(2030, 6, 7, 11))
OFFICE = Group("office", "Office", frozenset(["front"]), parse_schedule("Mon-Fri 08:00-18:00"))
GUARDS = Group("guards", "Guards", frozenset(["front", "vault"]), on_holidays=True)
CLEANERS = Group("cleaners", "Cleaners", frozenset(["*"]))
NOWHERE = Group("nowhere", "Nowhere", frozenset())
SITE = Site(
    {group.id: group for group in (EVERYONE, OFFICE, GUARDS, CLEANERS, NOWHERE)},
    {date(2030, 6, 10): "A Monday"},
    {"front": DoorRules(open_hours=parse_schedule("Mon-Fri 09:00-17:00"))},
)
FRIDAY, SATURDAY, HOLIDAY = "2030-06-07 12:00", "2030-06-08 12:00", "2030-06-10 12:00"


def at(when):
    return when and datetime.fromisoformat(when)


def verdict(rights, when, door="front", site=SITE, **more):
    return decide(Person("id", "ada", rights), site, door, at(when), **more)


@pytest.mark.parametrize(
    ("rights", "when", "reason"),
    [
        (Rights(), None, None),
        (Rights(), HOLIDAY, None),
        (Rights(suspended=True), FRIDAY, "suspended"),
        (Rights(unknown=("escort",)), FRIDAY, "unknown_right"),
        (Rights(no_hours=True), FRIDAY, "outside_schedule"),
        (JUNE, "2030-05-31 23:59", "not_yet_valid"),
        (JUNE, "2030-06-01 00:00", None),
        (JUNE, "2030-06-30 23:59", None),
        (JUNE, "2030-07-01 00:00", "expired"),
        (replace(JUNE, valid_from=None), None, "clock_untrusted"),
        (replace(JUNE, valid_until=None), None, "clock_untrusted"),
        (replace(JUNE, valid_until=None), "2090-01-01 00:00", None),
        (VISIT, "2030-06-07 08:59", "not_yet_valid"),
        (VISIT, "2030-06-07 09:00", None),
        (VISIT, "2030-06-07 10:59", None),
        (VISIT, "2030-06-07 11:00", "expired"),
        (VISIT, "2030-06-08 10:00", "expired"),
        (replace(VISIT, visit_from=None), None, "clock_untrusted"),
        (replace(VISIT, visit_until=None), None, "clock_untrusted"),
        (NIGHTS, "2030-06-07 05:00", "outside_schedule"),
        (NIGHTS, "2030-06-07 22:00", None),
        (NIGHTS, "2030-06-08 05:59", None),
        (NIGHTS, "2030-06-08 06:00", "outside_schedule"),
        (NIGHTS, None, "clock_untrusted"),
    ],
)
def test_a_persons_own_rights(rights, when, reason):
    found = verdict(rights, when)
    assert (found.reason, found.granted) == (reason, reason is None)


@pytest.mark.parametrize(
    ("groups", "door", "when", "answer"),
    [
        ("office", "front", FRIDAY, OFFICE),
        ("office", None, FRIDAY, OFFICE),
        ("office", "vault", FRIDAY, "wrong_door"),
        ("office", "", FRIDAY, "wrong_door"),
        ("office", "front", SATURDAY, "outside_schedule"),
        ("office", "front", HOLIDAY, "holiday"),
        ("office", "front", None, "clock_untrusted"),
        ("office guards", "front", HOLIDAY, GUARDS),
        ("office cleaners", "front", "2030-06-10 23:00", "holiday"),
        ("guards", "vault", None, GUARDS),
        ("cleaners", "", SATURDAY, CLEANERS),
        ("cleaners", "vault", None, "clock_untrusted"),
        ("nowhere removed", None, FRIDAY, "wrong_door"),
        ("", "front", FRIDAY, "wrong_door"),
    ],
)
def test_groups_give_doors_and_hours(groups, door, when, answer):
    found = verdict(Rights(groups=tuple(groups.split())), when, door)
    assert (found.reason or found.group) == answer


def test_with_no_holidays_a_group_needs_the_clock_only_for_its_hours():
    site = replace(SITE, holidays={})
    assert verdict(Rights(groups=("cleaners",)), None, site=site).granted
    assert verdict(Rights(groups=("office",)), None, site=site).reason == "clock_untrusted"


def test_own_hours_narrow_a_groups_and_never_widen_them():
    rights = replace(NIGHTS, groups=("office",))
    assert not any(verdict(rights, when).granted for when in (FRIDAY, "2030-06-07 23:00"))


def test_what_is_not_about_rights():
    assert decide(None, SITE, "front", at(FRIDAY)).reason == "removed"
    assert verdict(Rights(), FRIDAY, locked_out=True).reason == "locked_out"
    assert verdict(Rights(), FRIDAY, site=replace(SITE, unknown=("x",))).reason == "unknown_right"


def test_when_a_door_may_stand_open():
    assert SITE.may_stand_open("front", at(FRIDAY))
    assert not any(SITE.may_stand_open("front", at(when)) for when in (SATURDAY, HOLIDAY, None))
    assert not SITE.may_stand_open("vault", at(FRIDAY))
    for change in ({"lockdowns": {"*"}}, {"lockdowns": {"front"}}, {"unknown": ("x",)}):
        assert not replace(SITE, **change).may_stand_open("front", at(FRIDAY))

"""Attendance, from the grants at doors that are marked as leading in or out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.gallery import Gallery
from edge_ear.gallery.directory import Summary
from edge_ear.people import name_key
from edge_ear.reports.table import Report

LONGEST_PERIOD_DAYS = 366
LONGEST_STAY_SECONDS = 18 * 3600
"""Someone who went in longer ago than this left without showing their card."""

_WHO = ("person", "number", "department")


class _Passage(NamedTuple):
    time: float
    door: str | None
    direction: str | None


@dataclass
class _Day:
    first_in: float | None = None
    last_out: float | None = None
    seconds: float | None = None
    note: str | None = None


def _passages(gallery: Gallery, since: float, until: float) -> dict[str, list[_Passage]]:
    """By person, in the order in which they happened. A check at a handheld opens no door."""
    directions = {door: rules.direction for door, rules in gallery.site.get().doors.items()}
    by_id: dict[str, list[_Passage]] = defaultdict(list)
    grants = gallery.events(
        event=Kind.GRANTED, since=since, until=until, by_time=True, personal=False
    )
    for event in grants:
        if event.person_id and event.details.get("via") != "request":
            passage = _Passage(event.time, event.door, directions.get(event.door or ""))
            by_id[event.person_id].append(passage)
    return by_id


def _by_person(
    gallery: Gallery, since: float, until: float
) -> Iterator[tuple[dict[str, Any], list[_Passage]]]:
    """In order of name. Records that were merged are one person; the removed have no name."""
    by_id = _passages(gallery, since, until)
    merged: dict[Summary, list[_Passage]] = defaultdict(list)
    summaries = gallery.directory.summaries(by_id)
    for person_id, passages in by_id.items():
        removed = Summary(person_id, f"(removed {person_id[:8]})")
        merged[summaries.get(person_id, removed)] += passages
    for who in sorted(merged, key=lambda one: (name_key(one.name), one.number or "")):
        yield (
            dict(zip(("person_id", *_WHO), who, strict=True)),
            sorted(merged[who], key=lambda p: p.time),
        )


def _days_between_marked_doors(passages: list[_Passage]) -> dict[date, _Day]:
    """A stay belongs to the day on which it began, so a night shift is one row."""
    days: dict[date, _Day] = defaultdict(_Day)
    entered: float | None = None
    for when, _, direction in passages:
        if entered is not None and when - entered > LONGEST_STAY_SECONDS:
            entered = None
        if direction == "out":
            day = days[date.fromtimestamp(when if entered is None else entered)]
            day.last_out = when
            if entered is not None:
                day.seconds, day.note = (day.seconds or 0) + when - entered, None
            elif day.first_in is None:
                day.note = "no entry recorded"
            entered = None
        elif entered is None or (direction == "in" and _next_shift(entered, when)):
            entered, day = when, days[date.fromtimestamp(when)]
            day.first_in, day.note = day.first_in or when, "no exit recorded"
    return days


def _next_shift(entered: float, when: float) -> bool:
    """A second entry on another day, hours later, is not the same stay."""
    return when - entered > 8 * 3600 and date.fromtimestamp(entered) != date.fromtimestamp(when)


def _days_between_any_doors(passages: list[_Passage]) -> dict[date, _Day]:
    """With no door marked as the way out, the first and last grant of a day are all there is."""
    days: dict[date, _Day] = {}
    for when, _, _ in passages:
        day = days.setdefault(date.fromtimestamp(when), _Day(when, note="no exit recorded"))
        if day.first_in is not None and when > day.first_in:
            day.last_out, day.seconds, day.note = when, when - day.first_in, "first to last grant"
    return days


def _clock(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds).time().isoformat("minutes")


def attendance(gallery: Gallery, since: date, until: date) -> Report:
    """A row for each person and day, both dates included, in the device's time zone."""
    if not 0 <= (until - since).days < LONGEST_PERIOD_DAYS or until.year > 9000:
        raise BadInput(f"a report runs forwards, for at most {LONGEST_PERIOD_DAYS} days")
    start, end = (
        datetime.combine(day, time()).timestamp() for day in (since, until + timedelta(1))
    )
    marked = any(rules.direction == "out" for rules in gallery.site.get().doors.values())
    days_of = _days_between_marked_doors if marked else _days_between_any_doors
    rows = []
    for who, passages in _by_person(
        gallery, start - LONGEST_STAY_SECONDS, end + LONGEST_STAY_SECONDS
    ):
        for day, stay in sorted(days_of(passages).items()):
            if since <= day <= until:
                hours = None if stay.seconds is None else round(stay.seconds / 3600, 2)
                times = {"first_in": _clock(stay.first_in), "last_out": _clock(stay.last_out)}
                rows.append(
                    {**who, "date": day.isoformat(), **times, "hours": hours, "note": stay.note}
                )
    present = Counter(row["date"] for row in rows)
    days = ((since + timedelta(n)).isoformat() for n in range((until - since).days + 1))
    columns = (*_WHO, "date", "first_in", "last_out", "hours", "note")
    return Report(columns, rows, "People present", [(day, present[day]) for day in days])


def inside(gallery: Gallery, now: float) -> Report:
    """Everyone whose last grant, in the past 18 hours, was not at a door that leads out."""
    rows = []
    for who, passages in _by_person(gallery, now - LONGEST_STAY_SECONDS, now + 1):
        outs = [n for n, passage in enumerate(passages) if passage.direction == "out"]
        if stay := passages[outs[-1] + 1 if outs else 0 :]:
            entered = f"{datetime.fromtimestamp(stay[0].time):%Y-%m-%d %H:%M}"
            seen = {"last_door": stay[-1].door, "last_seen": _clock(stay[-1].time)}
            rows.append({**who, "since": entered, **seen})
    departments = Counter(row["department"] or "No department" for row in rows)
    columns = (*_WHO, "since", "last_door", "last_seen")
    return Report(columns, rows, "People inside", sorted(departments.items()))

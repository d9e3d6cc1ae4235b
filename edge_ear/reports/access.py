"""Who may enter where."""

from collections import defaultdict
from datetime import datetime

from edge_ear.access.policy import standing
from edge_ear.gallery import Gallery
from edge_ear.people import EVERY_DOOR, Group, Rights, format_schedule
from edge_ear.people.schedule import minutes_of, windows_of
from edge_ear.reports.table import Report

_COLUMNS = ("person", "number", "department", "door", "group", "hours", "holidays", "until")


def _hours(rights: Rights, group: Group) -> str | None:
    """The group's, narrowed by the person's own. None if that leaves none."""
    if not (rights.schedule and group.schedule):
        return None if rights.no_hours else format_schedule(rights.schedule or group.schedule)
    common = windows_of(minutes_of(rights.schedule) & minutes_of(group.schedule))
    return format_schedule(common) if common else None


def access(gallery: Gallery, now: datetime, door: str | None = None) -> Report:
    """A row for each person, door and group that gives it. Whoever is suspended, or outside their
    dates, is left out. The door `*` is every door."""
    site, rows, people_at = gallery.site.get(), [], defaultdict(set)
    for person in gallery.people.by_name():
        rights = person.rights
        who = (person.name, person.number, person.department)
        ends = [str(end) for end in (rights.valid_until, rights.visit_until) if end]
        for group in () if standing(rights, now) else site.groups_with(rights.groups, door):
            if (hours := _hours(rights, group)) is None:
                continue
            given = (
                group.name,
                hours,
                "yes" if group.on_holidays else "no",
                min(ends, default=None),
            )
            for one in [door] if door else sorted(group.doors):
                row = dict(zip(_COLUMNS, (*who, one, *given), strict=True))
                rows.append(row | {"person_id": person.id})
                people_at[one].add(person.id)
    everywhere = people_at.get(EVERY_DOOR, set())
    chart = [(one, len(people | everywhere)) for one, people in sorted(people_at.items())]
    return Report(_COLUMNS, rows, "People who may enter", list(chart))

"""May this person enter? The door, the command line, HTTP and the pages all ask here."""

from datetime import datetime
from typing import NamedTuple

from edge_ear.events import Reason
from edge_ear.people import Group, Person, Rights, Site
from edge_ear.people.schedule import covers


class Verdict(NamedTuple):
    """A grant names the `group` that gives it, and a refusal its `reason`."""

    reason: Reason | None = None
    group: Group | None = None

    @property
    def granted(self) -> bool:
        return self.reason is None


def decide(
    person: Person | None,
    site: Site,
    door: str | None,
    when: datetime | None,
    locked_out: bool = False,
) -> Verdict:
    """`when` is local time, and None while the clock is not trusted.

    `door` is None for a check that is at no door, where any of the person's doors will do.
    """
    if person is None:
        return Verdict(Reason.REMOVED)
    if locked_out:
        return Verdict(Reason.LOCKED_OUT)
    if site.unknown:
        return Verdict(Reason.UNKNOWN_RIGHT)
    if reason := site.roster.refusal(person.id, when):
        return Verdict(reason)
    rights = person.rights
    if reason := standing(rights, when) or _outside_own_hours(rights, when):
        return Verdict(reason)
    closed = set()
    for group in site.groups_with(rights.groups, door):
        if (reason := _why_closed(group, site, when)) is None:
            return Verdict(group=group)
        closed.add(reason)
    order = (Reason.CLOCK_UNTRUSTED, Reason.HOLIDAY, Reason.OUTSIDE_SCHEDULE)
    return Verdict(next((reason for reason in order if reason in closed), Reason.WRONG_DOOR))


def standing(rights: Rights, when: datetime | None) -> Reason | None:
    """What keeps someone out of every door, whatever the hour. Lists of people show it."""
    if rights.suspended:
        return Reason.SUSPENDED
    if rights.unknown:
        return Reason.UNKNOWN_RIGHT
    if not (rights.valid_from or rights.valid_until or rights.visit_from or rights.visit_until):
        return None
    if when is None:
        return Reason.CLOCK_UNTRUSTED
    if when.date() > (rights.valid_until or when.date()):
        return Reason.EXPIRED
    if rights.visit_until and when >= rights.visit_until:
        return Reason.EXPIRED
    if when.date() < (rights.valid_from or when.date()) or when < (rights.visit_from or when):
        return Reason.NOT_YET_VALID
    return None


def _outside_own_hours(rights: Rights, when: datetime | None) -> Reason | None:
    if rights.no_hours:
        return Reason.OUTSIDE_SCHEDULE
    if not rights.schedule:
        return None
    if when is None:
        return Reason.CLOCK_UNTRUSTED
    return None if covers(rights.schedule, when) else Reason.OUTSIDE_SCHEDULE


def _why_closed(group: Group, site: Site, when: datetime | None) -> Reason | None:
    holidays = () if group.on_holidays else site.holidays
    if when is None:
        return Reason.CLOCK_UNTRUSTED if group.schedule or holidays else None
    if group.schedule and not covers(group.schedule, when):
        return Reason.OUTSIDE_SCHEDULE
    return Reason.HOLIDAY if when.date() in holidays else None

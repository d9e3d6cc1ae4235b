"""A person and their rights."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from edge_ear.events import iso_time
from edge_ear.people.schedule import Window, format_schedule
from edge_ear.people.site import EVERYONE

MAX_CARDS = 16
FLAGS = ("suspended", "longer_unlock", "card_and_pin")
DAYS = ("valid_from", "valid_until")
TIMES = ("visit_from", "visit_until")


def label_of(name: str, number: str | None) -> str:
    """A name, with the number that tells them from a namesake."""
    return f"{name} ({number})" if number else name


@dataclass(frozen=True)
class Rights:
    """When and how someone may enter. `groups` holds ids, and the rest narrows what those give.

    Both days are inclusive; a visit ends at `visit_until`. An empty `schedule` means any time.
    `card_and_pin` lets them in on those two, with no ear. `no_hours` is set when two devices gave
    schedules with no time in common. `unknown` names limits that this version cannot read.
    """

    cards: tuple[str, ...] = ()
    valid_from: date | None = None
    valid_until: date | None = None
    schedule: tuple[Window, ...] = ()
    suspended: bool = False
    longer_unlock: bool = False
    card_and_pin: bool = False
    visit_from: datetime | None = None
    visit_until: datetime | None = None
    groups: tuple[str, ...] = (EVERYONE.id,)
    no_hours: bool = False
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True)
class Person:
    """`id` is opaque, never changes, and is the same on every terminal that knows them.

    `groups` holds the names of `rights.groups`, and `fields` the site's own extra facts. A change
    that quotes `version` is refused if it would undo a later one. `conflicts` names what two
    devices changed differently, where the stricter value holds until someone sets it again.
    """

    id: str
    name: str
    rights: Rights = field(default_factory=Rights)
    has_pin: bool = False
    samples: int = 0
    enrolled: float = 0.0
    operator: str | None = None
    consent: str | None = None
    number: str | None = None
    department: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    groups: tuple[str, ...] = (EVERYONE.name,)
    version: str = field(default="", compare=False)
    conflicts: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label_of(self.name, self.number)

    def as_dict(self) -> dict[str, Any]:
        rights = self.rights
        moments = {name: getattr(rights, name) for name in (*DAYS, *TIMES)}
        return {
            "name": self.name,
            "id": self.id,
            "number": self.number,
            "department": self.department,
            "fields": dict(self.fields),
            "groups": list(self.groups),
            "samples": self.samples,
            "cards": list(rights.cards),
            **{name: moment and moment.isoformat() for name, moment in moments.items()},
            "schedule": "never" if rights.no_hours else format_schedule(rights.schedule),
            **{flag: getattr(rights, flag) for flag in FLAGS},
            "has_pin": self.has_pin,
            "enrolled": iso_time(self.enrolled),
            "operator": self.operator,
            "consent": self.consent,
            "version": self.version,
            "conflicts": list(self.conflicts),
        }

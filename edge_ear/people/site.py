"""The rules that a whole site shares: groups, holidays, and what each door does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal

from edge_ear.errors import BadInput
from edge_ear.people.schedule import Window, covers, format_schedule
from edge_ear.people.text import name_key
from edge_ear.people.vouching import Vouching

EVERY_DOOR = "*"
Direction = Literal["in", "out"]


@dataclass(frozen=True)
class Group:
    """Gives its members some doors during some hours. An empty `schedule` means any time."""

    id: str
    name: str
    doors: frozenset[str]
    schedule: tuple[Window, ...] = ()
    on_holidays: bool = False

    def has_door(self, door: str | None) -> bool:
        """With None, whether it has any door at all."""
        return bool(self.doors) if door is None else not self.doors.isdisjoint((door, EVERY_DOOR))

    def as_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "id": self.id,
            "doors": sorted(self.doors),
            "schedule": format_schedule(self.schedule),
            "on_holidays": self.on_holidays,
        }


EVERYONE = Group("everyone", "Everyone", frozenset([EVERY_DOOR]), on_holidays=True)


@dataclass(frozen=True)
class DoorRules:
    """`direction` is for attendance. With no `open_hours`, the door never stands open."""

    direction: Direction | None = None
    open_hours: tuple[Window, ...] = ()


@dataclass(frozen=True)
class Site:
    """`groups` is by id. `lockdowns` holds doors, or `EVERY_DOOR` for the whole site.

    `unknown` names rules that this version cannot read. `roster` is this device's own state.
    """

    groups: Mapping[str, Group] = field(default_factory=lambda: {EVERYONE.id: EVERYONE})
    holidays: Mapping[date, str] = field(default_factory=dict)
    doors: Mapping[str, DoorRules] = field(default_factory=dict)
    lockdowns: frozenset[str] = frozenset()
    unknown: tuple[str, ...] = ()
    version: str = ""
    roster: Vouching = field(default_factory=Vouching)

    def find_group(self, name: str) -> Group | None:
        """By its name or its id."""
        key = name_key(name)
        named = (group for group in self.groups.values() if name_key(group.name) == key)
        return self.groups.get(name) or next(named, None)

    def group(self, name: str) -> Group:
        if found := self.find_group(name):
            return found
        known = ", ".join(sorted(group.name for group in self.groups.values())[:20])
        raise BadInput(f"there is no group called {name[:100]!r}: the groups are {known}")

    def groups_with(self, group_ids: tuple[str, ...], door: str | None) -> list[Group]:
        """Those of some groups that have this door. A group that was removed has none."""
        groups = (self.groups.get(group_id) for group_id in group_ids)
        return [group for group in groups if group and group.has_door(door)]

    def locked_down(self, door: str | None) -> bool:
        return not self.lockdowns.isdisjoint((door, EVERY_DOOR))

    def may_stand_open(self, door: str | None, when: datetime | None) -> bool:
        """`when` is None while the clock is not trusted."""
        if when is None or self.unknown or self.locked_down(door) or when.date() in self.holidays:
            return False
        hours = self.doors.get(door or "", DoorRules()).open_hours
        return covers(hours, when) and not self.roster.revoked

"""Groups, holidays and doors' rules: one record, which changes and travels as a person's does."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from edge_ear.errors import AlreadyTaken, BadInput, StaleChange
from edge_ear.events import Kind
from edge_ear.gallery.vouching import read_vouching, vouching_stamp
from edge_ear.gallery.writer import SITE_FACTS, Writer
from edge_ear.people import EVERY_DOOR, EVERYONE, DoorRules, Group, Site, Window, clean_name
from edge_ear.people.dates import check_year
from edge_ear.people.fields import SITE_RULES, check_value, kind_of, read_hours, stored_hours
from edge_ear.people.site import Direction
from edge_ear.people.versioned import Versioned
from edge_ear.settings.fleet import check_name
from edge_ear.storage.state import State

MAX_GROUPS, MAX_HOLIDAYS = 1000, 2000


def clean_door(name: str) -> str:
    """A door is named as its terminal is, or is `*` for all of them."""
    name = name.strip().lower()
    return name if name == EVERY_DOOR else check_name(name)


def site_of(facts: Versioned) -> Site:
    doors_of: dict[str, set[str]] = {}
    for name, given in facts.about("group_door").items():
        group_id, _, door = name.partition("/")
        doors_of.setdefault(group_id, set()).update([door] * given)
    groups = {EVERYONE.id: EVERYONE}
    for one in (group_id for group_id, exists in facts.about("group_exists").items() if exists):
        hours = facts.value(f"group_hours/{one}")
        doors = frozenset(() if hours == [] else doors_of.get(one, ()))  # no hours, so no door
        name, on_holidays = (
            facts.value(f"group_name/{one}"),
            facts.value(f"group_on_holidays/{one}"),
        )
        groups[one] = Group(one, name or one, doors, read_hours(hours), on_holidays)
    directions, open_hours = facts.about("direction"), facts.about("open_hours")
    ruled = sorted(door for door, rule in (*directions.items(), *open_hours.items()) if rule)
    unknown = (n for n, v in facts.values.items() if kind_of(n) not in SITE_RULES and v is not None)
    return Site(
        groups,
        {date.fromisoformat(day): n for day, n in sorted(facts.about("holiday").items()) if n},
        {door: DoorRules(directions.get(door), read_hours(open_hours.get(door))) for door in ruled},
        frozenset(door for door, on in facts.about("lockdown").items() if on),
        tuple(unknown),
        facts.version,
    )


class SiteRules:
    """At a terminal they are the station's, and only the station changes them."""

    def __init__(self, state: State, writer: Writer, is_terminal: Callable[[], bool]) -> None:
        self._state, self._writer, self._is_terminal = state, writer, is_terminal
        self._cached: tuple[bytes | None, object, Site] = (None, None, site_of(Versioned()))

    def get(self) -> Site:
        """As they are now, whichever process changed them. Cheap enough for every decision."""
        with self._state.database.read():
            stamps, cached = (
                (self._state.stamp(SITE_FACTS), vouching_stamp(self._state)),
                self._cached,
            )
            if stamps != cached[:2]:
                site = cached[2] if stamps[0] == cached[0] else site_of(self._writer.site_facts())
                self._cached = cached = *stamps, replace(site, roster=read_vouching(self._state))
        return cached[2]

    def add_group(
        self,
        name: str,
        doors: Iterable[str],
        schedule: Sequence[Window] = (),
        *,
        on_holidays: bool = False,
        operator: str | None = None,
    ) -> Group:
        with self._writer.transaction():
            if len(self.get().groups) > MAX_GROUPS:
                raise BadInput(f"a site has at most {MAX_GROUPS} groups")
            group = Group(os.urandom(6).hex(), "", frozenset())
            fields = self._group_fields(group, name, doors, schedule, on_holidays)
            self._edit(fields | {f"group_exists/{group.id}": True}, operator, group=name)
            return self.get().groups[group.id]

    def set_group(
        self,
        group: str,
        *,
        name: str | None = None,
        doors: Iterable[str] | None = None,
        schedule: Sequence[Window] | None = None,
        on_holidays: bool | None = None,
        version: str | None = None,
        operator: str | None = None,
    ) -> Group:
        """What is None stays as it is. `version` is the `Site.version` that the author read."""
        with self._writer.transaction():
            old = self._editable(group)
            fields = self._group_fields(old, name, doors, schedule, on_holidays)
            self._edit(fields, operator, version, group=old.name)
            return self.get().groups[old.id]

    def remove_group(self, group: str, *, operator: str | None = None) -> Group:
        """Its members lose what it gave them. A new group of that name does not have them."""
        with self._writer.transaction():
            old = self._editable(group)
            self._edit({f"group_exists/{old.id}": False}, operator, group=old.name)
            return old

    def add_holiday(self, day: date, name: str = "", *, operator: str | None = None) -> None:
        check_year(day)
        with self._writer.transaction():
            if len(self.get().holidays) >= MAX_HOLIDAYS:
                raise BadInput(f"a site has at most {MAX_HOLIDAYS} holidays: remove past ones")
            named = clean_name(name.strip() or "Holiday", "a holiday's name")
            self._edit({f"holiday/{day.isoformat()}": named}, operator, day=day)

    def remove_holiday(self, day: date, *, operator: str | None = None) -> None:
        with self._writer.transaction():
            if day not in self.get().holidays:
                raise BadInput(f"{day} is not a holiday")
            self._edit({f"holiday/{day.isoformat()}": None}, operator, day=day)

    def set_direction(
        self, door: str, direction: Direction | None, *, operator: str | None = None
    ) -> None:
        if direction not in ("in", "out", None):
            raise BadInput("a door leads in or out, or neither")
        self._edit({f"direction/{_one_door(door)}": direction}, operator, at_door=door)

    def set_open_hours(
        self, door: str, hours: Sequence[Window], *, operator: str | None = None
    ) -> None:
        """With no hours, the door never stands open."""
        self._edit({f"open_hours/{_one_door(door)}": stored_hours(hours)}, operator, at_door=door)

    def set_lockdown(self, door: str, on: bool, *, operator: str | None = None) -> None:
        """`EVERY_DOOR` is the whole site. Releasing that releases each single door too."""
        with self._writer.transaction():
            door = clean_door(door)
            site = self.get()
            if not on and door != EVERY_DOOR and EVERY_DOOR in site.lockdowns:
                raise BadInput("the whole site is in lockdown: release that first")
            doors = {door, *(site.lockdowns if door == EVERY_DOOR and not on else ())}
            kind = Kind.LOCKDOWN if on else Kind.RELEASED
            self._edit({f"lockdown/{one}": on for one in doors}, operator, kind=kind, at_door=door)

    def copy(self) -> dict[str, Any]:
        """As JSON, for `merge` on another device."""
        return self._writer.site_facts().stored()

    def merge(
        self, copy: Mapping[str, Any], *, replace: bool = False, from_backup: bool = False
    ) -> bool:
        """Join a copy from the station or a backup, and give whether that changed anything.

        With `replace` ours are dropped first, for a terminal that joins another station.
        """
        try:
            theirs = Versioned.from_stored(copy)
            for name, value in theirs.every_value():
                check_value(name, value)
            site_of(theirs)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise BadInput("these are not a site's rules, or they are damaged") from error
        with self._writer.transaction():
            old = self._writer.site_facts()
            new = theirs if replace else old.joined(theirs)
            if from_backup or not (replace or old.history):
                new = self._writer.restricted_site(new)
            if new != old and replace:
                self._writer.replace_site(new)
            elif new != old:
                self._writer.store_site(old, new, copied=True)
            return new != old

    def _editable(self, name: str) -> Group:
        group = self.get().group(name)
        if group is EVERYONE:
            raise BadInput("Everyone is built in, and has every door at all times")
        return group

    def _group_fields(
        self,
        old: Group,
        name: str | None,
        doors: Iterable[str] | None,
        schedule: Sequence[Window] | None,
        on_holidays: bool | None,
    ) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if name is not None:
            fields[f"group_name/{old.id}"] = name = clean_name(name, "a group's name")
            if ";" in name or "|" in name or name.lower() == "none":
                raise BadInput(
                    "a group's name cannot be none, or hold ; or |, since a sheet uses those"
                )
            if (other := self.get().find_group(name)) and other.id != old.id:
                raise AlreadyTaken(f"there is already a group called {other.name}")
        if doors is not None:
            if isinstance(doors, str) or not (given := set(map(clean_door, doors))):
                raise BadInput("a group needs a list of one or more doors, or * for every door")
            fields |= {f"group_door/{old.id}/{d}": d in given for d in sorted(given | old.doors)}
        if schedule is not None:
            fields[f"group_hours/{old.id}"] = stored_hours(schedule) or None
        if on_holidays is not None:
            fields[f"group_on_holidays/{old.id}"] = bool(on_holidays)
        return fields

    def _edit(
        self,
        fields: dict[str, Any],
        operator: str | None,
        version: str | None = None,
        kind: Kind = Kind.SITE_CHANGED,
        **details: Any,
    ) -> None:
        with self._writer.transaction():
            if self._is_terminal():
                raise BadInput("the site's rules come from the station: change them there")
            old = self._writer.site_facts()
            differing = [name for name, value in fields.items() if value != old.value(name)]
            if version is not None and old.edited_since(version, differing):
                raise StaleChange("someone else has meanwhile changed this: look at it again first")
            if (new := old.edited(fields)) != old:
                self._writer.store_site(old, new)
                changed = sorted(set(map(kind_of, differing)))
                self._writer.log(kind, operator=operator, changed=changed, **details)


def _one_door(name: str) -> str:
    if (door := clean_door(name)) == EVERY_DOOR:
        raise BadInput("name one door")
    return door

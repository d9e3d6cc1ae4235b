"""A device's place in its fleet, as its own gallery knows it. Any process may ask."""

import time
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from edge_ear.errors import BadInput
from edge_ear.events import iso_time
from edge_ear.fleet import review
from edge_ear.fleet.keys import MEMBER, StationKeys, TerminalKeys, keys_of, may_enrol
from edge_ear.fleet.logs import LogSender
from edge_ear.fleet.signed_site import lockdown_mark
from edge_ear.fleet.station.presence import LAST_FILE, checked_health, last_seen
from edge_ear.fleet.station.revocations import revoked_keys
from edge_ear.fleet.station.roster import Roster
from edge_ear.fleet.terminal.outbox import Outbox
from edge_ear.fleet.terminal.position import position_of
from edge_ear.gallery import Gallery
from edge_ear.gallery.vouching import LISTED, ids_under
from edge_ear.people import EVERY_DOOR, DoorRules, Site, Window, format_schedule, parse_schedule

State = Literal["here", "online", "offline", "never_seen", "revoked", "not_invited"]


@dataclass
class Door:
    """`lockdown` is the order, and `confirmed` that the door itself has reported the present one,
    be it a lockdown or a release. `ok`, `faults`, `people` and `door` are known only while it is
    online. `too_old` means that it runs 0.2.0."""

    name: str
    state: State
    seen: str | None = None
    last_file: str | None = None
    up_to_date: bool = False
    too_old: bool = False
    enrols: bool = False
    ok: bool | None = None
    faults: dict[str, str] = field(default_factory=dict)
    people: int | None = None
    door: dict[str, Any] | None = None
    direction: str | None = None
    open_hours: str = ""
    lockdown: bool = False
    confirmed: bool = False

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Waiting:
    """What a terminal has that no roster has yet shown to be at the station.

    `in_review` counts the people whom the station has received and not taken in.
    """

    people: list[dict[str, Any]] = field(default_factory=list)
    removals: int = 0
    events: int = 0
    in_review: int = 0

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def parse_open_hours(text: str) -> tuple[Window, ...]:
    """For a door, an empty schedule means never, where for a person it means always."""
    if text.strip().lower() in ("", "none", "never"):
        return ()
    if hours := parse_schedule(text):
        return tuple(hours)
    raise BadInput('name its hours, like "Mon-Sun 00:00-24:00" for all of them')


def role(gallery: Gallery) -> Literal["station", "terminal"] | None:
    if keys := keys_of(gallery):
        return "station" if isinstance(keys, StationKeys) else "terminal"
    return None


def doors(gallery: Gallery, here: tuple[str, dict[str, Any] | None] | None = None) -> list[Door]:
    """At the station, every terminal, and every other door that the site's rules name.

    `here` is this device's own door, with its daemon's health, or None if that is not running.
    """
    site, keys = gallery.site.get(), keys_of(gallery)
    found = {here[0]: _own_door(site, *here)} if here else {}
    if isinstance(keys, StationKeys):
        found |= {door.name: door for door in _terminals(gallery, keys)}
        revoked = {name for name, _ in revoked_keys(gallery)}
        named = {door for group in site.groups.values() for door in group.doors}
        for name in named.union(site.doors, site.lockdowns) - {EVERY_DOOR, *found}:
            found[name] = _ruled(site, Door(name, "revoked" if name in revoked else "not_invited"))
    return sorted(found.values(), key=lambda door: door.name)


def waiting(gallery: Gallery) -> Waiting:
    if role(gallery) != "terminal":
        return Waiting()
    outbox = Outbox(gallery)
    unsent = {one: gallery.people.get(one) for one in outbox.unsent()}
    people = [{"id": p.id, "name": p.name, "number": p.number} for p in unsent.values() if p]
    return Waiting(
        people,
        len(unsent) - len(people),
        LogSender(gallery).count_undelivered(),
        sum(one not in unsent for one in outbox.acknowledged()),
    )


def status(gallery: Gallery) -> dict[str, Any]:
    keys = keys_of(gallery)
    if keys is None:
        return {"role": None}
    shared = {"fleet": keys.fleet, "name": keys.name, "people": gallery.people.count()}
    if isinstance(keys, TerminalKeys):
        return {"role": "terminal", **shared, **_own_roster(gallery, keys)}
    terminals = [door.as_dict() for door in _terminals(gallery, keys)]
    return {"role": "station", **shared, "terminals": terminals, "review": review.count(gallery)}


def _own_roster(gallery: Gallery, keys: TerminalKeys) -> dict[str, Any]:
    position, roster = position_of(gallery, keys), gallery.site.get().roster
    local = set(gallery.people.ids()) - ids_under(gallery.state, LISTED)
    return {
        "roster_made": iso_time(position.newest / 1000) if position.edition else None,
        "complete": position.done,
        "expires": roster.expires and iso_time(roster.expires),
        "expired": roster.expires is not None and time.time() > roster.expires,
        "lapses": roster.lapses and roster.lapses.isoformat(),
        "revoked": roster.revoked,
        "local_people": _names(gallery, local),
        "not_on_roster": _names(gallery, set(roster.withheld)),
        "waiting": waiting(gallery).as_dict(),
    }


def _names(gallery: Gallery, person_ids: set[str]) -> list[str]:
    return sorted(person.name for person in map(gallery.people.get, person_ids) if person)


def _ruled(site: Site, door: Door) -> Door:
    rules = site.doors.get(door.name, DoorRules())
    door.direction, door.lockdown = rules.direction, site.locked_down(door.name)
    door.open_hours = format_schedule(rules.open_hours) if rules.open_hours else ""
    return door


def _obeys(door: Door, health: dict[str, Any]) -> bool:
    """A device with no door has nothing to lock, so having the order is enough."""
    if (state := health["door"]) is None:
        return True
    in_doubt = door.lockdown and (state["unlocked"] is None or state["standing_open"])
    return state["site_lockdown"] == door.lockdown and not in_doubt


def _show(door: Door, health: dict[str, Any]) -> None:
    door.ok, door.faults = health["ok"], health["faults"]
    door.people, door.door = health["people"], health["door"]


def _own_door(site: Site, name: str, health: dict[str, Any] | None) -> Door:
    door = _ruled(site, Door(name, "here" if health else "offline", up_to_date=True))
    if health:
        faults = {part: fault["reason"] for part, fault in health["faults"].items()}
        shown = checked_health(health | {"faults": faults})
        _show(door, shown)
        door.confirmed = _obeys(door, shown)
    return door


def _terminals(gallery: Gallery, keys: StationKeys) -> list[Door]:
    edition, site, rules = Roster(gallery, keys).current(), gallery.site.get(), gallery.site.copy()
    found = []
    for name in sorted(ids_under(gallery.state, MEMBER)):
        door = _ruled(site, Door(name, "never_seen", enrols=may_enrol(gallery, name)))
        last_file = gallery.state.get(LAST_FILE + name)
        door.last_file = last_file and iso_time(last_file)
        if seen := last_seen(gallery, name):
            door.state = "online" if seen.online else "offline"
            door.seen, door.too_old = iso_time(seen.time), seen.format == 1
            door.up_to_date = seen.online and edition is not None and seen.edition == edition
        if seen and seen.online and seen.health:
            _show(door, seen.health)
            has_order = seen.lockdown == lockdown_mark(rules, name)
            door.confirmed = has_order and _obeys(door, seen.health)
        found.append(door)
    return found

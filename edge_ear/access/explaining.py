"""The policy's answers as sentences, for whoever manages people."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from edge_ear.access.policy import decide
from edge_ear.people import Person, Site
from edge_ear.people.schedule import minutes_of


class Obstacle(StrEnum):
    """What keeps someone out for good, though nobody may have meant it."""

    NO_GROUP = "They are in no group, so no door admits them."
    NO_HOURS = "Their own hours and their groups' have no time in common."
    NO_EAR = "They have no ear enrolled, and may not enter by card and PIN alone."
    NO_CARD = "They need a card to get in, and have none."
    NO_PIN = "They need a PIN to get in, and have none."


def why(
    person: Person, site: Site, door: str | None, when: datetime, locked_out: bool
) -> dict[str, Any]:
    """Whether their rights admit them. `lockdown` is apart, since it holds now and not `when`."""
    reason, group = decide(person, site, door, when, locked_out)
    where = f"{f'at {door} ' if door else ''}on {when:%A %Y-%m-%d at %H:%M}"
    answer = f"would not be let in {where}. {reason.words}." if reason else f"may enter {where}"
    return {
        "person": person.name,
        "person_id": person.id,
        "door": door,
        "at": when.isoformat(),
        "granted": reason is None,
        "reason": reason,
        "group": group and group.name,
        "lockdown": site.locked_down(door),
        "message": f"{person.label} {answer}{f', as a member of {group.name}.' if group else ''}",
    }


def obstacles(person: Person, site: Site, mode: str | None) -> list[Obstacle]:
    """`mode` is the door's, or None where that is not known."""
    rights, groups = person.rights, site.groups_with(person.rights.groups, None)
    own = minutes_of(rights.schedule)
    never = own and all(g.schedule and not own & minutes_of(g.schedule) for g in groups)
    without_ear = rights.card_and_pin and not person.samples
    found = {
        Obstacle.NO_GROUP: not groups,
        Obstacle.NO_HOURS: bool(groups and (never or rights.no_hours)),
        Obstacle.NO_EAR: not (person.samples or rights.card_and_pin),
        Obstacle.NO_CARD: (without_ear or mode == "card_and_ear") and not rights.cards,
        Obstacle.NO_PIN: (without_ear or mode == "pin_and_ear") and not person.has_pin,
    }
    return [obstacle for obstacle, holds in found.items() if holds]

"""The policy's answers as sentences, for whoever manages people."""

from datetime import datetime
from typing import Any

from edge_ear.access.policy import decide
from edge_ear.people import Person, Site
from edge_ear.people.schedule import minutes_of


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


def obstacles(person: Person, site: Site, mode: str | None) -> list[str]:
    """What keeps them out for good, though nobody may have meant it. `mode` is the door's."""
    rights, groups = person.rights, site.groups_with(person.rights.groups, None)
    own = minutes_of(rights.schedule)
    never = own and all(g.schedule and not own & minutes_of(g.schedule) for g in groups)
    no_hours = bool(groups and (never or rights.no_hours))
    no_way = not (person.samples or rights.card_and_pin)
    without_ear = rights.card_and_pin and not person.samples
    no_card = (without_ear or mode == "card_and_ear") and not rights.cards
    no_pin = (without_ear or mode == "pin_and_ear") and not person.has_pin
    found = {
        "They are in no group, so no door admits them.": not groups,
        "Their own hours and their groups' have no time in common.": no_hours,
        "They have no ear enrolled, and may not enter by card and PIN alone.": no_way,
        "They need a card to get in, and have none.": no_card,
        "They need a PIN to get in, and have none.": no_pin,
    }
    return [sentence for sentence, holds in found.items() if holds]

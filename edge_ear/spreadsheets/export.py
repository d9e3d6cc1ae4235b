"""People as a sheet that can be imported again."""

from collections.abc import Iterator, Sequence
from typing import Any

from edge_ear.events.sheet import as_text
from edge_ear.people import Person, format_schedule, name_key
from edge_ear.people.person import DAYS, FLAGS, TIMES

_HEADINGS = ("name", "number", "department", "groups", "cards", *DAYS, *TIMES, "schedule", *FLAGS)


def people_rows(people: Sequence[Person]) -> Iterator[list[Any]]:
    """The headings, and then a row for each. PINs are left out, since only a hash is kept."""
    spelt = {name_key(name): name for person in people for name in person.fields}
    yield [*_HEADINGS, "consent", *(f"Field: {name}" for name in spelt.values())]
    for person in people:
        rights, fields = person.rights, {name_key(n): text for n, text in person.fields.items()}
        moments = (getattr(rights, name) for name in (*DAYS, *TIMES))
        row = [
            person.name,
            _kept_as_text(person.number or ""),
            person.department,
            "; ".join(person.groups) or "none",
            "; ".join(map(_kept_as_text, rights.cards)),
            *(moment and str(moment) for moment in moments),
            format_schedule(rights.schedule) if rights.schedule else "",
            *("yes" if getattr(rights, flag) else "no" for flag in FLAGS),
            person.consent,
            *map(fields.get, spelt),
        ]
        yield [as_text(cell or "") for cell in row]


def _kept_as_text(number: str) -> str:
    """A spreadsheet would drop leading zeros, round a long number and take 12E5 for a power."""
    digits = number.replace("E", "", 1).isdecimal() and number[0] != "E"
    risky = digits and (number[0] == "0" or len(number) > 11 or "E" in number)
    return f"'{number}" if risky or number.endswith(".0") else number

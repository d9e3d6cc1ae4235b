"""A record's fields as an operator reads them."""

from typing import Any

from edge_ear.people import Site, format_schedule
from edge_ear.people.fields import read_hours

_NAMES = {
    "valid_from": "first day",
    "valid_until": "last day",
    "schedule": "hours",
    "pin": "PIN",
    "card_and_pin": "card and PIN with no ear",
    "alias": "merged with",
    "field": "",
    "sample": "ear",
}


def field_in_words(field: str, site: Site) -> str:
    kind, _, about = field.partition("/")
    if kind == "group" and about in site.groups:
        about = site.groups[about].name
    return f"{_NAMES.get(kind, kind.replace('_', ' '))} {about}".strip()


def value_in_words(field: str, value: Any) -> str:
    if field == "schedule":
        if value is None:
            return "any time"
        return format_schedule(read_hours(value)) if value else "never"
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "set" if field == "pin" else str(value)

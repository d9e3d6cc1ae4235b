"""People, their rights and the site's rules, as plain values."""

from edge_ear.people.credentials import clean_card, clean_pin
from edge_ear.people.dates import parse_date, parse_time
from edge_ear.people.person import Person, Rights
from edge_ear.people.schedule import Window, format_schedule, parse_schedule
from edge_ear.people.site import EVERY_DOOR, EVERYONE, DoorRules, Group, Site
from edge_ear.people.text import clean_name, clean_number, clean_text, name_key

__all__ = [
    "EVERYONE",
    "EVERY_DOOR",
    "DoorRules",
    "Group",
    "Person",
    "Rights",
    "Site",
    "Window",
    "clean_card",
    "clean_name",
    "clean_number",
    "clean_pin",
    "clean_text",
    "format_schedule",
    "name_key",
    "parse_date",
    "parse_schedule",
    "parse_time",
]

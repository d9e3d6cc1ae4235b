"""People, their ears and the audit log, encrypted in one SQLite file. See docs/storage.md."""

from typing import TYPE_CHECKING, Any

from edge_ear.gallery.values import Change, Event, Lockout, Purged, StoredTemplate
from edge_ear.people.person import Person, Rights, clean_card, clean_name, clean_pin
from edge_ear.people.schedule import Window, format_schedule, parse_schedule

if TYPE_CHECKING:
    from edge_ear.gallery.store import Gallery

__all__ = [
    "Change",
    "Event",
    "Gallery",
    "Lockout",
    "Person",
    "Purged",
    "Rights",
    "StoredTemplate",
    "Window",
    "clean_card",
    "clean_name",
    "clean_pin",
    "format_schedule",
    "parse_schedule",
]


def __getattr__(name: str) -> Any:
    # Lazy, so that the access rules can use the plain values without numpy or cryptography.
    if name != "Gallery":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from edge_ear.gallery.store import Gallery

    return Gallery

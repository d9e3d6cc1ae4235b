"""People, their ears and the site's rules, encrypted in one SQLite file. See docs/storage.md."""

from edge_ear.access.failures import Lockout as Lockout  # INTERIM
from edge_ear.events import Event as Event  # INTERIM
from edge_ear.gallery.change import Change, Values
from edge_ear.gallery.changes import Trust
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.editor import Applied
from edge_ear.gallery.gallery import Gallery
from edge_ear.gallery.samples import PackedSample
from edge_ear.people import Person as Person  # INTERIM
from edge_ear.people import Rights as Rights  # INTERIM
from edge_ear.people import Window as Window  # INTERIM
from edge_ear.people import clean_card as clean_card  # INTERIM
from edge_ear.people import clean_name as clean_name  # INTERIM
from edge_ear.people import clean_pin as clean_pin  # INTERIM
from edge_ear.people import format_schedule as format_schedule  # INTERIM
from edge_ear.people import parse_schedule

__all__ = [
    "Applied",
    "Change",
    "Copy",
    "Gallery",
    "PackedSample",
    "Trust",
    "Values",
    "parse_schedule",
]

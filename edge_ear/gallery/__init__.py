"""People, their ears and the site's rules, encrypted in one SQLite file. See docs/storage.md."""

from edge_ear.gallery.change import Change, Values
from edge_ear.gallery.changes import Trust
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.editor import Applied
from edge_ear.gallery.gallery import Gallery
from edge_ear.gallery.samples import PackedSample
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

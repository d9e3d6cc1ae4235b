"""What a terminal remembers of the station's copy of each person."""

from dataclasses import dataclass

from edge_ear.gallery import Gallery
from edge_ear.gallery.vouching import LISTED

BY_OLD_TERMINAL = 0
"""The `format` of a mark that 0.2.0 wrote, which says nothing of the copy's contents."""


@dataclass(frozen=True)
class Mark:
    """`lap` is the pass that last listed them, and `contents` what the station's copy held."""

    lap: str
    contents: frozenset[str]
    format: int


def mark_of(gallery: Gallery, person_id: str) -> Mark | None:
    """None for someone who never came from a roster."""
    stored = gallery.state.get(LISTED + person_id)
    if isinstance(stored, str):
        return Mark(stored, frozenset(), BY_OLD_TERMINAL)
    return stored and Mark(stored[0], frozenset(stored[1]), stored[2])


def put_mark(gallery: Gallery, person_id: str, mark: Mark) -> None:
    gallery.state.put(LISTED + person_id, [mark.lap, sorted(mark.contents), mark.format])

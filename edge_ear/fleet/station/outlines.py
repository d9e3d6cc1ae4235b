"""The little that the station needs of everyone to decide which door is sent what."""

from collections.abc import Iterator
from typing import NamedTuple

from edge_ear.fleet.edits import record_of, was_restricted
from edge_ear.gallery import Gallery
from edge_ear.gallery.feed import Changed
from edge_ear.people.fields import kind_of
from edge_ear.people.versioned import Edits


class Outline(NamedTuple):
    """`restricted` is their encoded record, if an older copy of it could allow more."""

    sequence: int
    groups: tuple[str, ...]
    group_edits: dict[str, Edits]
    restricted: bytes | None


class Outlines:
    """Each record is read once for all terminals, and again only when it has changed."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._outlines: dict[str, Outline] = {}
        self._restricted: dict[str, Outline] = {}
        self._followed = 0

    def of(self, change: Changed) -> Outline | None:
        """None if they are removed or damaged."""
        known = self._outlines.get(change.person_id)
        if known and known.sequence == change.sequence:
            return known
        self._outlines.pop(change.person_id, None)
        if change.removed or (copy := record_of(self._gallery, change.person_id)) is None:
            return None
        facts = copy.record.facts
        edits = {name: live for name, live in facts.edits.items() if kind_of(name) == "group"}
        restricted = copy.encode() if was_restricted(facts) else None
        outline = Outline(change.sequence, copy.record.held("group"), edits, restricted)
        self._outlines[change.person_id] = outline
        return outline

    def catch_up(self) -> None:
        for change in self._gallery.feed.after(self._followed):
            self._followed = change.sequence
            self._restricted.pop(change.person_id, None)
            if (outline := self.of(change)) and outline.restricted:
                self._restricted[change.person_id] = outline

    def members(self, group_ids: set[str]) -> list[str]:
        self.catch_up()
        return [one for one, its in self._outlines.items() if group_ids.intersection(its.groups)]

    def restricted_since(self, sequence: int) -> Iterator[tuple[str, Outline]]:
        """The latest first, as of `catch_up`."""
        for person_id, outline in reversed(self._restricted.items()):
            if outline.sequence <= sequence:
                return
            yield person_id, outline

"""People in name order. Names are encrypted, so SQLite can neither sort nor search them."""

import threading
import unicodedata
from bisect import bisect_left, insort

from edge_ear.gallery import Gallery


def _folded(text: str) -> str:
    """So that `jose` finds José."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Directory:
    """Reads everybody once, and after that only whoever has changed, in any process."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._sequence = 0
        self._names: dict[str, str] = {}
        self._ordered: list[tuple[str, str]] = []
        self._lock = threading.Lock()

    def ids(self, containing: str, offset: int, limit: int) -> tuple[int, list[str]]:
        """How many fit, and one page of them."""
        with self._lock:
            self._catch_up()
            found = self._ordered
            if wanted := _folded(containing):
                found = [entry for entry in found if wanted in entry[0]]
            return len(found), [person_id for _, person_id in found[offset : offset + limit]]

    def _catch_up(self) -> None:
        for sequence, person_id, removed in self._gallery.changes(self._sequence):
            with self._gallery.database.read() as db:
                record = None if removed else self._gallery.records.readable(db, person_id)
            if (old := self._names.pop(person_id, None)) is not None:
                del self._ordered[bisect_left(self._ordered, (old, person_id))]
            if record:
                self._names[person_id] = _folded(record.name)
                insort(self._ordered, (self._names[person_id], person_id))
            self._sequence = sequence

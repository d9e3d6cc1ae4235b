"""The ids of everyone ever removed, kept outside the database so that no older copy of it, or of
one of its rows, can bring them back."""

import re
import threading
from collections.abc import Iterable
from pathlib import Path

from edge_ear.storage.files import append_lines, file_faults

PERSON_ID = re.compile(r"[0-9a-f]{32}")
_LINE = re.compile(rb"([0-9a-f]{32})\r?\n")  # skips what a power cut left of a line


class Removals:
    """The file, read again as it grows. Any process may add to it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "removals.txt"
        self._ids: set[str] = set()
        self._offset = 0
        self._lock = threading.Lock()

    def __contains__(self, person_id: str) -> bool:
        """As of the last `refresh`."""
        return person_id in self._ids

    def has(self, person_id: str) -> bool:
        self.refresh()
        return person_id in self._ids

    def ids(self) -> set[str]:
        with self._lock:
            return set(self._ids)

    def refresh(self) -> int:
        """Read what has been added, and give the number of ids in the file."""
        with self._lock, file_faults(self.path):
            size = self._size()
            if size < self._offset:
                self._ids, self._offset = set(), 0
            if size > self._offset:
                with self.path.open("rb") as file:
                    file.seek(self._offset)
                    text = file.read()
                self._ids.update(found.decode() for found in _LINE.findall(text))
                self._offset += text.rfind(b"\n") + 1
            return len(self._ids)

    def add(self, person_ids: Iterable[str]) -> None:
        """Call it while holding the database's write lock."""
        append_lines(self.path, [one.encode() for one in person_ids if one not in self])
        self.refresh()

    def _size(self) -> int:
        try:
            return self.path.stat().st_size
        except FileNotFoundError:
            return 0

"""Nightly backups: where they may go, what they are called, and which are kept."""

import os
import re
import time
from pathlib import Path

from edge_ear.errors import BadInput, StorageFault
from edge_ear.storage.files import file_faults

PASSPHRASE = "backups/passphrase"
"""Its name in the gallery's state. It is under the device key, so a stolen card lacks it too."""
_FLEETING = ("/tmp", "/var/tmp", "/run", "/dev")


def check_lasting(folder: Path) -> None:
    for place in _FLEETING:
        if folder.resolve().is_relative_to(place):
            raise BadInput(f"{folder} would not last, since the system empties {place}")


class Backups:
    """One gallery's files in a folder. They are numbered, because a Pi's clock may be wrong."""

    def __init__(self, folder: Path, gallery_id: str) -> None:
        self._folder, self._prefix = folder, f"edge-ear-{gallery_id[:8]}-"
        if not folder.is_dir():
            raise StorageFault("io_error", f"{folder} is not there: is its stick plugged in?")

    def _numbered(self) -> list[tuple[int, Path]]:
        pattern = re.compile(rf"{self._prefix}(\d+)-[\d-]+\.backup")
        with file_faults(self._folder):
            matches = filter(None, (pattern.fullmatch(e.name) for e in os.scandir(self._folder)))
            return sorted((int(match[1]), self._folder / match[0]) for match in matches)

    def next_file(self) -> Path:
        number = max((number for number, _ in self._numbered()), default=0) + 1
        return self._folder / f"{self._prefix}{number:05}-{time.strftime('%Y-%m-%d')}.backup"

    def keep_newest(self, count: int) -> None:
        for _, path in self._numbered()[:-count]:
            with file_faults(path):
                path.unlink()

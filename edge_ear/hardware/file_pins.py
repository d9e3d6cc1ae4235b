"""Mock pins in files. As on a Pi, an output keeps its level after its process has died.

An output appends `monotonic-time level` to `GPIO<n>` at every change. An input reads the last
level in its file, so `echo 0 > GPIO27` presses a button; with no file it follows its pull.
"""

import fcntl
import os
import time
from pathlib import Path
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin


class FilePin(MockPin):  # type: ignore[misc]
    """One pin, which only one process at a time can hold."""

    def __init__(self, factory: "FileFactory", info: Any) -> None:
        super().__init__(factory, info)
        self._path: Path = factory.folder / info.name
        self._file = os.open(self._path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._file)
            raise OSError("GPIO busy") from None

    def _written(self) -> bool | None:
        tail = os.pread(self._file, 8, max(0, os.fstat(self._file).st_size - 8)).split()
        return tail[-1] == b"1" if tail else None

    def _get_state(self) -> bool:
        level = self._written()
        return self._pull == "up" if level is None else level

    def _set_state(self, value: bool) -> None:
        if self._written() != bool(value):
            os.write(self._file, f"{time.monotonic():.4f} {int(value)}\n".encode())

    def close(self) -> None:
        if self._file >= 0:
            os.close(self._file)
            self._file = -1


class FileFactory(MockFactory):  # type: ignore[misc]
    """The pin factory for a folder of such files."""

    def __init__(self, folder: Path) -> None:
        super().__init__(pin_class=FilePin)
        folder.mkdir(exist_ok=True)
        self.folder = folder

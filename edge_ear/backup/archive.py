"""A backup's container: numbered, encrypted frames under a passphrase, closed by an end frame."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import BinaryIO

from edge_ear.errors import BadInput, StorageFault
from edge_ear.storage.sealing import new_recipe, stretch, to_json

MAGIC = b"edge-ear backup\n"
FORMAT = 2
END = b"Z"


class ArchiveWriter:
    def __init__(self, file: BinaryIO, passphrase: str) -> None:
        recipe = new_recipe(passphrase)
        self._file, self._key, self._numbers = file, stretch(passphrase, recipe), count()
        file.write(MAGIC + to_json({"format": FORMAT, "scrypt": recipe}) + b"\n")

    def write(self, kind: bytes, data: bytes) -> None:
        sealed = self._key.seal(kind + data, f"frame/{next(self._numbers)}")
        self._file.write(len(sealed).to_bytes(8) + sealed)


class ArchiveReader:
    """Each pass yields (kind, data), and ends with the end frame or raises BadInput."""

    def __init__(self, path: Path, passphrase: str) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                if file.read(len(MAGIC)) != MAGIC:
                    raise BadInput(f"{path} is not an edge-ear backup")
                header = json.loads(file.readline(512))
                self._start = file.tell()
            if header["format"] > FORMAT:
                raise BadInput(f"{path} was made by a newer edge-ear: upgrade this one")
            self._key = stretch(passphrase, header["scrypt"])
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            raise BadInput(f"{path} is damaged") from error

    def __iter__(self) -> Iterator[tuple[bytes, bytes]]:
        size = self.path.stat().st_size
        with self.path.open("rb") as file:
            file.seek(self._start)
            for number in count():
                length = int.from_bytes(file.read(8))
                if not 0 < length <= size - file.tell():
                    raise BadInput(f"{self.path} is cut short or damaged")
                try:
                    frame = self._key.open(file.read(length), f"frame/{number}")
                except StorageFault:
                    why = "is damaged" if number else "has another passphrase, or is damaged"
                    raise BadInput(f"{self.path} {why}") from None
                yield frame[:1], frame[1:]
                if frame[:1] == END:
                    return

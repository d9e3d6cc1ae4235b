"""Both kinds of file are a first line, and then frames that each give their length."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from edge_ear.errors import BadInput
from edge_ear.fleet.messages import MAX_MESSAGE_BYTES, NotGenuine
from edge_ear.gallery import Gallery
from edge_ear.storage.files import file_faults

ROSTER, CHANGES = b"edge-ear roster 1\n", b"edge-ear changes 1\n"
MAX_FILE_BYTES = 16 << 30
_MISPLACED = {
    ROSTER: "is a station's roster: import it at a terminal",
    CHANGES: "holds a terminal's changes: import it at the station",
}


@dataclass
class Summary:
    """What a file held or did. `terminal` names the one whose changes it carries.

    `removed` counts the removals in an export, and the people whom an import erased. `review`
    counts those who now wait for it, and `refused` those who stay on their terminal for now.
    """

    expires: str | None = None
    terminal: str | None = None
    people: int = 0
    removed: int = 0
    events: int = 0
    review: int = 0
    refused: int = 0
    unsent: list[str] = field(default_factory=list)
    already_imported: bool = False


@contextmanager
def writing(gallery: Gallery, path: Path, first_line: bytes) -> Iterator[BinaryIO]:
    """It replaces only a file of the same kind."""
    with file_faults(path):
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as old:
                if (found := old.readline(32)) != first_line:
                    what = "is of the other direction" if found in _MISPLACED else "is not a roster"
                    raise BadInput(f"{path} exists and {what}: choose another name")
    with gallery.output_file(path) as file:
        file.write(first_line)
        yield file


@contextmanager
def reading(path: Path, first_line: bytes) -> Iterator[BinaryIO]:
    try:
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise BadInput(f"{path} is not a file")
        if about.st_size > MAX_FILE_BYTES:
            raise BadInput(f"{path} is too large: a roster has at most {MAX_FILE_BYTES >> 30} GB")
        with path.open("rb") as file:
            if (found := file.readline(32)) != first_line:
                unknown = "is not a roster that this edge-ear can read"
                raise BadInput(f"{path} {_MISPLACED.get(found, unknown)}")
            yield file
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except NotGenuine as error:
        raise BadInput(f"{path}: {error}") from error


def write_frame(file: BinaryIO, data: bytes) -> None:
    if len(data) > MAX_MESSAGE_BYTES:
        raise BadInput("one person's data is too large to send: delete some of their samples")
    file.write(len(data).to_bytes(4) + data)


def read_frame(file: BinaryIO, most: int = MAX_MESSAGE_BYTES) -> bytes:
    length = int.from_bytes(file.read(4))
    if not 0 < length <= most or len(data := file.read(length)) < length:
        raise NotGenuine("it is cut short or damaged")
    return data


def require_end(file: BinaryIO) -> None:
    if file.read(1):
        raise NotGenuine("it is damaged: something follows its end")

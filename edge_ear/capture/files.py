"""A photo or scan to be read, whether it lies on a disk or only in memory."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from edge_ear.errors import BadInput

MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class MemoryFile:
    """A file's content that never touches a disk, such as an upload.

    `name` is for messages, and its ending marks a scan: `MemoryFile("ear.ply", data)`.
    """

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


File = Path | MemoryFile
FileLike = str | os.PathLike[str] | bytes | BinaryIO | MemoryFile


def as_file(source: FileLike) -> File:
    """A file object is read once, from where it stands, and is left open."""
    if isinstance(source, MemoryFile):
        return source
    if isinstance(source, str | os.PathLike):
        return Path(source)
    if isinstance(source, bytes):
        return MemoryFile("the image", source)
    name = getattr(source, "name", None)
    name = name if isinstance(name, str) else "the image"
    with naming(name):
        if isinstance(source, io.TextIOBase):
            raise BadInput("open the file in binary mode")
        return MemoryFile(name, read_limited(source))


def open_file(file: File) -> BinaryIO:
    return io.BytesIO(file.data) if isinstance(file, MemoryFile) else file.open("rb")


def read_limited(stream: BinaryIO | io.BufferedIOBase) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"the file is too large: over {MAX_BYTES // 10**6} MB; crop it to the ear")
    if not data:
        raise BadInput("the file is empty")
    return data


@contextmanager
def naming(file: File | str) -> Iterator[None]:
    """Whatever is wrong with the file becomes a BadInput that begins with its name."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror or error}") from error
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error

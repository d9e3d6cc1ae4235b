"""Files that are private to their owner, and whole or absent after a power cut."""

import errno
import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from edge_ear.errors import StorageFault

_REASONS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "disk_full"),
    **dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), "read_only"),
}


@contextmanager
def file_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = _REASONS.get(error.errno or 0, "io_error")
        raise StorageFault(reason, f"{error.filename or path}: {error.strerror}") from error


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _give_to_folder_owner(descriptor: int, path: Path) -> None:
    # Otherwise one command under sudo would shut the daemon's user out of its own files.
    folder = path.parent.stat()
    if os.geteuid() == 0 and folder.st_uid != 0:
        os.fchown(descriptor, folder.st_uid, folder.st_gid)


def open_private(path: str | Path, flags: int) -> int:
    """An opener that creates the file if need be."""
    descriptor = os.open(path, flags | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    if os.fstat(descriptor).st_size == 0 and flags & (os.O_WRONLY | os.O_RDWR):
        _give_to_folder_owner(descriptor, Path(path))
    return descriptor


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a private file that takes `path`'s place only once it is complete."""
    with file_faults(path):
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                _give_to_folder_owner(descriptor, path)
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
        sync_folder(path.parent)


def append_lines(path: Path, lines: list[bytes]) -> None:
    """On the disk when it returns. What a power cut left of a line stays a line of its own."""
    if not lines:
        return
    with file_faults(path):
        with open(path, "a+b", opener=open_private) as file:
            size = file.tell()
            torn = size > 0 and os.pread(file.fileno(), 1, size - 1) != b"\n"
            file.write(b"\n" * torn + b"\n".join(lines) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        sync_folder(path.parent)


def leftovers(path: Path) -> list[Path]:
    """What `replacing` left behind when it was killed."""
    return [other for other in path.parent.iterdir() if other.name.startswith(f".{path.name}.")]


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Held while a gallery is opened, created, migrated or given a new key."""
    path = folder / "gallery.lock"
    with file_faults(path):
        descriptor = open_private(path, os.O_RDONLY if path.exists() else os.O_WRONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)

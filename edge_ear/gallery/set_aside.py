"""Galleries that a restore has put aside. Erasure reaches them too."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from edge_ear.gallery.records import erase_rows
from edge_ear.storage.database import connect
from edge_ear.storage.files import file_faults, folder_lock, sync_folder
from edge_ear.storage.keyring import Keyring, Protection
from edge_ear.storage.opening import DATABASE, database_files

_PREFIX = "set-aside-"


def move_aside(folder: Path, key: Path) -> list[Path]:
    """The database and its key, as far as they are there."""
    files = [path for path in (*database_files(folder), key) if path.exists()]
    prefix = f"{_PREFIX}{time.time_ns() // 1_000_000}-"
    with file_faults(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder_lock(folder):
            moved = [path.rename(path.with_name(prefix + path.name)) for path in files]
            sync_folder(folder)
    return moved


def bare_keys(folder: Path) -> list[Path]:
    """Each opens a whole gallery, however well the present key is kept."""
    others = (path for path in folder.glob(f"{_PREFIX}*") if DATABASE not in path.name)
    return [path for path in others if Keyring(path, None).is_bare()]


def protect_keys(folder: Path, protection: Protection) -> None:
    for path in bare_keys(folder) if protection else ():
        Keyring(path, None).wrap_bare_keys(protection)


def erase(folder: Path, person_ids: list[str]) -> None:
    """One too damaged to be sure of is deleted whole. What could be read of it was restored."""
    with file_faults(folder):
        for prefix in {path.name.partition(DATABASE)[0] for path in _databases(folder)}:
            if not _erased_from(folder / f"{prefix}{DATABASE}", person_ids):
                for path in folder.glob(f"{prefix}*"):
                    path.unlink()


def erase_where_intact(folder: Path, person_ids: list[str]) -> None:
    """For those who were removed before erasure reached here. It deletes no file."""
    for path in folder.glob(f"{_PREFIX}*-{DATABASE}"):
        _erased_from(path, person_ids)


def _databases(folder: Path) -> list[Path]:
    return list(folder.glob(f"{_PREFIX}*-{DATABASE}*"))


def _erased_from(path: Path, person_ids: list[str]) -> bool:
    try:
        with closing(connect(path)) as db:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return False
            db.execute("BEGIN IMMEDIATE")
            for person_id in person_ids:
                erase_rows(db, person_id)
            db.execute("COMMIT")
            return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False

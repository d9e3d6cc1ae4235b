"""Copies every row that can still be read out of a corrupt database, without its indexes."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from edge_ear.storage.database import connect, sqlite_faults
from edge_ear.storage.files import open_private

_DERIVED = ("lookups", "sqlite_sequence")
_FARTHEST_SKIP = 1 << 32


def rebuild(damaged: Path, fresh: Path) -> set[str]:
    """Gives the tables that lost rows. Look-ups are left out, since a restore makes them again."""
    os.close(open_private(fresh, os.O_WRONLY))
    lost: set[str] = set()
    with sqlite_faults(damaged), closing(connect(damaged)) as old, closing(connect(fresh)) as new:
        schema = old.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL")
        new.execute("BEGIN")
        for kind, name, sql in sorted(schema.fetchall(), key=lambda row: row[0] != "table"):
            if name != "sqlite_sequence":
                new.execute(sql)
            for row in _rows(old, name, lost) if kind == "table" and name not in _DERIVED else ():
                with suppress(sqlite3.IntegrityError):  # what a ruined page makes of a row
                    new.execute(f'INSERT INTO "{name}" VALUES ({",".join("?" * len(row))})', row)
        for pragma in ("application_id", "user_version"):
            new.execute(f"PRAGMA {pragma} = {old.execute(f'PRAGMA {pragma}').fetchone()[0]}")
        new.execute("COMMIT")
    return lost


def _rows(db: sqlite3.Connection, table: str, lost: set[str]) -> Iterator[tuple[Any, ...]]:
    """Past a ruined page it tries each next row, and then ever farther ones."""
    query, after, failures = f'SELECT rowid, * FROM "{table}" NOT INDEXED WHERE rowid > ?', 0, 0
    limit = ""
    while (skip := 1 << max(failures - 256, 0) // 4) < _FARTHEST_SKIP:
        try:
            before = after
            for rowid, *row in db.execute(f"{query} ORDER BY rowid {limit}", (after,)):
                after, failures = rowid, 0
                yield tuple(row)
            if not limit or after == before:
                return
            limit = ""
        except sqlite3.DatabaseError:
            # Python reads a row ahead, so the one before the damage is asked for alone.
            lost.add(table)
            after, failures, limit = after + skip * bool(limit), failures + 1, "LIMIT 1"

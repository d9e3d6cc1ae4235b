"""The latest state of every right that was ever changed, kept outside the database, so that no
older copy of it and no backup can lift a restriction.

The file is not encrypted, since it must outlive the key too. It holds no name, card or PIN, and
what is read from it can only take access away.
"""

import hashlib
import json
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from edge_ear.errors import BadInput
from edge_ear.people.fields import check_value, kind_of, rule_of
from edge_ear.people.versioned import Versioned
from edge_ear.storage.files import append_lines, file_faults, replacing
from edge_ear.storage.sealing import to_json

SITE, STATE, REMOVED = "site", "state", "removed"
"""The subjects that are not people: the site's rules, revoked tokens and keys, and removals."""

_HEADING = b"edge-ear restrictions "


class Entry(NamedTuple):
    """The edits of one field, by their ids."""

    subject: str
    field: str
    edits: dict[str, Any]


class Mark(NamedTuple):
    """How far one device's file had come."""

    file_id: str = ""
    size: int = 0

    def leads_to(self, later: "Mark") -> bool:
        return bool(self.file_id) and self.file_id == later.file_id and self.size <= later.size


def _disguised(name: str, salt: str) -> str:
    if kind_of(name) != "card":
        return name
    return "card/" + hashlib.sha256(f"{salt}/{name}".encode()).hexdigest()[:24]


def entries_for(subject: str, salt: str, old: Versioned, new: Versioned) -> Iterator[Entry]:
    """`salt` is known only to whoever can read the record."""
    for name, live in new.edits.items():
        if live != old.edits.get(name) and rule_of(name).strictest:
            edits = dict.fromkeys(live) if name == "pin" else dict(live)
            yield Entry(subject, _disguised(name, salt), edits)


def held_to(
    entries: dict[str, dict[str, Any]], salt: str, facts: Versioned, *, pin: bool = True
) -> Versioned:
    """The record, with whatever it has missed of those entries that takes access away."""
    names = {_disguised(name, salt): name for name in facts.values}
    for disguised, edits in entries.items():
        name = names.get(disguised, disguised)
        if kind_of(name) == "card" and name not in facts.values:
            continue
        if name != "pin":
            with suppress(TypeError, ValueError, BadInput):  # the file may be damaged
                for value in edits.values():
                    check_value(name, value)
                facts = facts.tightened(name, edits, known=set(facts.history))
        elif pin and facts.value(name) and not (edits and set(facts.history).issuperset(edits)):
            facts = facts.cleared(name)
    return facts


class Restrictions:
    """The file. Each line is an `Entry`, and a field's last line is the one that counts."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "restrictions.txt"
        self._lock = threading.Lock()
        self._read_to = Mark()
        self._entries: dict[str, dict[str, dict[str, Any]]] = {}

    def mark(self) -> Mark:
        with file_faults(self.path), suppress(FileNotFoundError), self.path.open("rb") as file:
            first = file.readline(80)
            if first.startswith(_HEADING):
                file_id = first.removeprefix(_HEADING).strip().decode(errors="replace")
                return Mark(file_id, os.fstat(file.fileno()).st_size)
        return Mark()

    def start_again(self) -> None:
        """Under a new id, since no backup can rely on it to be complete. Its lines still count."""
        with file_faults(self.path):
            old = self.path.read_bytes() if self.path.exists() else b""
        with replacing(self.path) as file:
            file.write(_HEADING + os.urandom(16).hex().encode() + b"\n" + old)

    def add(self, entries: Iterable[Entry]) -> None:
        """Call it while holding the database's write lock."""
        append_lines(self.path, [to_json(entry) for entry in entries])

    def keeping_lost(self, entries: Iterable[Entry], facts: Versioned) -> Iterator[Entry]:
        """For a record that came as a copy. An edit that it has never heard of stays on file,
        since a later copy may bring the very thing that the edit took away."""
        on_file = cache(self.of)
        for subject, name, edits in entries:
            written = on_file(subject).get(name, {})
            lost = {one: value for one, value in written.items() if one not in facts.history}
            if lost | edits != written:
                yield Entry(subject, name, lost | edits)

    def subjects(self) -> list[str]:
        with self._lock:
            return list(self._caught_up())

    def of(self, subject: str) -> dict[str, dict[str, Any]]:
        with self._lock:
            return self._caught_up().get(subject, {}).copy()

    def _caught_up(self) -> dict[str, dict[str, dict[str, Any]]]:
        mark = self.mark()
        if mark == self._read_to:
            return self._entries
        if not self._read_to.leads_to(mark):
            self._entries, self._read_to = {}, Mark(mark.file_id)
        with file_faults(self.path), suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self._read_to.size)
            text = file.read()
            for line in text.splitlines():
                with suppress(ValueError, TypeError):  # the heading, or what a power cut left
                    subject, name, edits = json.loads(line)
                    self._entries.setdefault(str(subject), {})[str(name)] = dict(edits)
            self._read_to = Mark(mark.file_id, self._read_to.size + text.rfind(b"\n") + 1)
        return self._entries

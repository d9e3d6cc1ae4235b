"""A protocol says which files enrol whom, and which are tried against them."""

import csv
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from edge_ear.errors import BadInput
from edge_ear.types import SIDES, Side

LARGEST_FILE = 50_000_000
MOST_COMPARISONS = 20_000_000
COLUMNS = ("file", "person", "role")
ENROLS = {"enroll": True, "enrol": True, "gallery": True, "probe": False}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # lines


@dataclass(frozen=True)
class Entry:
    """`file` is as the user wrote it. `side` is given only where the pipeline cannot tell."""

    file: str
    path: Path
    person: str
    side: Side | None = None


@dataclass(frozen=True)
class Protocol:
    """Which files enrol whom, and which are tried against them."""

    name: str
    enrolment: tuple[Entry, ...]
    probes: tuple[Entry, ...]

    def __post_init__(self) -> None:
        people = set(self.people)
        if len(people) < 2:
            raise BadInput(f"{self.name}: at least two people must be enrolled, not {len(people)}")
        if not any(probe.person in people for probe in self.probes):
            raise BadInput(f"{self.name}: no enrolled ear has another file to be the probe")
        if len(people) * len(self.probes) > MOST_COMPARISONS:
            raise BadInput(f"{self.name}: over {MOST_COMPARISONS:,} comparisons; split it up")

    @property
    def people(self) -> list[str]:
        """Those who are to be enrolled. Probes may come from others too."""
        return sorted({entry.person for entry in self.enrolment})

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.enrolment + self.probes

    def knowing(self, sides: Mapping[str, Side]) -> "Protocol":
        """The protocol to run, once it is known which ear each usable file shows."""
        return self


def _rows(lines: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header that is not empty, with its line number."""
    headers = (
        (start, separator, [cell.strip().lower() for cell in cells])
        for start, line in enumerate(lines[:_HEADER_WITHIN])
        for separator in _SEPARATORS
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
    )
    found = next((header for header in headers if set(COLUMNS) <= set(header[2])), None)
    if found is None:
        raise BadInput("no header row with the columns file, person and role")
    start, separator, names = found
    if twice := [name for name in (*COLUMNS, "side") if names.count(name) > 1]:
        raise BadInput(f"line {start + 1}: two columns are called {twice[0]}")
    reader = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True)
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells) and [cell.lower() for cell in cells] != names:
            yield start + 1 + reader.line_num, dict(zip(names, cells, strict=False))


def _entry(row: dict[str, str], root: Path, spellings: dict[str, str]) -> Entry:
    if missing := [name for name in COLUMNS if not row.get(name)]:
        raise BadInput(f"the {missing[0]} is missing")
    if row["role"].lower() not in ENROLS:
        raise BadInput(f"the role must be enroll or probe, not {row['role']!r}")
    side = row.get("side", "").lower() or None
    if side not in (*SIDES, None):
        raise BadInput(f"the side must be left, right or empty, not {row['side']!r}")
    path = root / row["file"].replace("\\", "/")
    if not path.is_file():
        raise BadInput(f"there is no file {path} (--root says where the files are)")
    same_person = " ".join(unicodedata.normalize("NFKC", row["person"]).casefold().split())
    return Entry(row["file"], path, spellings.setdefault(same_person, row["person"]), side)


def _entries(lines: list[str], root: Path) -> dict[bool, list[Entry]]:
    entries: dict[bool, list[Entry]] = {True: [], False: []}
    spellings: dict[str, str] = {}
    first_seen: dict[Path, int] = {}
    for number, row in _rows(lines):
        try:
            entry = _entry(row, root, spellings)
            if (first := first_seen.setdefault(entry.path.resolve(), number)) != number:
                raise BadInput(f"{entry.file} is already on line {first}: list each file once")
        except (BadInput, OSError) as error:
            raise BadInput(f"line {number}: {error}") from error
        entries[ENROLS[row["role"].lower()]].append(entry)
    return entries


def read_protocol(path: Path, root: Path | None = None) -> Protocol:
    """From a CSV file. Its paths start at `root`, or else beside it."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadInput(f"over the limit of {LARGEST_FILE // 10**6} MB")
        lines = path.read_text("utf-8-sig").split("\n")
        entries = _entries([line + "\n" for line in lines], root or path.parent)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: not UTF-8 text; save it as CSV UTF-8") from error
    except (BadInput, csv.Error) as error:
        raise BadInput(f"{path}: {error}") from error
    return Protocol(path.stem, tuple(entries[True]), tuple(entries[False]))

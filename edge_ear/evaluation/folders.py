"""Makes a protocol from a folder: one sub-folder a person, or a public set's own file names."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from edge_ear.capture.images import IMAGE_SUFFIXES
from edge_ear.capture.scans import is_scan, without_companions
from edge_ear.errors import BadInput
from edge_ear.evaluation.protocol import Entry, Protocol
from edge_ear.types import Side

_AMI = re.compile(r"(\d+)_(front|left|up|down|right|zoom|back)_ear", re.IGNORECASE)
_AMI_ENROLS = ("front", "left", "up")
_NUMBERED = re.compile(r"(\d{1,4})[_ -].+")  # IIT Delhi and UBEAR start with the person's number
_SIDE = re.compile(r"(?<![a-z])(?:(l)(?:eft)?|(r)(?:ight)?)(?![a-z])", re.IGNORECASE)
_INITIALS: dict[str, Side] = {"l": "left", "r": "right"}


def _in_counting_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).casefold())


def _files(folder: Path) -> list[Path]:
    """Relative to the folder, without hidden files or UBEAR's masks."""
    # Globbing inside each child follows a link to a person's folder.
    paths = [path for child in folder.iterdir() for path in (child, *child.rglob("*"))]
    paths = [path for path in paths if path.is_file()]
    kept = (
        p for p in without_companions(paths) if p.suffix.lower() in IMAGE_SUFFIXES or is_scan(p)
    )
    unwanted = re.compile(r"^\.|^__MACOSX$|^@eaDir$|^masks?$|[_ -]mask\.\w+$", re.IGNORECASE)
    files = (path.relative_to(folder) for path in kept)
    wanted = (file for file in files if not any(map(unwanted.search, file.parts)))
    return sorted(wanted, key=_in_counting_order)


def _annotated_sides(folder: Path) -> dict[str, str]:
    """AWE keeps each image's side in a file beside it."""
    path = folder / "annotations.json"
    if not path.is_file():
        return {}
    try:
        return {
            image["file"]: str(image["d"])
            for image in json.loads(path.read_bytes())["data"].values()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(f"{path}: not AWE's annotations; move it, or write a protocol") from error


def _people(folder: Path, files: list[Path]) -> dict[Path, str]:
    numbers = {file: found[1] for file in files if (found := _NUMBERED.fullmatch(file.stem))}
    nested = {file: file.parts[0] for file in files if len(file.parts) > 1}
    if not nested:
        if odd := [file for file in files if file not in numbers]:
            raise BadInput(
                f"{folder / odd[0]}: whose ear is this? Give each person a sub-folder, or start "
                "each name with their number, as in 001_1.bmp"
            )
        return numbers
    repeats = Counter((file.parent, numbers[file]) for file in nested if file in numbers)
    for parent, people in Counter(key[0] for key, count in repeats.items() if count > 2).items():
        if people >= 10:
            raise BadInput(f"{folder / parent} holds many numbered people: evaluate it by itself")
    return nested


def _ami(folder: Path, files: list[Path]) -> tuple[list[Entry], list[Entry]]:
    enrolment: list[Entry] = []
    probes: list[Entry] = []
    for file in files:
        person, view, _ = file.stem.lower().split("_")
        if view != "back":  # the only view of the other ear, so it has nothing to match
            entry = Entry(file.as_posix(), folder / file, person)
            (enrolment if view in _AMI_ENROLS else probes).append(entry)
    return enrolment, probes


def _entries(folder: Path, files: list[Path]) -> tuple[Entry, ...]:
    """With the side that a file's name or annotation gives, if any."""
    entries, annotations = [], cache(_annotated_sides)
    for file, person in _people(folder, files).items():
        named = _SIDE.search("/".join(file.with_suffix("").parts[1:]) or file.stem)
        side = annotations(folder / file.parent).get(file.name) or (named[0] if named else "")
        entries.append(
            Entry(file.as_posix(), folder / file, person, _INITIALS.get(side[:1].lower()))
        )
    return tuple(entries)


def _by_ear(entries: Iterable[Entry], seen: Mapping[str, Side]) -> Iterable[list[Entry]]:
    """A file that is neither named nor seen to be one ear goes with the file before it."""
    people = defaultdict(list)
    for entry in entries:
        people[entry.person].append(entry)
    ears = defaultdict(list)
    for person, theirs in people.items():
        side = next((seen[entry.file] for entry in theirs if entry.file in seen), None)
        for entry in theirs:
            side = seen.get(entry.file, side)
            ears[person, entry.side or side].append(entry)
    return ears.values()


@dataclass(frozen=True)
class _SplitByEar(Protocol):
    """Each ear's files are split apart, or a left ear could be enrolled and a right one tried."""

    in_order: tuple[Entry, ...]
    count: int | None

    @classmethod
    def of(
        cls, name: str, entries: tuple[Entry, ...], count: int | None, seen: Mapping[str, Side]
    ) -> Protocol:
        enrolment, probes = [], []
        for ear in _by_ear(entries, seen):
            first_probe = count or (len(ear) + 1) // 2
            enrolment += ear[:first_probe]
            probes += ear[first_probe:]
        return cls(name, tuple(enrolment), tuple(probes), entries, count)

    def knowing(self, sides: Mapping[str, Side]) -> Protocol:
        return self.of(self.name, self.in_order, self.count, sides)


def protocol_of_folder(folder: Path, enrol_count: int | None = None) -> Protocol:
    """The first `enrol_count` files of each ear enrol it, or else the first half.

    Where names do not give the sides, the split is final only after `acquire_all`.
    """
    name = folder.resolve().name
    try:
        files = _files(folder)
        if not files:
            raise BadInput(f"{folder}: holds no images or scans")
        if not all(_AMI.fullmatch(file.stem) for file in files):
            return _SplitByEar.of(name, _entries(folder, files), enrol_count, {})
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from error
    if enrol_count:
        raise BadInput("AMI is split by view: leave out --enroll, or write a protocol")
    enrolment, probes = _ami(folder, files)
    return Protocol(name, tuple(enrolment), tuple(probes))

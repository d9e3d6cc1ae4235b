"""Reads names, cards and dates from a CSV file as spreadsheets save it, and applies them."""

import csv
import difflib
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.people.person import FLAGS, Person, Rights, clean_name, name_key
from edge_ear.people.schedule import parse_schedule
from edge_ear.spreadsheets.cells import date_order_of, read_cards, read_date, read_flag, read_pin

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

MAX_BYTES = 64 << 20
MAX_PEOPLE = 200_000
_MAX_TITLE_LINES = 50
_DATES = ("valid_from", "valid_until")
_HEADINGS = {
    "name": "name fullname person personname",
    "first_name": "firstname givenname forename",
    "last_name": "lastname surname familyname",
    "cards": "card cards cardno cardnumber cardid badge badgeno badgenumber badgeid fob",
    "pin": "pin pincode",
    "valid_from": "validfrom from start startdate",
    "valid_until": "validuntil validto until to end enddate expires expiry expirydate expiration",
    "schedule": "schedule hours",
    "suspended": "suspended",
    "longer_unlock": "longerunlock",
    "card_and_pin": "cardandpin cardandpinonly",
    "consent": "consent",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_FOOTER = re.compile(r"(grand |sub ?)?totals?:?|```", re.IGNORECASE)
# Ignoring one of these could let someone in when the file says that they must stay out.
_SOUNDS_LIKE_A_RIGHT = re.compile(
    "valid|expir|until|sched|suspen|card|badge|facility|active|enabled|disabled|blocked|status"
)


@dataclass(frozen=True)
class Row:
    """`changes` are arguments for `Gallery.update`. An empty cell changes nothing."""

    where: str
    name: str
    changes: dict[str, Any]


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from error


def _word(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _text(path: Path, encoding: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInput(f"{path} is over {MAX_BYTES >> 20} MB: split it")
        return data.decode(encoding)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except LookupError as error:
        raise BadInput(f"there is no encoding called {encoding!r}") from error
    except UnicodeError as error:
        raise BadInput(
            f'{path} is not {encoding.removesuffix("-sig")} text: save it as "CSV UTF-8", '
            "or give its --encoding, such as cp1252"
        ) from error


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """The line and separator that give the most known headings, one of them for the name."""
    best = (0, 0, "")
    for number, line in enumerate(lines[:_MAX_TITLE_LINES]):
        for separator in ",;\t|":
            known = {_COLUMNS.get(_word(cell)) for cell in line.split(separator)} - {None}
            if ("name" in known or {"first_name", "last_name"} <= known) and len(known) > best[0]:
                best = (len(known), number, separator)
    if not best[0]:
        raise BadInput(
            f"{path} has no row of headings: it needs one like name,card,valid_from,valid_until"
        )
    return best[1:]


def _columns(headings: list[str], note: Callable[[str], None]) -> list[str | None]:
    columns: list[str | None] = []
    for heading in headings:
        word = _word(heading)
        column = _COLUMNS.get(re.sub(r"^(card|badge)\d$", r"\1", word))
        if column in columns and column not in (None, "cards"):
            raise BadInput(f"two columns give {column}: keep one")
        if word and not column:
            close = difflib.get_close_matches(word, _COLUMNS, 1, 0.85)
            if close or _SOUNDS_LIKE_A_RIGHT.search(word):
                raise BadInput(
                    f"the column {heading!r} may limit who enters, but is not one of "
                    f"{', '.join(_HEADINGS)}: rename it, or delete it"
                )
            note(f"ignoring the column {heading!r}")
        columns.append(column)
    return columns


def _records(
    path: Path, encoding: str, note: Callable[[str], None]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row that holds anything, as its place and its filled cells by column."""
    lines = io.StringIO(_text(path, encoding), newline=None).readlines()
    start, separator = _find_header(path, lines)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        headings = [heading.strip() for heading in next(reader)]
        with _at(f"{path}, line {start + 1}"):
            columns = _columns(headings, note)
        for untrimmed in reader:
            where = f"{path}, line {start + reader.line_num}"
            cells = [cell.strip() for cell in untrimmed]
            if cells == headings or _FOOTER.fullmatch(cells[0] if cells else ""):
                continue
            if any(cells[len(columns) :]):
                raise BadInput(
                    f"{where}: more cells than headings: quote any cell that holds {separator!r}"
                )
            record: dict[str, str] = {}
            for column, cell in zip(columns, cells, strict=False):
                if column and cell:
                    record[column] = f"{record[column]};{cell}" if column in record else cell
            if record:
                yield where, record
    except csv.Error as error:
        raise BadInput(f"{path}, line {start + reader.line_num}: {error}") from error


def _row(where: str, record: dict[str, str], date_order: str | None) -> Row:
    parts = [record.pop(column, "") for column in ("first_name", "last_name")]
    name = clean_name(record.pop("name", " ".join(parts)))
    changes: dict[str, Any] = {}
    for column, cell in record.items():
        cleared = cell.lower() == "none"
        if column in FLAGS:
            changes[column] = read_flag(cell)
        elif column in _DATES:
            changes[column] = None if cleared else read_date(cell, date_order)
        elif column == "cards":
            changes[column] = () if cleared else read_cards(cell)
        elif column == "pin":
            changes[column] = None if cleared else read_pin(cell)
        else:
            changes[column] = parse_schedule(cell) if column == "schedule" else cell
    Rights(**{column: changes[column] for column in changes.keys() - {"pin", "consent"}})
    return Row(where, name, changes)


def read_people(
    path: Path,
    date_order: str | None = None,
    *,
    encoding: str | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> list[Row]:
    """`date_order` is `dmy` or `mdy`. `note` is told of each column that is ignored."""
    records = []
    for found in _records(path, encoding or "utf-8-sig", note):
        records.append(found)
        if len(records) > MAX_PEOPLE:
            raise BadInput(f"{path} has over {MAX_PEOPLE} people: split it")
    date_order = date_order or date_order_of(r.get(c, "") for _, r in records for c in _DATES)
    rows: dict[str, Row] = {}
    for where, record in records:
        with _at(where):
            row = _row(where, record, date_order)
            first = rows.setdefault(name_key(row.name), row)
            if first.changes != row.changes:
                raise BadInput(
                    f"{row.name} is also on {first.where.rpartition(', ')[2]}: give each person "
                    "one row, and a name of their own"
                )
    if not rows:
        raise BadInput(f"{path} lists nobody")
    return list(rows.values())


def apply_people(
    gallery: "Gallery", rows: list[Row], operator: str | None = None, consent: str | None = None
) -> list[Person]:
    """All of the rows, or none of them."""
    people = []
    with gallery.transaction():
        for row in rows:  # first free the cards and PINs that the file hands on to others
            with _at(row.where):
                given = row.changes.get("consent", consent)
                person = gallery.add_person(row.name, operator=operator, consent=given)
                cards = row.changes.get("cards", person.rights.cards)
                freed: dict[str, Any] = {"cards": [c for c in person.rights.cards if c in cards]}
                if (pin := row.changes.get("pin")) and not gallery.check_pin(person.id, pin):
                    freed["pin"] = None
                if person.rights.cards or person.has_pin:
                    gallery.update(row.name, operator=operator, **freed)
        for row in rows:
            with _at(row.where):
                people.append(gallery.update(row.name, operator=operator, **row.changes))
    return people

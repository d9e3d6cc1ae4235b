"""A file as rows of text, from its row of headings on, whether it is CSV or a workbook."""

import csv
import io
import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from edge_ear.errors import BadInput

MAX_BYTES, MAX_UNPACKED_BYTES = 64 << 20, 256 << 20
MAX_LINES, MAX_COLUMNS, MAX_CELLS = 1_100_000, 1000, 20_000_000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_TITLE_LINES, _LONGEST_HEADINGS = 50, 50_000

Line = tuple[int, list[str]]
HeadingCount = Callable[[list[str]], int]
"""How many of a row's cells are known headings, or 0 if it cannot be the row of headings."""


def read_table(
    data: bytes, name: str, known: HeadingCount, encoding: str | None, worksheet: str | None
) -> Iterator[Line]:
    """Each row with its line's number. The first is the headings."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is over {MAX_BYTES >> 20} MB: split it")
    if name.lower().endswith((".xls", ".ods", ".numbers")):
        raise BadInput(f"{name} is in a format that cannot be read: save it as .xlsx or CSV")
    if name.lower().endswith((".xlsx", ".xlsm")):
        return _workbook_lines(data, name, known, worksheet)
    return _csv_lines(_text(data, name, encoding), name, known)


def _no_headings(name: str) -> BadInput:
    return BadInput(
        f"{name} has no row of headings: it needs one like name,number,card,valid_until, "
        'or a mapping such as --map "Mitarbeiter=name"'
    )


def _too_large(name: str) -> BadInput:
    return BadInput(
        f"{name} is too large: a sheet has at most {MAX_LINES:,} lines, {MAX_COLUMNS:,} columns "
        f"and {MAX_CELLS:,} cells"
    )


def _text(data: bytes, name: str, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise BadInput(
            f'{name} is not {encoding or "UTF-8 or UTF-16"} text: save it as .xlsx or "CSV UTF-8", '
            "or give its --encoding, such as cp1252"
        ) from error
    except (LookupError, ValueError) as error:  # a name that holds a NUL gives the second
        raise BadInput(f"there is no encoding called {encoding!r}") from error


def _csv_lines(text: str, name: str, known: HeadingCount) -> Iterator[Line]:
    if max(map(text.count, "\n\r")) > MAX_LINES or max(map(text.count, ",;\t|")) > MAX_CELLS:
        raise _too_large(name)
    file = io.StringIO(text, newline=None)
    first_lines = list(islice(file, _TITLE_LINES))
    candidates = [
        (known(line.split(separator)), -number, separator)
        for number, line in enumerate(first_lines)
        for separator in ",;\t|"
        if len(line) <= _LONGEST_HEADINGS
    ]
    count, start, separator = max(candidates, key=lambda one: one[:2], default=(0, 0, ""))
    if not count:
        raise _no_headings(name)
    lines = chain(first_lines[-start:], file)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise _too_large(name)
            yield reader.line_num - start, cells
    except csv.Error as error:
        raise BadInput(f"{name}, line {reader.line_num - start}: {error}") from error


def _workbook_lines(
    data: bytes, name: str, known: HeadingCount, worksheet: str | None
) -> Iterator[Line]:
    import openpyxl

    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large(name)
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only)
                for only in (True, False)
            )
            title, start = _choose(values, name, known, worksheet)
            lines = list(_worksheet_lines(values[title], formulas[title], name))
    except BadInput:
        raise
    except Exception as error:  # its errors share no base class
        raise BadInput(f"{name} is damaged, has a password, or is not an Excel workbook") from error
    return (line for line in lines if line[0] > start)


def _choose(book: Any, name: str, known: HeadingCount, wanted: str | None) -> tuple[str, int]:
    """The one worksheet that lists people, and how many rows stand above its headings."""
    found = {}
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs write wrong ones
        if (
            sheet.title.casefold() == wanted.casefold()
            if wanted
            else sheet.sheet_state == "visible"
        ):
            rows = islice(sheet.iter_rows(), _TITLE_LINES)
            counts = [known([_cell_text(cell) for cell in row]) for row in rows]
            if any(counts):
                found[sheet.title] = counts.index(max(counts))
    if len(found) > 1:  # the other may be the leavers
        raise BadInput(f"{name} lists people on {' and '.join(found)}: choose one with --sheet")
    if not found:
        raise _no_headings(name if wanted is None else f"{name}, in a worksheet called {wanted},")
    return found.popitem()


def _worksheet_lines(values: Any, formulas: Any, name: str) -> Iterator[Line]:
    from openpyxl.cell.read_only import EMPTY_CELL

    cells, formulas_rows = 0, None
    for number, row in enumerate(values.iter_rows(), 1):
        cells += len(row)
        if number > MAX_LINES or cells > MAX_CELLS:
            raise _too_large(name)
        # A formula that was never worked out looks like an empty cell, and may be a limit.
        blanks = [n for n, c in enumerate(row) if c.value is None and c is not EMPTY_CELL]
        if blanks := [n for n in blanks if row[n].data_type != "str"]:
            formulas.reset_dimensions()
            formulas_rows = formulas_rows or enumerate(formulas.iter_rows(), 1)
            written = next(cells for at, cells in formulas_rows if at == number)
            if any(written[n].data_type == "f" for n in blanks):
                raise BadInput(
                    f"{name}, line {number}: a formula has no result: open the file in a "
                    "spreadsheet, and save it again"
                )
        if any(texts := _trimmed(map(_cell_text, row))):
            if len(texts) > MAX_COLUMNS:
                raise _too_large(name)
            yield number, texts


def _trimmed(cells: Iterable[str]) -> list[str]:
    texts = list(cells)
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _cell_text(cell: Any) -> str:
    """As the spreadsheet shows it, but with dates in one order."""
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        timed = value.time() != time() or "h" in cell.number_format.lower()
        return value.isoformat(" ", "minutes") if timed else value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)

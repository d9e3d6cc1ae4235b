"""A sheet as one row of values for each person."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from edge_ear.errors import BadInput
from edge_ear.people import clean_name, clean_number, name_key, parse_schedule
from edge_ear.people.person import DAYS, FLAGS, TIMES
from edge_ear.spreadsheets import cells
from edge_ear.spreadsheets.columns import FIELD, IGNORE, NeedsMapping, SheetMapping, field_name
from edge_ear.spreadsheets.tables import MAX_BYTES, Line, read_table

if TYPE_CHECKING:
    from edge_ear.gallery import Values

MAX_PEOPLE = 200_000
_EXAMPLES = 8
_FOOTER = re.compile(r"(grand |sub ?)?totals?:?|```", re.IGNORECASE)
_SEVERAL_ALLOWED = ("cards", "groups", FIELD, IGNORE, None)


class Row(NamedTuple):
    """`values` holds only what its cells say: an empty cell changes nothing."""

    line: int
    values: "Values"


@dataclass(frozen=True)
class Sheet:
    """`columns` says what each heading was taken for, and `examples` shows a few of its cells."""

    name: str
    mapping: SheetMapping
    columns: dict[str, str | None]
    examples: dict[str, list[str]]
    rows: list[Row]

    def at(self, line: int) -> AbstractContextManager[None]:
        """Puts the file and the line before any error."""
        return _at(self.name, line)


@contextmanager
def _at(name: str, line: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}, line {line}: {error}") from error


def read_sheet(
    source: Path | tuple[str, bytes],
    mapping: SheetMapping | None = None,
    *,
    date_order: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> Sheet:
    """From a path, or a file's name and contents. `date_order` is `dmy` or `mdy`.

    Raises NeedsMapping for columns or values that are not known, and otherwise BadInput.
    """
    name, data = (str(source), _contents(source)) if isinstance(source, Path) else source
    mapping = mapping or SheetMapping()
    lines = read_table(data, name, mapping.known_headings, encoding, worksheet)
    first, untrimmed = next(lines)
    headings = [heading.strip() for heading in untrimmed]
    body = _body(name, headings, lines)
    columns = _columns(f"{name}, line {first}", headings, body, mapping)
    named = {heading: column for heading, column in zip(headings, columns, strict=True) if heading}
    examples = {
        heading: [] if column == "pin" else _distinct(body, n, _EXAMPLES)
        for n, (heading, column) in enumerate(zip(headings, columns, strict=True))
    }
    if unknown := [heading for heading, column in named.items() if column is None]:
        raise NeedsMapping(
            f"{name}, line {first}: {', '.join(map(repr, unknown))} may limit who enters, and "
            f"cannot be passed over. Say what it means, as in {_hint(unknown[0], examples)}, "
            f'or add --ignore "{unknown[0]}"',
            named,
            examples,
        )
    if strange := _map_values(headings, columns, body, mapping):
        heading, meaningless = next(iter(strange.items()))
        raise NeedsMapping(
            f"{name}: {heading!r} must be yes or no, or suspended or active, but holds "
            f"{', '.join(map(repr, meaningless[:_EXAMPLES]))}. Say what each means, as in "
            f'--value "{heading}" "{meaningless[0]}" suspended',
            named,
            examples,
            strange,
        )
    dated = [n for n, column in enumerate(columns) if column in (*DAYS, *TIMES)]
    order = date_order or cells.date_order_of({row[n] for _, row in body for n in dated})
    read_row = _RowReader(headings, columns, order)
    rows: dict[str, Row] = {}
    for line, row in body:
        with _at(name, line):
            if values := read_row(row):
                _add_once(rows, Row(line, values))
    if not rows:
        raise BadInput(f"{name} lists nobody")
    return Sheet(name, mapping, named, examples, list(rows.values()))


def _hint(heading: str, examples: dict[str, list[str]]) -> str:
    dated = any(map(str.isdigit, "".join(examples[heading])))
    return f'--map "{heading}={"valid_until" if dated else "suspended"}"'


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error


def _body(name: str, headings: list[str], lines: Iterator[Line]) -> list[Line]:
    """The rows that hold anything, each as long as the headings."""
    body: list[Line] = []
    width = len(headings)
    for line, untrimmed in lines:
        row = [cell.strip() for cell in untrimmed] if any(untrimmed) else []
        if row == headings and width > 1 and body and sum(map(bool, body[-1][1])) == 1:
            raise BadInput(
                f"{name}, line {body[-1][0]}: a second table starts here, which may mean "
                "something else, such as leavers: import each from a file of its own"
            )
        if not any(row) or row == headings or _FOOTER.fullmatch(row[0]):
            continue
        if any(row[width:]):
            raise BadInput(
                f"{name}, line {line}: more cells than headings: give every column a heading, "
                "and quote any cell that holds the separator"
            )
        if len(body) >= MAX_PEOPLE:
            raise BadInput(f"{name} has over {MAX_PEOPLE:,} people: split it")
        body.append((line, row[:width] + [""] * (width - len(row))))
    return body


def _distinct(body: list[Line], position: int, most: int | None = None) -> list[str]:
    found: dict[str, None] = {}
    for _, row in body:
        if row[position]:
            found[row[position][:200]] = None
            if len(found) == most:
                break
    return list(found)


def _columns(
    where: str, headings: list[str], body: list[Line], mapping: SheetMapping
) -> list[str | None]:
    """None for one that is not known, unless it is empty."""
    columns: list[str | None] = []
    for position, heading in enumerate(headings):
        column = mapping.column_of(heading) if heading else None
        if column not in _SEVERAL_ALLOWED and column in columns:
            other = headings[columns.index(column)]
            raise BadInput(f"{where}: {other!r} and {heading!r} both give {column}: --ignore one")
        if column is None:
            filled = _distinct(body, position, _EXAMPLES)
            counts_rows = not heading and position == 0 and all(map(str.isdecimal, filled))
            if not filled or counts_rows:
                column = IGNORE
            elif not heading:
                raise BadInput(f"{where}: column {position + 1} has no heading: give it one")
        if (
            heading
            and heading in headings[:position]
            and column != columns[headings.index(heading)]
        ):
            raise BadInput(f"{where}: two columns are called {heading!r}: rename one")
        columns.append(column)
    return columns


def _map_values(
    headings: list[str], columns: list[str | None], body: list[Line], mapping: SheetMapping
) -> dict[str, list[str]]:
    """Puts meanings in place of cells, and gives the statuses that have none."""
    unknown = {}
    for position, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if meanings := mapping.meanings(heading):
            for _, row in body:
                row[position] = meanings.get(name_key(row[position]), row[position])
        if column in ("suspended", "active"):
            statuses = _distinct(body, position)
            # Under Active, no tick may well mean no.
            blank = [""] * (column == "active" and not all(row[position] for _, row in body))
            if strange := [cell for cell in statuses if not cells.is_status(cell)] + blank:
                unknown[heading] = strange[:50]
    return unknown


class _RowReader:
    """Turns a row's cells into a person's values."""

    def __init__(
        self, headings: list[str], columns: list[str | None], date_order: str | None
    ) -> None:
        self._columns = [(n, c, headings[n]) for n, c in enumerate(columns) if c and c != IGNORE]
        remembering = lru_cache(4096)
        self._readers: dict[str, Callable[[str], Any]] = {
            **dict.fromkeys(DAYS, remembering(partial(cells.read_date, order=date_order))),
            "visit_from": partial(cells.read_time, order=date_order),
            "visit_until": partial(cells.read_time, order=date_order, end=True),
            **dict.fromkeys(FLAGS, cells.read_flag),
            "suspended": cells.read_suspended,
            "active": partial(cells.read_suspended, yes_means=False),
            "schedule": lru_cache(4096)(parse_schedule),
            "number": lambda cell: clean_number(cells.unwrapped(cell)),
            "pin": cells.read_pin,
        }

    def __call__(self, row: list[str]) -> "Values":
        values: dict[str, Any] = {}
        for position, column, heading in self._columns:
            if not (cell := cells.unescaped(row[position])):
                continue
            cleared = cell.lower() == "none"
            if column == FIELD:
                values.setdefault("fields", {})[field_name(heading)] = None if cleared else cell
            elif column in ("cards", "groups"):
                read = cells.read_cards if column == "cards" else cells.read_list
                values[column] = (*values.get(column, ()), *(() if cleared else read(cell)))
            elif cleared and column in (*DAYS, *TIMES, "pin", "department", "consent"):
                values[column] = None
            else:
                values[column] = self._readers.get(column, str)(cell)
        if "active" in values:
            values["suspended"] = values.pop("active") or values.get("suspended", False)
        if name := _whole_name(*(values.pop(c, "") for c in ("name", "first_name", "last_name"))):
            values["name"] = clean_name(name)
        if values and not values.keys() & {"name", "number"}:
            raise BadInput("this row has no name and no number")
        return cast("Values", values)


def _whole_name(name: str, first: str, last: str) -> str:
    """Beside a surname or a first name, a column called Name holds either the rest or the whole."""
    if name and first and last:
        return name
    words = name_key(name).replace(",", " ").split()
    has = [bool(name) and set(name_key(part).split()) < set(words) for part in (first, last)]
    return " ".join(filter(None, ("" if has[0] else first, name, "" if has[1] else last)))


def _add_once(rows: dict[str, Row], row: Row) -> None:
    number = row.values.get("number")
    key = f"number/{name_key(number)}" if number else f"name/{name_key(row.values['name'])}"
    first = rows.setdefault(key, row)
    if first is not row and first.values != row.values:
        raise BadInput(
            f"{number or row.values['name']} is also on line {first.line}: give each person one "
            "row, and namesakes a number each"
        )

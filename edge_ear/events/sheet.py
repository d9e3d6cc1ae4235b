"""Events as CSV, and the one way in which text is kept from running in a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from edge_ear.events.event import Event
from edge_ear.json_text import dump

COLUMNS = ("seq", "time", "event", "person", "person_id", "reason", "score", "operator")
LATER_COLUMNS = ("door", "claimed", "number")


def as_text(value: Any) -> Any:
    """A spreadsheet would run a name like =1+1 as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def rows(events: Iterable[Event]) -> Iterator[list[Any]]:
    """The heading, and then a row for each."""
    yield [*COLUMNS, "details", *LATER_COLUMNS]
    columns = (*COLUMNS, *LATER_COLUMNS)
    for event in events:
        record = event.as_dict()
        cells = [(cell := record.pop(column, None)) and as_text(cell) for column in columns]
        cells.insert(len(COLUMNS), dump(record).decode() if record else "")
        yield cells


def writer_for(file: TextIO) -> Any:
    # Quoted, so that a spreadsheet that splits on semicolons cannot start a cell inside a name.
    return csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)


def write_rows(table: Iterable[list[Any]], file: TextIO) -> int:
    """Gives how many there were."""
    writer, count = writer_for(file), 0
    for row in table:
        writer.writerow(row)
        count += 1
    return count

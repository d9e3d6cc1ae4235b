"""A report, and the forms in which it is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from edge_ear.events.sheet import as_text

BAR_WIDTH = 40


@dataclass(frozen=True)
class Report:
    """Each row has every column, and `person_id`. `chart` holds a label and a value for each bar,
    and `measure` says what the values are."""

    columns: tuple[str, ...]
    rows: list[dict[str, Any]]
    measure: str
    chart: list[tuple[str, float]]

    def csv_rows(self) -> Iterator[list[Any]]:
        yield list(self.columns)
        for row in self.rows:
            yield [as_text(row[column]) for column in self.columns]

    def table_lines(self) -> list[str]:
        """The headings, and then a line for each row."""
        cells = [[column.replace("_", " ") for column in self.columns]]
        cells += [
            ["-" if row[c] is None else str(row[c]) for c in self.columns] for row in self.rows
        ]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]

    def chart_lines(self) -> list[str]:
        most = max((value for _, value in self.chart), default=0) or 1
        width = max((len(label) for label, _ in self.chart), default=0)
        bars = [
            f"{label:{width}}  {'#' * round(BAR_WIDTH * value / most)} {value:g}"
            for label, value in self.chart
        ]
        return [self.measure, *bars]

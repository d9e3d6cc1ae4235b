"""Writes rows as CSV, to a file or to standard output."""

import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge_ear.cli.options import PATH
from edge_ear.cli.output import Output, counted
from edge_ear.events.sheet import write_rows

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

csv_option = click.option(
    "--csv", "csv_file", type=PATH, help="Write this CSV file instead, or - to print it."
)


def write_csv(
    out: Output, gallery: "Gallery", path: Path, rows: Iterable[list[Any]], one: str, many: str
) -> None:
    """The first row is the headings. `one` and `many` say what the others are."""
    if path == Path("-"):
        write_rows(rows, sys.stdout)
        return
    with gallery.output_file(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", "backslashreplace", newline="")
        count = write_rows(out.progress(rows, f" {many}"), text) - 1
        text.detach()
    out.emit({"file": path, many: count}, f"wrote {counted(count, one, many)} to {path}")

from pathlib import Path
from typing import Any

import click

from edge_ear.cli import options
from edge_ear.cli.ear_files import listed
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.errors import BadInput

_READING = ("date_order", "encoding", "worksheet")
_PLANNING = ("sync", "max_missing", "lift", "operator", "consent")
_ENROLLING = ("side", "override", "operator", "consent")


def _import_sheet(cli: Invocation, path: Path, given: dict[str, Any]) -> list[str]:
    """Gives the number or name of everyone on it."""
    from edge_ear.cli.sheet_import import tell
    from edge_ear.spreadsheets import apply_plan, plan_import, read_sheet, stored_mapping

    if wrong := [pair for pair in given["maps"] if "=" not in pair]:
        raise BadInput(f'{wrong[0]!r}: write a mapping like --map "Last day=valid_until"')
    columns = dict(pair.rsplit("=", 1) for pair in given["maps"])
    values: dict[str, dict[str, str]] = {}
    for heading, cell, meaning in given["values"]:
        values.setdefault(heading, {})[cell] = meaning
    gallery = cli.gallery()
    mapping = stored_mapping(gallery).updated(
        columns | dict.fromkeys(given["ignore"], "ignore"), values
    )
    sheet = read_sheet(path, mapping, **{name: given[name] for name in _READING})
    progress = cli.out.progress
    plan = plan_import(gallery, sheet, progress=progress, **{n: given[n] for n in _PLANNING})
    if not given["dry_run"]:
        apply_plan(gallery, plan, progress)
    tell(cli.out, plan, given["dry_run"])
    return [row.values.get("number") or row.values["name"] for row in sheet.rows]


@click.command()
@click.argument("source", metavar="FOLDER|SHEET", type=options.PATH)
@click.option(
    "--csv", "sheet", metavar="SHEET", type=options.PATH, help="A sheet for the folder's people."
)
@click.option(
    "--dry-run", is_flag=True, help="Show what the sheet would change, and change nothing."
)
@click.option("--sync", is_flag=True, help="Also suspend everyone who is not on the sheet.")
@click.option(
    "--max-missing",
    type=click.IntRange(0),
    metavar="N",
    help="How many --sync may suspend. Default: a fifth.",
)
@click.option("--lift", is_flag=True, help="Let the sheet lift suspensions and operators' limits.")
@click.option(
    "--map",
    "maps",
    metavar="HEADING=COLUMN",
    multiple=True,
    help="What a column is. This is remembered.",
)
@click.option(
    "--value",
    "values",
    metavar="HEADING CELL MEANING",
    nargs=3,
    multiple=True,
    help="Like: Status Leaver suspended. This is remembered.",
)
@click.option(
    "--ignore", metavar="HEADING", multiple=True, help="Pass over a column. This is remembered."
)
@click.option("--sheet", "worksheet", metavar="NAME", help="Which worksheet of a workbook to read.")
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How the sheet spells dates like 01/02/2030.",
)
@click.option("--encoding", help="A CSV file's, such as cp1252. Default: UTF-8 or UTF-16.")
@click.option("--new-only", is_flag=True, help="Pass over people who have ears, to resume a run.")
@options.side_option
@operator_option
@options.consent_option
@options.override_option
@click.pass_obj
def command(
    cli: Invocation, /, source: Path, sheet: Path | None, new_only: bool, **given: Any
) -> int:
    """Import people from a CSV or .xlsx sheet, or their ears from a folder.

    In a folder, each person has a sub-folder or a photo under their number or name. Hidden files
    are passed over, and every other file that cannot be used is reported.
    """
    if sheet is None and source.is_file():
        _import_sheet(cli, source, given)
        return 0
    entries = [
        entry for entry in listed(source) if not (sheet and entry.resolve() == sheet.resolve())
    ]
    if sheet is None and (given["dry_run"] or given["sync"]):
        raise BadInput("--dry-run and --sync are for a sheet, not for a folder alone")
    # Before the photos, so that nobody is ever enrolled without their limits.
    on_sheet = _import_sheet(cli, sheet, given) if sheet else []
    if given["dry_run"]:
        return 0
    from edge_ear.cli.photo_import import PhotoImport

    photos = PhotoImport(cli.out, cli.recognizer(), {name: given[name] for name in _ENROLLING})
    return photos.run(source, entries, on_sheet, new_only)

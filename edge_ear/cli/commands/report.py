import time
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.door_names import note_unknown_doors
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.tables import csv_option, write_csv
from edge_ear.people import parse_date

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery
    from edge_ear.reports import Report

chart_option = click.option("--chart", is_flag=True, help="Draw a chart instead of the table.")


def _give(
    cli: Invocation, gallery: "Gallery", report: "Report", csv_file: Path | None, chart: bool
) -> None:
    if csv_file:
        write_csv(cli.out, gallery, csv_file, report.csv_rows(), "row", "rows")
    elif cli.out.json:
        bars = ({"label": label, "value": value} for label, value in report.chart)
        for record in bars if chart else report.rows:
            cli.out.emit(record)
    elif report.rows:
        cli.out.say("\n".join(report.chart_lines() if chart else report.table_lines()))
    else:
        cli.out.note("there is nobody to report")


@click.group()
def command() -> None:
    """Report attendance, who is inside, and who may enter where."""


@command.command()
@click.option("--since", metavar="DATE", help="The first day, like 2027-01-01. Default: today.")
@click.option("--until", metavar="DATE", help="The last day. Default: today.")
@csv_option
@chart_option
@click.pass_obj
def attendance(
    cli: Invocation, since: str | None, until: str | None, csv_file: Path | None, chart: bool
) -> None:
    """Each person's first entry, last exit and hours, day by day."""
    from edge_ear import reports

    first, last = (date.today() if day is None else parse_date(day) for day in (since, until))
    gallery = cli.gallery()
    _give(cli, gallery, reports.attendance(gallery, first, last), csv_file, chart)


@command.command()
@csv_option
@chart_option
@click.pass_obj
def inside(cli: Invocation, csv_file: Path | None, chart: bool) -> None:
    """Who has come in, and not yet gone out."""
    from edge_ear import reports

    gallery = cli.gallery()
    _give(cli, gallery, reports.inside(gallery, time.time()), csv_file, chart)


@command.command()
@click.option("--door", metavar="DOOR", help="Only this door.")
@csv_option
@chart_option
@click.pass_obj
def access(cli: Invocation, door: str | None, csv_file: Path | None, chart: bool) -> None:
    """Who may enter at which door, and during which hours."""
    from edge_ear import reports
    from edge_ear.gallery.site_rules import clean_door

    gallery = cli.gallery()
    if door:
        note_unknown_doors(cli, [door := clean_door(door)])
    report = reports.access(gallery, datetime.now(), door)
    _give(cli, gallery, report, csv_file, chart)

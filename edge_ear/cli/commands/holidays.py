from datetime import date

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.people import parse_date


def _show(cli: Invocation, day: date, name: str) -> None:
    cli.out.emit({"date": day.isoformat(), "name": name}, f"{day}  {day:%a}  {name}")


@listing_group
def command(cli: Invocation) -> None:
    """List or change the days on which the site is closed.

    A group that was made with --on-holidays is let in all the same.
    """
    holidays = cli.gallery().site.get().holidays
    for day, name in holidays.items():
        _show(cli, day, name)
    if not holidays:
        cli.out.note("there are no holidays: add one with `edge-ear holidays add DATE`")


@command.command()
@click.argument("day", metavar="DATE")
@click.argument("name", default="")
@operator_option
@click.pass_obj
def add(cli: Invocation, day: str, name: str, operator: str) -> None:
    """Make a day, like 2027-12-25, a holiday."""
    holiday, site = parse_date(day), cli.gallery().site
    site.add_holiday(holiday, name, operator=operator)
    _show(cli, holiday, site.get().holidays[holiday])


@command.command()
@click.argument("day", metavar="DATE")
@operator_option
@click.pass_obj
def remove(cli: Invocation, day: str, operator: str) -> None:
    """Make a holiday an ordinary day again."""
    holiday = parse_date(day)
    cli.gallery().site.remove_holiday(holiday, operator=operator)
    cli.out.emit({"removed": holiday.isoformat()}, f"{holiday} is no longer a holiday")

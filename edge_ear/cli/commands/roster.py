from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.commands.doors import local_time
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted

if TYPE_CHECKING:
    from edge_ear.fleet.files import Summary

_trust_clock_option = click.option(
    "--trust-clock", is_flag=True, help="You have checked this device's date, and it is right."
)


def _clock_trusted(cli: Invocation) -> bool:
    from edge_ear.terminal.clock import Clock

    return Clock(cli.settings.access).wall() is not None


def _in_words(summary: "Summary") -> str:
    if summary.already_imported:
        return "already imported"
    people = counted(summary.people + summary.review, "person", "people")
    if summary.review:
        people += f" ({summary.review} waiting for `edge-ear review`)"
    counts = f"{people}, {counted(summary.removed, 'removal')}"
    if summary.expires:
        return f"{counts}; expires {local_time(summary.expires)}"
    return f"from {summary.terminal}: {counts}, {counted(summary.events, 'event')}"


def _report(cli: Invocation, file: Path, summary: "Summary") -> int:
    cli.out.emit(summary, f"{file}: {_in_words(summary)}")
    for person_id in summary.unsent:
        cli.out.note(f"person {person_id} is damaged or too large, so terminals refuse them")
    if summary.refused:
        cli.out.note(
            f"{counted(summary.refused, 'person', 'people')} could not be taken, being damaged or "
            "beyond what review can hold: settle what waits, then import this file again"
        )
    return 4 if summary.unsent or summary.refused else 0


@click.group()
def command() -> None:
    """Carry the roster to terminals, and their changes to the station, as files."""


@command.command()
@click.argument("file", type=PATH)
@click.option(
    "--days",
    type=click.IntRange(1, 366),
    default=7,
    show_default=True,
    help="How long terminals will accept the file.",
)
@click.option(
    "--lapse", is_flag=True, help="End everyone's rights with that day, unless a newer file comes."
)
@_trust_clock_option
@operator_option
@click.pass_obj
def export(
    cli: Invocation, file: Path, days: int, lapse: bool, trust_clock: bool, operator: str
) -> int:
    """Write everyone at the station, or at a terminal its own changes and events."""
    from edge_ear.fleet.files import export_file

    gallery, trusted = cli.gallery(), trust_clock or _clock_trusted(cli)
    recognizer = cli.recognizer() if gallery.is_terminal else None
    summary = export_file(
        gallery, file, recognizer, days=days, clock_trusted=trusted, lapse=lapse, operator=operator
    )
    return _report(cli, file, summary)


@command.command("import")
@click.argument("file", type=PATH)
@_trust_clock_option
@operator_option
@click.pass_obj
def import_(cli: Invocation, file: Path, trust_clock: bool, operator: str) -> int:
    """Take a roster at a terminal, or a terminal's changes at the station."""
    from edge_ear.fleet.files import import_file

    recognizer, trusted = cli.recognizer(), trust_clock or _clock_trusted(cli)
    summary = import_file(
        recognizer.gallery, file, recognizer, clock_trusted=trusted, operator=operator
    )
    return _report(cli, file, summary)

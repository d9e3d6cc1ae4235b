from pathlib import Path
from typing import Any

import click

from edge_ear.cli.attempt import Shown, attempt, list_candidates
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import PATH, matcher_option, side_option, source_option


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=PATH)
@click.option(
    "--candidates",
    type=click.IntRange(1, 10),
    metavar="N",
    help="Decide nothing, and list up to N people whom the ear resembles.",
)
@matcher_option
@side_option
@source_option
@click.pass_obj
def command(
    cli: Invocation, /, files: tuple[Path, ...], candidates: int | None, **options: Any
) -> int:
    """Find whose ear this is.

    The photos or scans together are one attempt, by one person. With none, the camera is used.
    Exits 0 if somebody is found whose rights admit them now, and 1 if not.
    It opens no door.
    """
    if candidates:
        return list_candidates(cli, candidates, Shown(files, **options))
    return attempt(cli, None, Shown(files, **options))

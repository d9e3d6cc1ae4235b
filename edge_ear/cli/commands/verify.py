from pathlib import Path
from typing import Any

import click

from edge_ear.cli.attempt import Shown, attempt
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import PATH, matcher_option, side_option, source_option


@click.command()
@click.argument("name")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=PATH)
@matcher_option
@side_option
@source_option
@click.pass_obj
def command(cli: Invocation, /, name: str, files: tuple[Path, ...], **options: Any) -> int:
    """Check whether an ear is NAME's.

    The photos or scans together are one attempt. With none, the camera is used.
    Exits 0 if the ear matches and their rights admit them now, and 1 if not.
    It opens no door.
    """
    return attempt(cli, name, Shown(files, **options))

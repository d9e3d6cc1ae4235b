import os
from pathlib import Path
from typing import Any

import click

from edge_ear.cli import options
from edge_ear.cli.ear_files import files_or_camera, files_under, skipped_line
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import counted
from edge_ear.errors import BadInput

CAMERA_FRAMES = 5


@click.command()
@click.argument("name")
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=options.PATH)
@options.side_option
@options.source_option
@operator_option
@options.consent_option
@options.override_option
@click.pass_obj
def command(
    cli: Invocation, /, name: str, paths: tuple[Path, ...], source: str | None, **enrolment: Any
) -> None:
    """Add a person's ears, from files or the camera.

    A FILE is a photo, a 3D scan or a folder of them. With none, the camera is used. Enrolling a
    name again adds to it. Enrol both ears, unless people always pass the camera the same way.
    """
    from edge_ear.people.person import clean_name

    if Path(name).suffix and os.path.isfile(name):  # noqa: PTH113 (never raises)
        raise BadInput(f"the name comes first: edge-ear enroll NAME {name}")
    name = clean_name(name)  # before anyone is asked to face the camera
    files = [file for path in paths for file in files_under(path)]
    if paths and not files:
        raise BadInput(f"{paths[0]}: there are no files in the folder")
    ears = cli.recognizer()
    inputs = files_or_camera(cli, ears, files, source, CAMERA_FRAMES, to_enrol=True)
    done = ears.enroll(name, inputs, **enrolment)
    for item in done.skipped:
        cli.out.note(skipped_line(item))
    cli.out.emit(done, f"enrolled {done.person}: {counted(done.added, 'ear')} added")

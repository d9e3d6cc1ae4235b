import os
from pathlib import Path
from typing import Any

import click

from edge_ear.cli import options
from edge_ear.cli.ear_files import files_or_camera, files_under, skipped_line
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import counted
from edge_ear.errors import BadInput, EnrolmentRefused
from edge_ear.events import Reason

CAMERA_VIEWS = 5

_MISSING: dict[str, str] = {
    Reason.TURN_TO_CAMERA: "a view with the face half turned to the camera",
    Reason.TURN_SIDE_ON: "a view from the side",
    Reason.OTHER_EAR: "the other ear",
}


@click.command()
@click.argument("name")
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=options.PATH)
@click.option("--number", help="The site's own number for them, which tells namesakes apart.")
@click.option("--new", is_flag=True, help="Refuse if that person is already here.")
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

    A FILE is a photo, a 3D scan or a folder of them. With none, the camera guides a slow turn of
    the head. Enrolling a name or number again adds to that person, if the ears are theirs. Enrol
    both ears, unless people always pass the camera the same way.
    """
    from edge_ear.people import clean_name
    from edge_ear.recognizer import NothingToEnrol

    if Path(name).suffix and os.path.isfile(name):  # noqa: PTH113 (never raises)
        raise BadInput(f"the name comes first: edge-ear enroll NAME {name}")
    name = clean_name(name)  # before anyone is asked to face the camera
    files = [file for path in paths for file in files_under(path)]
    if paths and not files:
        raise BadInput(f"{paths[0]}: there are no files in the folder")
    recognizer = cli.recognizer()
    people = recognizer.gallery.people
    if not (enrolment["number"] or enrolment["new"] or people.find(name)):
        people.check_is_no_number(name)
    inputs = files_or_camera(cli, recognizer, files, source, CAMERA_VIEWS, to_enrol=True)
    try:
        done = recognizer.enroll(name, inputs, **enrolment)
    except NothingToEnrol as error:
        for item in error.skipped if len(error.skipped) > 1 else ():
            cli.out.note(skipped_line(item))
        raise
    except EnrolmentRefused as error:
        raise EnrolmentRefused(error.reason, f"{error}; if you are sure, add --override") from error
    for item in done.skipped:
        cli.out.note(skipped_line(item))
    whom = "a newly created person" if done.created else "their existing record"
    label = people.label(done.person_id) or done.person
    cli.out.emit(done, f"enrolled {label}: {counted(done.added, 'ear')} added to {whom}")
    if done.missing and not files:
        cli.out.note(f"still missing: {'; '.join(_MISSING[hint] for hint in done.missing)}")

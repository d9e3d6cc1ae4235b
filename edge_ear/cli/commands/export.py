from pathlib import Path

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH


@click.command()
@click.argument("name", metavar="WHO")
@click.argument("file", type=PATH)
@operator_option
@click.pass_obj
def command(cli: Invocation, name: str, file: Path, operator: str) -> None:
    """Write everything held about one person to a ZIP file.

    It holds their rights, ear pictures, scans and events, and is not encrypted.
    """
    from edge_ear.backup.personal_data import write_personal_data

    person = write_personal_data(
        cli.gallery(), name, file, operator=operator, progress=cli.out.progress
    )
    cli.out.emit(
        {"person": person.name, "file": file},
        f"wrote the data of {person.label} to {file}, which is not encrypted",
    )

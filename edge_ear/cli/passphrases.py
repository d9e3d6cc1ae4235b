"""A passphrase from a file, the environment or the keyboard; never from an argument, which other
users of the machine can read."""

import os
import sys
from pathlib import Path

import click

from edge_ear.cli.options import PATH
from edge_ear.errors import BadInput

BACKUP_VARIABLE = "EDGE_EAR_BACKUP_PASSPHRASE"

backup_passphrase_option = click.option(
    "--passphrase-file",
    type=PATH,
    help=f"A file that holds the backup's passphrase. Default: {BACKUP_VARIABLE}, else asked.",
)


def get_passphrase(what: str, file: Path | None, variable: str, *, new: bool) -> str:
    from edge_ear.storage.keyring import read_passphrase

    if file:
        return read_passphrase(file)
    if passphrase := os.environ.get(variable):
        return passphrase
    if not sys.stdin.isatty():
        raise BadInput(f"{what.lower()} needed: give --passphrase-file FILE, or set {variable}")
    return click.prompt(what, hide_input=True, confirmation_prompt=new, err=True)

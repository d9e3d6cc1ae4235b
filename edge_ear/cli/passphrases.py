"""A passphrase from a file, the environment or the keyboard; never from an argument, which other
users of the machine can read."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import PATH
from edge_ear.errors import BadInput

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

NEW_VARIABLE = "EDGE_EAR_NEW_PASSPHRASE"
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


def recovered_gallery(cli: Invocation) -> "Gallery":
    """The gallery, asking for the recovery code if its key is sealed to another board."""
    from edge_ear.storage.board_seal import SealedElsewhere

    try:
        return cli.gallery()
    except SealedElsewhere:
        if not sys.stdin.isatty():
            raise
    cli.passphrase = click.prompt("This board cannot open the key. Recovery code", err=True)
    return cli.gallery()

from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.passphrases import NEW_VARIABLE, get_passphrase, recovered_gallery
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.events import Kind

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery


def _rotated(gallery: "Gallery") -> dict[str, object]:
    return {"event": Kind.KEY_ROTATED, "protected": gallery.key.kept_under is not None}


@listing_group
def command(cli: Invocation) -> None:
    """Show, rotate or protect the key that encrypts the gallery."""
    from edge_ear.setup.keys import WORDING

    gallery = cli.gallery()
    path, under = gallery.key.path, gallery.key.kept_under
    cli.out.emit(
        {"key_file": path, "protected": under is not None, "kept_under": under},
        f"{path}: {WORDING[under]}",
    )


@command.command()
@operator_option
@click.pass_obj
def rotate(cli: Invocation, operator: str) -> None:
    """Replace the device key. A running daemon follows."""
    gallery = cli.gallery()
    gallery.key.rotate(operator=operator)
    cli.out.emit(_rotated(gallery), "the key is replaced")


@command.command()
@click.option(
    "--passphrase-file",
    type=PATH,
    help=f"A file that holds the new passphrase. Default: {NEW_VARIABLE}, else asked.",
)
@click.option("--remove", is_flag=True, help="Keep the key in a plain private file again.")
@operator_option
@click.pass_obj
def passphrase(cli: Invocation, passphrase_file: Path | None, remove: bool, operator: str) -> None:
    """Set, change or remove the device key's passphrase.

    A running daemon carries on, and needs the new one when it next starts.
    """
    from edge_ear.setup.keys import remember_passphrase

    if remove and passphrase_file:
        raise click.UsageError("give --remove or --passphrase-file, not both")
    gallery, new = recovered_gallery(cli), None
    if not remove:
        new = get_passphrase("New passphrase", passphrase_file, NEW_VARIABLE, new=True)
    gallery.key.protect(new, operator=operator)
    text = "the passphrase is set: the daemon needs it when it next starts"
    if new is None:
        text = "the passphrase is removed: take it out of the daemon's settings too"
    cli.out.emit(_rotated(gallery), text)
    remember_passphrase(cli.settings.storage, new)


@command.command()
@click.option(
    "--program-otp", is_flag=True, help="Burn a key into a Pi that has none. It cannot be undone."
)
@operator_option
@click.pass_obj
def seal(cli: Invocation, program_otp: bool, operator: str) -> None:
    """Seal the device key to this board, and print a new recovery code."""
    from edge_ear.setup.keys import WORDING, new_seal, remember_passphrase
    from edge_ear.storage import boards

    if not (board := boards.find_board()):
        raise DeviceFault("this board has no TPM and no OTP key: use `edge-ear key passphrase`")
    gallery = recovered_gallery(cli)
    if board == "otp" and boards.otp_is_blank():
        if not program_otp:
            raise BadInput("this Pi's OTP key is blank: --program-otp burns one in, for ever")
        boards.program_otp()
    board_seal, code = new_seal(board)
    # The code goes out first: a key must never be sealed to one that nobody has seen.
    cli.out.emit({"recovery_code": code}, f"Keep this recovery code away from the door: {code}")
    gallery.key.protect(board_seal, operator=operator)
    remember_passphrase(cli.settings.storage, None)
    cli.out.emit(_rotated(gallery), f"the key is {WORDING[board]}")


@command.command()
@click.option("--passphrase-file", type=PATH, help="A file that holds it. Default: asked.")
@click.pass_obj
def unlock(cli: Invocation, passphrase_file: Path | None) -> None:
    """Give the daemon its passphrase, until the power next goes."""
    from edge_ear.setup.keys import keeps_passphrase_in_memory, remember_passphrase

    if not keeps_passphrase_in_memory(cli.settings.storage):
        raise BadInput("this needs storage.passphrase_file to name a file under /run")
    given = get_passphrase("Gallery passphrase", passphrase_file, "EDGE_EAR_PASSPHRASE", new=False)
    cli.passphrase = given
    if cli.gallery().key.kept_under != "passphrase":
        raise BadInput("this gallery has no passphrase, and needs no unlocking")
    remember_passphrase(cli.settings.storage, given)
    cli.out.emit({"unlocked": True}, "the gallery is unlocked until the power next goes")

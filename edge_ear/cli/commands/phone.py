import sys
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.errors import BadInput, DeviceFault

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

FIELD_RIGHTS = ("verify", "candidates", "enroll")


@click.command()
@click.argument("name", required=False)
@click.option(
    "--right",
    "rights",
    metavar="RIGHT",
    multiple=True,
    help=f"A right of a new operator. May be repeated. Default: {', '.join(FIELD_RIGHTS)}.",
)
@click.option(
    "--address",
    metavar="IP",
    help="This machine's address on the phone's network. Default: its own, wireless first.",
)
@click.option("--off", is_flag=True, help="Stop listening for phones.")
@operator_option
@click.pass_obj
def command(
    cli: Invocation,
    name: str | None,
    rights: tuple[Any, ...],
    address: str | None,
    off: bool,
    operator: str,
) -> None:
    """Print a QR code that takes the operator NAME's phone to the handheld page.

    It sets up TLS and needs no internet. If edge-ear is not running, it serves until Ctrl-C.
    """
    from edge_ear.cli.services import serve_without_camera
    from edge_ear.web.auth.accounts import Accounts
    from edge_ear.web.phones.access import PhoneAccess, local_address
    from edge_ear.web.service import require_installed

    if off == (name is not None):
        raise BadInput("give the name of the phone's operator, or --off")
    gallery = cli.gallery()
    access, accounts = PhoneAccess(gallery), Accounts(gallery)
    if name is None:
        access.close()
        return cli.out.emit({"phones": False}, "phones can no longer connect")
    require_installed()
    known, fragment = accounts.named(name), ""
    if known is None:
        code = accounts.invite(name, rights or FIELD_RIGHTS, operator)
        fragment = f"#setup={code}&name={quote(name, safe='')}"
    elif known.kind != "operator" or rights:
        raise BadInput(f"{known.name} is taken: choose another name, or remove that account first")
    opening = access.open(address or local_address())

    def show() -> None:
        link = f"{access.await_url(opening)}/handheld{fragment}"
        _show(cli, link, opening.fingerprint, is_new=known is None)

    return show() if _is_running(gallery) else serve_without_camera(cli, when_ready=show)


def _is_running(gallery: "Gallery") -> bool:
    from edge_ear.terminal.control.channel import sole_daemon

    try:
        with sole_daemon(gallery.folder):
            return False
    except DeviceFault:
        return True


def _show(cli: Invocation, link: str, fingerprint: str, is_new: bool) -> None:
    import segno

    from edge_ear.web.auth.accounts import INVITATION_HOURS

    if not cli.out.json:
        print("\x1b[97;40m" * sys.stdout.isatty(), end="")  # a camera needs dark on light
        segno.make_qr(link).terminal(compact=True)
        print("\x1b[0m" * sys.stdout.isatty(), end="")
    once = f"Choose a password there. The link works once, within {INVITATION_HOURS} hours."
    cli.out.emit(
        {"link": link, "fingerprint": fingerprint},
        f"Scan this with a phone on the same network, or open {link}\n"
        "Its browser warns that nobody vouches for this device. Go on if the certificate's "
        f"SHA-256 is\n{fingerprint}\n{once if is_new else 'Sign in there with your password.'}",
    )

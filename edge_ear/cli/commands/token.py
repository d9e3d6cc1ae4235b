from typing import TYPE_CHECKING, Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.errors import BadInput
from edge_ear.events import Kind

if TYPE_CHECKING:
    from edge_ear.web.auth.accounts import Accounts


def _accounts(cli: Invocation) -> "Accounts":
    from edge_ear.web.auth.accounts import Accounts

    return Accounts(cli.gallery())


@listing_group
def command(cli: Invocation) -> None:
    """List, add or remove the API's tokens and operators."""
    accounts = _accounts(cli).everyone()
    for account in accounts:
        cli.out.emit(
            account.as_dict(), f"{account.name}: {account.kind} with {', '.join(account.rights)}"
        )
    if not accounts:
        cli.out.note("there are none yet: see `edge-ear token add --help`")


@command.command()
@click.argument("name")
@click.option(
    "--right",
    "rights",
    metavar="RIGHT",
    multiple=True,
    required=True,
    help="kiosk, verify, candidates, enroll, unlock, monitor, depth or admin. May be repeated.",
)
@operator_option
@click.pass_obj
def add(cli: Invocation, name: str, rights: tuple[Any, ...], operator: str) -> None:
    """Print a new token. It cannot be shown again."""
    account, token = _accounts(cli).add_token(name, rights, operator)
    cli.out.emit(account.as_dict() | {"token": token}, token)


@command.command()
@click.argument("name")
@operator_option
@click.pass_obj
def remove(cli: Invocation, name: str, operator: str) -> None:
    """Revoke a token or an operator, at once."""
    accounts = _accounts(cli)
    account = accounts.named(name)
    if account is None:
        raise BadInput(f"no token or operator is called {name!r}")
    accounts.remove(account, operator)
    cli.out.emit({"event": Kind.ACCOUNT_REMOVED, "name": account.name}, f"removed {account.name}")


@command.command("setup-link")
@click.pass_obj
def setup_link(cli: Invocation) -> None:
    """Print a one-time link that makes an administrator.

    For a lost password, give the same name again on its page.
    """
    from edge_ear.web import service

    link = service.setup_link(service.address(cli.settings.web), _accounts(cli))
    cli.out.emit({"link": link}, link)

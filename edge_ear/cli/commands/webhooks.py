from typing import TYPE_CHECKING, BinaryIO

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.errors import BadInput
from edge_ear.events import Kind

if TYPE_CHECKING:
    from edge_ear.web.webhooks.register import Webhooks

LONGEST_CERTIFICATE = 64_000


def _register(cli: Invocation) -> "Webhooks":
    from edge_ear.web.webhooks.register import Webhooks

    return Webhooks(cli.gallery())


@listing_group
def command(cli: Invocation) -> None:
    """List, add or remove the programs that events are posted to."""
    register = _register(cli)
    for shown in (listed := [register.describe(webhook) for webhook in register.all()]):
        state = f"{shown['waiting']} waiting" if shown["waiting"] else "up to date"
        failing = f", because {shown['failing']}" if shown["failing"] else ""
        kinds = ", ".join(shown["events"]) or "every event"
        cli.out.emit(shown, f"{shown['name']}: {kinds} to {shown['url']}; {state}{failing}")
    if not listed:
        cli.out.note("there are none yet: see `edge-ear webhooks add --help`")


@command.command()
@click.argument("name")
@click.argument("url")
@click.option(
    "--event", "events", metavar="KIND", multiple=True, help="Only this kind. May be repeated."
)
@click.option(
    "--certificate",
    type=click.File("rb"),
    help="The receiver's PEM certificate, or its authority's, if no public authority signed it.",
)
@operator_option
@click.pass_obj
def add(
    cli: Invocation,
    name: str,
    url: str,
    events: tuple[str, ...],
    certificate: BinaryIO | None,
    operator: str,
) -> None:
    """Post events to URL from now on. Prints the secret that signs them, once."""
    register = _register(cli)
    pem = (
        certificate.read(LONGEST_CERTIFICATE).decode("utf-8-sig", "replace")
        if certificate
        else None
    )
    webhook = register.add(name, url, events, pem, operator)
    cli.out.emit(register.describe(webhook) | {"secret": webhook.secret}, webhook.secret)


@command.command()
@click.argument("name")
@operator_option
@click.pass_obj
def remove(cli: Invocation, name: str, operator: str) -> None:
    """Post nothing more to it, not even what is waiting."""
    register = _register(cli)
    webhook = register.find(name)
    if webhook is None:
        raise BadInput(f"no webhook is called {name!r}")
    register.remove(webhook, operator)
    cli.out.emit({"event": Kind.WEBHOOK_REMOVED, "name": webhook.name}, f"removed {webhook.name}")

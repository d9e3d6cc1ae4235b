import sys
from pathlib import Path
from typing import Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import PATH
from edge_ear.cli.setup.options import LEVELS, LOCKS, pin_or_none


@click.command()
@click.option("--camera", metavar="S", help="auto, picamera, realsense, a device, a URL or none.")
@click.option("--relay-pin", type=pin_or_none, metavar="N", help="Its GPIO number, or none.")
@click.option("--lock", type=LOCKS, help="fail_secure stays locked in a power cut.")
@click.option("--relay-active", type=LEVELS, help="The level that switches the relay on.")
@click.option("--exit-pin", type=pin_or_none, metavar="N", help="The exit button's, or none.")
@click.option("--contact-pin", type=pin_or_none, metavar="N", help="The door contact's, or none.")
@click.option("--gpio-chip", metavar="LABEL", help="The GPIO chip of a board that is no Pi.")
@click.option("--click/--no-click", default=None, help="Unlock for a second, to try the lock.")
@click.option("--reader", metavar="R", help="The card reader: a device, wiegand:D0,D1 or none.")
@click.option("--keypad", metavar="DEVICE", help="A keypad of its own, or none.")
@click.option("--person", metavar="NAME", help="Who gets the first card.")
@click.option("--card", metavar="CARD", help="Its number. Default: learnt at the reader.")
@click.option(
    "--key",
    type=click.Choice(["board", "passphrase", "stick", "bare"]),
    help="How the key is kept. Default: as it is if that is safe, else board.",
)
@click.option(
    "--program-otp/--no-program-otp",
    default=None,
    help="Burn a key into a Pi that has none. It cannot be undone.",
)
@click.option("--passphrase-file", type=PATH, help="Holds the passphrase for --key passphrase.")
@click.option("--key-stick", metavar="PLACE", help="The device or folder for --key stick.")
@click.option(
    "--afresh", is_flag=True, help="The key is lost: set the gallery aside, and make an empty one."
)
@click.option("--backups", metavar="PLACE", help="A device or folder for nightly backups, or none.")
@click.option("--backup-passphrase-file", type=PATH, help="Holds theirs. Default: one is made.")
@click.option("--set", "changes", metavar="KEY=VALUE", multiple=True, help="Any other setting.")
@click.option("--answers", type=PATH, help="A TOML file of these options, and of settings.")
@click.option(
    "--interactive/--unattended",
    default=None,
    help="Whether to ask what the options leave open. Default: yes, on a terminal.",
)
@click.option(
    "--service/--no-service",
    default=None,
    help="Whether to set up the system's service. Default: yes, under systemd and unless "
    "--config or --data-dir names another place.",
)
@click.pass_context
def command(
    context: click.Context, /, answers: Path | None, changes: tuple[str, ...], **given: Any
) -> int:
    """From a fresh install to a working door.

    It finds the hardware, asks about the lock, protects the key, schedules backups, starts the
    service and runs `doctor`. Run it again to change anything: what you leave alone is kept.
    """
    from edge_ear.cli.setup.answers import read_answers, read_change
    from edge_ear.cli.setup.dialogue import Dialogue
    from edge_ear.cli.setup.steps import set_up
    from edge_ear.setup.draft import Draft

    cli: Invocation = context.obj
    filed, settings = read_answers(context, answers) if answers else ({}, {})
    given |= {name: value for name, value in filed.items() if given[name] is None}
    settings |= dict(map(read_change, changes))
    interactive = sys.stdin.isatty() if given["interactive"] is None else given["interactive"]
    if given["card"] and not (given["person"] or interactive):
        raise click.UsageError("--card needs --person")
    managed = _choose_places(cli, given["service"])
    draft = Draft(cli.config or cli.data_dir / "edge-ear.toml")
    for key, value in settings.items():
        draft.set(key, value)
    cli.settings = draft.settings
    return set_up(Dialogue(cli, draft, given, interactive, managed))


def _choose_places(cli: Invocation, wants_service: bool | None) -> bool:
    """Makes the folders, and says whether they are the service's."""
    from edge_ear.setup import service

    usual = cli.config in (None, service.CONFIG) and cli.chosen_data_dir in (None, service.DATA)
    possible = usual and service.has_systemd()
    if wants_service and not possible:
        raise click.UsageError(f"the service needs systemd, {service.CONFIG} and {service.DATA}")
    if wants_service is False or not possible:
        cli.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if cli.config:
            cli.config.parent.mkdir(parents=True, exist_ok=True)
        return False
    service.install()
    cli.config, cli.chosen_data_dir = service.CONFIG, service.DATA
    return True

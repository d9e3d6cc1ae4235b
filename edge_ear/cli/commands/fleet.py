import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted


def _status_lines(status: dict[str, Any]) -> Iterator[str]:
    if status["role"] is None:
        yield "in no fleet: run `edge-ear fleet init` at the enrolling station"
        return
    people = counted(status["people"], "person", "people")
    yield f"{status['name']}, in fleet {status['fleet']}: {people}"
    for terminal in status.get("terminals", ()):
        state = "up to date" if terminal["up_to_date"] else "behind"
        seen = f"{state}, seen {terminal['seen']}" if terminal["seen"] else "not heard from"
        yield f"  {terminal['name']}: {seen}"
    if status["role"] == "terminal":
        partly = "" if status["complete"] else ", still arriving"
        made = status["roster_made"]
        yield f"  roster of {made}{partly}" if made else "  no roster yet"
        if status["expires"]:
            yield f"  its file {'EXPIRED' if status['expired'] else 'expires'} {status['expires']}"
        if status["local_people"]:
            yield f"  enrolled here, not at the station: {', '.join(status['local_people'])}"


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or set up a fleet of terminals that share a roster."""
    if context.invoked_subcommand:
        return
    from edge_ear.fleet.status import status

    cli: Invocation = context.obj
    found = status(cli.gallery())
    cli.out.emit(found, "\n".join(_status_lines(found)))


@command.command()
@click.option("--replace", is_flag=True, help="Make new keys, and forget every terminal.")
@operator_option
@click.pass_obj
def init(cli: Invocation, replace: bool, operator: str) -> None:
    """Make this the enrolling station, which alone signs rosters."""
    from edge_ear.fleet.keys import found

    fleet = found(cli.gallery(), replace=replace, operator=operator).fleet
    cli.out.emit(
        {"event": "fleet_founded", "fleet": fleet}, f"this is the station of fleet {fleet}"
    )
    cli.out.note(
        "next: `edge-ear fleet invite NAME FILE` for each terminal, then `edge-ear backup`"
    )


@command.command()
@click.argument("name")
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Give a new key to a terminal that has one.")
@operator_option
@click.pass_obj
def invite(cli: Invocation, name: str, file: Path, replace: bool, operator: str) -> None:
    """At the station: write a terminal's key to FILE."""
    from edge_ear.fleet import keys

    keys.invite(cli.gallery(), name, file, replace=replace, operator=operator)
    cli.out.emit(
        {"event": "fleet_invited", "terminal": name, "file": file},
        f"{file} is {name}'s secret key: run `edge-ear fleet join` with it there, then delete it",
    )


@command.command()
@click.argument("name")
@operator_option
@click.pass_obj
def revoke(cli: Invocation, name: str, operator: str) -> None:
    """At the station: send a lost or retired terminal nothing more."""
    from edge_ear.fleet import keys

    keys.revoke(cli.gallery(), name, operator=operator)
    cli.out.emit(
        {"event": "fleet_revoked", "terminal": name},
        f"{name} can read no later roster: delete its login at the broker too",
    )


@command.command()
@click.argument("file", type=PATH)
@operator_option
@click.pass_obj
def join(cli: Invocation, file: Path, operator: str) -> None:
    """At a terminal: follow the station that wrote FILE."""
    from edge_ear.fleet import keys

    invitation = keys.read_invitation(file)
    keys.join(cli.gallery(), invitation, operator=operator)
    cli.out.emit(
        {"event": "fleet_joined", "terminal": invitation.name, "fleet": invitation.fleet},
        f"this is {invitation.name}, in fleet {invitation.fleet}: now delete {file}",
    )
    if cli.settings.storage.keep_unused_days:
        cli.out.note("storage.keep_unused_days will bar for good those who only use other doors")


@command.command()
@operator_option
@click.pass_obj
def leave(cli: Invocation, operator: str) -> None:
    """At a terminal: forget the fleet's keys. Its people stay."""
    from edge_ear.fleet import keys

    keys.leave(cli.gallery(), operator=operator)
    cli.out.emit({"event": "fleet_left"}, "left the fleet: its people stay, and can still enter")


@command.command()
@click.pass_obj
def serve(cli: Invocation) -> None:
    """Keep the fleet in step from a station that has no camera.

    With a camera, `edge-ear run` does this as well.
    """
    from edge_ear.cli.services import stopped_by_signals
    from edge_ear.fleet.host import Host
    from edge_ear.fleet.keys import station_keys
    from edge_ear.fleet.service import Node
    from edge_ear.hardware.system import notify
    from edge_ear.terminal import describe
    from edge_ear.terminal.control import channel as control
    from edge_ear.terminal.events import Events

    gallery, stopping = cli.gallery(), threading.Event()
    station_keys(gallery)
    with control.sole_daemon(gallery.folder), closing(Events()) as events:
        events.gallery = gallery
        events.subscribe(lambda event: cli.out.emit(event, describe(event)))
        with stopped_by_signals(stopping.set), Node(cli.settings.fleet, Host(gallery, events)):
            events.emit("started")
            while not stopping.is_set():
                notify("READY=1\nWATCHDOG=1")  # so that the door's unit can run this instead
                stopping.wait(1)
        events.emit("stopped")

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from edge_ear.cli.commands.doors import link_in_words, local_time
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.cli.options import PATH
from edge_ear.cli.output import counted
from edge_ear.events import Kind
from edge_ear.people.person import label_of

NAMES_SHOWN = 20


def _station_lines(status: dict[str, Any]) -> Iterator[str]:
    for terminal in status["terminals"]:
        yield f"  {terminal['name']}: {link_in_words(terminal)}"
    if status["review"]:
        yield f"  waiting for `edge-ear review`: {status['review']}"


def _terminal_lines(status: dict[str, Any]) -> Iterator[str]:
    if status["revoked"]:
        yield "  REVOKED: it admits nobody from the roster until it is invited again"
    partly = "" if status["complete"] else ", still arriving"
    made = status["roster_made"]
    yield f"  roster of {local_time(made)}{partly}" if made else "  no roster yet"
    if status["expires"]:
        expires = "EXPIRED" if status["expired"] else "expires"
        yield f"  its file {expires} {local_time(status['expires'])}"
    if status["lapses"]:
        yield f"  the rights that it gave end with {status['lapses']}"
    waiting = status["waiting"]
    unsent = {person["name"] for person in waiting["people"]}
    labels = [label_of(p["name"], p["number"]) for p in waiting["people"]]
    for what, names in (
        (
            "enrolled here, not yet on the roster",
            [n for n in status["local_people"] if n not in unsent],
        ),
        ("refused until the station vouches for them", status["not_on_roster"]),
        ("waiting to be sent", labels),
    ):
        if names:
            more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
            yield f"  {what}: {', '.join(names[:NAMES_SHOWN])}{more}"
    if waiting["removals"] or waiting["events"]:
        removals, events = counted(waiting["removals"], "removal"), waiting["events"]
        yield f"  not yet at the station: {removals}, {counted(events, 'event')}"
    if waiting["in_review"]:
        yield f"  sent, and waiting for review there: {waiting['in_review']}"


def _status_lines(status: dict[str, Any]) -> Iterator[str]:
    if status["role"] is None:
        yield "in no fleet: run `edge-ear fleet init` at the enrolling station"
        return
    people = counted(status["people"], "person", "people")
    yield f"{status['name']}, in fleet {status['fleet']}: {people}"
    yield from (_station_lines if status["role"] == "station" else _terminal_lines)(status)


@listing_group
def command(cli: Invocation) -> None:
    """Show or set up a fleet of terminals that share a roster."""
    from edge_ear.fleet.status import status

    found = status(cli.gallery())
    cli.out.emit(found, "\n".join(_status_lines(found)))


@command.command()
@click.option("--replace", is_flag=True, help="Make new keys, and forget every terminal.")
@operator_option
@click.pass_obj
def init(cli: Invocation, replace: bool, operator: str) -> None:
    """Make this the enrolling station, which alone signs rosters."""
    from edge_ear.fleet.membership import found

    fleet = found(cli.gallery(), replace=replace, operator=operator).fleet
    cli.out.emit(
        {"event": Kind.FLEET_FOUNDED, "fleet": fleet}, f"this is the station of fleet {fleet}"
    )
    cli.out.note(
        "next: `edge-ear fleet invite NAME FILE` for each terminal, then `edge-ear backup`"
    )


@command.command()
@click.argument("name")
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Revoke the name's present key, and make a new one.")
@click.option("--enrols", is_flag=True, help="Take in its enrolments and changes with no review.")
@operator_option
@click.pass_obj
def invite(
    cli: Invocation, name: str, file: Path, replace: bool, enrols: bool, operator: str
) -> None:
    """At the station: write a terminal's key to FILE."""
    from edge_ear.fleet import membership

    membership.invite(cli.gallery(), name, file, replace=replace, enrols=enrols, operator=operator)
    cli.out.emit(
        {"event": Kind.FLEET_INVITED, "terminal": name, "file": file, "enrols": enrols},
        f"{file} is {name}'s secret key: run `edge-ear fleet join` with it there, then delete it",
    )


@command.command("set")
@click.argument("name")
@click.option(
    "--enrols/--no-enrols",
    default=None,
    help="Whether its enrolments and changes are taken in with no review.",
)
@operator_option
@click.pass_obj
def set_(cli: Invocation, name: str, enrols: bool | None, operator: str) -> None:
    """At the station: change how far a terminal is believed."""
    from edge_ear.fleet import membership

    if enrols is None:
        raise click.UsageError("give --enrols or --no-enrols")
    membership.set_enrols(cli.gallery(), name, enrols, operator=operator)
    cli.out.emit(
        {"event": Kind.FLEET_CHANGED, "terminal": name, "enrols": enrols},
        f"what {name} enrols now {'needs no' if enrols else 'waits for'} review",
    )


@command.command()
@click.argument("name")
@operator_option
@click.pass_obj
def revoke(cli: Invocation, name: str, operator: str) -> None:
    """At the station: send a lost or retired terminal nothing more."""
    from edge_ear.fleet import membership

    membership.revoke(cli.gallery(), name, operator=operator)
    cli.out.emit(
        {"event": Kind.FLEET_REVOKED, "terminal": name},
        f"{name} can read no later roster, and admits nobody from its own once it hears: "
        "delete its login at the broker when it has",
    )


@command.command()
@click.argument("file", type=PATH)
@operator_option
@click.pass_obj
def join(cli: Invocation, file: Path, operator: str) -> None:
    """At a terminal: follow the station that wrote FILE."""
    from edge_ear.fleet import membership

    invitation = membership.read_invitation(file)
    membership.join(cli.gallery(), invitation, operator=operator)
    cli.out.emit(
        {"event": Kind.FLEET_JOINED, "terminal": invitation.name, "fleet": invitation.fleet},
        f"this is {invitation.name}, in fleet {invitation.fleet}: now delete {file}",
    )
    if cli.settings.storage.keep_unused_days:
        cli.out.note("storage.keep_unused_days will bar for good those who only use other doors")


@command.command()
@operator_option
@click.pass_obj
def leave(cli: Invocation, operator: str) -> None:
    """At a terminal: forget the fleet's keys. Its people stay."""
    from edge_ear.fleet import membership

    membership.leave(gallery := cli.gallery(), operator=operator)
    can = "but cannot enter" if gallery.site.get().roster.revoked else "and can still enter"
    cli.out.emit({"event": Kind.FLEET_LEFT}, f"left the fleet: its people stay, {can}")


@command.command()
@click.pass_obj
def serve(cli: Invocation) -> None:
    """Keep the fleet in step from a station that has no camera.

    `edge-ear serve` does this with the console, and `edge-ear run` with a camera.
    """
    from edge_ear.cli.services import stopped_by_signals
    from edge_ear.fleet.host import Host
    from edge_ear.fleet.keys import station_keys
    from edge_ear.fleet.service import Node
    from edge_ear.terminal.headless import Headless
    from edge_ear.terminal.journal import event_printer

    def emit(record: object, text: str) -> None:
        with suppress(OSError):  # a service goes on when its reader has gone
            cli.out.emit(record, text)

    device = Headless(cli.settings, cli.data_dir, cli.recognizer)
    device.events.listen(event_printer(emit, cli.out.json))
    with stopped_by_signals(device.stop), device:
        station_keys(gallery := device.recognizer.gallery)
        with Node(cli.settings.fleet, Host(gallery, device.events, device.recognizer)):
            device.run()

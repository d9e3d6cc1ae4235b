import time
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.people import EVERY_DOOR

if TYPE_CHECKING:
    from edge_ear.fleet.status import Door
    from edge_ear.gallery import Gallery

POLL_SECONDS = 0.2
_STATES = {
    "here": "this device",
    "never_seen": "not heard from",
    "revoked": "revoked",
    "not_invited": "named in the site's rules, but no terminal has this name",
}
_LOCK = {False: "locked", True: "unlocked", None: "lock state UNKNOWN"}
_CANNOT_CONFIRM = ("revoked", "not_invited")


def local_time(iso: str) -> str:
    return f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}"


def link_in_words(door: dict[str, Any]) -> str:
    words = [_STATES.get(door["state"], door["state"])]
    if door["too_old"]:
        words.append("TOO OLD for this station: upgrade it")
    elif door["state"] == "online":
        words.append("up to date" if door["up_to_date"] else "behind")
    if door["state"] == "offline" and door["seen"]:
        words.append(f"last seen {local_time(door['seen'])}")
    words += [f"last file {local_time(door['last_file'])}"] if door["last_file"] else []
    return ", ".join(words + ["enrols"] * door["enrols"])


def _in_words(door: "Door") -> str:
    words = [link_in_words(door.as_dict())]
    if state := door.door:
        words += [_LOCK[state["unlocked"]]] if state["configured"] else []
        words += ["open"] if state["open"] else []
        words += ["standing open"] if state["standing_open"] else []
        own_lockdown = state["lockdown"] and not state["site_lockdown"]
        words += ["LOCKDOWN, set at the door"] if own_lockdown else []
        words += [f"ALARM {alarm}" for alarm in state["alarms"]]
    if door.lockdown:
        words.append(f"LOCKDOWN, {'confirmed' if door.confirmed else 'NOT CONFIRMED'}")
    words += [f"FAULT {part} ({reason})" for part, reason in door.faults.items()]
    words += [f"leads {door.direction}"] if door.direction else []
    words += [f"stands open {door.open_hours}"] if door.open_hours else []
    return f"{door.name or 'this door'}: {', '.join(words)}"


def _doors(cli: Invocation, gallery: "Gallery") -> list["Door"]:
    from edge_ear.access.rules import door_of
    from edge_ear.fleet.status import doors
    from edge_ear.terminal.control.channel import ask

    name, health = door_of(cli.settings, gallery.name), None
    if name is None:
        return doors(gallery)
    with suppress(DeviceFault):  # it then shows as offline
        health = ask(cli.data_dir, "status")
    return doors(gallery, (name, health))


def _known(cli: Invocation, gallery: "Gallery", name: str) -> str:
    """A slip would otherwise lock down a door that does not exist, and look like success."""
    names = [door.name for door in _doors(cli, gallery) if door.name]
    if (door := name.strip().lower()) in names or gallery.is_terminal:
        return door
    known = f"the doors are {', '.join(names[:20])}" if names else "a lone door needs a fleet.name"
    raise BadInput(f"there is no door called {name[:40]!r}: {known}")


@listing_group
def command(cli: Invocation) -> None:
    """List the site's doors with their state, set their rules, or lock them down."""
    found = _doors(cli, cli.gallery())
    for door in found:
        cli.out.emit(door.as_dict(), _in_words(door))
    if not found:
        cli.out.note("there are no doors: `edge-ear fleet invite` adds one")


@command.command("set")
@click.argument("door")
@click.option(
    "--direction",
    type=click.Choice(["in", "out", "none"]),
    help="Whether passing it counts as arriving or leaving, for attendance.",
)
@click.option(
    "--open-hours",
    metavar="SCHEDULE",
    help='When it stands open, from the first grant on, like "Mon-Fri 08:00-18:00", or "none".',
)
@operator_option
@click.pass_obj
def set_(cli: Invocation, door: str, direction: Any, open_hours: str | None, operator: str) -> None:
    """Change a door's direction or open hours."""
    from edge_ear.fleet.status import parse_open_hours

    if direction is None and open_hours is None:
        raise click.UsageError("give --direction or --open-hours")
    gallery = cli.gallery()
    door = _known(cli, gallery, door)
    with gallery.transaction():
        if direction:
            leads = None if direction == "none" else direction
            gallery.site.set_direction(door, leads, operator=operator)
        if open_hours is not None:
            gallery.site.set_open_hours(door, parse_open_hours(open_hours), operator=operator)
    for changed in (one for one in _doors(cli, gallery) if one.name == door):
        cli.out.emit(changed.as_dict(), _in_words(changed))


def _order(cli: Invocation, door: str | None, on: bool, wait: float, operator: str) -> int:
    gallery = cli.gallery()
    door = EVERY_DOOR if door in (None, EVERY_DOOR) else _known(cli, gallery, str(door))
    gallery.site.set_lockdown(door, on, operator=operator)
    deadline = time.monotonic() + wait
    while True:
        every = (one for one in _doors(cli, gallery) if one.state not in _CANNOT_CONFIRM)
        doors = [one for one in every if door in (EVERY_DOOR, one.name)]
        awaited = (one.state in ("here", "online") and not one.confirmed for one in doors)
        if not any(awaited) or time.monotonic() >= deadline:
            break
        time.sleep(POLL_SECONDS)
    for one in doors:
        done = "in lockdown" if on else "released"
        if not on and one.door and one.door["lockdown"]:
            done = "released here, but still in a lockdown that was set at the door"
        pending = f"NOT CONFIRMED ({link_in_words(one.as_dict())})"
        cli.out.emit(
            one.as_dict(), f"{one.name or 'this door'}: {done if one.confirmed else pending}"
        )
    if not doors:
        cli.out.note("the order is stored, but there is no door to carry it out")
    elif all(one.confirmed for one in doors):
        return 0
    else:
        cli.out.note(
            "the order stands, and a door obeys it as soon as it connects or gets a roster"
        )
    return 4


_wait_option = click.option(
    "--wait",
    type=click.FloatRange(0, 600),
    default=10,
    show_default=True,
    help="How many seconds to wait for the doors that are online to confirm.",
)


@command.command()
@click.argument("door", required=False)
@_wait_option
@operator_option
@click.pass_obj
def lockdown(cli: Invocation, door: str | None, wait: float, operator: str) -> int:
    """Admit nobody at DOOR, or at any door. Exit 4 unless each confirms."""
    return _order(cli, door, True, wait, operator)


@command.command()
@click.argument("door", required=False)
@_wait_option
@operator_option
@click.pass_obj
def release(cli: Invocation, door: str | None, wait: float, operator: str) -> int:
    """End the lockdown of DOOR, or of every door."""
    return _order(cli, door, False, wait, operator)

from typing import Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option


def _ask(cli: Invocation, command: str, **arguments: Any) -> dict[str, Any]:
    from edge_ear.terminal.control.channel import ask

    return ask(cli.data_dir, command, **arguments)


_LOCK = {False: "locked", True: "unlocked", None: "UNKNOWN: it may be unlocked"}


def _summary(health: dict[str, Any]) -> str:
    door, counters = health["door"], health["counters"]
    words = [_LOCK[door["unlocked"]] if door["configured"] else "no relay"]
    words += [] if door["open"] is None else ["open" if door["open"] else "shut"]
    notes = {
        "standing open": door.get("standing_open"),
        "LOCKDOWN": door["lockdown"],
        "set in the site's rules": door.get("site_lockdown"),
        "mock pins": door["pins"] == "mock",
    }
    words += [note for note, holds in notes.items() if holds]
    doubted = "not trusted, so people with dates or hours are denied"
    lines = [
        f"door    {', '.join(words)}",
        f"mode    {health['mode'] if health.get('started', True) else 'nobody is admitted'}",
        f"clock   {'trusted' if health['clock_trusted'] else doubted}",
        f"so far  {counters['granted']} granted, {counters['denied']} denied",
        *(f"ALARM   {alarm}" for alarm in door["alarms"]),
        *(f"FAULT   {part}: {fault['message']}" for part, fault in health["faults"].items()),
    ]
    return "\n".join(lines)


@click.group()
def command() -> None:
    """See or command the door of a running daemon."""


@command.command()
@click.pass_obj
def status(cli: Invocation) -> int:
    """Show the door, alarms and faults; exit 4 if there are any."""
    health = _ask(cli, "status")
    cli.out.emit(health, _summary(health))
    return 0 if health["ok"] else 4


@command.command()
@click.option("--seconds", type=float, help="Up to 3600. Default: door.unlock_seconds.")
@operator_option
@click.pass_obj
def unlock(cli: Invocation, seconds: float | None, operator: str) -> None:
    """Unlock for one passage, and log who did."""
    _ask(cli, "unlock", operator=operator, seconds=seconds)
    cli.out.emit({"event": "manual_unlock", "operator": operator}, "Unlocked.")


@command.command()
@operator_option
@click.pass_obj
def lockdown(cli: Invocation, operator: str) -> None:
    """Admit nobody until `release`. The exit button still works."""
    _ask(cli, "lockdown", operator=operator)
    cli.out.emit({"event": "lockdown", "operator": operator}, "In lockdown: nobody is admitted.")


@command.command()
@operator_option
@click.pass_obj
def release(cli: Invocation, operator: str) -> None:
    """End a lockdown."""
    _ask(cli, "release", operator=operator)
    cli.out.emit({"event": "released", "operator": operator}, "Lockdown ended.")

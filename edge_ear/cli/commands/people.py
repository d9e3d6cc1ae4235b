from datetime import date
from typing import Any

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import counted
from edge_ear.errors import BadInput
from edge_ear.people.person import Person, clean_card
from edge_ear.people.schedule import format_schedule, parse_schedule


def _summary(person: Person) -> str:
    rights = person.rights
    notes = [
        counted(person.samples, "sample"),
        rights.cards and counted(len(rights.cards), "card"),
        person.has_pin and "PIN",
        rights.valid_from and f"from {rights.valid_from}",
        rights.valid_until and f"until {rights.valid_until}",
        rights.schedule and format_schedule(rights.schedule),
        rights.longer_unlock and "longer unlock",
        rights.card_and_pin and "may use card and PIN",
        rights.suspended and "SUSPENDED",
    ]
    return ", ".join(str(note) for note in notes if note)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, list) else value
    return "-" if text in (None, "") else str(text)


def _date(text: str) -> date | None:
    try:
        return None if text.lower() == "none" else date.fromisoformat(text)
    except ValueError:
        raise BadInput(f"{text!r} is not a date: write it like 2027-01-31, or none") from None


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List who is enrolled; show or set someone's rights."""
    if context.invoked_subcommand:
        return
    cli: Invocation = context.obj
    people = cli.gallery().people()
    width = max((len(person.name) for person in people), default=0)
    for person in people:
        cli.out.emit(person.as_dict(), f"{person.name:{width}}  {_summary(person)}")
    if not people:
        cli.out.note("nobody is enrolled: start with `edge-ear enroll NAME`")


@command.command()
@click.argument("name")
@click.pass_obj
def show(cli: Invocation, name: str) -> None:
    """Show someone's rights, and how they were enrolled."""
    gallery = cli.gallery()
    person = gallery.require(name)
    failures = max((lockout.failures for lockout in gallery.lockouts.of(person.id)), default=0)
    record = person.as_dict() | {"failures": failures}
    lines = (f"{key.replace('_', ' '):14} {_shown(value)}" for key, value in record.items())
    cli.out.emit(record, "\n".join(lines))


@command.command()
@click.argument("name")
@click.option("--consent", metavar="TEXT", help="The consent they gave, such as a form's number.")
@operator_option
@click.pass_obj
def add(cli: Invocation, name: str, consent: str | None, operator: str) -> None:
    """Add someone with no ear, to give them a card and PIN."""
    gallery = cli.gallery()
    if known := gallery.find(name):
        raise BadInput(f"{known.name} is already enrolled: use `edge-ear people set`")
    person = gallery.add_person(name, operator=operator, consent=consent)
    cli.out.emit(person.as_dict(), f"added {person.name}")


@command.command("set")
@click.argument("name")
@click.option("--card", metavar="CARD", multiple=True, help="Give them this card as well.")
@click.option("--remove-card", metavar="CARD", multiple=True, help="Take a card away, or all.")
@click.option(
    "--pin",
    prompt="New PIN",
    prompt_required=False,
    hide_input=True,
    metavar="[DIGITS]",
    help="4 to 12 digits, or none. With no value it is asked for, and stays out of your history.",
)
@click.option("--valid-from", metavar="DATE", help="Their first day, like 2027-01-31, or none.")
@click.option("--valid-until", metavar="DATE", help="Their last day, or none.")
@click.option("--schedule", help='Like "Mon-Fri 08:00-18:00; Sat 22:00-06:00", or always.')
@click.option("--suspend/--resume", "suspended", default=None, help="Deny them until resumed.")
@click.option("--longer-unlock/--no-longer-unlock", default=None, help="More time to get through.")
@click.option(
    "--card-and-pin/--no-card-and-pin",
    default=None,
    help="Let them in on card and PIN, for an ear that cannot be read.",
)
@click.option("--rename", "new_name", metavar="NAME", help="Change their name.")
@click.option("--consent", metavar="TEXT", help="Replace the note of their consent.")
@click.option("--clear-lockout", is_flag=True, help="Forget their failed attempts.")
@operator_option
@click.pass_obj
def set_rights(
    cli: Invocation,
    /,
    name: str,
    card: tuple[str, ...],
    remove_card: tuple[str, ...],
    clear_lockout: bool,
    operator: str,
    **options: Any,
) -> None:
    """Change someone's cards, PIN, dates, schedule or name."""
    changes = {key: value for key, value in options.items() if value is not None}
    if not (changes or card or remove_card or clear_lockout):
        raise click.UsageError("say what to change", click.get_current_context())
    readers = {"valid_from": _date, "valid_until": _date, "schedule": parse_schedule}
    changes |= {key: read(changes[key]) for key, read in readers.items() if key in changes}
    if changes.get("pin", "").lower() == "none":
        changes["pin"] = None

    gallery = cli.gallery()
    with gallery.transaction():
        person = gallery.require(name)
        held = person.rights.cards
        taken = held if "all" in remove_card else tuple(map(clean_card, remove_card))
        if strange := set(taken).difference(held):
            raise BadInput(f"{person.name} does not hold card {min(strange)}")
        cards = [*(one for one in held if one not in taken), *card]
        person = gallery.update(name, operator=operator, cards=cards, **changes)
        if clear_lockout:
            gallery.lockouts.clear(person.id)
            gallery.log("lockout_cleared", person.id, operator=operator)
    cli.out.emit(person.as_dict(), f"{person.name}: {_summary(person)}")
    if person.rights.card_and_pin and not (person.rights.cards and person.has_pin):
        cli.out.note(f"{person.name} still needs both a card and a PIN to enter without an ear")

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from edge_ear.access import explaining
from edge_ear.access.explaining import Obstacle
from edge_ear.access.policy import standing
from edge_ear.cli.door_names import note_unknown_doors
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import counted, shown
from edge_ear.cli.tables import csv_option, write_csv
from edge_ear.errors import BadInput
from edge_ear.events import Kind, Reason
from edge_ear.people import (
    EVERYONE,
    Person,
    clean_card,
    format_schedule,
    parse_date,
    parse_time,
)
from edge_ear.people.schedule import typed_schedule

if TYPE_CHECKING:
    from edge_ear.gallery import Values

F = TypeVar("F", bound=Callable[..., Any])

_MARKS = {Reason.NOT_YET_VALID: "NOT YET VALID", Reason.UNKNOWN_RIGHT: "UNREADABLE LIMIT"}
_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("valid_from", "valid_until"), parse_date),
    **dict.fromkeys(("visit_from", "visit_until"), parse_time),
    **dict.fromkeys(("pin", "number", "department"), str),
}


def _state(person: Person, locked_out: bool) -> Reason | None:
    return standing(person.rights, datetime.now()) or (Reason.LOCKED_OUT if locked_out else None)


def _summary(person: Person, state: Reason | None) -> str:
    rights = person.rights
    notes = [
        counted(person.samples, "sample"),
        rights.cards and counted(len(rights.cards), "card"),
        person.has_pin and "PIN",
        person.department and f"department {person.department}",
        person.groups != (EVERYONE.name,) and f"in {' and '.join(person.groups) or 'no group'}",
        rights.valid_from and f"from {rights.valid_from}",
        rights.valid_until and f"until {rights.valid_until}",
        rights.visit_from and f"visiting from {rights.visit_from:%Y-%m-%d %H:%M}",
        rights.visit_until and f"visiting until {rights.visit_until:%Y-%m-%d %H:%M}",
        rights.schedule and format_schedule(rights.schedule),
        rights.no_hours and "at no hour",
        rights.longer_unlock and "longer unlock",
        rights.card_and_pin and "may use card and PIN",
        state and _MARKS.get(state, state.replace("_", " ").upper()),
    ]
    return ", ".join(str(note) for note in notes if note)


def _values(options: dict[str, Any]) -> "Values":
    """From what was typed. The word none clears a value."""
    values = {name: value for name, value in options.items() if value not in (None, ())}
    for name, read in _READERS.items():
        if name in values:
            values[name] = None if values[name].lower() == "none" else read(values[name])
    if "schedule" in values:
        values["schedule"] = typed_schedule(values["schedule"])
    if "fields" in values:
        if wrong := [text for text in values["fields"] if "=" not in text]:
            raise BadInput(f"{wrong[0]!r}: write a field like --field Village=Kisumu")
        values["fields"] = dict(text.split("=", 1) for text in values["fields"])
    return cast("Values", values)


def _person_options(function: F) -> F:
    options = [
        click.option("--number", metavar="TEXT", help="The site's own number for them, or none."),
        click.option("--department", metavar="TEXT", help="Their department, or none."),
        click.option(
            "--field",
            "fields",
            metavar="NAME=TEXT",
            multiple=True,
            help="An extra fact. With no text it is deleted.",
        ),
        click.option(
            "--group", "add_groups", metavar="GROUP", multiple=True, help="Put them in this group."
        ),
        click.option(
            "--card", "add_cards", metavar="CARD", multiple=True, help="Give them this card."
        ),
        click.option(
            "--pin",
            prompt="New PIN",
            prompt_required=False,
            hide_input=True,
            metavar="[DIGITS]",
            help="4 to 12 digits, or none. With no value it is asked for, and stays out of your "
            "history.",
        ),
        click.option(
            "--valid-from", metavar="DATE", help="Their first day, like 2027-01-31, or none."
        ),
        click.option("--valid-until", metavar="DATE", help="Their last day, or none."),
        click.option("--visit-from", metavar="TIME", help='Like "2027-01-31 09:00", or none.'),
        click.option("--visit-until", metavar="TIME", help="When their visit ends, or none."),
        click.option("--schedule", help='Like "Mon-Fri 08:00-18:00; Sat 22:00-06:00", or always.'),
        click.option(
            "--longer-unlock/--no-longer-unlock", default=None, help="More time to get through."
        ),
        click.option(
            "--card-and-pin/--no-card-and-pin",
            default=None,
            help="Let them in on card and PIN, for an ear that cannot be read.",
        ),
        click.option(
            "--consent", metavar="TEXT", help="The consent they gave, such as a form's number."
        ),
        operator_option,
    ]
    for option in reversed(options):
        function = option(function)
    return function


def _advise(cli: Invocation, person: Person, values: "Values") -> None:
    for obstacle in explaining.obstacles(person, cli.gallery().site.get(), None):
        if obstacle in (Obstacle.NO_GROUP, Obstacle.NO_HOURS):
            cli.out.note(obstacle)
    if person.rights.card_and_pin and not (person.rights.cards and person.has_pin):
        cli.out.note(f"{person.name} still needs both a card and a PIN to enter without an ear")
    if "add_groups" in values and EVERYONE.name in person.groups and len(person.groups) > 1:
        cli.out.note(
            f"{person.name} is also in Everyone, which has every door at all times: "
            "to limit them, use `people set` with --remove-group Everyone"
        )


@listing_group
@click.option("--search", metavar="WORDS", default="", help="Words of a name, a number or a card.")
@click.option("--group", metavar="GROUP", help="Only this group's members.")
@click.option("--page", type=click.IntRange(1), help="Only this page, of 50 people.")
@csv_option
def command(
    cli: Invocation, search: str, group: str | None, page: int | None, csv_file: Path | None
) -> None:
    """List and search people; show or set someone's rights."""
    gallery = cli.gallery()
    group_id = None if group is None else gallery.site.get().group(group).id
    total, people = gallery.directory.search(search, 50 * ((page or 1) - 1), page and 50, group_id)
    if csv_file:
        from edge_ear.spreadsheets import people_rows

        write_csv(cli.out, gallery, csv_file, people_rows(people), "person", "people")
        return
    failing = gallery.lockouts.everyone()
    width = max((len(person.label) for person in people), default=0)
    for person in people:
        state = _state(person, person.id in failing and gallery.locked_out(person.id, cli.settings))
        line = f"{person.label:{width}}  {_summary(person, state)}"
        cli.out.emit(person.as_dict() | {"state": state}, line)
    if page:
        cli.out.note(
            f"page {page} of {max(-(-total // 50), 1)}: {counted(total, 'person', 'people')}"
        )
    elif not people:
        empty = "nobody is enrolled: start with `edge-ear enroll NAME`"
        cli.out.note("nobody fits that search" if search or group else empty)


@command.command()
@click.argument("who")
@click.pass_obj
def show(cli: Invocation, who: str) -> None:
    """Show someone's rights, and how they were enrolled."""
    gallery = cli.gallery()
    person = gallery.people.require(who)
    failures = max((lockout.failures for lockout in gallery.lockouts.of(person.id)), default=0)
    state = _state(person, gallery.locked_out(person.id, cli.settings))
    record = person.as_dict() | {"failures": failures, "state": state}
    lines = (f"{key.replace('_', ' '):14} {shown(value)}" for key, value in record.items())
    cli.out.emit(record, "\n".join(lines))


@command.command()
@click.argument("name")
@_person_options
@click.pass_obj
def add(cli: Invocation, /, name: str, operator: str, **options: Any) -> None:
    """Add someone with no ear yet. They are in Everyone, unless --group is given."""
    from edge_ear.gallery import Change

    values = _values(options | {"name": name})
    person = cli.gallery().changes.apply(Change(None, values, operator=operator)).person
    cli.out.emit(
        person.as_dict(), f"added {person.label}: {_summary(person, _state(person, False))}"
    )
    _advise(cli, person, values)


@command.command("set")
@click.argument("who")
@_person_options
@click.option(
    "--remove-group",
    "remove_groups",
    metavar="GROUP",
    multiple=True,
    help="Take them out of this group.",
)
@click.option("--remove-card", metavar="CARD", multiple=True, help="Take a card away, or all.")
@click.option(
    "--remove-sample", metavar="ID", multiple=True, help="Delete one that `samples` lists."
)
@click.option("--suspend/--resume", "suspended", default=None, help="Deny them until resumed.")
@click.option("--rename", "name", metavar="NAME", help="Change their name.")
@click.option("--clear-lockout", is_flag=True, help="Forget their failed attempts.")
@click.pass_obj
def set_rights(
    cli: Invocation,
    /,
    who: str,
    remove_card: tuple[str, ...],
    remove_sample: tuple[str, ...],
    clear_lockout: bool,
    operator: str,
    **options: Any,
) -> None:
    """Change someone's groups, cards, PIN, dates, schedule or name."""
    from edge_ear.gallery import Change

    values = _values(options)
    if not (values or remove_card or remove_sample or clear_lockout):
        raise click.UsageError("say what to change", click.get_current_context())
    gallery = cli.gallery()
    with gallery.transaction():
        person = gallery.people.require(who)
        held = person.rights.cards
        values["remove_cards"] = held if "all" in remove_card else [*map(clean_card, remove_card)]
        if strange := set(values["remove_cards"]).difference(held):
            raise BadInput(f"{person.name} does not hold card {min(strange)}")
        change = Change(person.id, values, remove_samples=remove_sample, operator=operator)
        person = gallery.changes.apply(change).person
        if clear_lockout:
            gallery.lockouts.clear(person.id)
            gallery.log(Kind.LOCKOUT_CLEARED, person.id, operator=operator)
    state = _state(person, gallery.locked_out(person.id, cli.settings))
    cli.out.emit(person.as_dict(), f"{person.label}: {_summary(person, state)}")
    _advise(cli, person, values)


@command.command()
@click.argument("who")
@click.pass_obj
def samples(cli: Invocation, who: str) -> None:
    """List someone's enrolled samples, oldest first. `export` gives their pictures."""
    gallery = cli.gallery()
    person = gallery.people.require(who)
    for listed in gallery.samples.listed(person.id):
        holds = " and ".join(part for part in ("picture", "scan") if getattr(listed, part))
        text = f"{listed.id}  {listed.side:5}  quality {listed.quality:.2f}  {holds}"
        cli.out.emit(listed._asdict(), text)
    if not person.samples:
        cli.out.note(f"{person.label} has no ear enrolled")


@command.command()
@click.argument("who")
@click.option("--door", metavar="DOOR", help="Default: this device's own, or else any of theirs.")
@click.option("--at", "at", metavar="TIME", help='Like "2031-03-04 09:00". Default: now.')
@click.pass_obj
def why(cli: Invocation, who: str, door: str | None, at: str | None) -> int:
    """Say whether someone's rights admit them, and why. Exits with 1 if they do not."""
    from edge_ear.access.rules import door_of
    from edge_ear.gallery.site_rules import clean_door

    gallery, when = cli.gallery(), datetime.now() if at is None else parse_time(at)
    person, site = gallery.people.require(who), gallery.site.get()
    door = door_of(cli.settings, gallery.name) if door is None else clean_door(door)
    locked_out = at is None and gallery.locked_out(person.id, cli.settings)
    answer = explaining.why(person, site, door, when, locked_out)
    cli.out.emit(answer, answer["message"])
    if door:
        note_unknown_doors(cli, [door])
    for obstacle in explaining.obstacles(person, site, None):
        cli.out.note(obstacle)
    if answer["lockdown"]:
        cli.out.note(
            "a lockdown is in force there now, and nobody is admitted until it is released"
        )
    return 0 if answer["granted"] else 1


@command.command()
@click.argument("keep")
@click.argument("other")
@operator_option
@click.pass_obj
def merge(cli: Invocation, keep: str, other: str, operator: str) -> None:
    """Make two records of one person into one, with the ears, events and limits of both."""
    gallery = cli.gallery()
    if gallery.is_terminal:  # the station could no longer restrict the record that is absorbed
        raise BadInput("this is a terminal: merge them at the station, which then tells every door")
    with gallery.transaction():
        first, second = gallery.people.require(keep), gallery.people.require(other)
        person = gallery.changes.absorb(first.id, second.id, operator=operator).person
    cli.out.emit(person.as_dict(), f"{person.label}: {_summary(person, _state(person, False))}")

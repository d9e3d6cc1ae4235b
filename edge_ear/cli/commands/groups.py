import click

from edge_ear.cli.door_names import note_unknown_doors
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.listing import listing_group
from edge_ear.cli.operators import operator_option
from edge_ear.cli.output import counted
from edge_ear.errors import BadInput
from edge_ear.people import EVERY_DOOR, Group, format_schedule, name_key
from edge_ear.people.schedule import typed_schedule

_DOOR_HELP = "A terminal's name, or '*' for every door. Give it once for each."
_HOURS_HELP = 'Like "Mon-Fri 08:00-18:00", or always.'
_HOLIDAYS_HELP = "Let them in on holidays too."


def _show(cli: Invocation, group: Group, members: int | None = None) -> None:
    doors = "every door" if EVERY_DOOR in group.doors else ", ".join(sorted(group.doors))
    holidays = "also on holidays" if group.on_holidays else "not on holidays"
    text = f"{group.name}: {doors or 'no door'}; {format_schedule(group.schedule)}; {holidays}"
    if members is None:
        cli.out.emit(group.as_dict(), text)
    else:
        cli.out.emit(
            group.as_dict() | {"members": members}, f"{text}; {counted(members, 'member')}"
        )


@listing_group
def command(cli: Invocation) -> None:
    """List or change who may use which doors, and when."""
    gallery = cli.gallery()
    members = gallery.directory.group_sizes()
    for group in sorted(gallery.site.get().groups.values(), key=lambda one: name_key(one.name)):
        _show(cli, group, members[group.id])


@command.command()
@click.argument("name")
@click.option("--door", "doors", metavar="DOOR", multiple=True, required=True, help=_DOOR_HELP)
@click.option("--schedule", default="always", help=_HOURS_HELP)
@click.option("--on-holidays", is_flag=True, help=_HOLIDAYS_HELP)
@operator_option
@click.pass_obj
def add(
    cli: Invocation,
    name: str,
    doors: tuple[str, ...],
    schedule: str,
    on_holidays: bool,
    operator: str,
) -> None:
    """Make a group. `people set WHO --group NAME` puts someone in it."""
    hours, site = typed_schedule(schedule), cli.gallery().site
    group = site.add_group(name, doors, hours, on_holidays=on_holidays, operator=operator)
    _show(cli, group)
    note_unknown_doors(cli, group.doors)


@command.command("set")
@click.argument("name")
@click.option("--door", "doors", metavar="DOOR", multiple=True, help="Give it this door as well.")
@click.option("--remove-door", metavar="DOOR", multiple=True, help="Take this door away.")
@click.option("--schedule", help=_HOURS_HELP)
@click.option("--on-holidays/--not-on-holidays", default=None, help=_HOLIDAYS_HELP)
@click.option("--rename", metavar="NAME", help="Change its name. Its members stay.")
@operator_option
@click.pass_obj
def set_rules(
    cli: Invocation,
    name: str,
    doors: tuple[str, ...],
    remove_door: tuple[str, ...],
    schedule: str | None,
    on_holidays: bool | None,
    rename: str | None,
    operator: str,
) -> None:
    """Change a group's doors, hours or name."""
    from edge_ear.gallery.site_rules import clean_door

    hours = None if schedule is None else typed_schedule(schedule)
    gallery, taken = cli.gallery(), set(map(clean_door, remove_door))
    with gallery.transaction():
        group = gallery.site.get().group(name)
        if strange := taken - group.doors:
            raise BadInput(f"{group.name} does not list the door {min(strange)}")
        group = gallery.site.set_group(
            group.id,
            name=rename,
            doors=[*group.doors - taken, *doors] if doors or taken else None,
            schedule=hours,
            on_holidays=on_holidays,
            operator=operator,
        )
    _show(cli, group)
    note_unknown_doors(cli, group.doors)


@command.command()
@click.argument("name")
@operator_option
@click.pass_obj
def remove(cli: Invocation, name: str, operator: str) -> None:
    """Remove a group. Its members lose the doors that it gave them."""
    group = cli.gallery().site.remove_group(name, operator=operator)
    cli.out.emit({"removed": group.name}, f"removed the group {group.name}")

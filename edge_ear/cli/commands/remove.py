import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.operators import operator_option
from edge_ear.errors import UnknownPerson
from edge_ear.events import Kind


@click.command()
@click.argument("name", metavar="WHO")
@click.option("--id", "by_id", is_flag=True, help="WHO is a person's id, as the log gives it.")
@operator_option
@click.pass_obj
def command(cli: Invocation, name: str, by_id: bool, operator: str) -> None:
    """Erase someone for good, with their ears, cards and name.

    No backup brings them back on this device. To keep someone out for a while, use
    `people set WHO --suspend`.
    """
    gallery = cli.gallery()
    with gallery.transaction():
        person_id = name if by_id else gallery.people.id_of(name)
        label = gallery.people.label(person_id) or name
        if not gallery.changes.remove(person_id, operator=operator):
            raise UnknownPerson(f"nobody has the id {name}")
    record = {"event": Kind.REMOVED, "person": name, "person_id": person_id}
    cli.out.emit(record, f"removed {label}")

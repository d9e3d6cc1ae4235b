"""A door may be named before it is installed, but a misspelt one opens for nobody."""

from collections.abc import Iterable

from edge_ear.cli.invocation import Invocation
from edge_ear.people import EVERY_DOOR


def note_unknown_doors(cli: Invocation, names: Iterable[str]) -> None:
    """Only a station knows which doors there are."""
    from edge_ear.fleet.status import doors, role

    if role(gallery := cli.gallery()) != "station":
        return
    installed = [door.name for door in doors(gallery) if door.state != "not_invited"]
    others = f": the doors are {', '.join(installed[:20])}" if installed else ""
    for name in sorted(set(names) - {EVERY_DOOR, gallery.name, *installed}):
        cli.out.note(f"no terminal is called {name} yet{others}")

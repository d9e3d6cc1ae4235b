"""How far a terminal has come through the station's changes."""

import time
from dataclasses import asdict, dataclass

from edge_ear.errors import BadInput
from edge_ear.fleet.keys import TerminalKeys
from edge_ear.gallery import Gallery

CLOCK_SLACK_SECONDS = 3600
_POSITION, _NEWEST = "fleet/position", "fleet/newest/"


class Overtaken(BadInput):
    """A file and the broker both brought a roster, and the other was stored first."""


@dataclass(frozen=True)
class Position:
    """`newest` is the latest `made_at` of any roster. `lap` marks the people whom the latest pass
    through the whole roster has listed, and `swept` says that the others have been dealt with.
    `format` is that of the pass."""

    gallery_id: str = ""
    edition: int = 0
    sequence: int = 0
    newest: int = 0
    lap: str = ""
    swept: bool = False
    done: bool = False
    format: int = 1

    @property
    def credible_newest(self) -> int:
        """One from the future was stored by 0.2.0, or while this clock was ahead as well."""
        return self.newest if self.newest < (time.time() + 2 * CLOCK_SLACK_SECONDS) * 1000 else 0


def made_at(edition: int, issued: float | None) -> int:
    """What puts rosters in order, in ms. Editions go on rising from a time when the station's
    clock was ahead, until a restore makes it forget: such a number says nothing of age."""
    if issued is None or edition <= (issued + CLOCK_SLACK_SECONDS) * 1000:
        return edition
    return int(issued * 1000)


def position_of(gallery: Gallery, keys: TerminalKeys) -> Position:
    stored = gallery.state.get(_POSITION)
    if stored is None:
        return Position(gallery.id, newest=gallery.state.get(_NEWEST + keys.fleet, 0))
    if stored["gallery_id"] != gallery.id:  # restored: start again
        return Position(gallery.id, newest=stored["newest"])
    return Position(**stored)


def move(gallery: Gallery, keys: TerminalKeys, before: Position, after: Position) -> None:
    """Inside the transaction that stores what lies between."""
    if position_of(gallery, keys) != before:
        raise Overtaken("another roster arrived meanwhile: try again")
    if after != before:
        gallery.state.put(_POSITION, asdict(after))


def start_again(gallery: Gallery, keys: TerminalKeys) -> None:
    """On leaving or joining. That fleet's older rosters stay too old."""
    gallery.state.put(_NEWEST + keys.fleet, position_of(gallery, keys).newest)
    gallery.state.delete(_POSITION)

"""The fleet on a USB stick: rosters from the station, and changes from a terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

from edge_ear.errors import BadInput
from edge_ear.fleet.files.changes import export_changes, import_changes
from edge_ear.fleet.files.frames import Summary
from edge_ear.fleet.files.roster import export_roster, import_roster
from edge_ear.fleet.keys import StationKeys, TerminalKeys, keys_of
from edge_ear.gallery import Gallery

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

__all__ = ["Summary", "export_file", "import_file"]


def _keys(gallery: Gallery) -> StationKeys | TerminalKeys:
    if keys := keys_of(gallery):
        return keys
    raise BadInput("this device is in no fleet: run `edge-ear fleet init` or `fleet join` first")


def export_file(
    gallery: Gallery,
    path: Path,
    recognizer: "Recognizer | None" = None,
    *,
    days: float = 7,
    clock_trusted: bool,
    lapse: bool = False,
    operator: str | None = None,
) -> Summary:
    """The roster at the station, and at a terminal whatever the station lacks."""
    if isinstance(keys := _keys(gallery), StationKeys):
        return export_roster(gallery, keys, path, days, clock_trusted, lapse, operator)
    if lapse:
        raise BadInput("only the station's roster can lapse: a terminal writes its own changes")
    return export_changes(gallery, keys, path, recognizer, operator)


def import_file(
    gallery: Gallery,
    path: Path,
    recognizer: "Recognizer",
    *,
    clock_trusted: bool,
    operator: str | None = None,
) -> Summary:
    """The whole file is checked before anything changes."""
    if isinstance(keys := _keys(gallery), StationKeys):
        return import_changes(gallery, keys, path, recognizer, operator)
    return import_roster(gallery, keys, path, recognizer, clock_trusted, operator)

"""A folder or a stick, for the key or for backups."""

from pathlib import Path

from edge_ear.cli.setup.dialogue import Dialogue
from edge_ear.errors import BadInput
from edge_ear.settings.schema import user_path
from edge_ear.setup import service, sticks
from edge_ear.setup.backups import check_lasting
from edge_ear.storage.files import replacing

Place = Path | sticks.Stick


def ask_place(talk: Dialogue, name: str, question: str, default: str) -> Place | None:
    found = {str(stick): stick for stick in sticks.list_sticks()} if talk.managed else {}
    answer = talk.pick(name, f"{question} (a stick or a folder)", list(found), default)
    if answer == "none" or answer in found:
        return found.get(answer)
    path = user_path(answer, f"--{name.replace('_', '-')}").absolute()
    if talk.managed and path.is_block_device():
        return sticks.stick_at(path)
    check_lasting(path)
    if talk.managed and any(path.is_relative_to(top) for top in ("/home", "/root", "/etc", "/usr")):
        raise BadInput(f"the service may not write to {path}: use a folder under /media or /mnt")
    if not path.parent.is_dir():
        raise BadInput(f"{path.parent} is not there: is its disk mounted?")
    return path


def ready_folder(talk: Dialogue, place: Place, use: str) -> Path:
    """Mounted, made, and tried as the daemon's user. On a stick it is called `use`."""
    if isinstance(place, sticks.Stick):
        sticks.mount_from_now_on(place)
        place = place.folder / use
    if talk.managed:
        service.make_folder(place)
    place.mkdir(mode=0o700, exist_ok=True)
    with talk.as_daemon():
        with replacing(place / ".trial"):
            pass
        (place / ".trial").unlink()
    return place


def is_with_the_gallery(talk: Dialogue, folder: Path) -> bool:
    return folder.stat().st_dev == talk.cli.data_dir.stat().st_dev

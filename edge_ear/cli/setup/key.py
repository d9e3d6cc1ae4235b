"""Chooses how the key is kept, so that a stolen card gives nothing away, and keeps it so."""

from dataclasses import dataclass
from pathlib import Path

import click

from edge_ear.cli.operators import login_name
from edge_ear.cli.passphrases import NEW_VARIABLE, get_passphrase, recovered_gallery
from edge_ear.cli.setup.dialogue import Dialogue
from edge_ear.cli.setup.places import Place, ask_place, is_with_the_gallery, ready_folder
from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery import set_aside
from edge_ear.setup import service
from edge_ear.setup.keys import WORDING, new_seal, remember_passphrase
from edge_ear.storage import boards
from edge_ear.storage.board_seal import BoardSeal
from edge_ear.storage.files import replacing
from edge_ear.storage.keyring import Keyring
from edge_ear.storage.opening import DATABASE, key_path
from edge_ear.storage.sealing import new_recipe
from edge_ear.storage.state import device_key_id

_QUESTION = (
    "How is the key kept? A passphrase is typed after every power cut; a stick stays plugged in; "
    "a bare key gives everyone's ears to whoever takes the SD card"
)
_OTP_QUESTION = (
    "This Pi can hold the key in its one-time memory, so that a stolen SD card is useless. "
    "Programming it can NEVER be undone. Program it?"
)


@dataclass(frozen=True)
class KeyPlan:
    """`how` is one of --key's choices, and the rest is what that needs."""

    how: str
    board: str | None = None
    passphrase: str | None = None
    stick: Place | None = None


def _is_protected(talk: Dialogue) -> bool:
    """Whether there is a gallery whose key is safe, and opens here without a recovery code."""
    if talk.given["afresh"] or not (talk.cli.data_dir / DATABASE).exists():
        return False
    with talk.as_daemon():
        gallery = recovered_gallery(talk.cli)
        path, under = gallery.key.path, gallery.key.kept_under
        if under not in boards.NAMES:
            return under is not None or not is_with_the_gallery(talk, path)
        try:
            with gallery.state.database.read() as db:
                return bool(Keyring(path, None).key(device_key_id(db)))
        except StorageFault:
            return False


def _usable_board(talk: Dialogue) -> str | None:
    with talk.as_daemon():
        board = boards.find_board()
        blank = board == "otp" and boards.otp_is_blank()
    if blank and not talk.confirm("program_otp", _OTP_QUESTION, default=False):
        talk.cli.out.note("This Pi's OTP key is blank, and only --program-otp programs it.")
        return None
    return board


def ask_key(talk: Dialogue) -> KeyPlan:
    how, protected = talk.given["key"], _is_protected(talk)
    if how is None and protected:
        return KeyPlan("keep")
    if how in (None, "board") and (board := _usable_board(talk)):
        return KeyPlan("board", board=board)
    if how == "board":
        raise BadInput("this board has no TPM or OTP key to use: give --key passphrase or stick")
    how = talk.ask("key", _QUESTION, kind=click.Choice(["passphrase", "stick", "bare"]))
    if how == "passphrase":
        file = talk.given["passphrase_file"]
        passphrase = get_passphrase("New passphrase", file, NEW_VARIABLE, new=True)
        new_recipe(passphrase)
        return KeyPlan(how, passphrase=passphrase)
    if how == "stick":
        if not (stick := ask_place(talk, "key_stick", "Where does the key go", "none")):
            raise BadInput("a key on a stick needs --key-stick, such as /dev/sda1")
        return KeyPlan(how, stick=stick)
    return KeyPlan(how)


def _seal(talk: Dialogue, board: str) -> BoardSeal:
    with talk.as_daemon():
        if board == "otp" and boards.otp_is_blank():
            boards.program_otp()
        seal, code = new_seal(board)
    text = f"Keep this recovery code away from the door. It is not shown again: {code}"
    talk.report("key", text, recovery_code=code)
    return seal


def _move_key(talk: Dialogue, stick: Place) -> None:
    """The key that was on the card is replaced straight afterwards, so its remains are useless."""
    folder, old = ready_folder(talk, stick, "key"), _key_file(talk)
    new = folder / "device.key"
    if is_with_the_gallery(talk, folder):
        raise BadInput(f"{folder} is on the gallery's own disk: the key needs another")
    if new != old and new.exists() and not (old.exists() and new.read_bytes() == old.read_bytes()):
        raise BadInput(f"{new} is another gallery's key: use another stick")
    if new != old and old.exists():
        _copy(talk, old, new)
    talk.draft.set("storage.key_file", new)
    talk.save()
    if new != old:
        old.unlink(missing_ok=True)
    for spare in set_aside.bare_keys(talk.cli.data_dir):
        _copy(talk, spare, folder / spare.name)
        spare.unlink()


def _copy(talk: Dialogue, old: Path, new: Path) -> None:
    with talk.as_daemon(), replacing(new) as file:
        file.write(old.read_bytes())


def _start_afresh(talk: Dialogue) -> None:
    with talk.as_daemon():
        moved = set_aside.move_aside(talk.cli.data_dir, _key_file(talk))
    talk.draft.set("storage.key_file", None)
    talk.save()
    text = f"Set aside: {', '.join(map(str, moved)) or 'nothing'}. Run `edge-ear restore` next."
    talk.report("key", text, set_aside=moved)


def _key_file(talk: Dialogue) -> Path:
    return key_path(talk.cli.data_dir, talk.cli.settings.storage)


def protect_key(talk: Dialogue, plan: KeyPlan) -> None:
    """In such an order that `setup` can be run again after a power cut at any point."""
    cli = talk.cli
    seal = _seal(talk, plan.board) if plan.board else None
    if talk.given["afresh"]:
        if plan.stick:
            ready_folder(talk, plan.stick, "key")
        _start_afresh(talk)
    if plan.stick:
        _move_key(talk, plan.stick)
    protection, fresh = seal or plan.passphrase, not (cli.data_dir / DATABASE).exists()
    with talk.as_daemon():
        if fresh:
            Keyring(_key_file(talk), None).seal_the_first(seal)
        cli.passphrase = plan.passphrase if fresh else cli.gallery().state.keyring.passphrase
    if plan.how != "keep":
        remember_passphrase(cli.settings.storage, None)
        talk.draft.set("storage.passphrase_file", None)
        talk.save()
    with talk.as_daemon():
        gallery = cli.gallery()
        if plan.how != "keep" and not fresh:
            gallery.key.protect(protection, operator=login_name())
        gallery.key.protect_set_aside()
        under, cli.passphrase = gallery.key.kept_under, gallery.state.keyring.passphrase
    if plan.passphrase and talk.managed:
        talk.draft.set("storage.passphrase_file", service.RUNTIME / "passphrase")
        talk.save()
        cli.out.note("After a power cut, nobody gets in until you run `edge-ear key unlock`.")
    if under == "passphrase" and cli.passphrase:
        remember_passphrase(cli.settings.storage, cli.passphrase)
    how = WORDING[under] if under else "bare"
    talk.report("key", f"The key, {_key_file(talk)}, is {how}.", kept_under=under)

"""Schedules backups, and proves it by writing the first."""

from dataclasses import dataclass

from edge_ear.cli.setup.dialogue import Dialogue
from edge_ear.cli.setup.places import Place, ask_place, is_with_the_gallery, ready_folder
from edge_ear.setup import service
from edge_ear.setup.backups import PASSPHRASE
from edge_ear.storage.board_seal import new_recovery_code
from edge_ear.storage.keyring import read_passphrase
from edge_ear.storage.sealing import new_recipe


@dataclass(frozen=True)
class BackupPlan:
    """With no passphrase, the present one is kept, or one is made."""

    place: Place | None
    passphrase: str | None


def ask_backups(talk: Dialogue) -> BackupPlan:
    default = talk.draft.settings.storage.backup_folder
    default = default or (service.CARD_BACKUPS if talk.managed else None)
    place = ask_place(talk, "backups", "Where do nightly backups go", str(default or "none"))
    passphrase = None
    if file := talk.given["backup_passphrase_file"]:
        new_recipe(passphrase := read_passphrase(file))
    return BackupPlan(place, passphrase)


def schedule_backups(talk: Dialogue, plan: BackupPlan) -> None:
    folder = ready_folder(talk, plan.place, "backups") if plan.place else None
    talk.draft.set("storage.backup_folder", folder)
    talk.save()
    if folder is None:
        talk.report("backups", "No backups are scheduled.", folder=None)
        return
    with talk.as_daemon():
        state, passphrase = talk.cli.gallery().state, plan.passphrase
        if not (passphrase or state.get(PASSPHRASE)):
            passphrase = new_recovery_code()
            text = f"Keep the backups' passphrase too. It is not shown again: {passphrase}"
            talk.report("backups", text, backup_passphrase=passphrase)
        if passphrase:
            state.put(PASSPHRASE, passphrase)
    talk.run("scheduled-backup")
    when = "every night" if talk.managed else "whenever you run `edge-ear scheduled-backup`"
    talk.report("backups", f"Backups go to {folder} {when}.", folder=folder)
    if is_with_the_gallery(talk, folder):
        talk.cli.out.note("They share the gallery's disk and would die with it: a stick is safer.")

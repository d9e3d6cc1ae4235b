"""Brings back what a gallery has lost, and nothing that was taken away on purpose."""

from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path

from edge_ear.backup.contents import Backup, Contents
from edge_ear.backup.merging import Lookalikes, Merger, Restored, marker
from edge_ear.backup.writing import back_up, write_archive
from edge_ear.errors import BadInput, StaleBackup, StorageFault
from edge_ear.gallery import Gallery, set_aside
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.gallery.restrictions import Restrictions
from edge_ear.people import name_key
from edge_ear.progress import Progress, unshown
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.keyring import Keyring, configured_passphrase
from edge_ear.storage.opening import DATABASE, key_path

SALVAGE = "salvage.backup"


class NeedsPassphrase(BadInput):
    """The old key was protected, and there is nothing to protect the new one with."""


def restore_backup(
    path: Path,
    backup_passphrase: str,
    folder: Path,
    storage: StorageSettings | None = None,
    passphrase: str | None = None,
    *,
    removals: Iterable[str] = (),
    overwrite: bool = False,
    afresh: bool = False,
    accept_stale: bool = False,
    new_passphrase: str | None = None,
    bare_key: bool = False,
    lookalikes: Lookalikes = lambda _gallery, _person_id: (),
    operator: str | None = None,
    progress: Progress = unshown,
) -> Restored:
    """Merge the backup into the gallery in `folder`. If it is cut short, run it again.

    `removals` are ids, numbers or names. A corrupt gallery is first salvaged and set aside; with
    `afresh`, any gallery is. Raises StaleBackup, unless `accept_stale`, if this device cannot
    know what was revoked since the backup. Raises NeedsPassphrase, unless `bare_key`, rather than
    put a bare key in the place of a protected one.
    """
    contents, storage = Contents(path, backup_passphrase), storage or StorageSettings()
    barred = contents.removed | {_id_of(entry, contents) for entry in removals}
    unknowable = not contents.mark.leads_to(Restrictions(folder).mark())
    result = Restored(contents.backup)
    try:
        lost = afresh or _is_lost(folder, storage, passphrase)
        if unknowable and (lost or _brings_anything(contents, barred, folder, storage, passphrase)):
            result.stale = True
            if not accept_stale:
                raise StaleBackup(_why_stale(contents.backup))
        if lost:
            key = key_path(folder, storage)
            given = new_passphrase or passphrase or configured_passphrase(storage)
            _require_a_new_key(folder, Keyring(key, given), contents.backup, bare_key)
            _salvage(folder, storage, passphrase, backup_passphrase)
            result.set_aside = set_aside.move_aside(folder, key)
            passphrase = new_passphrase or passphrase
        salvage = folder / SALVAGE  # also left by a restore that was cut short
        saved = Contents(salvage, backup_passphrase) if salvage.exists() else None
        result.newer_lost = lost and not (
            saved and saved.backup.state_whole and not saved.backup.damaged
        )
        with Gallery.open(folder, storage, passphrase) as gallery:
            gallery.key.protect_set_aside()
            Merger(gallery, result, lookalikes, operator, progress).run(
                contents, saved, barred, overwrite
            )
        salvage.unlink(missing_ok=True)
    except StorageFault as fault:
        if fault.reason != "tampered":
            raise
        raise StorageFault(
            "tampered", "the gallery is too damaged to mend: add --afresh to set it aside"
        ) from fault
    return result


def read_removals(path: Path) -> list[str]:
    """An id, number or name on each line: a device's removals.txt, or a typed list."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', 'save it as UTF-8')}") from error
    return [line.strip() for line in lines if line.strip()]


def _id_of(entry: str, contents: Contents) -> str:
    if PERSON_ID.fullmatch(entry.lower()):
        return entry.lower()
    key = name_key(entry)
    ids = [
        one for one, known in contents.known_as.items() if key in map(name_key, filter(None, known))
    ]
    if len(ids) != 1:  # going on after a typo would bring that person back
        whom = "who is not in the backup" if not ids else "which fits several people"
        raise BadInput(f"the list of removals names {entry!r}, {whom}: correct or delete that line")
    return ids[0]


def _why_stale(backup: Backup) -> str:
    made = datetime.fromtimestamp(backup.created)
    return (
        f"this device cannot know what was revoked after {made:%Y-%m-%d %H:%M}, "
        "when the backup was made. People removed or suspended since then, cards and PINs "
        "withdrawn, dates and groups narrowed and terminals revoked would all work again. Tokens "
        "and operators are not restored"
    )


def _require_a_new_key(folder: Path, keyring: Keyring, backup: Backup, bare_key: bool) -> None:
    """Before anything is set aside: a restore that fails must leave the gallery where it is."""
    refusal = NeedsPassphrase("the new gallery needs a passphrase of its own")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        protection = keyring.first_protection()
    except StorageFault as fault:
        if fault.reason != "locked":
            raise
        if bare_key:
            raise BadInput("for a bare key, first unset storage.passphrase_file") from None
        raise refusal from None
    was_bare = keyring.is_bare()
    if not (protection or bare_key or (not backup.protected if was_bare is None else was_bare)):
        raise refusal


def _is_lost(folder: Path, storage: StorageSettings, passphrase: str | None) -> bool:
    if not (folder / DATABASE).exists():
        return key_path(folder, storage).exists()
    try:
        with Gallery.open(folder, storage, passphrase) as gallery:
            gallery.state.database.check()
    except StorageFault as fault:
        if fault.reason != "corrupt":
            raise
        return True
    return False


def _brings_anything(
    contents: Contents, barred: set[str], folder: Path, storage: StorageSettings, secret: str | None
) -> bool:
    """Whether anything would come from the backup alone, with no newer record here to hold it."""
    if not (folder / DATABASE).exists():
        return True
    with Gallery.open(folder, storage, secret) as gallery:
        people, backup = gallery.people, contents.backup
        absent = (one for one in contents.known_as.keys() - barred if not people.successor(one))
        first_time = gallery.id != backup.gallery_id and not gallery.state.stamp(marker(backup))
        return first_time or not all(map(people.was_removed, absent))


def _salvage(folder: Path, storage: StorageSettings, passphrase: str | None, secret: str) -> None:
    """Whatever can still be read is newer than any backup."""

    def write(gallery: Gallery, lost: Collection[str]) -> Backup:
        return write_archive(gallery, folder / SALVAGE, secret, lost)

    if (folder / DATABASE).exists() and not (folder / SALVAGE).exists():
        try:
            back_up(folder, storage, passphrase, write, folder)
        except StorageFault as fault:
            if fault.reason in ("disk_full", "read_only", "busy"):
                raise

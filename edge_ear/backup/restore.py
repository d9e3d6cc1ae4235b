"""Brings back what a gallery has lost, and never anyone who was removed on purpose."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from edge_ear.backup.archive import END, ArchiveReader
from edge_ear.backup.writing import EVENTS, PERSON, REMOVED, STATE, Backup
from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.records import Record
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.gallery.store import Gallery
from edge_ear.gallery.transfer import Packed, decode, import_person, intact_sample
from edge_ear.gallery.values import iso_time
from edge_ear.people.person import name_key
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults, folder_lock, sync_folder
from edge_ear.storage.opening import database_files, key_path


@dataclass
class Restored:
    """`name_taken` were left out because someone else here has their name. `set_aside` are the
    old files. `from_elsewhere` means that the backup was made of another gallery."""

    backup: Backup
    protected: bool = False
    from_elsewhere: bool = False
    restored: int = 0
    kept: int = 0
    removed: int = 0
    events: int = 0
    name_taken: list[str] = field(default_factory=list)
    set_aside: list[Path] = field(default_factory=list)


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
    operator: str | None = None,
) -> Restored:
    """Add the backup's people to the gallery in `folder`, in one transaction.

    `removals` are ids or names. People who are still there stay as they are, unless `overwrite`.
    A corrupt gallery is first set aside; with `afresh`, so is any other.
    """
    archive = ArchiveReader(path, backup_passphrase)
    latest: dict[str, tuple[int, str]] = {}
    barred = set()
    for number, (kind, data) in enumerate(archive):  # proves it whole before anything is touched
        if kind == PERSON:
            record, _ = decode(data)
            latest[record.id] = number, name_key(record.name)
        elif kind == REMOVED:
            barred.add(data.decode())
            latest.pop(data.decode(), None)
        elif kind == END:
            result = Restored(Backup(**json.loads(data)))
    ids_by_name = {name: person_id for person_id, (_, name) in latest.items()}
    for entry in removals:
        if PERSON_ID.fullmatch(entry.lower()):
            barred.add(entry.lower())
        elif name_key(entry) in ids_by_name:
            barred.add(ids_by_name[name_key(entry)])
        else:  # going on after a typo would bring that person back
            raise BadInput(
                f"the list of removals names {entry!r}, who is not in the backup: "
                "correct or delete that line"
            )

    storage = storage or StorageSettings()
    try:
        if afresh or _is_lost(folder, storage, passphrase):
            result.set_aside = _set_aside(folder, storage)
        with Gallery.open(folder, storage, passphrase) as gallery, gallery.transaction():
            gallery.repair()
            for person_id in sorted(barred):
                gallery.remove_id(person_id, operator=operator, reason="removed_earlier")
            wanted = {number for number, _ in latest.values()}
            for number, (_, data) in enumerate(archive):
                if number in wanted:
                    _restore_person(gallery, *decode(data), result, overwrite)
            result.from_elsewhere = gallery.id != result.backup.gallery_id
            if result.from_elsewhere:
                _restore_history(gallery, archive, result)
            result.protected = gallery.protected
            gallery.log(
                "restored",
                operator=operator,
                backup_date=iso_time(result.backup.created),
                people=result.restored,
                log_intact=result.backup.log_intact,
            )
    except StorageFault as fault:
        if fault.reason != "tampered":
            raise
        raise StorageFault(
            "tampered", "the gallery is too damaged to mend: add --afresh to set it aside"
        ) from fault
    return result


def _is_lost(folder: Path, storage: StorageSettings, passphrase: str | None) -> bool:
    try:
        with Gallery.open(folder, storage, passphrase) as gallery:
            gallery.database.check()
    except StorageFault as fault:
        if fault.reason not in ("corrupt", "missing_database"):
            raise
        return True
    return False


def _set_aside(folder: Path, storage: StorageSettings) -> list[Path]:
    """The list of removals stays where it is, and binds the new gallery too."""
    old = [path for path in (*database_files(folder), key_path(folder, storage)) if path.exists()]
    if not old:
        return []
    prefix = f"set-aside-{time.time_ns() // 1_000_000}-"
    with file_faults(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder_lock(folder):
            moved = [path.rename(path.with_name(prefix + path.name)) for path in old]
            sync_folder(folder)
    return moved


def _restore_person(
    gallery: Gallery, record: Record, samples: list[Packed], result: Restored, overwrite: bool
) -> None:
    with gallery.transaction() as db:
        if gallery.was_removed(record.id):
            result.removed += 1
            return
        present = gallery.records.readable(db, record.id)
        if present and not overwrite:
            own = [intact_sample(gallery, db, one) for one in gallery.sample_ids(record.id)]
            if all(own) and (own or not samples):
                result.kept += 1
                return
            record, samples = present, list(dict.fromkeys([*filter(None, own), *samples]))
        taken = {
            credential
            for credential in record.credentials()
            if gallery.records.holder_id(db, credential) not in (None, record.id)
        }
        if f"name/{name_key(record.name)}" in taken:
            result.name_taken.append(record.name)
            return
        # A card or PIN that has since gone to someone else stays with them.
        cards = tuple(card for card in record.rights.cards if f"card/{card}" not in taken)
        pin = None if record.pin and f"pin/{record.pin[1]}" in taken else record.pin
        record = replace(record, rights=replace(record.rights, cards=cards), pin=pin)
        import_person(gallery, record, samples, log=False)
        result.restored += 1


def _restore_history(gallery: Gallery, archive: ArchiveReader, result: Restored) -> None:
    """Another gallery's events and other packages' state, once only."""
    marker = f"gallery/restored/{result.backup.gallery_id}"
    done = gallery.state.get(marker)
    last = done or 0
    for kind, data in archive:
        if kind == EVENTS:
            for seq, when, event, person_id, details in json.loads(data):
                if seq > last:
                    gallery.audit.append(when, event, person_id, details, seq)
                    last, result.events = seq, result.events + 1
        elif kind == STATE and done is None:
            for name, value in json.loads(data).items():
                if gallery.state.get(name) is None:
                    gallery.state.put(name, value)
    gallery.state.put(marker, last)


def read_removals(path: Path) -> list[str]:
    """An id or a name on each line: a device's removals.txt, or a typed list."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', 'save it as UTF-8')}") from error
    return [line.strip() for line in lines if line.strip()]

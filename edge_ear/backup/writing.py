"""Makes a backup while the gallery is in use, of everything that can still be read."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from edge_ear.backup.archive import END, MAGIC, ArchiveWriter
from edge_ear.backup.contents import EVENTS, PERSON, REMOVED, SITE, STATE, Backup
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import Event, Kind
from edge_ear.gallery import Gallery
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults
from edge_ear.storage.opening import key_path
from edge_ear.storage.sealing import to_json

EVENTS_A_FRAME = 1024
_FAILING_DISK = ("disk_full", "read_only", "io_error")
_UNREADABLE = ("tampered", "corrupt", "io_error")
_COPIED = ("gallery.db", "gallery.db-wal", "removals.txt", "restrictions.txt")


@contextmanager
def opened_for_backup(
    folder: Path, storage: StorageSettings, passphrase: str | None, beside: Path
) -> Iterator[Gallery]:
    """SQLite cannot open a gallery on a disk that has turned read-only, as SD cards do when they
    die. It is then opened from a copy, still encrypted and without its key, next to the backup."""
    with ExitStack() as stack:
        try:
            gallery = Gallery.open(folder, storage, passphrase)
        except StorageFault as fault:
            if fault.reason not in _FAILING_DISK:
                raise
            with file_faults(beside):
                copy = stack.enter_context(tempfile.TemporaryDirectory(dir=beside.parent))
                for path in filter(Path.exists, (folder / name for name in _COPIED)):
                    shutil.copyfile(path, Path(copy, path.name))
            gallery = Gallery.open(
                copy, replace(storage, key_file=key_path(folder, storage)), passphrase
            )
        yield stack.enter_context(gallery)


def write_backup(
    gallery: Gallery, path: Path, passphrase: str, *, operator: str | None = None
) -> Backup:
    """It holds no lock or snapshot, so the door, enrolment and erasure all go on meanwhile."""
    backup = write_archive(gallery, path, passphrase)
    try:
        gallery.log(Kind.BACKUP, operator=operator, people=backup.people, events=backup.events)
    except StorageFault as fault:
        if fault.reason not in (*_FAILING_DISK, *_UNREADABLE):
            raise  # but a failing disk is just when a backup has to work
    return backup


def write_archive(gallery: Gallery, path: Path, passphrase: str) -> Backup:
    with file_faults(path):
        replaces_one = path.is_file() and path.stat().st_size > 0
        if replaces_one:
            with path.open("rb") as old:
                if old.read(len(MAGIC)) != MAGIC:
                    raise BadInput(f"{path} exists and is not a backup: choose another name")
    backup = Backup(time.time(), gallery.id, gallery.key.kept_under is not None)
    backup.restrictions = gallery.restrictions_mark()
    with gallery.output_file(path) as file:
        archive = ArchiveWriter(file, passphrase)
        _write_state(gallery, archive, backup)  # first, so that no cursor is ahead of the events
        _write_events(gallery, archive, backup)
        _write_people(gallery, archive, backup)
        if replaces_one and (backup.damaged or not backup.state_whole):
            raise StorageFault(
                "tampered",
                f"some of the gallery is damaged, and {path} may hold the last good copy: "
                "restore from it, or back up under another name",
            )
        archive.write(END, to_json(asdict(backup)))
    return backup


def _unless_damaged(read: Callable[..., Any], *arguments: Any) -> Any:
    """What it reads, or None."""
    try:
        return read(*arguments)
    except StorageFault as fault:
        if fault.reason not in _UNREADABLE:
            raise
        return None


def _write_state(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    names, site = _unless_damaged(gallery.state.names), _unless_damaged(gallery.site.copy)
    backup.state_whole = bool(names and site)
    for name in (name for name in names or () if not name.startswith("gallery/")):
        boxed = _unless_damaged(lambda one: {one: gallery.state.get(one)}, name)
        backup.state_whole &= boxed is not None
        if boxed and boxed[name] is not None:
            archive.write(STATE, to_json(boxed))
    if site:
        archive.write(SITE, to_json(site))


def _write_people(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    written = set()
    for person_id in _everyone(gallery):
        copy = _unless_damaged(lambda one: [gallery.copy_of(one)], person_id)
        if copy and copy[0]:
            archive.write(PERSON, copy[0].encode())
            written.add(person_id)
            stored = _unless_damaged(gallery.samples.ids, person_id)
            if stored is None or len(stored) > len(copy[0].samples):
                backup.damaged.append(person_id)
        elif _unless_damaged(gallery.people.was_removed, person_id):
            archive.write(REMOVED, person_id.encode())
            written.discard(person_id)
        elif not copy:
            backup.damaged.append(person_id)
    backup.people = len(written)
    if (count := _unless_damaged(gallery.people.count)) is None or (
        count > len(written.union(backup.damaged)) and _unless_damaged(gallery.people.ids) is None
    ):
        backup.state_whole = False


def _everyone(gallery: Gallery) -> Iterator[str]:
    """Follows the feed to its end, so that someone who changes meanwhile comes again."""
    after, seen = 0, set[str]()
    while changes := _unless_damaged(gallery.feed.after, after, 256):
        seen.update(change.person_id for change in changes)
        yield from (change.person_id for change in changes)
        after = changes[-1].sequence
    if changes is None:
        yield from (one for one in _unless_damaged(gallery.people.ids) or () if one not in seen)


def _write_events(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    # A restore makes a new chain, which must not hide that this one was broken.
    backup.log_intact = _unless_damaged(gallery.audit.verify) is not None
    events = _readable_events(gallery, _unless_damaged(gallery.audit.last_seq) or 0)
    while batch := list(islice(events, EVENTS_A_FRAME)):
        for event in batch:
            if event.person_id is None:
                event.details.pop("card", None)
        archive.write(
            EVENTS, to_json([[e.seq, e.time, e.event, e.person_id, e.details] for e in batch])
        )
        backup.events += len(batch)


def _readable_events(gallery: Gallery, last: int) -> Iterator[Event]:
    """Past a ruined page it goes one event at a time, until reading works again."""
    after = 0
    while after < last:
        with suppress(StorageFault):
            for event in gallery.events(after, before=last + 1):
                after = event.seq
                yield event
            return
        for seq in range(after + 1, min(after + 64, last) + 1):
            with suppress(StorageFault):
                yield from list(gallery.events(seq - 1, before=seq + 1, limit=1))
            after = seq

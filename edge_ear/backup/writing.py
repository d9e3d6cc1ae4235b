"""Makes a backup while the gallery is in use, of everything that can still be read."""

import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from edge_ear.backup.archive import END, MAGIC, ArchiveWriter
from edge_ear.backup.contents import EVENTS, PERSON, REMOVED, SITE, STATE, Backup
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import Event, Kind
from edge_ear.gallery import Copy, Gallery, PackedSample
from edge_ear.json_text import dump
from edge_ear.progress import Progress, unshown
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults
from edge_ear.storage.opening import DATABASE, database_files, key_path
from edge_ear.storage.rescue import rebuild
from edge_ear.storage.sealing import to_json

EVENTS_A_FRAME = 1024
_FAILING_DISK = ("disk_full", "read_only", "io_error")
_BESIDE = ("removals.txt", "restrictions.txt")


def back_up(
    folder: Path,
    storage: StorageSettings,
    passphrase: str | None,
    write: Callable[[Gallery, Collection[str]], Backup],
    scratch: Path,
) -> Backup:
    """Calls `write` with the gallery, and the tables that have lost rows.

    SQLite stops at a corrupt page, and cannot open a gallery on a disk that has turned read-only,
    as SD cards do when they die. What can be read is then rebuilt in a folder under `scratch`,
    still encrypted and without its key.
    """
    opened = False
    try:
        with Gallery.open(folder, storage, passphrase) as gallery:
            opened = True
            return write(gallery, ())
    except StorageFault as fault:
        if fault.reason not in ("corrupt", "io_error", *(() if opened else _FAILING_DISK)):
            raise
    with file_faults(scratch), tempfile.TemporaryDirectory(dir=scratch) as name:
        copy = Path(name)
        for file in filter(
            Path.exists, (*database_files(folder)[:2], *map(folder.joinpath, _BESIDE))
        ):
            shutil.copyfile(file, copy / file.name.replace(DATABASE, "damaged.db"))
        lost = rebuild(copy / "damaged.db", copy / DATABASE)
        with Gallery.open(
            copy, replace(storage, key_file=key_path(folder, storage)), passphrase
        ) as gallery:
            return write(gallery, lost)


def write_backup(
    gallery: Gallery,
    path: Path,
    passphrase: str,
    lost: Collection[str] = (),
    *,
    operator: str | None = None,
    progress: Progress = unshown,
) -> Backup:
    """It holds no lock or snapshot, so the door, enrolment and erasure all go on meanwhile."""
    backup = write_archive(gallery, path, passphrase, lost, progress)
    try:
        gallery.log(Kind.BACKUP, operator=operator, people=backup.people, events=backup.events)
    except StorageFault as fault:
        if fault.reason not in (*_FAILING_DISK, "corrupt"):
            raise  # but a failing disk is just when a backup has to work
    return backup


def write_archive(
    gallery: Gallery,
    path: Path,
    passphrase: str,
    lost: Collection[str],
    progress: Progress = unshown,
) -> Backup:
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
        _write_events(gallery, archive, backup, progress)
        _write_people(gallery, archive, backup, progress)
        backup.state_whole &= set(lost) <= {"events", "templates", "changes"}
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
        if fault.reason != "tampered":
            raise
        return None


def _write_state(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    for name in (name for name in gallery.state.names() if not name.startswith("gallery/")):
        boxed = _unless_damaged(lambda one: {one: gallery.state.get(one)}, name)
        backup.state_whole &= boxed is not None
        if boxed and boxed[name] is not None:
            archive.write(STATE, to_json(boxed))
    if site := _unless_damaged(gallery.site.copy):
        archive.write(SITE, to_json(site))
    backup.state_whole &= site is not None


def _write_people(
    gallery: Gallery, archive: ArchiveWriter, backup: Backup, progress: Progress
) -> None:
    written = set()
    for person_id in progress(_everyone(gallery), " people", None):
        copy = _unless_damaged(lambda one: [gallery.copy_of(one)], person_id)
        if copy and copy[0]:
            archive.write(PERSON, copy[0].encode())
            written.add(person_id)
            if any(sample is None for sample in _spare_samples(gallery, copy[0])):
                backup.damaged.append(person_id)
        elif gallery.people.was_removed(person_id):
            archive.write(REMOVED, person_id.encode())
            written.discard(person_id)
        elif not copy:
            backup.damaged.append(person_id)
    backup.people = len(written)


def _spare_samples(gallery: Gallery, copy: Copy) -> Iterable[PackedSample | None]:
    """Read again only if there are more than the copy has: damaged ones, or ones just added."""
    more = len(gallery.samples.ids(copy.id)) > len(copy.samples)
    return gallery.samples.of(copy.id).values() if more else ()


def _everyone(gallery: Gallery) -> Iterator[str]:
    """Follows the feed to its end, so that someone who changes meanwhile comes again."""
    after, unseen = 0, set(gallery.people.ids())
    while changes := gallery.feed.after(after, 256):
        unseen.difference_update(change.person_id for change in changes)
        yield from (change.person_id for change in changes)
        after = changes[-1].sequence
    yield from sorted(unseen)  # if the feed has lost rows


def _every_event(gallery: Gallery, backup: Backup) -> Iterator[Event]:
    event = None
    try:
        for event in gallery.audit.verified_events():
            yield event
    except StorageFault as fault:
        if fault.reason != "tampered":
            raise
        backup.log_intact = False  # a restore makes a new chain, which must not hide this
        yield from gallery.events(event.seq if event else 0)


def _write_events(
    gallery: Gallery, archive: ArchiveWriter, backup: Backup, progress: Progress
) -> None:
    events = iter(progress(_every_event(gallery, backup), " events", gallery.audit.span()))
    while batch := list(islice(events, EVENTS_A_FRAME)):
        for event in batch:
            if event.person_id is None:
                event.details.pop("card", None)
        rows = [(e.seq, e.time, e.event, e.person_id, e.details) for e in batch]
        archive.write(EVENTS, dump(rows))
        backup.events += len(batch)

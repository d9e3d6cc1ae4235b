"""Live backups. They hold people and events, not pages, so they need neither this device's key
nor this version's schema."""

import time
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

from edge_ear.backup.archive import END, MAGIC, ArchiveWriter
from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.records import BATCH
from edge_ear.gallery.store import Gallery
from edge_ear.storage.files import file_faults
from edge_ear.storage.sealing import to_json

PERSON, REMOVED, EVENTS, STATE = b"P", b"R", b"E", b"S"


@dataclass
class Backup:
    """`damaged` holds the ids of people who could not be read, and so were left out."""

    created: float
    gallery_id: str
    protected: bool
    people: int = 0
    events: int = 0
    log_intact: bool = True
    damaged: list[str] = field(default_factory=list)


def write_backup(
    gallery: Gallery, path: Path, passphrase: str, *, operator: str | None = None
) -> Backup:
    """It holds no lock or snapshot, so the door, enrolment and erasure all go on meanwhile."""
    with file_faults(path):
        replaces_one = path.is_file() and path.stat().st_size > 0
        if replaces_one:
            with path.open("rb") as old:
                if old.read(len(MAGIC)) != MAGIC:
                    raise BadInput(f"{path} exists and is not a backup: choose another name")
    backup = Backup(time.time(), gallery.id, gallery.protected)
    with gallery.output_file(path) as file:
        archive = ArchiveWriter(file, passphrase)
        values = gallery.state.items()  # first, so that no cursor in it is ahead of the events
        _write_events(gallery, archive, backup)
        _write_people(gallery, archive, backup)
        archive.write(
            STATE, to_json({n: values[n] for n in values if not n.startswith("gallery/")})
        )
        if backup.damaged and replaces_one:
            raise StorageFault(
                "tampered",
                f"some people's data is damaged, and {path} may hold their last good copy: "
                "restore from it, or back up under another name",
            )
        archive.write(END, to_json(asdict(backup)))
    try:
        gallery.log("backup", operator=operator, people=backup.people, events=backup.events)
    except StorageFault as fault:
        if fault.reason not in ("disk_full", "read_only", "io_error"):
            raise  # but a failing disk is just when a backup has to work
    return backup


def _write_people(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    """Follows the change feed to its end: someone changed meanwhile is written again."""
    written, after = set(), 0
    while changes := gallery.changes(after, BATCH):
        for _, person_id, removed in changes:
            try:
                data = None if removed else gallery.export_person(person_id)
            except StorageFault as fault:
                if fault.reason != "tampered":
                    raise
                backup.damaged.append(person_id)
                continue
            if data:
                archive.write(PERSON, data)
                written.add(person_id)
            elif gallery.was_removed(person_id):
                archive.write(REMOVED, person_id.encode())
                written.discard(person_id)
            else:
                backup.damaged.append(person_id)
        after = changes[-1].sequence
    backup.people = len(written)


def _write_events(gallery: Gallery, archive: ArchiveWriter, backup: Backup) -> None:
    try:
        gallery.verify_log()
    except StorageFault:
        backup.log_intact = False  # a restore makes a new chain, which must not hide this
    events = gallery.events(before=gallery.last_seq() + 1)
    while batch := list(islice(events, BATCH)):
        for event in batch:
            if event.person_id is None:
                event.details.pop("card", None)
        rows = [[e.seq, e.time, e.event, e.person_id, e.details] for e in batch]
        archive.write(EVENTS, to_json(rows))
        backup.events += len(batch)

"""Brings back what a gallery has lost, and nothing that was taken away on purpose."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path

from edge_ear.backup.contents import Backup, Contents
from edge_ear.backup.writing import write_archive
from edge_ear.errors import BadInput, StaleBackup, StorageFault
from edge_ear.events import Event, Kind, Reason, iso_time
from edge_ear.gallery import Applied, Change, Copy, Gallery, Trust, set_aside
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.gallery.restrictions import Restrictions
from edge_ear.people import name_key
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.opening import DATABASE, database_files, key_path

SALVAGE = "salvage.backup"
_ACCOUNTS = "web/"
_EVENTS_A_BATCH = 4096

Lookalikes = Callable[[Gallery, str], Iterable[str]]
"""The ids of others whose ears are likely to be this person's."""


@dataclass
class Restored:
    """`salvaged` people were read from the damaged gallery itself. `stale` means that revocations
    made after the backup could not be known. The lists name people: `namesakes` now share a name,
    `duplicates` were suspended because their ear is someone else's here, and `still_limited` keep
    a limit that `overwrite` may not lift. `set_aside` are the old files."""

    backup: Backup
    protected: bool = False
    stale: bool = False
    restored: int = 0
    kept: int = 0
    removed: int = 0
    salvaged: int = 0
    events: int = 0
    namesakes: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    still_limited: list[str] = field(default_factory=list)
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
    accept_stale: bool = False,
    lookalikes: Lookalikes = lambda _gallery, _person_id: (),
    operator: str | None = None,
) -> Restored:
    """Merge the backup into the gallery in `folder`, in one transaction.

    `removals` are ids, numbers or names. A corrupt gallery is first salvaged and set aside; with
    `afresh`, any gallery is. Raises StaleBackup, unless `accept_stale`, if this device cannot
    know what was revoked since the backup.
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
            _salvage(folder, storage, passphrase, backup_passphrase)
            old = (*database_files(folder), key_path(folder, storage))
            result.set_aside = set_aside.move_aside(folder, [p for p in old if p.exists()])
        salvage = folder / SALVAGE  # also left by a restore that was cut short
        saved = Contents(salvage, backup_passphrase) if salvage.exists() else None
        with Gallery.open(folder, storage, passphrase) as gallery, gallery.transaction():
            _Restore(gallery, result, lookalikes, operator).run(contents, saved, barred, overwrite)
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
        first_time = gallery.id != backup.gallery_id and not gallery.state.stamp(_marker(backup))
        return first_time or not all(map(people.was_removed, absent))


def _salvage(folder: Path, storage: StorageSettings, passphrase: str | None, secret: str) -> None:
    """Whatever can still be read is newer than any backup."""
    if (folder / DATABASE).exists() and not (folder / SALVAGE).exists():
        try:
            with Gallery.open(folder, storage, passphrase) as gallery:
                write_archive(gallery, folder / SALVAGE, secret)
        except StorageFault as fault:
            if fault.reason in ("disk_full", "read_only", "busy"):
                raise


def _marker(backup: Backup) -> str:
    return f"gallery/restored/{backup.gallery_id}"


class _Restore:
    """The work inside the transaction."""

    def __init__(
        self, gallery: Gallery, result: Restored, lookalikes: Lookalikes, operator: str | None
    ) -> None:
        self._gallery, self._result = gallery, result
        self._lookalikes, self._operator = lookalikes, operator

    def run(
        self, backup: Contents, saved: Contents | None, barred: set[str], overwrite: bool
    ) -> None:
        gallery, result = self._gallery, self._result
        sources = [source for source in (saved, backup) if source]
        gallery.upkeep.repair()
        self._state(backup, saved)
        for person_id in sorted(barred.union(*(source.removed for source in sources))):
            gallery.changes.remove(
                person_id, operator=self._operator, reason=Reason.REMOVED_EARLIER
            )
        for copy in saved.people() if saved else ():
            result.salvaged += bool(gallery.changes.merge(copy, Trust.PEER, log=False))
        newcomers = set(gallery.people.ids()).difference(backup.known_as)
        for copy in backup.people():
            self._person(copy, overwrite, newcomers)
        by_gallery = groupby(sources, lambda source: source.backup.gallery_id)
        for _, same in by_gallery:
            self._events(list(same))
        result.protected = gallery.key.kept_under is not None
        gallery.log(
            Kind.RESTORED,
            operator=self._operator,
            backup_date=iso_time(result.backup.created),
            people=result.restored,
            log_intact=all(source.backup.log_intact for source in sources),
            stale=result.stale,
        )

    def _state(self, backup: Contents, saved: Contents | None) -> None:
        """The site's rules, and once only the state of the API and the fleet."""
        gallery = self._gallery
        same = saved is not None and saved.backup.gallery_id == backup.backup.gallery_id
        for source in filter(None, (saved, backup)):
            if source.site:
                gallery.site.merge(source.site)
            superseded = source is backup and same and saved and saved.backup.state_whole
            if superseded or not self._is_news(source):
                continue
            for name, value in gallery.without_revoked(source.state).items():
                dead = source is backup and self._result.stale and name.startswith(_ACCOUNTS)
                if not dead and gallery.state.stamp(name) is None:
                    gallery.state.put(name, value)

    def _is_news(self, source: Contents) -> bool:
        gallery, backup = self._gallery, source.backup
        return gallery.id != backup.gallery_id and gallery.state.stamp(_marker(backup)) is None

    def _person(self, copy: Copy, overwrite: bool, newcomers: set[str]) -> None:
        gallery, result = self._gallery, self._result
        applied = gallery.changes.merge(copy, Trust.PEER, log=False)
        if applied is None:
            result.removed += 1
            if not gallery.people.successor(copy.id):
                gallery.people.note_removed_as(copy.record.name, copy.record.number, True)
            return
        reverted = None
        if overwrite and not applied.created:
            reverted = gallery.changes.revert(copy, operator=self._operator)
            result.still_limited += [reverted.person.label] * bool(reverted.kept)
        if applied.created or applied.changed or (reverted and reverted.changed):
            result.restored += 1
        else:
            result.kept += 1
        if applied.created and newcomers:
            self._check_against(applied, newcomers)

    def _check_against(self, applied: Applied, newcomers: set[str]) -> None:
        """Someone may have been enrolled again meanwhile, and then restricted under that record."""
        gallery, person = self._gallery, applied.person
        namesakes = [one for one in gallery.people.named(person.name) if one.id != person.id]
        if any(not (one.number and person.number) for one in namesakes):
            self._result.namesakes.append(f"{person.label}, id {person.id}")
        twins = [one for one in self._lookalikes(gallery, person.id) if one in newcomers]
        if other := next(filter(None, map(gallery.people.get, twins)), None):
            gallery.changes.apply(Change(person.id, {"suspended": True}, operator=self._operator))
            self._result.duplicates.append(
                f"{person.label}, id {person.id}, who looks like {other.label}"
            )

    def _events(self, sources: Sequence[Contents]) -> None:
        """Those of one other gallery, each once, from whichever copy could read it."""
        gallery, backup = self._gallery, sources[0].backup
        if gallery.id == backup.gallery_id:
            return
        last = gallery.state.get(_marker(backup), 0)
        events = _each_once(heapq.merge(*(s.events() for s in sources), key=lambda e: e.seq), last)
        while batch := list(islice(events, _EVENTS_A_BATCH)):
            gallery.audit.extend(batch)
            last, self._result.events = batch[-1].seq, self._result.events + len(batch)
        gallery.audit.note_absence(backup.created)
        gallery.state.put(_marker(backup), last)


def _each_once(events: Iterable[Event], after: int) -> Iterator[Event]:
    for seq, copies in groupby(events, lambda event: event.seq):
        if seq > after:
            yield min(copies, key=lambda event: event.event == Kind.DAMAGED_RECORD)

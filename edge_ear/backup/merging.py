"""Merges a backup, and what was salvaged, into an open gallery."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import TypeVar

from edge_ear.backup.contents import Backup, Contents
from edge_ear.events import Event, Kind, Reason, iso_time
from edge_ear.gallery import Applied, Change, Copy, Gallery, Trust
from edge_ear.progress import Progress, unshown
from edge_ear.storage.turns import turns

T = TypeVar("T")
_ACCOUNTS = "web/"
_EVENTS_A_BATCH = 256

Lookalikes = Callable[[Gallery, str], Iterable[str]]
"""The ids of others whose ears are likely to be this person's."""


@dataclass
class Restored:
    """`salvaged` people were read from the damaged gallery itself, and `newer_lost` says that some
    of it could not be. `stale` means that revocations
    made after the backup could not be known. The lists name people: `namesakes` now share a name,
    `duplicates` were suspended because their ear is someone else's here, and `still_limited` keep
    a limit that `overwrite` may not lift. `set_aside` are the old files."""

    backup: Backup
    protected: bool = False
    stale: bool = False
    newer_lost: bool = False
    restored: int = 0
    kept: int = 0
    removed: int = 0
    salvaged: int = 0
    events: int = 0
    namesakes: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    still_limited: list[str] = field(default_factory=list)
    set_aside: list[Path] = field(default_factory=list)


def marker(backup: Backup) -> str:
    return f"gallery/restored/{backup.gallery_id}"


class Merger:
    """Removals go first, and every step can be repeated, so it is safe to stop anywhere."""

    def __init__(
        self,
        gallery: Gallery,
        result: Restored,
        lookalikes: Lookalikes,
        operator: str | None,
        progress: Progress = unshown,
    ) -> None:
        self._gallery, self._result = gallery, result
        self._lookalikes, self._operator, self._progress = lookalikes, operator, progress

    def run(
        self, backup: Contents, saved: Contents | None, barred: set[str], overwrite: bool
    ) -> None:
        gallery, result = self._gallery, self._result
        sources = [source for source in (saved, backup) if source]
        gallery.upkeep.repair()
        removed = sorted(barred.union(*(source.removed for source in sources)))
        self._in_turns(removed, self._bar)
        with gallery.transaction():
            self._state(backup, saved)
        self._in_turns(saved.people() if saved else (), self._salvaged)
        newcomers = set(gallery.people.ids()).difference(backup.known_as)
        bar = self._progress(backup.known_as, " people", len(backup.known_as))
        self._in_turns(backup.people(), lambda copy: self._person(copy, overwrite, newcomers), bar)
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

    def _in_turns(
        self,
        items: Iterable[T],
        work: Callable[[T], None],
        bar: Iterable[object] = (),
        each: int = 1,
    ) -> None:
        for turn in turns(items, bar, each):
            with self._gallery.transaction():
                for item in turn:
                    work(item)

    def _bar(self, person_id: str) -> None:
        self._gallery.changes.remove(
            person_id, operator=self._operator, reason=Reason.REMOVED_EARLIER
        )

    def _salvaged(self, copy: Copy) -> None:
        self._result.salvaged += bool(self._gallery.changes.merge(copy, Trust.BACKUP, log=False))

    def _state(self, backup: Contents, saved: Contents | None) -> None:
        """The site's rules, and once only the state of the API and the fleet."""
        gallery = self._gallery
        same = saved is not None and saved.backup.gallery_id == backup.backup.gallery_id
        sources = [source for source in (saved, backup) if source]
        for source in sources:
            if source.site:
                gallery.site.merge(source.site, from_backup=True)
            superseded = source is backup and same and saved and saved.backup.state_whole
            if superseded or not self._is_news(source):
                continue
            for name, value in gallery.without_revoked(source.state).items():
                dead = source is backup and self._result.stale and name.startswith(_ACCOUNTS)
                if not dead and gallery.state.stamp(name) is None:
                    gallery.state.put(name, value)
        for source in filter(self._is_news, sources):
            gallery.audit.note_absence(source.backup.created)
            gallery.state.put(marker(source.backup), 0)

    def _is_news(self, source: Contents) -> bool:
        gallery, backup = self._gallery, source.backup
        return gallery.id != backup.gallery_id and gallery.state.stamp(marker(backup)) is None

    def _person(self, copy: Copy, overwrite: bool, newcomers: set[str]) -> None:
        gallery, result = self._gallery, self._result
        applied = gallery.changes.merge(copy, Trust.BACKUP, log=False)
        if applied is None and (orphan := gallery.changes.revive_merged(copy)):
            result.duplicates.append(f"{orphan.label}, id {orphan.id}, whose merge was lost")
            return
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
        last = gallery.state.get(marker(backup), 0)
        events = _each_once(heapq.merge(*(s.events() for s in sources), key=_order), last)
        total, subjects = max(s.backup.events for s in sources), gallery.audit.subjects()
        batches = iter(lambda: list(islice(events, _EVENTS_A_BATCH)), [])

        def store(batch: list[Event]) -> None:
            gallery.audit.extend(batch, subjects.of(event.person_id for event in batch))
            gallery.state.put(marker(backup), batch[-1].seq)
            self._result.events += len(batch)

        self._in_turns(
            batches, store, self._progress(range(total), " events", total), _EVENTS_A_BATCH
        )


def _order(event: Event) -> tuple[int, bool]:
    """Of two copies of an event, one that could be read comes first."""
    return event.seq, event.event == Kind.DAMAGED_RECORD


def _each_once(events: Iterable[Event], after: int) -> Iterator[Event]:
    for event in events:
        if event.seq > after:
            after = event.seq
            yield event

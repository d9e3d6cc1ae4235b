"""The one place where a record is stored, whatever changed it, and the transaction around that."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from edge_ear.audit import AuditLog
from edge_ear.errors import BadInput
from edge_ear.events import Event, Kind, Reason
from edge_ear.gallery import set_aside
from edge_ear.gallery.feed import Feed
from edge_ear.gallery.lockouts import Lockouts
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.gallery.removals import PERSON_ID, Removals
from edge_ear.gallery.restrictions import (
    REMOVED,
    SITE,
    STATE,
    Entry,
    Mark,
    Restrictions,
    entries_for,
    held_to,
)
from edge_ear.gallery.samples import PackedSample, Samples
from edge_ear.people.versioned import Versioned
from edge_ear.storage.sealing import to_json
from edge_ear.storage.state import State

SITE_FACTS, PIN_KEYS = "gallery/site", "gallery/pin_keys"
ABOUT = "about/"
"""State under `about/<id>/` is that person's data, whether or not they are in the gallery."""
_SETTLED = "gallery/restrictions"
_USE_RESOLUTION_SECONDS = 3600


def _salt(record: Record) -> str:
    return f"{record.id}/{record.enrolled!r}"


def _state_digest(name: str, value: Any) -> str:
    return hashlib.sha256(to_json([name, value])).hexdigest()[:32]


class Writer:
    """Before a transaction commits, its removals and changes of rights go to files beside the
    database. Whenever those files turn out to be ahead of it, they are applied first."""

    def __init__(
        self,
        folder: Path,
        state: State,
        records: Records,
        removals: Removals,
        samples: Samples,
        audit: AuditLog,
    ) -> None:
        self.feed, self.restrictions = Feed(state.database), Restrictions(folder)
        self._folder, self._state, self._database = folder, state, state.database
        self._records, self._removals, self._samples = records, removals, samples
        self.audit, self._lockouts = audit, Lockouts(state)
        self._open = False
        self._entries: list[Entry] = []
        self._removed: list[str] = []
        self._has_merged = False

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything inside happens or nothing does, and nobody else writes meanwhile."""
        start = None
        try:
            with self._database.write() as db:
                start, outermost = self.feed.sequence(), not self._open
                entries, removed, self._open = len(self._entries), len(self._removed), True
                try:
                    if outermost and not self.settled():
                        self._settle(db)
                    yield db
                    if outermost:
                        self._write_ahead()
                except BaseException:
                    del self._entries[entries:], self._removed[removed:]
                    raise
                finally:
                    self._open = not outermost
        except BaseException:
            if start is not None:
                self.feed.undone(start)
            raise
        if outermost and self._has_merged:
            self._has_merged = False
            with self.transaction():  # which begins by listing the merge in the files
                pass

    def log(
        self,
        event: Kind,
        person_id: str | None = None,
        *,
        when: float | None = None,
        **details: Any,
    ) -> Event:
        """Name people by id alone, and pass a card as `card`: both can then be erased.

        `when` is the time at which it happened, if that is not now.
        """
        when = time.time() if when is None else when
        return self.log_event(Event(0, when, event, person_id, None, details))

    def log_event(self, event: Event) -> Event:
        """One that was made earlier, or on another device, whose version may know other kinds."""
        now = time.time()
        with self._database.write() as db:
            if event.event == Kind.GRANTED or event.details.get("accepted"):
                record = self._records.readable(db, event.person_id)
                if record and now > record.active + _USE_RESOLUTION_SECONDS:
                    self._records.save(db, replace(record, active=now))
            return self.audit.extend([replace(event, seq=0)])[0]

    def store(
        self,
        db: sqlite3.Connection,
        old: Record | None,
        new: Record,
        added: Sequence[PackedSample] = (),
        deleted: Collection[int] = (),
        *,
        copied: bool = False,
    ) -> Record:
        """Inside a transaction. `deleted` holds sample ids. An edit made here is not `copied`."""
        lookups, cards = new.lookups, new.rights.cards
        new = self._records.save(db, replace(new, active=time.time()))
        if old is None or old.lookups != lookups:
            self._records.index(db, new.slot, lookups)
            self.audit.forget_cards(cards)
        if new.pin and new.pin[0] not in (keys := self._state.require(PIN_KEYS)):
            self._state.put(PIN_KEYS, [*keys, new.pin[0]])
        if added or deleted:
            self._samples.write(db, new, added, deleted)
        self._note(new.id, _salt(new), old.facts if old else Versioned(), new.facts, copied)
        self.feed.announce(db, new.id, ears=bool(added or deleted) or old is None)
        return new

    def site_facts(self) -> Versioned:
        stored = self._state.get(SITE_FACTS)
        return Versioned.from_stored(stored) if stored else Versioned()

    def store_site(self, old: Versioned, new: Versioned, *, copied: bool = False) -> None:
        self._state.put(SITE_FACTS, new.stored())
        self._note(SITE, "", old, new, copied)

    def replace_site(self, new: Versioned) -> None:
        """With another station's rules, which nothing that was noted of the old ones may bind."""
        self._entries += [Entry(SITE, name, {}) for name in self.restrictions.of(SITE)]
        self.store_site(Versioned(), new)

    def _note(self, subject: str, salt: str, old: Versioned, new: Versioned, copied: bool) -> None:
        entries = entries_for(subject, salt, old, new)
        self._entries += self.restrictions.keeping_lost(entries, new) if copied else entries

    def restricted(self, record: Record, *, pin: bool = True) -> Record:
        """A copy that may be older than what this device has known, held to what it missed."""
        entries = self.restrictions.of(record.id)
        return replace(record, facts=held_to(entries, _salt(record), record.facts, pin=pin))

    def restricted_site(self, facts: Versioned) -> Versioned:
        return held_to(self.restrictions.of(SITE), "", facts)

    def merged_into(self, person_id: str) -> str | None:
        """The last of the records that theirs was merged into, by the file's word."""
        removed, keeper = self.restrictions.of(REMOVED), None
        while into := removed.pop(keeper or person_id, {}).get("into"):
            keeper = str(into)
        return keeper

    def erase(self, db: sqlite3.Connection, person_id: str) -> bool:
        """Take them off this device, and give whether they were on it. They may come back."""
        if record := self._records.readable(db, person_id):
            self.audit.forget_cards(record.rights.cards)
        if erased := self._records.erase(db, person_id):
            self._lockouts.clear(person_id)
            self.feed.announce(db, person_id, ears=True)
        return erased

    def remove(
        self, db: sqlite3.Connection, person_id: str, *, absorbed: bool = False, **details: Any
    ) -> bool:
        """Erase them for good. If they were not here, they are barred from ever arriving.

        Someone `absorbed` by another record is listed in the files only after the commit. A crash
        before it would leave them erased, and in nobody else.
        """
        if not PERSON_ID.fullmatch(person_id):
            raise BadInput(f"{person_id[:70]!r} is not a person's id")
        known = self.feed.has_removal(person_id)
        if details.get("reason") != Reason.MERGED:
            self._erase_state(db, person_id)
        if erased := self.erase(db, person_id):
            self.log(Kind.REMOVED, person_id, **details)
        if erased or not known:
            self._records.add_to_total("removed", not known)
            self.feed.announce(db, person_id, ears=True, removed=True)
            if absorbed:
                self._has_merged = True
            else:
                self._removed.append(person_id)
                if not self._removals.has(person_id):
                    self._entries.append(Entry(REMOVED, person_id, {}))
        return erased

    def _erase_state(self, db: sqlite3.Connection, person_id: str) -> None:
        """Theirs, and that of the records which were merged into theirs."""
        record = self._records.readable(db, person_id)
        if record is None and self._records.successor(db, person_id):
            return
        for one in (person_id, *(record.held("alias") if record else ())):
            if self._state.names(f"{ABOUT}{one}/"):
                self._state.trim(f"{ABOUT}{one}/")
                self._database.wipe_after_commit()

    def revoke(self, name: str) -> None:
        """Delete a value of the state that gives access, so that no backup brings it back."""
        with self.transaction():
            if (value := self._state.get(name)) is not None:
                self._entries.append(Entry(STATE, _state_digest(name, value), {}))
                self._state.delete(name)

    def without_revoked(self, values: dict[str, Any]) -> dict[str, Any]:
        revoked = self.restrictions.of(STATE)
        return {
            name: value
            for name, value in values.items()
            if _state_digest(name, value) not in revoked and not self._is_of_the_erased(name)
        }

    def _is_of_the_erased(self, name: str) -> bool:
        if not name.startswith(ABOUT) or not self._removals.has(person_id := name.split("/")[1]):
            return False
        with self._database.read() as db:
            return self._records.successor(db, person_id) is None

    def settled(self) -> bool:
        """Whether the database and the two files agree."""
        mark = self.restrictions.mark()
        removals_agree = self._removals.refresh() == self._records.totals()["removed"]
        return removals_agree and bool(mark.file_id) and list(mark) == self._state.get(_SETTLED)

    def _write_ahead(self) -> None:
        """Before the commit, so that a crash in between still removes and restricts."""
        entries, removed, self._entries, self._removed = self._entries, self._removed, [], []
        if fresh := [person_id for person_id in removed if not self._removals.has(person_id)]:
            set_aside.erase(self._folder, fresh)
            self._removals.add(fresh)
        if entries:
            self.restrictions.add(entries)
            self._state.put(_SETTLED, self.restrictions.mark())

    def _settle(self, db: sqlite3.Connection) -> None:
        stored, mark = Mark(*self._state.get(_SETTLED, ())), self.restrictions.mark()
        if stored != mark:  # a backup trusts this file alone, so it repeats the removals
            self._removals.refresh()
            self._removals.add(filter(PERSON_ID.fullmatch, self.restrictions.of(REMOVED)))
        if self._removals.refresh() != self._records.totals()["removed"]:
            self._settle_removals(db)
        if not mark.file_id or (stored.file_id == mark.file_id and stored.size > mark.size):
            self.restrictions.start_again()
        if stored != mark:
            for subject in self.restrictions.subjects():
                self._settle_subject(db, subject)
        self._state.put(_SETTLED, self.restrictions.mark())

    def _settle_removals(self, db: sqlite3.Connection) -> None:
        """Either the database or the list may be the older copy."""
        tombstones = {change.person_id for change in self.feed.after() if change.removed}
        self._list_merged(db, tombstones - self._removals.ids())
        self._removals.add(sorted(tombstones))
        listed = self._removals.ids()
        for person_id in sorted((listed - tombstones) | listed.intersection(self._records.ids())):
            self.remove(db, person_id, reason=Reason.REMOVED_EARLIER)
        self._records.set_totals(removed=len(listed))

    def _list_merged(self, db: sqlite3.Connection, unlisted: set[str]) -> None:
        gone = unlisted - self.restrictions.of(REMOVED).keys()
        keepers = {one: self._records.successor(db, one) for one in sorted(gone)}
        if merged := {one: kept.id for one, kept in keepers.items() if kept and kept.id != one}:
            set_aside.erase(self._folder, list(merged))
            self.restrictions.add([Entry(REMOVED, one, {"into": merged[one]}) for one in merged])

    def _settle_subject(self, db: sqlite3.Connection, subject: str) -> None:
        if subject == STATE:
            names = (name for name in self._state.names() if not name.startswith("gallery/"))
            values = {name: self._state.get(name) for name in names}
            for name in values.keys() - self.without_revoked(values).keys():
                self._state.delete(name)
        elif subject == SITE:
            if self._state.stamp(SITE_FACTS):
                facts = self.site_facts()
                self.store_site(Versioned(), self.restricted_site(facts), copied=True)
        elif old := self._records.readable(db, subject):
            new = self.restricted(old)
            if new.facts != old.facts:
                self.store(db, old, new, deleted=self.struck_samples(new), copied=True)
            # A lifting that never committed must not be the file's last word.
            self._note(subject, _salt(new), Versioned(), new.facts, copied=True)

    def struck_samples(self, record: Record) -> list[int]:
        """The stored samples that this record says were deleted."""
        if all(record.facts.about("sample").values()):
            return []
        stored = self._samples.of(record.id)
        return [n for n, s in stored.items() if s and not record.facts.value(f"sample/{s.digest}")]


def new_id() -> str:
    return os.urandom(16).hex()

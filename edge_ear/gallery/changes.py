"""How a person changes, whoever asks: a command, a request, a sheet, a device or a backup.

An edit here and a copy from elsewhere both become the next version of the same record, by the
rules in `people.versioned`, and are stored by the same `Writer`.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from edge_ear.audit import Subject
from edge_ear.errors import BadInput, UnknownPerson
from edge_ear.events import Kind, Reason
from edge_ear.gallery.change import Change
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.editor import Applied, Edit, Editor, differing, event_of, shown
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records, subject_of
from edge_ear.gallery.samples import MAX_SAMPLES, PackedSample, Samples
from edge_ear.gallery.site_rules import SiteRules
from edge_ear.gallery.writer import Writer
from edge_ear.people import EVERYONE, Person, Site
from edge_ear.people.fields import kind_of, rule_of, stricter
from edge_ear.people.versioned import Versioned


class Trust(Enum):
    """How far a copy from elsewhere is believed."""

    STATION = auto()
    """Wholly, and in what dates from format 1 above our own record."""
    PEER = auto()
    """Wholly: a device that may enrol."""
    BACKUP = auto()
    """As far as nothing that this device has known of takes it away."""
    RESTRICTIONS = auto()
    """Only in what takes access away. It brings no person and no sample."""


class Changes:
    """Each call is one transaction, with its event."""

    def __init__(
        self, writer: Writer, records: Records, people: People, samples: Samples, site: SiteRules
    ) -> None:
        self._writer, self._records, self._people = writer, records, people
        self._samples, self._site = samples, site
        self._editor = Editor(records, people, samples)

    def apply(self, change: Change) -> Applied:
        """Raises StaleChange, AlreadyTaken or another BadInput, and then changes nothing."""
        return self.apply_all([change])[0]

    def apply_all(self, changes: Iterable[Change]) -> list[Applied]:
        """All of them or none, and several times faster than one at a time."""
        with self._writer.transaction() as db, self._records.counting_once():
            site = self._site.get()
            outcomes, events = [], []
            subjects: dict[str | None, Subject | None] = {}
            for change in changes:
                applied, stored = self._apply(db, site, change)
                outcomes.append(applied)
                if stored:
                    events.append(event_of(change, applied))
                    subjects[stored.id] = subject_of(stored)
            self._writer.audit.extend(events, subjects)
            return outcomes

    def draft(self, change: Change, site: Site) -> Record:
        """The record that a new person would get. It checks what `preview` does, in less time."""
        return self._editor.edit(None, change, site).new

    def preview(self, change: Change) -> Applied:
        """What `apply` would do, apart from samples, and from names and cards that are taken."""
        with self._records.reading() as db:
            site, old = self._site.get(), self._subject_of(db, change)
            edit = self._editor.edit(old, change, site)
            return edit.outcome(site, self._samples.count_of(db, old) if old else 0)

    def merge(self, copy: Copy, trust: Trust = Trust.PEER, *, log: bool = True) -> Applied | None:
        """Join a copy from elsewhere to ours. Repeats and any order of arrival do no harm.

        None if they were removed here, or are unknown here and the copy may not bring them.
        """
        with self._writer.transaction() as db:
            if self._people.was_removed(copy.id):
                return None
            old = self._records.readable(db, copy.id)
            if old is None:
                return None if trust is Trust.RESTRICTIONS else self._receive(db, copy, log)
            facts = old.facts.joined(copy.record.facts)
            if trust is Trust.STATION:
                facts = old.facts.rebased(copy.record.facts.base).joined(copy.record.facts)
            added, kept = self._missing(replace(old, facts=facts), copy.samples), []
            if trust is Trust.RESTRICTIONS:
                whole, facts = facts, old.facts.restricted_by(copy.record.facts)
                kept, added = differing(facts, whole) + ["sample"] * bool(added), []
            # Only a backup's PIN is sure to be older than a change of it that was lost.
            new = self._writer.restricted(replace(old, facts=facts), pin=trust is Trust.BACKUP)
            facts, added = new.facts, [s for s in added if new.facts.value(f"sample/{s.digest}")]
            added = added[: MAX_SAMPLES - self._samples.count_of(db, old)]
            deleted = self._writer.struck_samples(new) + self._mended(old, added)
            changed = shown(differing(old.facts, facts) + ["sample"] * bool(added))
            if facts != old.facts or added or deleted:
                new = self._writer.store(db, old, new, added, deleted, copied=True)
                if log and changed:
                    self._writer.log(Kind.IMPORTED, new.id, changed=changed)
            return Applied(self._describe(db, new), False, changed, shown(kept), len(added))

    def revert(self, copy: Copy, *, operator: str | None = None) -> Applied:
        """Put back an older copy's values, wherever that lifts no restriction."""
        with self._writer.transaction() as db:
            old, older = self._require(db, copy.id), copy.record.facts
            fields = [
                n for n in differing(old.facts, older) if kind_of(n) not in ("sample", "alias")
            ]
            wanted = {name: older.value(name) for name in fields}
            allowed = {
                n: stricter(n, v, old.facts.value(n)) for n, v in wanted.items() if n != "pin"
            }
            unlike = {n: value for n, value in allowed.items() if value != old.facts.value(n)}
            new = replace(old, facts=old.facts.edited(unlike))
            applied = Edit(old, new, wanted).outcome(
                self._site.get(), self._samples.count_of(db, old)
            )
            if applied.changed:
                self._writer.store(db, old, new)
                self._writer.audit.extend([event_of(Change(operator=operator), applied)])
            return applied

    def absorb(self, keeper_id: str, other_id: str, *, operator: str | None = None) -> Applied:
        """Make two records one. It has the samples, cards and events of both, and every limit."""
        with self._writer.transaction() as db:
            keeper, other = self._require(db, keeper_id), self._require(db, other_id)
            if keeper.id == other.id:
                raise BadInput("a person cannot be merged with themselves")
            facts = keeper.facts.edited(_combined(keeper.facts, other.facts, other.id))
            keys = (*keeper.earlier_keys, other.key.secret.hex(), *other.earlier_keys)
            new = replace(keeper, facts=facts, earlier_keys=keys)
            added = self._missing(new, filter(None, self._samples.of(other.id).values()))
            self._people.note_removed_as(other.name, other.number, True)
            self._writer.remove(
                db, other.id, absorbed=True, operator=operator, reason=Reason.MERGED
            )
            new = self._writer.store(db, keeper, new, added, self._writer.struck_samples(new))
            self._writer.log(Kind.MERGED, new.id, operator=operator, other=other.label)
            return Applied(self._describe(db, new), added=len(added))

    def revive_merged(self, copy: Copy) -> Person | None:
        """For a backup's copy of someone whose merge was lost with the database. They come back
        suspended, under another id, since theirs is barred for good."""
        with self._writer.transaction() as db:
            keeper = self._writer.merged_into(copy.id)
            if not keeper or self._people.was_removed(keeper) or self._people.successor(copy.id):
                return None
            again = hashlib.sha256(copy.id.encode()).hexdigest()[:32]
            if self._people.was_removed(again) or self._records.readable(db, again):
                return None
            facts = self._writer.restricted(copy.record).facts.edited({"suspended": True})
            revived = Copy(Record(again, copy.record.enrolled, facts), copy.samples)
            return self._receive(db, revived, log=True).person

    def remove(
        self, person_id: str, *, operator: str | None = None, reason: Reason | None = None
    ) -> bool:
        """Erase someone for good, and give whether they were here. Their events stay, under their
        id. If they were not here, they are barred from ever arriving."""
        with self._writer.transaction() as db:
            if record := self._records.readable(db, person_id):
                self._people.note_removed_as(record.name, record.number, True)
            return self._writer.remove(db, person_id, operator=operator, reason=reason)

    def forget(self, person_id: str) -> bool:
        """Erase this device's copy of someone who may come back, as when they lose this door."""
        with self._writer.transaction() as db:
            return self._writer.erase(db, person_id)

    def _apply(
        self, db: sqlite3.Connection, site: Site, change: Change
    ) -> tuple[Applied, Record | None]:
        """The outcome, and the record if anything was stored."""
        old = self._subject_of(db, change)
        edit = self._editor.edit(old, change, site)
        self._editor.check_free(db, edit, change.values.get("pin"))
        new = edit.new
        added = self._missing(new, change.add_samples) if old else _distinct(change.add_samples)
        deleted = self._writer.struck_samples(new) if change.remove_samples else []
        samples = (self._samples.count_of(db, old) if old else 0) + len(added) - len(deleted)
        if added and samples > MAX_SAMPLES:
            raise BadInput(f"a person has at most {MAX_SAMPLES} samples")
        if news := old is None or new.facts != old.facts or bool(added):
            self._writer.store(db, old, new, added, deleted)
        if old is None and not change.blind:
            self._people.note_removed_as(new.name, new.number, False)
        elif old and (old.name != new.name or old.number not in (None, new.number)):
            self._people.note_removed_as(
                old.name, old.number if old.number != new.number else None, True, former=True
            )
        return edit.outcome(site, samples)._replace(added=len(added)), new if news else None

    def _subject_of(self, db: sqlite3.Connection, change: Change) -> Record | None:
        return None if change.person_id is None else self._require(db, change.person_id)

    def _receive(self, db: sqlite3.Connection, copy: Copy, log: bool) -> Applied:
        # They may be here with a damaged record, and samples that are newer than the copy's.
        offered = _distinct([*filter(None, self._samples.of(copy.id).values()), *copy.samples])
        self._records.erase(db, copy.id)
        new = self._writer.restricted(Record(copy.id, copy.record.enrolled, copy.record.facts))
        added = [s for s in offered if new.facts.value(f"sample/{s.digest}")]
        new = self._writer.store(db, None, new, added, copied=True)
        if log:
            self._writer.log(Kind.IMPORTED, new.id)
        return Applied(self._describe(db, new), True, added=len(added))

    def _missing(self, record: Record, samples: Iterable[PackedSample]) -> list[PackedSample]:
        """Those that the record neither has nor has deleted."""
        if not (offered := _distinct(samples)):
            return []
        have = {sample.digest for sample in self._samples.of(record.id).values() if sample}
        return [
            s for s in offered if s.digest not in have and record.facts.value(f"sample/{s.digest}")
        ]

    def _mended(self, record: Record, added: Sequence[PackedSample]) -> list[int]:
        """Damaged samples go once a copy brings good ones."""
        stored = self._samples.of(record.id) if added else {}
        return [sample_id for sample_id, sample in stored.items() if sample is None]

    def _require(self, db: sqlite3.Connection, person_id: str) -> Record:
        if record := self._records.by_id(db, person_id):
            return record
        raise UnknownPerson(f"nobody has the id {person_id[:70]}: they may have been removed")

    def _describe(self, db: sqlite3.Connection, record: Record) -> Person:
        return record.person(self._site.get(), self._samples.count_of(db, record))


def _distinct(samples: Iterable[PackedSample]) -> list[PackedSample]:
    return list({sample.digest: sample for sample in samples}.values())


def _combined(keeper: Versioned, other: Versioned, other_id: str) -> dict[str, Any]:
    """What only one of them was ever given is kept. Where both have a say, the stricter holds."""
    combined: dict[str, Any] = {f"alias/{other_id}": True}
    for name, value in other.values.items():
        ours = keeper.values.get(name, value)
        if name == "pin" or rule_of(name).strictest is None:
            withdrawn = name == "pin" and ours is None
            combined[name] = None if withdrawn else ours or value
        else:
            combined[name] = stricter(name, ours, value)
    everyone = f"group/{EVERYONE.id}"
    combined[everyone] = keeper.value(everyone) and other.value(everyone)
    return combined

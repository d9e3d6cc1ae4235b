"""How a person changes, whoever asks: a command, a request, a sheet, a device or a backup.

An edit here and a copy from elsewhere both become the next version of the same record, by the
rules in `people.versioned`, and are stored by the same `Writer`.
"""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from edge_ear.errors import AlreadyTaken, BadInput, StaleChange, UnknownPerson
from edge_ear.events import Kind, Reason
from edge_ear.gallery.change import Change, check_whole, fields_of
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.gallery.samples import MAX_SAMPLES, PackedSample, Samples
from edge_ear.gallery.site_rules import SiteRules
from edge_ear.gallery.writer import Writer, new_id
from edge_ear.people import EVERYONE, Person, clean_text
from edge_ear.people.fields import kind_of, rule_of, stricter
from edge_ear.people.versioned import Versioned

_PLURAL = {"card": "cards", "group": "groups", "field": "fields", "sample": "samples"}


class Trust(Enum):
    """How far a copy from elsewhere is believed."""

    STATION = auto()
    """Wholly, and in what dates from format 1 above our own record."""
    PEER = auto()
    """Wholly: a device that may enrol, or a backup."""
    RESTRICTIONS = auto()
    """Only in what takes access away. It brings no person and no sample."""


class Applied(NamedTuple):
    """`changed` names what is now different, as `Person.as_dict` does. `kept` names what was asked
    for and not done, because its author could not lift or give it. `added` counts new samples."""

    person: Person
    created: bool = False
    changed: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    added: int = 0


def _shown(fields: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_PLURAL.get(kind_of(name), kind_of(name)) for name in fields))


def _differing(first: Versioned, second: Versioned) -> list[str]:
    names = {**first.values, **second.values}
    return [name for name in names if first.value(name) != second.value(name)]


class Changes:
    """Each call is one transaction, with its event."""

    def __init__(
        self, writer: Writer, records: Records, people: People, samples: Samples, site: SiteRules
    ) -> None:
        self._writer, self._records, self._people = writer, records, people
        self._samples, self._site = samples, site

    def __call__(self, after: int = 0, limit: int | None = None) -> Any:  # INTERIM
        return self._writer.feed.after(after, limit)

    def apply(self, change: Change) -> Applied:
        """Raises StaleChange, AlreadyTaken or another BadInput, and then changes nothing."""
        with self._writer.transaction() as db:
            old, new, applied = self._plan(db, change)
            self._check_free(db, old, new, change.values.get("pin"))
            added = self._missing(new, change.add_samples) if old else _distinct(change.add_samples)
            deleted = self._writer.struck_samples(new) if change.remove_samples else []
            if applied.person.samples + len(added) - len(deleted) > MAX_SAMPLES and added:
                raise BadInput(f"a person has at most {MAX_SAMPLES} samples")
            if old and new.facts == old.facts and not added:
                return applied
            new = self._writer.store(db, old, new, added, deleted)
            if not old and not change.blind:
                self._people.note_removed_as(new.name, new.number, False)
            applied = applied._replace(person=self._describe(db, new), added=len(added))
            self._log(change, applied)
            return applied

    def preview(self, change: Change) -> Applied:
        """What `apply` would do, apart from samples, and from names and cards that are taken."""
        with self._records.reading() as db:
            return self._plan(db, change)[2]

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
                kept, added = _differing(facts, whole) + ["sample"] * bool(added), []
            new = replace(old, facts=facts)
            added = added[: MAX_SAMPLES - self._samples.count_of(db, old)]
            deleted = self._writer.struck_samples(new) + self._mended(old, added)
            changed = _shown(_differing(old.facts, facts) + ["sample"] * bool(added))
            if facts != old.facts or added or deleted:
                new = self._writer.store(db, old, new, added, deleted)
                if log and changed:
                    self._writer.log(Kind.IMPORTED, new.id, changed=changed)
            return Applied(self._describe(db, new), False, changed, _shown(kept), len(added))

    def revert(self, copy: Copy, *, operator: str | None = None) -> Applied:
        """Put back an older copy's values, as a blind edit: restrictions made since then stay."""
        with self._writer.transaction() as db:
            old = self._require(db, copy.id)
            wanted = {
                n: copy.record.facts.value(n) for n in _differing(old.facts, copy.record.facts)
            }
            wanted = {n: v for n, v in wanted.items() if kind_of(n) not in ("sample", "alias")}
            new = replace(old, facts=old.facts.edited(wanted, blind=True))
            applied = self._outcome(db, old, new, wanted)
            if applied.changed:
                self._writer.store(db, old, new)
                self._log(Change(copy.id, operator=operator), applied)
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
            self._writer.remove(db, other.id, operator=operator, reason=Reason.MERGED)
            new = self._writer.store(db, keeper, new, added, self._writer.struck_samples(new))
            self._writer.log(Kind.MERGED, new.id, operator=operator, other=other.label)
            return self._outcome(db, keeper, new, {})._replace(added=len(added))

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

    def _plan(
        self, db: sqlite3.Connection, change: Change
    ) -> tuple[Record | None, Record, Applied]:
        old = self._require(db, change.person_id) if change.person_id else None
        facts = old.facts if old else Versioned()
        wanted = fields_of(change.values, facts, self._site.get()) | self._sample_fields(
            change, old
        )
        if "pin" in change.values:
            wanted["pin"] = self._stored_pin(old, change.values["pin"])
        if old is None:
            new = _new_record(wanted, change)
        else:
            differing = [name for name in wanted if wanted[name] != facts.value(name)]
            if change.version is not None and (
                late := facts.edited_since(change.version, differing)
            ):
                raise StaleChange(
                    f"someone else has meanwhile changed {old.name}'s "
                    f"{', '.join(_shown(late)).replace('_', ' ')}: look at them again first"
                )
            new = replace(old, facts=facts.edited(wanted, blind=change.blind))
        check_whole(new.facts, _differing(facts, new.facts))
        return old, new, self._outcome(db, old, new, wanted)

    def _stored_pin(self, old: Record | None, pin: str | None) -> list[str] | None:
        if pin is None:
            return None
        unchanged = old is not None and self._people.check_pin(old.id, pin)
        return old.pin if old and unchanged else self._people.stored_pin(pin)

    def _sample_fields(self, change: Change, old: Record | None) -> dict[str, bool]:
        """Enrolling a deleted sample again is the one way to lift its deletion."""
        if change.remove_samples:
            stored = self._samples.of(old.id).values() if old else ()
            if strange := set(change.remove_samples) - {one.digest for one in stored if one}:
                raise BadInput(f"they have no sample {min(strange)[:40]!r}")
        struck = old.facts.about("sample") if old else {}
        again = {one.digest: True for one in change.add_samples if struck and one.digest in struck}
        fields = again | dict.fromkeys(change.remove_samples, False)
        return {f"sample/{digest}": stays for digest, stays in fields.items()}

    def _outcome(
        self, db: sqlite3.Connection, old: Record | None, new: Record, wanted: Mapping[str, Any]
    ) -> Applied:
        changed = _shown(_differing(old.facts if old else Versioned(), new.facts))
        kept = _shown(name for name, value in wanted.items() if new.facts.value(name) != value)
        return Applied(self._describe(db, new), old is None, changed, kept)

    def _check_free(
        self, db: sqlite3.Connection, old: Record | None, new: Record, pin: str | None
    ) -> None:
        """Only what they did not have before, so that a clash from a merge blocks nothing else."""
        had = old.lookups if old and (new.number or not old.number) else []
        for lookup in (one for one in new.lookups if one not in had):
            kind, _, value = lookup.partition("/")
            for other in self._records.holders(db, lookup):
                if other.id == new.id or (kind == "name" and new.number and other.number):
                    continue
                if kind == "name":
                    raise AlreadyTaken(
                        f"that name already belongs to {other.label}: "
                        "two people can share a name only if both have numbers"
                    )
                if kind != "pin":
                    what = f"card {value}" if kind == "card" else f"the number {new.number}"
                    raise AlreadyTaken(f"{what} already belongs to {other.label}")
        new_pin = pin is not None and new.pin != (old and old.pin)
        if pin and new_pin and any(one.id != new.id for one in self._people.pin_holders(pin)):
            raise AlreadyTaken("that PIN already belongs to someone")

    def _receive(self, db: sqlite3.Connection, copy: Copy, log: bool) -> Applied:
        self._records.erase(db, copy.id)  # in case they are here, but damaged
        new = self._writer.restricted(Record(copy.id, copy.record.enrolled, copy.record.facts))
        added = [s for s in _distinct(copy.samples) if new.facts.value(f"sample/{s.digest}")]
        new = self._writer.store(db, None, new, added)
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

    def _log(self, change: Change, applied: Applied) -> None:
        person, now = applied.person, applied.person.as_dict()
        given = {"operator": change.operator, "override": change.override}
        details: dict[str, Any] = {name: value for name, value in given.items() if value}
        changed = [name for name in applied.changed if name not in ("operator", "alias")]
        shown = {name: now[name] for name in changed if name in now}
        if applied.added:
            shown["samples"] = applied.added
        if applied.created or applied.added:
            self._writer.log(
                Kind.ENROLLED if applied.added else Kind.ADDED, person.id, **details | shown
            )
        else:
            self._writer.log(Kind.CHANGED, person.id, changed=changed, **details | shown)


def _distinct(samples: Iterable[PackedSample]) -> list[PackedSample]:
    return list({sample.digest: sample for sample in samples}.values())


def _new_record(wanted: dict[str, Any], change: Change) -> Record:
    if "name" not in wanted:
        raise BadInput("a new person needs a name")
    if "groups" not in change.values and not any(kind_of(name) == "group" for name in wanted):
        wanted[f"group/{EVERYONE.id}"] = True
    wanted["operator"] = clean_text(change.operator or "", "an operator's name") or None
    given = {name: value for name, value in wanted.items() if value != rule_of(name).default}
    # A limit that is set by hand is an edit, so that no spreadsheet can lift it.
    limits = {n: v for n, v in given.items() if not change.blind and _is_limit(n, v)}
    base = {name: value for name, value in given.items() if name not in limits}
    return Record(new_id(), time.time(), Versioned(base).edited(limits))


def _is_limit(name: str, value: Any) -> bool:
    default = rule_of(name).default
    return stricter(name, default, value) != default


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

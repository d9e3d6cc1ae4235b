"""Works out the record that a `Change` leads to, and whether it is allowed. It stores nothing."""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from edge_ear.errors import AlreadyTaken, BadInput, StaleChange
from edge_ear.events import Event, Kind
from edge_ear.gallery.change import Change, check_whole, fields_of
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.gallery.samples import Samples
from edge_ear.gallery.writer import new_id
from edge_ear.people import EVERYONE, Person, Site, clean_text
from edge_ear.people.fields import is_bar, kind_of, rule_of, stricter
from edge_ear.people.versioned import Versioned

_PLURAL = {"card": "cards", "group": "groups", "field": "fields", "sample": "samples"}
_BLANK = Versioned()


class Applied(NamedTuple):
    """`changed` names what is now different, as `Person.as_dict` does. `kept` names what was asked
    for and not done, because its author could not lift or give it. `added` counts new samples."""

    person: Person
    created: bool = False
    changed: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    added: int = 0


def shown(fields: Iterable[str]) -> tuple[str, ...]:
    return tuple({_PLURAL.get(kind, kind): None for kind in map(kind_of, fields)})


def differing(first: Versioned, second: Versioned) -> list[str]:
    names = {**first.values, **second.values}
    return [name for name in names if first.value(name) != second.value(name)]


class Edit(NamedTuple):
    """A record before and after, and the fields that were asked for."""

    old: Record | None
    new: Record
    wanted: Mapping[str, Any]

    def outcome(self, site: Site, samples: int) -> Applied:
        old, facts = self.old, self.new.facts
        changed = differing(old.facts, facts) if old else facts.values
        kept = (name for name, value in self.wanted.items() if facts.value(name) != value)
        return Applied(self.new.person(site, samples), old is None, shown(changed), shown(kept))


def event_of(change: Change, applied: Applied) -> Event:
    now, given = (
        applied.person.as_dict(),
        {"operator": change.operator, "override": change.override},
    )
    changed = [name for name in applied.changed if name not in ("operator", "alias")]
    details: dict[str, Any] = {name: value for name, value in given.items() if value}
    details |= {name: now[name] for name in changed if name in now}
    if "fields" in details:  # whoever may watch the log may not read what they say
        details["fields"] = list(details["fields"])
    if applied.added:
        return Event(
            0, time.time(), Kind.ENROLLED, now["id"], None, {**details, "samples": applied.added}
        )
    if applied.created:
        return Event(0, time.time(), Kind.ADDED, now["id"], None, details)
    return Event(0, time.time(), Kind.CHANGED, now["id"], None, {"changed": changed, **details})


class Editor:
    """Knows what the gallery holds, which a `Change` alone does not."""

    def __init__(self, records: Records, people: People, samples: Samples) -> None:
        self._records, self._people, self._samples = records, people, samples

    def edit(self, old: Record | None, change: Change, site: Site) -> Edit:
        facts = old.facts if old else _BLANK
        wanted = fields_of(change.values, facts, site) | self._sample_fields(change, old)
        if "pin" in change.values:
            wanted["pin"] = self._stored_pin(old, change.values["pin"])
        asked = [name for name, value in wanted.items() if value != facts.value(name)]
        if old is None:
            new = _new_record({name: wanted[name] for name in asked}, change)
        elif change.version is not None and (late := facts.edited_since(change.version, asked)):
            raise StaleChange(
                f"someone else has meanwhile changed {old.name}'s "
                f"{', '.join(shown(late)).replace('_', ' ')}: look at them again first"
            )
        else:
            new = replace(
                old, facts=facts.edited(wanted, blind=change.blind, overrule=change.overrule)
            )
        check_whole(new.facts, asked)
        return Edit(old, new, wanted)

    def check_free(self, db: sqlite3.Connection, edit: Edit, pin: str | None) -> None:
        """Only what they did not have before, so that a clash from a merge blocks nothing else."""
        old, new = edit.old, edit.new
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


def _new_record(given: dict[str, Any], change: Change) -> Record:
    everyone = f"group/{EVERYONE.id}"
    if "name" not in given:
        raise BadInput("a new person needs a name")
    if not ({"groups", "remove_groups"} & change.values.keys() or change.values.get("add_groups")):
        given[everyone] = True
    if operator := clean_text(change.operator or "", "an operator's name"):
        given["operator"] = operator
    # What is set by hand must be an edit, or a sheet could lift it. So must any suspension.
    limits = {n: v for n, v in given.items() if (is_bar(n) if change.blind else _is_limit(n, v))}
    base = {name: value for name, value in given.items() if name not in limits}
    if not (change.blind or base.get(everyone)):  # so is being left out of Everyone
        base[everyone], limits[everyone] = True, False
    return Record(new_id(), time.time(), Versioned(base).edited(limits, blind=change.blind))


def _is_limit(name: str, value: Any) -> bool:
    default = rule_of(name).default
    return stricter(name, default, value) != default

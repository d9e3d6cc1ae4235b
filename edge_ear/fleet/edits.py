"""Questions about a record's edits that only arise between devices."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from edge_ear.errors import StorageFault
from edge_ear.gallery import Copy, Gallery
from edge_ear.people.fields import rule_of
from edge_ear.people.versioned import Edits, Versioned

ERASED = "erased"
"""Stands in `contents` for a terminal's removal of the person."""


def readable_copy(gallery: Gallery, person_id: str, *, samples: bool = True) -> Copy | None:
    """None for a damaged person too, who must hold up nobody else."""
    try:
        return gallery.copy_of(person_id, samples=samples)
    except StorageFault as fault:
        if fault.reason != "tampered":
            raise
        return None


def record_of(gallery: Gallery, person_id: str) -> Copy | None:
    """Without their samples."""
    return readable_copy(gallery, person_id, samples=False)


def contents(copy: Copy) -> set[str]:
    """The ids of all that is in it. A copy has news for whoever lacks one of them."""
    return {copy.id, *copy.record.facts.history, *(sample.digest for sample in copy.samples)}


def with_facts(copy: Copy, facts: Versioned) -> Copy:
    return replace(copy, record=replace(copy.record, facts=facts))


def differing(first: Versioned, second: Versioned) -> list[str]:
    names = {**first.values, **second.values}
    return [name for name in names if first.value(name) != second.value(name)]


def value_of(name: str, edits: Edits) -> Any:
    return Versioned(edits={name: edits}).value(name)


def restricts(name: str, value: Any) -> bool:
    """Whether some other value of that field would allow more."""
    rule = rule_of(name)
    if rule.strictest is None:
        return False
    if isinstance(rule.default, bool):
        return bool(value == rule.strictest([True, False]))
    return value is not None or name == "pin"


def was_restricted(facts: Versioned) -> bool:
    """Whether an older copy of the record could allow more than this one."""
    return any(restricts(name, facts.value(name)) for name in facts.edits)


def new_edit(name: str, value: Any) -> Edits:
    return Versioned({name: ...}).edited({name: value}).edits[name]


def beside(facts: Versioned, name: str, edits: Edits) -> Versioned:
    """With edits that knew nothing of the record's own, so that the stricter holds."""
    live = {**facts.edits.get(name, {}), **edits}
    news = (one for one in edits if one not in facts.history)
    return Versioned(facts.base, {**facts.edits, name: live}, (*facts.history, *news))


def limited_by(facts: Versioned, edits: Mapping[str, Edits], seen: Iterable[str] = ()) -> Versioned:
    """With those of the station's edits that only take away. Hours that also give are left out:
    the part that takes would be an edit of our own, which the station could not replace."""
    known = set(seen)
    for name, theirs in edits.items():
        tighter = facts.tightened(name, theirs, known)
        if set(tighter.history[len(facts.history) :]) <= theirs.keys():
            facts = tighter
    return facts

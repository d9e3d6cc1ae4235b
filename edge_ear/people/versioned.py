"""A record that any device may edit, and whose copies can be joined in any order.

Each edit of a field has an id, and replaces only the edits that its author had seen. Where two
edits did not know of each other, both stay and the stricter holds. So a restriction is lifted
only by an edit that knew of it, never by a copy that merely came last.
"""

import hashlib
import os
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from edge_ear.people.fields import is_bar, rule_of, stricter

Edits = Mapping[str, Any]
"""The values that a field has been given and that nothing has replaced, by the edit's id."""

_BLIND = "-blind"


def _new_id(blind: bool = False) -> str:
    """The time only chooses between two notes, such as names. It never decides on access."""
    return f"{time.time_ns() // 1_000_000:011x}{os.urandom(5).hex()}{_BLIND * blind}"


def _is_blind(edit_id: str) -> bool:
    return edit_id.endswith(_BLIND)


def _resolve(name: str, edits: Edits) -> Any:
    rule = rule_of(name)
    if len(edits) <= 1:
        return next(iter(edits.values()), rule.default)
    return rule.strictest(list(edits.values())) if rule.strictest else edits[max(edits)]


@dataclass(frozen=True)
class Versioned:
    """`base` holds the values that the record began with, and counts where `edits` has no entry.

    `history` holds the id of every edit that this copy has heard of, in the order that it did.
    """

    base: Mapping[str, Any] = field(default_factory=dict)
    edits: Mapping[str, Edits] = field(default_factory=dict)
    history: tuple[str, ...] = ()

    def stored(self) -> dict[str, Any]:
        return {"base": self.base, "edits": self.edits, "history": self.history}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Versioned":
        """Raises ValueError, TypeError or KeyError if it has another shape."""
        edits = {name: dict(theirs) for name, theirs in dict(stored["edits"]).items()}
        history = tuple(stored["history"])
        if not all(isinstance(edit_id, str) for edit_id in history):
            raise TypeError("history")
        if edits and not set(history).issuperset(one for live in edits.values() for one in live):
            raise ValueError("history")
        return cls(dict(stored["base"]), edits, history)

    def value(self, name: str) -> Any:
        if name in self.edits:
            return _resolve(name, self.edits[name])
        return self.base[name] if name in self.base else rule_of(name).default

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every field that was ever set."""
        return {**self.base, **{name: _resolve(name, live) for name, live in self.edits.items()}}

    def about(self, kind: str) -> Mapping[str, Any]:
        """The fields `kind/...`, by what follows the slash."""
        return self._by_kind.get(kind, {})

    @cached_property
    def _by_kind(self) -> dict[str, dict[str, Any]]:
        by_kind: dict[str, dict[str, Any]] = {}
        for name, value in self.values.items():
            if "/" in name:
                kind, _, what = name.partition("/")
                by_kind.setdefault(kind, {})[what] = value
        return by_kind

    def every_value(self) -> Iterator[tuple[str, Any]]:
        """Each field with each value that it holds, whether or not that one counts now."""
        yield from self.base.items()
        for name, live in self.edits.items():
            yield from ((name, value) for value in live.values())

    def conflicts(self) -> list[str]:
        """Fields that two people set differently, neither knowing of the other."""
        return [
            name
            for name, live in sorted(self.edits.items())
            if len({repr(value) for one, value in live.items() if not _is_blind(one)}) > 1
        ]

    @property
    def version(self) -> str:
        return self._version_after(len(self.history))

    def edited_since(self, version: str, names: Iterable[str]) -> list[str]:
        """Those of the fields whose present value a reader of that version has not seen."""
        count = version.partition("-")[0]
        length = int(count) if count.isascii() and count.isdigit() and len(count) < 10 else 0
        seen = set(self.history[:length]) if self._version_after(length) == version else set()
        return [name for name in names if not seen.issuperset(self.edits.get(name, ()))]

    def edited(
        self, values: Mapping[str, Any], *, blind: bool = False, overrule: bool = False
    ) -> "Versioned":
        """A `blind` author, such as a spreadsheet, never saw the record. It replaces what other
        blind edits set, and can tighten but not lift what was set by someone who did see it.
        It lifts no suspension at all.

        With `overrule` it replaces everything, and later blind edits may replace it in turn.
        """
        if not values:
            return self
        edits, added = dict(self.edits), []
        unsettled = () if blind else self.conflicts()
        for name, value in values.items():
            live = self.edits.get(name, {})
            unseen = blind and not overrule and rule_of(name).strictest is not None
            if unseen and is_bar(name) and self.value(name):
                continue  # whoever set it, since this sheet may be older than that one
            kept = {one: old for one, old in live.items() if unseen and not _is_blind(one)}
            if name == "pin" and kept and value is not None:
                continue  # two PINs would cancel each other
            after = kept | {(edit_id := _new_id(blind)): value}
            again = not blind and value and is_bar(name)
            if again or name in unsettled or _resolve(name, after) != self.value(name):
                edits[name] = after
                added.append(edit_id)
        return Versioned(self.base, edits, (*self.history, *added)) if added else self

    def joined(self, other: "Versioned") -> "Versioned":
        """Everything that either copy knows. The base stays ours."""
        our_history, their_history = set(self.history), set(other.history)
        edits = {}
        for name in {**self.edits, **other.edits}:
            ours, theirs = self.edits.get(name, {}), other.edits.get(name, {})
            edits[name] = {
                **{one: v for one, v in ours.items() if one in theirs or one not in their_history},
                **{one: v for one, v in theirs.items() if one not in our_history},
            }
        news = (one for one in other.history if one not in our_history)
        return Versioned(self.base, edits, (*self.history, *news))

    def rebased(self, base: Mapping[str, Any]) -> "Versioned":
        """With the station's base. Copies differ in theirs only if they come from format 1, which
        had no edits. Our own edits never saw the difference, so they cannot lift a limit in it."""
        limits = {}
        for name in self.edits:
            default = rule_of(name).default
            if (value := base.get(name, default)) != self.base.get(name, default):
                limits[name] = stricter(name, self.value(name), value)
        tighter = {name: value for name, value in limits.items() if value != self.value(name)}
        return replace(self, base=base).edited(tighter)

    def restricted_by(self, other: "Versioned") -> "Versioned":
        """Only what takes access away, from a copy that is not believed in anything else."""
        record, known = self, set(other.history)
        for name, theirs in other.edits.items():
            record = record.tightened(name, theirs, known)
        return record

    def tightened(self, name: str, theirs: Edits, known: Collection[str]) -> "Versioned":
        """With those edits of one field, as far as they restrict. `known` is what they had seen."""
        news = {one: value for one, value in theirs.items() if one not in self.history}
        if not news or rule_of(name).strictest is None:
            return self
        present, asked, live = self.value(name), _resolve(name, news), self.edits.get(name, {})
        both = stricter(name, present, asked)
        if both == asked:
            unseen = {one: v for one, v in live.items() if both == present or one not in known}
            return self._with(name, unseen | news)
        if both == present:
            return self
        # They give as well as take, as a new PIN does. Only the taking is copied.
        return self.cleared(name) if both == rule_of(name).default else self.edited({name: both})

    def cleared(self, name: str) -> "Versioned":
        """At its default, by no edit of ours, so that the true value can still arrive."""
        return self._with(name, {})

    def _with(self, name: str, live: Edits) -> "Versioned":
        news = [one for one in live if one not in self.history]
        return Versioned(self.base, {**self.edits, name: live}, (*self.history, *news))

    def _version_after(self, length: int) -> str:
        digest = hashlib.sha256(" ".join(self.history[:length]).encode()).hexdigest()
        return f"{length}-{digest[:12]}"

"""What a sheet would change, worked out in full before any of it is done."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, NamedTuple

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.gallery import Change, Gallery, Values
from edge_ear.people import Person, name_key
from edge_ear.people.person import label_of
from edge_ear.progress import Progress, unshown
from edge_ear.spreadsheets.reading import Row, Sheet
from edge_ear.storage.turns import turns

Action = Literal["add", "change", "same", "removed", "missing"]


class TooManyMissing(BadInput):
    """A sync would suspend so many that the sheet is probably not the whole site's."""

    def __init__(self, message: str, missing: int = 0) -> None:
        super().__init__(message)
        self.missing = missing


class Step(NamedTuple):
    """What happens to one person. `removed` were erased, and stay so. `missing` are suspended by a
    sync. `differences` gives the old and the new value of what changes. `kept` names what the
    sheet would have lifted, were it not a suspension or set by hand."""

    action: Action
    line: int | None
    label: str
    change: Change | None = None
    differences: Callable[[], dict[str, tuple[Any, Any]]] = dict
    kept: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        changes = {n: {"from": old, "to": new} for n, (old, new) in self.differences().items()}
        fields = {"action": self.action, "line": self.line, "person": self.label}
        return fields | {"changes": changes, "kept": list(self.kept)}


@dataclass(frozen=True)
class Plan:
    """`releases` come first: they free the cards and PINs that the sheet hands on to others."""

    sheet: Sheet
    steps: list[Step]
    releases: list[Change]
    operator: str | None

    def counts(self) -> dict[str, int]:
        actions = Counter(step.action for step in self.steps)
        counts: dict[str, int] = {
            a: actions[a] for a in ("add", "change", "same", "removed", "missing")
        }
        return counts | {"kept": sum(bool(step.kept) for step in self.steps)}


def plan_import(
    gallery: Gallery,
    sheet: Sheet,
    *,
    sync: bool = False,
    max_missing: int | None = None,
    lift: bool = False,
    operator: str | None = None,
    consent: str | None = None,
    progress: Progress = unshown,
) -> Plan:
    """Changes nothing. With `lift`, the sheet also lifts suspensions and hand-set limits.

    `consent` is for new people whose row gives none.
    """
    planner = _Planner(gallery, sheet, lift, operator, consent)
    steps = []
    for turn in turns(sheet.rows, progress(sheet.rows, " rows", len(sheet.rows))):
        with gallery.state.database.read():
            for row in turn:
                with sheet.at(row.line):
                    steps.append(planner.step(row))
    releases = planner.releases()
    if sync:
        steps += planner.missing(max_missing)
    return Plan(sheet, steps, releases, operator)


def apply_plan(gallery: Gallery, plan: Plan, progress: Progress = unshown) -> None:
    """In short transactions, so that a door goes on deciding. If it is cut short, each person is
    whole, and importing the sheet again does the rest."""
    changes = [*plan.releases, *(step.change for step in plan.steps if step.change)]
    gc.freeze()  # or the collector would walk the whole plan now and then, under the write lock
    try:
        for turn in turns(changes, progress(changes, " people", len(changes))):
            gallery.changes.apply_all(turn)
    finally:
        gc.unfreeze()
    plan.sheet.mapping.store(gallery)
    if changes:
        gallery.log(Kind.SHEET_IMPORTED, None, when=None, operator=plan.operator, **plan.counts())


def _differences(old: Person | None, new: Person, changed: Iterable[str]) -> dict[str, Any]:
    before, after = old.as_dict() if old else {}, new.as_dict()
    shown = {name: (before.get(name), after[name]) for name in changed if name in after}
    if "pin" in changed:
        shown["pin"] = ("set" if old and old.has_pin else None, "new" if new.has_pin else None)
    return {name: values for name, values in shown.items() if name != "operator"}


def _given(gallery: Gallery, change: Change) -> dict[str, Any]:
    """Worked out only when it is shown, since a sheet may hold a great many new people."""
    applied = gallery.changes.preview(change)
    return _differences(None, applied.person, applied.changed)


class _Planner:
    """Matches rows to people, and notes who will hold each name, card and PIN in the end."""

    def __init__(
        self, gallery: Gallery, sheet: Sheet, lift: bool, operator: str | None, consent: str | None
    ) -> None:
        self._gallery, self._people, self._sheet = gallery, gallery.people, sheet
        self._lift, self._operator, self._consent = lift, operator, consent
        self._empty, self._site = not gallery.people.count(), gallery.site.get()
        self._names = Counter(name_key(row.values.get("name", "")) for row in sheet.rows)
        self._lines: dict[str, int] = {}
        self._keeps: dict[str, tuple[str, ...]] = {}
        self._new_pin: set[str] = set()
        self._claims: dict[tuple[str, str], int] = {}

    def step(self, row: Row) -> Step:
        values, old = row.values, self._match(row.values)
        if old is None:
            return self._newcomer(row)
        if self._lines.setdefault(old.id, row.line) != row.line:
            raise BadInput(f"{old.label} is also on line {self._lines[old.id]}")
        if name_key(values.get("name", "")) == name_key(old.name) and "number" not in values:
            values = values | {"name": old.name}  # it only says who is meant
        change = self._change(old.id, values)
        new, _, changed, kept, _ = self._gallery.changes.preview(change)
        self._note_changes(row, old, new, changed)
        if not changed:
            return Step("same", row.line, new.label, kept=kept)
        differences = _differences(old, new, changed)
        return Step("change", row.line, new.label, change, differences.copy, kept)

    def _newcomer(self, row: Row) -> Step:
        name, number = row.values.get("name"), row.values.get("number")
        if self._people.was_removed_as(name or "", number):
            return Step("removed", row.line, label_of(name or "", number).strip())
        if name is None:
            raise BadInput(f"nobody has the number {number}, and a new person needs a name")
        defaults = self._defaults()
        change = self._change(None, defaults | row.values if defaults else row.values)
        new = self._gallery.changes.draft(change, self._site)
        self._claim(row, new.held("card"), pin=new.pin is not None)
        return Step("add", row.line, new.label, change, partial(_given, self._gallery, change))

    def _change(self, person_id: str | None, values: Values) -> Change:
        return Change(person_id, values, blind=True, overrule=self._lift, operator=self._operator)

    def _defaults(self) -> Values:
        """Where a sheet gives groups, an empty cell must not give every door."""
        defaults: Values = {"groups": ()} if "groups" in self._sheet.columns.values() else {}
        return defaults | {"consent": self._consent} if self._consent else defaults

    def _match(self, values: Values) -> Person | None:
        """By number. A namesake who has none yet is taken to be the same person."""
        name, number = values.get("name"), values.get("number")
        if name and not number and self._names[name_key(name)] > 1:
            raise BadInput(f"several rows are called {name}: give each a number")
        if self._empty:
            return None
        fitting = self._people.numbered(number) if number else []
        namesakes = self._people.named(name) if name and not fitting else []
        for other in namesakes if number else ():
            if other.number and other.number.lstrip("0") == str(number).lstrip("0"):
                raise BadInput(
                    f"{other.label} is here already, and the sheet says {number}: if it has lost "
                    "leading zeros, format that column as Text"
                )
        fitting = fitting or [one for one in namesakes if not (number and one.number)]
        if len(fitting) > 1 or (fitting and namesakes and self._names[name_key(str(name))] > 1):
            raise BadInput(
                f"it is not clear which {name or number} this row means: give the one who is "
                "here already a number, with `edge-ear people set WHO --number N`, and the row too"
            )
        return fitting[0] if fitting else None

    def _note_changes(self, row: Row, old: Person, new: Person, changed: Iterable[str]) -> None:
        self._keeps[old.id] = new.rights.cards
        self._new_pin |= {old.id} if "pin" in changed else set()
        gained = set(new.rights.cards).difference(old.rights.cards)
        self._claim(row, gained, pin="pin" in changed and new.has_pin)
        for other in self._people.named(new.name) if "name" in changed else ():
            if other.id != new.id and not (other.number and new.number):
                raise BadInput(f"that name already belongs to {other.label}")

    def _claim(self, row: Row, cards: Iterable[str], *, pin: bool) -> None:
        claims = [("card", card) for card in cards]
        if pin:
            claims.append(("PIN", str(row.values["pin"])))
        for claim in claims:
            if (line := self._claims.setdefault(claim, row.line)) != row.line:
                what = f"card {claim[1]}" if claim[0] == "card" else "that PIN"
                raise BadInput(f"{what} is also on line {line}")

    def releases(self) -> list[Change]:
        releases = []
        for (kind, value), line in {} if self._empty else self._claims.items():
            find = self._people.card_holders if kind == "card" else self._people.pin_holders
            for holder in find(value):
                if kind == "card" and value not in self._keeps.get(holder.id, (value,)):
                    releases.append(Change(holder.id, {"remove_cards": [value]}))
                elif kind == "PIN" and holder.id in self._new_pin:
                    releases.append(Change(holder.id, {"pin": None}))
                else:
                    with self._sheet.at(line):
                        whose = f"card {value} already belongs to {holder.label}"
                        raise BadInput(whose if kind == "card" else "that PIN belongs to someone")
        return [
            replace(one, blind=True, overrule=self._lift, operator=self._operator)
            for one in releases
        ]

    def missing(self, allowed: int | None) -> list[Step]:
        """Visitors are on no HR sheet, and their access ends by itself."""
        staff, absent = 0, {}
        for person in self._people:
            if not (person.rights.suspended or person.rights.visit_until):
                staff += 1
                if person.id not in self._lines:
                    absent[person.id] = person.label
        plausible = max(staff // 5, 2 if staff > 3 else 1)
        if len(absent) > (plausible if allowed is None else allowed):
            raise TooManyMissing(
                f"{self._sheet.name} lacks {len(absent)} of the {staff} people here, so "
                "it may not be the whole list. Nothing was changed. If they have all left, add "
                f"--max-missing {len(absent)}",
                len(absent),
            )
        changes = (Change(one, {"suspended": True}, operator=self._operator) for one in absent)
        return [
            Step("missing", None, label, change, lambda: {"suspended": (False, True)})
            for label, change in zip(absent.values(), changes, strict=True)
        ]

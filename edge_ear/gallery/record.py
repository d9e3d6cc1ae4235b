"""A person's record, as it is stored and as the rest of the program reads it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any

from edge_ear.people import EVERYONE, Person, Rights, Site, name_key
from edge_ear.people.fields import PERSON_RULES, kind_of, read_hours
from edge_ear.people.person import DAYS, FLAGS, TIMES, label_of
from edge_ear.people.versioned import Versioned
from edge_ear.storage.sealing import Key

_FORMAT_1_NOTES = ("name", "pin", "operator", "consent")


@dataclass(frozen=True)
class Record:
    """`facts` travels between devices. The rest is this device's own: `active` is their last
    change or use here, and `earlier_keys` open the events of records merged into this one."""

    id: str
    enrolled: float
    facts: Versioned
    active: float = 0.0
    earlier_keys: tuple[str, ...] = field(default=(), repr=False)
    key: Key = field(default_factory=Key, repr=False)
    slot: int | None = None

    def stored(self) -> dict[str, Any]:
        own = {"active": self.active, "earlier_keys": self.earlier_keys}
        return {"enrolled": self.enrolled, **own, **self.facts.stored()}

    @classmethod
    def from_stored(cls, person_id: str, stored: Mapping[str, Any], **place: Any) -> "Record":
        facts = Versioned.from_stored(stored) if "base" in stored else _from_format_1(stored)
        own = float(stored.get("active", 0)), tuple(stored.get("earlier_keys", ()))
        return cls(person_id, float(stored["enrolled"]), facts, *own, **place)

    @property
    def name(self) -> str:
        return self.facts.value("name") or self.id

    @property
    def number(self) -> str | None:
        return self.facts.value("number")

    @property
    def label(self) -> str:
        return label_of(self.name, self.number)

    @property
    def pin(self) -> list[str] | None:
        """A key, and the PIN's hash under it, in hex."""
        return self.facts.value("pin")

    def held(self, kind: str) -> tuple[str, ...]:
        """Their cards, groups, aliases or custom fields."""
        return tuple(what for what, holds in self.facts.about(kind).items() if holds)

    @cached_property
    def rights(self) -> Rights:
        values = self.facts.values
        days = {name: date.fromisoformat(values[name]) for name in DAYS if values.get(name)}
        times = {name: datetime.fromisoformat(values[name]) for name in TIMES if values.get(name)}
        unknown = (n for n, v in values.items() if kind_of(n) not in PERSON_RULES and v is not None)
        plain: dict[str, Any] = {**days, **times, **{f: bool(values.get(f)) for f in FLAGS}}
        return Rights(
            cards=self.held("card"),
            groups=self.held("group"),
            schedule=read_hours(values.get("schedule")),
            no_hours=values.get("schedule") == [],
            unknown=tuple(unknown),
            **plain,
        )

    @cached_property
    def lookups(self) -> list[str]:
        """Everything that leads to this person."""
        return [
            f"name/{name_key(self.name)}",
            *([f"number/{name_key(self.number)}"] if self.number else []),
            *([f"pin/{self.pin[1]}"] if self.pin else []),
            *(f"{kind}/{what}" for kind in ("card", "alias") for what in self.held(kind)),
        ]

    def person(self, site: Site, samples: int) -> Person:
        facts, groups = self.facts, map(site.groups.get, self.rights.groups)
        return Person(
            self.id,
            self.name,
            self.rights,
            has_pin=self.pin is not None,
            samples=samples,
            enrolled=self.enrolled,
            operator=facts.value("operator"),
            consent=facts.value("consent"),
            number=self.number,
            department=facts.value("department"),
            fields={name: text for name, text in facts.about("field").items() if text},
            groups=tuple(sorted((group.name for group in groups if group), key=name_key)),
            version=facts.version,
            conflicts=tuple(facts.conflicts()),
        )


def _from_format_1(stored: Mapping[str, Any]) -> Versioned:
    """It had no edits, so all of it is the base. What is not known is kept, and denies."""
    rights = dict(stored["rights"])
    base = {name: stored[name] for name in _FORMAT_1_NOTES}
    base |= {f"card/{card}": True for card in rights.pop("cards")}
    base |= {name: rights.pop(name) for name in (*DAYS, *FLAGS)}
    base |= {"schedule": rights.pop("schedule") or None, f"group/{EVERYONE.id}": True}
    others = stored.keys() - {*_FORMAT_1_NOTES, "rights", "enrolled", "active"}
    unknown = rights | {name: stored[name] for name in others}
    base |= {f"unknown/{name}": json.dumps(value) for name, value in unknown.items()}
    return Versioned({name: value for name, value in base.items() if value not in (None, False)})

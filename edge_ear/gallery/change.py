"""What someone asks to change about a person, checked and turned into the record's fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, TypedDict

from edge_ear.errors import BadInput
from edge_ear.people import Site, Window, clean_card, clean_name, clean_number, clean_text, name_key
from edge_ear.people.dates import check_year
from edge_ear.people.fields import stored_hours
from edge_ear.people.person import DAYS, FLAGS, MAX_CARDS, TIMES
from edge_ear.people.versioned import Versioned

if TYPE_CHECKING:
    from edge_ear.gallery.samples import PackedSample

MAX_FIELDS, MAX_FIELD_NAME, MAX_FIELD_TEXT = 16, 40, 200


class Values(TypedDict, total=False):
    """What is left out stays as it is, and None clears.

    `cards` and `groups` give the whole list. `fields` sets only those that it names.
    """

    name: str
    number: str | None
    department: str | None
    fields: Mapping[str, str | None]
    consent: str | None
    cards: Iterable[str]
    add_cards: Iterable[str]
    remove_cards: Iterable[str]
    groups: Iterable[str]
    add_groups: Iterable[str]
    remove_groups: Iterable[str]
    pin: str | None
    valid_from: date | None
    valid_until: date | None
    visit_from: datetime | None
    visit_until: datetime | None
    schedule: Sequence[Window]
    suspended: bool
    longer_unlock: bool
    card_and_pin: bool


@dataclass(frozen=True, slots=True)
class Change:
    """With no `person_id` it creates someone, who is in Everyone unless it names groups.

    `version` is the `Person.version` that its author read, and None means the present one. A
    `blind` author, such as a spreadsheet, read none: it cannot lift a suspension or what was set by
    hand, unless it is told to `overrule` that.
    `remove_samples` holds digests. `override` names an enrolment check that was waived.
    """

    person_id: str | None = None
    values: Values = field(default_factory=lambda: Values())
    add_samples: Sequence["PackedSample"] = ()
    remove_samples: Sequence[str] = ()
    version: str | None = None
    blind: bool = False
    overrule: bool = False
    operator: str | None = None
    override: str | None = None


def _optional(clean: Callable[[str], str]) -> Callable[[str | None], str | None]:
    return lambda text: None if text is None or text == "" else clean(text) or None


def _day(day: date | None) -> str | None:
    if day is None:
        return None
    if type(day) is not date:
        raise BadInput("valid_from and valid_until must be dates, with no time of day")
    check_year(day)
    return day.isoformat()


def _moment(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    if not isinstance(moment, datetime):
        raise BadInput("visit_from and visit_until must each be a date with a time of day")
    check_year(moment)
    local = moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    return local.isoformat(timespec="seconds")


def _flag(value: bool) -> bool:
    if type(value) is not bool:
        raise BadInput(f"{', '.join(FLAGS)} must each be true or false")
    return value


def _hours(windows: Sequence[Window]) -> list[list[int]] | None:
    if not isinstance(windows, Iterable) or not all(isinstance(w, Window) for w in windows):
        raise BadInput("a schedule must come from parse_schedule")
    return stored_hours(windows) or None


_PLAIN: dict[str, Callable[[Any], Any]] = {
    "name": clean_name,
    "number": _optional(clean_number),
    "department": _optional(lambda text: clean_text(text, "a department", MAX_FIELD_TEXT)),
    "consent": _optional(lambda text: clean_text(text, "a note of consent")),
    "schedule": _hours,
    **dict.fromkeys(DAYS, _day),
    **dict.fromkeys(TIMES, _moment),
    **dict.fromkeys(FLAGS, _flag),
}


def _members(
    kind: str, values: Mapping[str, Any], facts: Versioned, clean: Callable[[str], str]
) -> dict[str, bool]:
    """Cards or groups: the whole list, then those to take away, then those to add."""
    whole, removed, added = f"{kind}s", f"remove_{kind}s", f"add_{kind}s"
    members = dict.fromkeys(facts.about(kind), False) if whole in values else {}
    for name, held in ((whole, True), (removed, False), (added, True)):
        if name not in values:
            continue
        given = values[name]
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise BadInput(f"{name} must be a list")
        members |= dict.fromkeys(map(clean, given), held)
    return {f"{kind}/{member}": held for member, held in members.items()}


def _custom(fields: Mapping[str, str | None], facts: Versioned) -> dict[str, str | None]:
    spelt = {name_key(name): name for name in facts.about("field")}
    custom = {}
    for name, text in fields.items():
        name = clean_name(name, "a field's name", MAX_FIELD_NAME)
        cleaned = clean_text(text or "", f"the field {name}", MAX_FIELD_TEXT)
        custom[f"field/{spelt.setdefault(name_key(name), name)}"] = cleaned or None
    return custom


def fields_of(values: Values, facts: Versioned, site: Site) -> dict[str, Any]:
    """All but the PIN, whose hash needs the gallery."""
    given: Mapping[str, Any] = values
    if unknown := given.keys() - Values.__optional_keys__:
        raise BadInput(f"a person has no {min(unknown)}")
    return {
        **{name: clean(given[name]) for name, clean in _PLAIN.items() if name in given},
        **_members("card", given, facts, clean_card),
        **_members("group", given, facts, lambda name: site.group(name).id),
        **(_custom(given["fields"], facts) if "fields" in given else {}),
    }


def check_whole(facts: Versioned, edited: Iterable[str]) -> None:
    """What no single value shows. Only what was edited is checked: a merge may have left the rest
    in any state, and that must not stand in the way of a suspension."""
    given = set(filter(facts.value, edited))
    for first, last in (DAYS, TIMES):
        start, end = facts.values.get(first), facts.values.get(last)
        if start and end and end < start and given & {first, last}:
            raise BadInput(f"the end of their access, {end}, is before its start, {start}")
    for kind, limit in (("card", MAX_CARDS), ("field", MAX_FIELDS)):
        too_many = sum(map(bool, facts.about(kind).values())) > limit
        if too_many and any(name.startswith(f"{kind}/") for name in given):
            raise BadInput(f"a person has at most {limit} {kind}s")

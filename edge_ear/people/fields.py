"""The fields of a person's record and of the site's, and which of two values is the stricter.

A field is a kind, or a kind and what it is about: `suspended`, `card/1234`. Values are JSON.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, reduce
from operator import and_
from typing import Any

from edge_ear.people.credentials import clean_card
from edge_ear.people.schedule import Window, minutes_of, windows_of
from edge_ear.people.text import clean_text

Hours = list[list[int]]
_window = lru_cache(maxsize=1024)(Window)


@dataclass(frozen=True)
class Rule:
    """`strictest` chooses among values. A field that has none gives and takes no access."""

    default: Any = None
    strictest: Callable[[Sequence[Any]], Any] | None = None


def stored_hours(windows: Sequence[Window]) -> Hours:
    return sorted(map(list, {(window.day, window.start, window.end) for window in windows}))


def read_hours(hours: Hours | None) -> tuple[Window, ...]:
    return tuple(_window(*window) for window in hours or ())


def _latest(values: Sequence[str | None]) -> str | None:
    return max(filter(None, values), default=None)


def _earliest(values: Sequence[str | None]) -> str | None:
    return min(filter(None, values), default=None)


def _agreed(values: Sequence[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else None


def _common_hours(values: Sequence[Hours | None]) -> Hours | None:
    """None is any time, and an empty list never."""
    given = sorted(hours for hours in values if hours is not None)
    if not given:
        return None
    minutes = [minutes_of(read_hours(hours)) for hours in given]
    common = reduce(and_, minutes)
    return given[minutes.index(common)] if common in minutes else stored_hours(windows_of(common))


def _first_given(values: Sequence[Any]) -> Any:
    return min((value for value in values if value is not None), key=repr, default=None)


_NOTE, _GRANT, _BAR = Rule(), Rule(False, all), Rule(False, any)
_UNKNOWN = Rule(None, _first_given)

PERSON_RULES = {
    **dict.fromkeys(("name", "number", "department", "field", "consent", "operator"), _NOTE),
    "alias": _NOTE,  # the id of a record that was merged into this one
    **dict.fromkeys(("card", "group", "longer_unlock", "card_and_pin"), _GRANT),
    **dict.fromkeys(("valid_from", "visit_from"), Rule(None, _latest)),
    **dict.fromkeys(("valid_until", "visit_until"), Rule(None, _earliest)),
    "suspended": _BAR,
    "pin": Rule(None, _agreed),
    "schedule": Rule(None, _common_hours),
    "sample": Rule(True, all),  # only deletions are recorded: the samples themselves are a set
}
SITE_RULES = {
    **dict.fromkeys(("group_name", "direction"), _NOTE),
    **dict.fromkeys(("group_exists", "group_door", "group_on_holidays"), _GRANT),
    "group_hours": Rule(None, _common_hours),
    "open_hours": Rule([], _common_hours),
    "holiday": Rule(None, _first_given),
    "lockdown": _BAR,
}
_RULES = PERSON_RULES | SITE_RULES


def kind_of(field: str) -> str:
    return field.partition("/")[0]


def rule_of(field: str) -> Rule:
    """A field of a later version is kept, and counts as a limit."""
    return _RULES.get(field) or _RULES.get(kind_of(field), _UNKNOWN)


def check_value(field: str, value: Any) -> None:
    """Raises ValueError, TypeError or BadInput if no edit of ours could have given it."""
    kind, _, about = field.partition("/")
    rule = rule_of(field)
    if rule is _UNKNOWN or (value is None and rule.default is None):
        return
    if isinstance(rule.default, bool):
        fits = type(value) is bool and (kind != "card" or clean_card(about) == about)
    elif rule.strictest is _common_hours:
        fits = stored_hours(read_hours(value)) == value and all(
            type(n) is int for w in value for n in w
        )
    elif kind == "pin":
        fits = [len(bytes.fromhex(part)) for part in value] == [32, 32]
    elif rule.strictest in (_latest, _earliest):
        moment = datetime.fromisoformat(value)
        fits = (
            not moment.tzinfo
            and (moment if "visit" in kind else moment.date()).isoformat() == value
        )
    else:
        fits = value is True if kind == "alias" else bool(clean_text(value, kind))
    if not fits:
        raise ValueError(field)


def is_bar(field: str) -> bool:
    """A suspension or a lockdown: giving one again is a new restriction of its own."""
    return rule_of(field) is _BAR


def stricter(field: str, first: Any, second: Any) -> Any:
    """What both values allow. For a field that is only a note, the first."""
    strictest = rule_of(field).strictest
    return strictest([first, second]) if strictest else first

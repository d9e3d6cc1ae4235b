"""Weekly schedules, and their text form: `Mon-Fri 08:00-18:00; Sat 22:00-06:00`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import groupby, pairwise

from edge_ear.errors import BadInput

MAX_SCHEDULE_LENGTH = 1000
_NOON, _DAY, _WEEK = 12 * 60, 24 * 60, 7 * 24 * 60
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GROUPS = {"daily": range(7), "weekdays": range(5), "weekends": range(5, 7)}
_CLOCK = r"(\d{1,2})(?:[:.](\d\d))?(?::00)? ?([ap]m)?"
_HOURS = re.compile(f"{_CLOCK}-{_CLOCK}")


@dataclass(frozen=True, order=True)
class Window:
    """From `start` up to `end`, in minutes after local midnight, on `day` (0 is Monday).

    If `end` is not after `start`, it runs overnight into the next day.
    """

    day: int
    start: int
    end: int

    def __post_init__(self) -> None:
        if not (0 <= self.day < 7 and 0 <= self.start < _DAY and 0 <= self.end <= _DAY):
            raise BadInput("a schedule's hours start from 00:00 to 23:59, and end by 24:00")

    def covers(self, moment: datetime) -> bool:
        minute = (moment.weekday() - self.day) % 7 * _DAY + moment.hour * 60 + moment.minute
        return self.start <= minute < self.end + (_DAY if self.end <= self.start else 0)


def covers(windows: Iterable[Window], moment: datetime) -> bool:
    return any(window.covers(moment) for window in windows)


def minutes_of(windows: Iterable[Window]) -> int:
    """A bit for each minute of the week, so that schedules can be compared and intersected."""
    week = 0
    for window in windows:
        length = window.end - window.start + (_DAY if window.end <= window.start else 0)
        week |= ((1 << length) - 1) << (window.day * _DAY + window.start)
    return (week | week >> _WEEK) & ((1 << _WEEK) - 1)


def windows_of(minutes: int) -> tuple[Window, ...]:
    bits = f"{minutes:0{_WEEK}b}"[::-1]
    return tuple(
        Window(day, *run.span())
        for day in range(7)
        for run in re.finditer("1+", bits[day * _DAY : (day + 1) * _DAY])
    )


class _Ambiguous(Exception):
    pass


@dataclass
class _Spell:
    """`broken` says that a semicolon or a line break stands between its days."""

    starts_part: bool
    days: list[int] = field(default_factory=list)
    hours: list[tuple[int, int]] = field(default_factory=list)
    broken: bool = False


def _day(word: str) -> int:
    for number, name in enumerate(_DAYS):
        if len(word) >= 2 and name.startswith(word):
            return number
    raise ValueError(word)


def _days(word: str) -> Iterable[int]:
    if word in _GROUPS:
        return _GROUPS[word]
    first, dash, last = word.partition("-")
    start, end = _day(first), _day(last if dash else first)
    return [(start + step) % 7 for step in range((end - start) % 7 + 1)]


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    if int(minute or 0) > 59 or (half and not 1 <= int(hour) <= 12):
        raise ValueError(hour)
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return hours * 60 + int(minute or 0)


def _round_the_clock(start: int, end: int) -> bool:
    """Over half a day through midnight, such as 9:00-5:00, or a rota's 00:00-00:00 for closed."""
    return (60 <= end < _NOON and end <= start < end + _NOON) or start == end == 0


def _hours(match: re.Match[str]) -> tuple[int, int]:
    """Only what has one reading: a slip here would admit people at night."""
    first, last = match.groups()[:3], match.groups()[3:]
    start, end = _minutes(*first), _minutes(*last)
    # Whether each end could be in either half of the day.
    open_start, open_end = (not half and 1 <= int(hour) < 12 for hour, _, half in (first, last))
    if open_start and last[2] == "pm":  # 1:00-5:00pm is an afternoon, and 9:00-5:00pm a day
        return start + _NOON * (start + _NOON < end), end
    if first[2] or last[2]:
        unclear = open_start or open_end or not (last[1] or last[2])
    else:
        zero_led = first[0].startswith("0") or last[0].startswith("0")
        round_the_clock = _round_the_clock(start, end)
        small_hours = open_start and open_end and start < 6 * 60 and not zero_led
        unclear = round_the_clock or small_hours or not (first[1] and last[1])
    if unclear:
        raise _Ambiguous(
            f"{match[0]} could be in the day or in the night: use the 24-hour clock, "
            "like 09:00-17:00, or give am or pm at both ends"
        )
    return start, end


def _spells(text: str) -> list[_Spell]:
    """Each run of days with the hours that follow it, across commas, semicolons and lines."""
    spells: list[_Spell] = []
    for part in re.split(r"[;\r\n]", text.lower()):
        words = re.sub(r" ?([-\u2013\u2014]) ?", "-", " ".join(part.split()))
        words = re.sub(r" (?=[ap]m)", "", words)
        for position, word in enumerate(re.findall(r"[^ ,]+", words)):
            match = _HOURS.fullmatch(word)
            if not spells or (not match and spells[-1].hours):
                spells.append(_Spell(starts_part=not position))
            spell = spells[-1]
            if match:
                spell.hours.append(_hours(match))
            else:
                spell.broken |= bool(spell.days) and not position
                spell.days.extend(_days(word))
    return spells


def _check_unambiguous(spells: list[_Spell]) -> None:
    for spell in spells:
        if any(
            60 <= later < 6 * 60 and later < end <= 13 * 60
            for (_, end), (later, _) in pairwise(spell.hours)
        ):
            raise _Ambiguous("a later spell is in the small hours: for an afternoon, write 13:00")
        if spell.broken and spell.hours:
            raise _Ambiguous(
                "it is not clear which days the hours are for: put commas between days that "
                "share them, like Mon,Wed,Fri 08:00-12:00, and 00:00-24:00 after a whole day"
            )
        if len(spells) > 1 and not (spell.days and (spell.hours or spell.starts_part)):
            raise _Ambiguous("give each part its days and then its hours, like Mon 08:00-18:00")


def parse_schedule(text: str) -> tuple[Window, ...]:
    """Days alone mean all day, and hours alone every day.

    No text, or `always`, gives no windows, which means any time.
    """
    if text.strip().lower() in ("", "always", "24/7"):
        return ()
    if len(text) > MAX_SCHEDULE_LENGTH:
        raise BadInput(f"a schedule has at most {MAX_SCHEDULE_LENGTH} characters")
    try:
        spells = _spells(text)
        _check_unambiguous(spells)
    except _Ambiguous as doubt:
        raise BadInput(f"the schedule {text!r} is ambiguous: {doubt}") from None
    except ValueError:
        spells = []
    if not spells:
        raise BadInput(
            f"cannot read the schedule {text!r}: write it like Mon-Fri 08:00-18:00; Sat 22:00-06:00"
        )
    windows = {
        Window(day, start, end)
        for spell in spells
        for day in spell.days or range(7)
        for start, end in spell.hours or [(0, _DAY)]
    }
    return tuple(sorted(windows))


def typed_schedule(text: str) -> tuple[Window, ...]:
    """For a command's option, where an unset shell variable must not lift a limit."""
    if not text.strip():
        raise BadInput("the schedule is empty: for any time, write always")
    return parse_schedule(text)


def _format_days(days: list[int]) -> str:
    runs = []
    for _, run in groupby(enumerate(days), lambda pair: pair[1] - pair[0]):
        names = [_DAYS[day][:3].title() for _, day in run]
        runs.append(names[0] if len(names) == 1 else f"{names[0]}-{names[-1]}")
    return ",".join(runs)


def _format_hours(start: int, end: int) -> str:
    """With am and pm where the 24-hour clock would be refused as ambiguous."""
    if _round_the_clock(start, end):
        return "-".join(
            f"{(at // 60 - 1) % 12 + 1}:{at % 60:02}{'am' if at < _NOON else 'pm'}"
            for at in (start, end)
        )
    return "-".join(f"{at // 60:02}:{at % 60:02}" for at in (start, end))


def format_schedule(windows: Iterable[Window]) -> str:
    return _format(tuple(windows))


@lru_cache(maxsize=256)
def _format(windows: tuple[Window, ...]) -> str:
    days: dict[tuple[int, int], list[int]] = {}
    for window in sorted(set(windows)):
        days.setdefault((window.start, window.end), []).append(window.day)
    parts = [f"{_format_days(on)} {_format_hours(*hours)}" for hours, on in days.items()]
    return "; ".join(parts) or "always"

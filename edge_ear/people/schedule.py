"""Weekly schedules, and their text form: `Mon-Fri 08:00-18:00; Sat 22:00-06:00`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from edge_ear.errors import BadInput

MAX_SCHEDULE_LENGTH = 1000
_DAY = 24 * 60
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
    # A bare "9-5" could be a day or a night, so an hour needs its minutes, or am or pm.
    if not (minute or half) or int(minute or 0) > 59 or (half and not 1 <= int(hour) <= 12):
        raise ValueError(hour)
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return hours * 60 + int(minute or 0)


def _windows(part: str) -> set[Window]:
    """Days, then their hours. Days alone mean all day, and hours alone every day."""
    words = re.sub(r" ?([-\u2013\u2014]) ?", "-", " ".join(part.lower().split()))
    words = re.sub(r" (?=[ap]m)", "", words)
    groups: list[tuple[list[int], list[tuple[int, int]]]] = []
    for word in re.findall(r"[^ ,]+", words):
        match = _HOURS.fullmatch(word)
        if not groups or (not match and groups[-1][1]):
            groups.append(([], []))
        days, hours = groups[-1]
        if match:
            hours.append((_minutes(*match.groups()[:3]), _minutes(*match.groups()[3:])))
        else:
            days.extend(_days(word))
    if len(groups) > 1 and not all(days and hours for days, hours in groups):
        raise ValueError(part)  # "08:00-18:00 Mon" must not become every day, and all of Monday
    return {
        Window(day, start, end)
        for days, hours in groups
        for day in days or range(7)
        for start, end in hours or [(0, _DAY)]
    }


def parse_schedule(text: str) -> tuple[Window, ...]:
    """No text, or `always`, gives no windows, which means any time."""
    if text.strip().lower() in ("", "always", "24/7"):
        return ()
    if len(text) > MAX_SCHEDULE_LENGTH:
        raise BadInput(f"a schedule has at most {MAX_SCHEDULE_LENGTH} characters")
    try:
        windows = {window for part in re.split(r"[;\n]", text) for window in _windows(part)}
    except ValueError:
        windows = set()
    if not windows:
        raise BadInput(
            f"cannot read the schedule {text!r}: write it like Mon-Fri 08:00-18:00; Sat 22:00-06:00"
        )
    return tuple(sorted(windows))


def _format_days(days: list[int]) -> str:
    runs = []
    for _, run in groupby(enumerate(days), lambda pair: pair[1] - pair[0]):
        names = [_DAYS[day][:3].title() for _, day in run]
        runs.append(names[0] if len(names) == 1 else f"{names[0]}-{names[-1]}")
    return ",".join(runs)


def format_schedule(windows: Iterable[Window]) -> str:
    days: dict[tuple[int, int], list[int]] = {}
    for window in sorted(set(windows)):
        days.setdefault((window.start, window.end), []).append(window.day)
    parts = [
        f"{_format_days(on)} {start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"
        for (start, end), on in days.items()
    ]
    return "; ".join(parts) or "always"

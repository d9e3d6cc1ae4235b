"""Dates, cards and PINs as spreadsheets write them. What could be read two ways is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from edge_ear.errors import BadInput
from edge_ear.people import clean_card, clean_pin

_EXACT_DIGITS = 15  # a spreadsheet's numbers keep no more, and end in zeros from there
_AS_TEXT = "format that column as Text, type the numbers again, and save"
_WHOLE_DAY = re.compile(
    r"[T ] ?(0?0:00(:00(\.0+)?)?|23:59(:59)?|12:00(:00)? ?AM)(Z|[+-]\d\d:?\d\d)?$", re.IGNORECASE
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_TIME_OF_DAY = re.compile(r"[T ,]+(\d\d?):(\d\d)(?::(\d\d))? ?([AP]M)?$", re.IGNORECASE)
_STATUSES = {"suspended": True, "active": False}
_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


def read_flag(cell: str) -> bool:
    if cell.lower() not in _FLAGS:
        raise BadInput(f"{cell!r} must be yes or no")
    return _FLAGS[cell.lower()]


def is_status(cell: str) -> bool:
    return cell.lower() in _FLAGS or cell.lower() in _STATUSES


def read_suspended(cell: str, yes_means: bool = True) -> bool:
    return _STATUSES[cell.lower()] if cell.lower() in _STATUSES else read_flag(cell) == yes_means


def read_list(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;|\n]", cell) if item.strip()]


def read_time(cell: str, order: str | None, *, end: bool = False) -> datetime:
    """A day with no time is its start, or its `end`."""
    clock = _TIME_OF_DAY.search(cell)
    day = datetime.combine(read_date(cell[: clock.start()] if clock else cell, order), time())
    if clock is None:
        return day + timedelta(days=end and day.year < 9999)
    hour, half = int(clock[1]), (clock[4] or "").lower()
    try:
        hour = hour % 12 + 12 * (half == "pm") if half and hour <= 12 else hour
        return day.replace(hour=hour, minute=int(clock[2]), second=int(clock[3] or 0))
    except ValueError:
        raise BadInput(f"{cell!r} is not a time: write it like 2027-01-31 08:30") from None


def date_order_of(cells: Iterable[str]) -> str | None:
    """The order that a file's dates prove, as 31/01/2027 does, if they all agree."""
    orders = set()
    for cell in cells:
        match = _YEAR_LAST.fullmatch(_TIME_OF_DAY.sub("", _WHOLE_DAY.sub("", cell)))
        if match and len(match[3]) == 2:
            return None  # 27/01/05 may even start with its year
        if match and max(int(match[1]), int(match[2])) > 12:
            orders.add("dmy" if int(match[1]) > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


def read_date(cell: str, order: str | None) -> date:
    text = _WHOLE_DAY.sub("", cell)
    with suppress(ValueError):
        if (match := _YEAR_FIRST.fullmatch(text)) and (match[2] or len(text) == 8):
            return date(int(match[1]), int(match[3]), int(match[4]))
        if match := _YEAR_LAST.fullmatch(text):
            first, second, year = map(int, match.groups())
            if not order and (first != second or year < 100):
                raise BadInput(
                    f"the file does not show whether the day or the month comes first in {cell!r}: "
                    "give --date-order dmy or mdy, or write dates like 2027-01-31"
                )
            day, month = (second, first) if order == "mdy" else (first, second)
            if not 70 <= year < 100:
                return date(year + 2000 * (year < 100), month, day)
    words = " ".join(re.findall(r"\w+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)))
    for layout in ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%A %B %d %Y"):
        with suppress(ValueError):
            return datetime.strptime(words, layout).date()
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise BadInput(f"{cell} is a spreadsheet's count of days: format that column as a date")
    raise BadInput(f"{cell!r} is not a date: write it like 2027-01-31, with no time of day")


def unwrapped(cell: str) -> str:
    """Without the marks that keep a number as text, or the .0 that some exports add."""
    return cell[1:] if cell.startswith("'") else re.sub(r'^="|"$|(?<=\d)\.0$', "", cell)


def unescaped(cell: str) -> str:
    """Without the mark that keeps text such as =1 from being run as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _read_card(cell: str) -> str:
    if (cell.isdecimal() and len(cell) <= _EXACT_DIGITS) or cell.startswith("'"):
        return clean_card(unwrapped(cell))
    text = unwrapped(cell)
    exact = re.fullmatch(r"([1-9])[.,](\d+)E\+(\d\d?)", text, re.IGNORECASE)
    if exact and len(exact[2]) == int(exact[3]) < _EXACT_DIGITS:
        return clean_card(exact[1] + exact[2])
    if re.fullmatch(r"\d+([.,]\d+E\+?|E\+)\d+", text, re.IGNORECASE):
        raise BadInput(f"the spreadsheet has rounded card {cell}: {_AS_TEXT}")
    if cell.isdecimal() and len(cell.lstrip("0")) > _EXACT_DIGITS >= len(cell.strip("0")):
        raise BadInput(
            f"the spreadsheet may have turned the last digits of card {cell} into zeros: "
            f"{_AS_TEXT}; if it is right, write it as '{cell}"
        )
    if re.fullmatch(r"\d+([., '\u00a0\u202f]\d+)+|\d+:\d\d:00( [AP]M)?", text):
        with suppress(BadInput):
            return clean_card(text)
        raise BadInput(
            f"card {cell!r} looks like a formatted number or a time: {_AS_TEXT}; "
            "write facility:number with a colon, and put ; between cards"
        )
    return clean_card(text)


def read_cards(cell: str) -> tuple[str, ...]:
    return tuple(map(_read_card, read_list(cell)))


def read_pin(cell: str) -> str:
    try:
        return clean_pin(unwrapped(cell))
    except BadInput as error:
        raise BadInput(f"{error}. If it has lost a leading zero, {_AS_TEXT}") from None

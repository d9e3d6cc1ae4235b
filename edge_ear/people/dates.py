"""Days and times as people type them. All are in the device's own time zone."""

from datetime import date, datetime, timedelta

from edge_ear.errors import BadInput

EARLIEST_YEAR = 1900


def check_year(day: date) -> None:
    """A first day in the year 27 is a slip that would admit someone at once."""
    if day.year < EARLIEST_YEAR:
        raise BadInput(f"{day:%d %B} of the year {day.year} cannot be meant: give all four digits")


def parse_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise BadInput(f"{text[:70]!r} is not a date: write it like 2027-01-31") from None
    check_year(day)
    return day


def parse_time(text: str) -> datetime:
    """A time with a zone is converted to the device's. A bare date is its first minute."""
    try:
        moment = datetime.fromisoformat(text.strip())
        check_year(moment)
        return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise BadInput(f"{text[:70]!r} is not a time: write it like 2027-01-31 08:30") from None


def period(since: str | None, until: str | None) -> tuple[float | None, float | None]:
    """In seconds since the epoch. A date with no time, as `until`, includes that day."""
    whole_day = timedelta(days=until is not None and len(until.strip()) <= len("2027-01-31"))
    try:
        start = None if since is None else parse_time(since).timestamp()
        end = None if until is None else (parse_time(until) + whole_day).timestamp()
    except (ValueError, OverflowError):
        raise BadInput("that time is too far away") from None
    if start and end and end < start:
        raise BadInput(f"the period ends, at {until}, before it starts, at {since}")
    return start, end

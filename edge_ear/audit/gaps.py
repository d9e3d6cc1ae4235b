"""Stretches of time that the clock claims have passed, but that the device did not see pass.

A device that was switched off and a clock that is wrong look alike. Retention counts neither.
"""

import time
from typing import Any, NamedTuple

from edge_ear.storage.state import State

DAY = 86400
GAPS_KEPT = 200
_GAPS = "gallery/clock_gaps"


class Gap(NamedTuple):
    """It came just before the event `seq`. A clock that went back has a negative `size`."""

    seq: int
    end: float
    size: float


def gap_since(log_end: dict[str, Any], now: float) -> Gap | None:
    """Between the log's last event and now, if more than a day is unaccounted for."""
    if log_end["time"] is None:
        return None
    uptime = time.monotonic()
    earlier = log_end.get("uptime", 0.0)
    witnessed = uptime - earlier if uptime >= earlier else uptime  # at least; more after a reboot
    passed = now - log_end["time"]
    size = passed if passed < 0 else max(passed - witnessed, 0)
    return Gap(log_end["seq"] + 1, now, size) if abs(size) > DAY else None


def stored_gaps(state: State) -> list[Gap]:
    return [Gap(*gap) for gap in state.get(_GAPS, ())]


def with_gap(gaps: list[Gap], gap: Gap) -> list[Gap]:
    """A clock that goes back has taken back the gaps that now lie ahead of it."""
    return [*(earlier for earlier in gaps if earlier.end <= gap.end), gap][-GAPS_KEPT:]


def store_gap(state: State, gap: Gap) -> None:
    state.put(_GAPS, with_gap(stored_gaps(state), gap))


def witnessed_before(now: float, days: int, gaps: list[Gap]) -> float:
    """The time since which the device has seen that many days pass.

    Weekends and holidays switched off do count, as long as they are shorter than the period.
    """
    cutoff, tolerated = now - days * DAY, min(days / 2, 7) * DAY
    for gap in reversed(gaps):
        if gap.size > tolerated and gap.end > cutoff:
            cutoff -= gap.size
    return cutoff

"""One event, and the one form in which programs get it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from edge_ear.events.kinds import Kind

DECISIONS = (Kind.GRANTED, Kind.DENIED, Kind.VERIFIED, Kind.IDENTIFIED)
_MAY_REFUSE = frozenset(DECISIONS) - {Kind.GRANTED}


@lru_cache(maxsize=256)
def _iso_minute(minutes: int) -> str:
    return datetime.fromtimestamp(minutes * 60, UTC).isoformat()[:16]


def iso_time(seconds: float) -> str:
    """In UTC, to the millisecond. A log's events mostly share their minute with the last one."""
    minutes, milliseconds = divmod(round(seconds * 1_000_000) // 1000, 60_000)
    return f"{_iso_minute(minutes)}:{milliseconds / 1000:06.3f}+00:00"


@dataclass(slots=True)
class Event:
    """One line of the audit log. `seq` is 0 for an event that could not be stored yet.

    `time` is when it happened. `event` is a `Kind`, unless another version logged it. `person` is
    the present name of whom it concerns, and None once they are removed. So is their `number`.
    `door` names the device where it happened, if that has a name.
    """

    seq: int
    time: float
    event: str
    person_id: str | None = None
    person: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    door: str | None = None
    number: str | None = None

    @property
    def remote(self) -> bool:
        """Whether the station collected it from a terminal."""
        return "terminal_seq" in self.details

    @property
    def refused(self) -> bool:
        """Whether it is a decision against someone, at a door or on a photo."""
        if self.event not in _MAY_REFUSE:
            return False
        return self.event == Kind.DENIED or not self.details.get("accepted")

    def as_dict(self) -> dict[str, Any]:
        """A refusal has `claimed` in place of `person`, so no program takes it for a grant."""
        fixed = {
            "seq": self.seq or None,
            "time": iso_time(self.time),
            "event": self.event,
            "door": self.door,
            "person": self.person,
            "person_id": self.person_id,
        }
        if self.refused:
            fixed |= {"person": None, "claimed": self.person}
        whose = {"number": self.number} if self.person and self.number else {}
        return {**fixed, **whose, **self.details, **fixed}  # no detail replaces what is fixed

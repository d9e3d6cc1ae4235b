"""One event, and the one form in which programs get it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from edge_ear.events.kinds import Kind

DECISIONS = (Kind.GRANTED, Kind.DENIED, Kind.VERIFIED, Kind.IDENTIFIED)


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class Event:
    """One line of the audit log. `seq` is 0 for an event that could not be stored yet.

    `time` is when it happened. `event` is a `Kind`, unless another version logged it. `person` is
    the present name of whom it concerns, and None once they are removed. `door` names the device
    where it happened, if that has a name.
    """

    seq: int
    time: float
    event: str
    person_id: str | None = None
    person: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    door: str | None = None

    @property
    def remote(self) -> bool:
        """Whether the station collected it from a terminal."""
        return "terminal_seq" in self.details

    @property
    def refused(self) -> bool:
        """Whether it is a decision against someone, at a door or on a photo."""
        if self.event == Kind.GRANTED or self.event not in DECISIONS:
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
        return fixed | {name: value for name, value in self.details.items() if name not in fixed}

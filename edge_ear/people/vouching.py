"""How far a terminal's roster can be relied on. None of it is a change to any person."""

from dataclasses import dataclass
from datetime import date, datetime

from edge_ear.events import Reason


@dataclass(frozen=True)
class Vouching:
    """`withheld` holds people whom the station does not vouch for at present.

    `listed` holds everyone who came from a roster, and is filled in only where it matters: once
    the terminal is `revoked`, or if their rights end with the day `lapses`. `expires` is when the
    file that brought the roster does.
    """

    revoked: bool = False
    lapses: date | None = None
    expires: float | None = None
    withheld: frozenset[str] = frozenset()
    listed: frozenset[str] = frozenset()

    def refusal(self, person_id: str, when: datetime | None) -> Reason | None:
        """`when` is None while the clock is not trusted."""
        if self.revoked and person_id in self.listed:
            return Reason.TERMINAL_REVOKED
        if person_id in self.withheld:
            return Reason.NOT_ON_ROSTER
        if not self.lapses or person_id not in self.listed:
            return None
        if when is None:
            return Reason.CLOCK_UNTRUSTED
        return Reason.ROSTER_EXPIRED if when.date() > self.lapses else None

    def trouble(self, now: float) -> tuple[Reason, str] | None:
        """What makes the terminal unhealthy, with the remedy."""
        if self.revoked:
            return (
                Reason.TERMINAL_REVOKED,
                "the station has revoked this terminal, so it admits nobody from the roster: "
                "invite it again",
            )
        if self.expires is not None and now > self.expires:
            return Reason.ROSTER_EXPIRED, "this terminal's roster has expired: import a new one"
        return None

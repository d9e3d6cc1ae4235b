"""With ear alone, what to do about people who stay in view."""

from math import inf


class Lingering:
    """Remembers who has been granted, so that a person who stays is granted once."""

    def __init__(self, regrant_seconds: float) -> None:
        self.staying: str | None = None
        """The id of the granted person who is taken to be in view."""
        self._regrant_seconds = regrant_seconds
        self._last_seen: dict[str, float] = {}

    def still_there(self, now: float) -> None:
        if self.staying is not None:
            self._last_seen[self.staying] = now

    def somebody_else(self) -> None:
        """The view was empty for a while, or the ear is clearly another's."""
        self.staying = None

    def already_granted(self, person_id: str, now: float) -> bool:
        away = now - self._last_seen.get(person_id, -inf)
        return person_id == self.staying or away < self._regrant_seconds

    def granted(self, person_id: str, now: float) -> None:
        recent = {p: seen for p, seen in self._last_seen.items() if self.already_granted(p, now)}
        self._last_seen, self.staying = recent | {person_id: now}, person_id

"""Which events are wanted, as a query that is read a batch at a time."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from edge_ear.audit.rows import FORMAT_1_REMOTE, Row
from edge_ear.errors import BadInput
from edge_ear.events import Event, Kind


def known_kind(text: str) -> str:
    """A slip in a filter would otherwise look like a log with nothing in it."""
    kind = text.strip().lower()
    if kind.removeprefix(FORMAT_1_REMOTE) not in list(Kind):
        hint = "".join(f": did you mean {near}?" for near in get_close_matches(kind, Kind, 1))
        raise BadInput(f"there is no kind of event called {text[:70]!r}{hint}")
    return kind


@dataclass(frozen=True)
class EventFilter:
    """`after` and `before` are sequence numbers; `since` and `until` seconds since the epoch.

    `event` is one kind or several, where `remote_granted` means grants at other devices only.
    `refused` keeps only refusals, of a door or of a photo, or with False only the rest. Events
    come in the order in which they were stored, or with `by_time` in which they happened.
    """

    after: int = 0
    before: int | None = None
    event: str | Collection[str] | None = None
    person_id: str | None = None
    door: str | None = None
    operator: str | None = None
    refused: bool | None = None
    since: float | None = None
    until: float | None = None
    newest_first: bool = False
    by_time: bool = False

    @property
    def kinds(self) -> Collection[str] | None:
        return [self.event] if isinstance(self.event, str) else self.event

    def query(self, person_ids: list[str], last: Row | None, count: int) -> tuple[str, list[Any]]:
        """The `count` rows that follow the row `last`. What is sealed is left to `keeps`."""
        plain = {kind.removeprefix(FORMAT_1_REMOTE) for kind in self.kinds or ()}
        kinds = [*plain, *(FORMAT_1_REMOTE + kind for kind in plain)]
        tests = {
            "+seq > ?" if self.by_time else "seq > ?": self.after,
            "seq < ?": self.before,
            "event IN (SELECT value FROM json_each(?))": json.dumps(kinds) if kinds else None,
            "time_ms >= ?": None if self.since is None else self.since * 1000,
            "time_ms < ?": None if self.until is None else self.until * 1000,
        }
        if len(person_ids) > 1:
            tests["person_id IN (SELECT value FROM json_each(?))"] = json.dumps(person_ids)
        elif person_ids:
            tests["person_id = ?"] = person_ids[0]
        if not self.by_time:  # else SQLite would sort all that the time fits, for every batch
            tests = {test.replace("time_ms", "+time_ms"): value for test, value in tests.items()}
        beyond, direction = ("<", "DESC") if self.newest_first else (">", "ASC")
        if last and not self.by_time:
            tests[f"seq {beyond} ?"] = last[0]
        elif last:
            tests["time_ms < ?" if self.newest_first else "time_ms >= ?"] = (
                last[1] + self.newest_first
            )
            tests[f"(time_ms != {int(last[1])} OR seq {beyond} ?)"] = last[0]
        given = {test: value for test, value in tests.items() if value is not None}
        order = f"time_ms {direction}, " * self.by_time + f"seq {direction}"
        sql = f"SELECT * FROM events WHERE {' AND '.join(given)} ORDER BY {order} LIMIT {count}"
        return sql, list(given.values())

    @property
    def needs_opening(self) -> bool:
        """Whether `keeps` could refuse any event that the query finds."""
        remote_only = any(kind.startswith(FORMAT_1_REMOTE) for kind in self.kinds or ())
        return remote_only or (self.door, self.operator, self.refused) != (None, None, None)

    def keeps(self, event: Event) -> bool:
        kinds = self.kinds
        elsewhere_only = kinds and event.event not in kinds and event.time
        return not (
            (elsewhere_only and not event.remote)
            or self.door not in (None, event.door)
            or self.operator not in (None, event.details.get("operator"))
            or self.refused not in (None, event.refused)
        )

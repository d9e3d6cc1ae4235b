"""A terminal's audit log, copied into the station's.

The log itself is the queue, and the station says how far it has come. A broker's acknowledgement
would not do: it forgets what it has not saved when it is killed.
"""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from edge_ear.events import Event, Kind, iso_time
from edge_ear.fleet.messages import well_formed
from edge_ear.gallery import Gallery
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.storage.sealing import to_json

BATCH = 100
MAX_DETAILS_BYTES = 8192
MOST_COUNTED = 10_000

_BRANCH, _COLLECTED, _DELIVERED = "fleet/log_branch", "fleet/collected/", "fleet/log_delivered"
_EVENT_NAME, _LOG_NAME = re.compile(r"[\w.-]{1,64}"), re.compile(r"[\w-]{1,80}")
Cursor = tuple[int, float]
"""An event's number and time."""
Report = dict[str, Any]


def _travels(event: Event) -> bool:
    """Every terminal logs `imported` for everyone on the roster. It tells the station nothing."""
    return event.event != Kind.IMPORTED and not event.remote


def _bounded(details: dict[str, Any]) -> dict[str, Any]:
    return details if len(to_json(details)) <= MAX_DETAILS_BYTES else {"too_long": True}


class LogSender:
    """A terminal's side. It sends no event until the station has said where to go on from."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._collected: int | None = None

    @property
    def name(self) -> str:
        return self._gallery.id + self._gallery.state.get(_BRANCH, "")

    @property
    def waiting(self) -> bool:
        return self._collected is None or self._gallery.audit.last_seq() > self._collected

    def report(self) -> Report:
        return {"log": self.name} if self._collected is None else self._report(self._collected)

    def collected(self, cursor: Cursor) -> None:
        (seq, when), last = cursor, self._gallery.audit.last_seq()
        ours = next(self._gallery.events(seq - 1, limit=1, personal=False), None)
        if seq > last or (ours and ours.seq == seq and ours.time != when):
            # This disk was put back to an older image, so numbers are being used again.
            self._gallery.state.put(_BRANCH, f"-{os.urandom(4).hex()}")
            self._collected = None
        else:
            self._collected = seq if ours else last  # the rest is purged

    def save(self) -> None:
        """For files, and for whoever asks what is waiting."""
        if self._collected is not None and self._collected != self._delivered():
            self._gallery.state.put(_DELIVERED, [self.name, self._collected])

    def undelivered(self) -> Iterator[Report]:
        report = self._report(self._delivered())
        while "events" in report:
            yield report
            report = self._report(report["upto"][0])

    def count_undelivered(self) -> int:
        events = self._gallery.events(self._delivered(), personal=False)
        return sum(1 for _ in islice(filter(_travels, events), MOST_COUNTED))

    def _delivered(self) -> int:
        name, seq = self._gallery.state.get(_DELIVERED, ("", 0))
        return seq if name == self.name else 0

    def _report(self, after: int) -> Report:
        events = list(self._gallery.events(after, limit=BATCH))
        if not events:
            return {"log": self.name}
        rows = [
            [one.seq, one.time, one.event, one.person_id, _bounded(one.details)]
            for one in filter(_travels, events)
        ]
        times = [[one.seq, one.time] for one in events]
        return {"log": self.name, "after": after, "upto": times[-1], "events": rows, "times": times}


def cursors(gallery: Gallery, terminal: str) -> dict[str, Cursor]:
    """How far the station has come in each log that the terminal has had."""
    prefix = f"{_COLLECTED}{terminal}/"
    return {name.removeprefix(prefix): at for name, at in gallery.state.items(prefix).items()}


def collect(gallery: Gallery, terminal: str, report: Report) -> tuple[Cursor, int]:
    """Stores each event once, however often and in whatever order reports come.

    Gives how far it has come, and how many were new.
    """
    with well_formed():
        if not _LOG_NAME.fullmatch(report["log"]) or len(report.get("events", ())) > BATCH:
            raise ValueError("log")
        name = f"{_COLLECTED}{terminal}/{report['log']}"
        if "events" not in report:
            return gallery.state.get(name, (0, 0.0)), 0
        with gallery.transaction():
            seq, when = gallery.state.get(name, (0, 0.0))
            same_log = dict(report.get("times", ())).get(seq, when) == when
            if not (same_log and report["after"] <= seq < report["upto"][0]):
                return (seq, when), 0
            rows = [row for row in report["events"] if row[0] > seq]
            for row in rows:
                _store(gallery, terminal, *row)
            cursor = int(report["upto"][0]), float(report["upto"][1])
            gallery.state.put(name, cursor)
        return cursor, len(rows)


def _store(
    gallery: Gallery, terminal: str, seq: int, when: float, kind: Any, who: Any, details: Any
) -> None:
    if who is not None and not PERSON_ID.fullmatch(who):
        raise ValueError("person")
    kept = {"happened": iso_time(when)} | _bounded(dict(details))
    kept |= {"terminal": terminal, "terminal_seq": int(seq)}
    happened = datetime.fromisoformat(kept["happened"]).timestamp()  # 0.2.0 could log it late
    named = kind if _EVENT_NAME.fullmatch(kind) else "other"
    gallery.log_event(Event(0, happened, named, who, None, kept))

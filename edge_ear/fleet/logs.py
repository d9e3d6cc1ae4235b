"""A terminal's audit log, copied into the station's.

The log itself is the queue, and the station says how far it has come. A broker's acknowledgement
would not do: it forgets what it has not saved when it is killed.
"""

import os
import re
from typing import Any

from edge_ear.fleet.messages import well_formed
from edge_ear.gallery import Gallery
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.gallery.values import iso_time
from edge_ear.storage.sealing import to_json

BATCH = 100
MAX_DETAILS_BYTES = 8192
REMOTE = "remote_"
"""Starts the name of a collected event, so that nothing takes it for one at this door."""
ECHO = "imported"
"""Every terminal logs this for every person on the roster. It tells the station nothing."""

_BRANCH, _COLLECTED = "fleet/log_branch", "fleet/collected/"
_EVENT_NAME, _LOG_NAME = re.compile(r"[\w.-]{1,64}"), re.compile(r"[\w-]{1,80}")
_PARAMETERS = ("self", "event", "person_id")
Cursor = tuple[int, float]
"""An event's number and time."""


class Outbox:
    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._collected: int | None = None

    @property
    def waiting(self) -> bool:
        return self._collected is None or self._gallery.last_seq() > self._collected

    def report(self) -> dict[str, Any]:
        report = {"log": self._gallery.id + self._gallery.state.get(_BRANCH, "")}
        after = self._collected
        events = [] if after is None else list(self._gallery.events(after, limit=BATCH))
        if not events:
            return report
        rows = [
            [one.seq, one.time, one.event, one.person_id, _bounded(one.details)]
            for one in events
            if one.event != ECHO
        ]
        return report | {"after": after, "upto": [events[-1].seq, events[-1].time], "events": rows}

    def collected(self, cursor: Cursor) -> None:
        seq, when = cursor
        ours = next(self._gallery.events(seq - 1, limit=1), None)
        if seq > self._gallery.last_seq() or (ours and ours.seq == seq and ours.time != when):
            # This disk was put back to an older image, so numbers are being used again.
            self._gallery.state.put(_BRANCH, f"-{os.urandom(4).hex()}")
            self._collected = None
        else:
            self._collected = seq if ours else self._gallery.last_seq()  # the rest is purged


def _bounded(details: dict[str, Any]) -> dict[str, Any]:
    return details if len(to_json(details)) <= MAX_DETAILS_BYTES else {"too_long": True}


def collect(gallery: Gallery, terminal: str, report: dict[str, Any]) -> Cursor:
    """Stores each event once, however often and in whatever order reports come."""
    with well_formed():
        if not _LOG_NAME.fullmatch(report["log"]) or len(report.get("events", ())) > BATCH:
            raise ValueError("log")
        name = f"{_COLLECTED}{terminal}/{report['log']}"
        seq, when = gallery.state.get(name, (0, 0.0))
        if "events" not in report or not report["after"] <= seq < report["upto"][0]:
            return seq, when
        cursor = int(report["upto"][0]), float(report["upto"][1])
        with gallery.transaction():
            for row in report["events"]:
                if row[0] > seq:
                    _store(gallery, terminal, *row)
            gallery.state.put(name, cursor)
        return cursor


def _store(
    gallery: Gallery, terminal: str, seq: int, when: float, event: str, who: Any, details: Any
) -> None:
    if who is not None and not PERSON_ID.fullmatch(who):
        raise ValueError("person")
    kept = {
        name: value for name, value in _bounded(dict(details)).items() if name not in _PARAMETERS
    }
    kept = {"happened": iso_time(when)} | kept | {"terminal": terminal, "terminal_seq": int(seq)}
    if event == "granted":
        kept["accepted"] = True  # use at any door keeps them from storage.keep_unused_days
    gallery.log(REMOTE + (event if _EVENT_NAME.fullmatch(event) else "other"), who, **kept)

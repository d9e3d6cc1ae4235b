"""A terminal's file: everything that the station is not known to have.

Each one stands alone, so files can be lost, repeated or taken in any order.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.fleet import logs
from edge_ear.fleet.edits import record_of, was_restricted
from edge_ear.fleet.files import frames
from edge_ear.fleet.files.frames import CHANGES, Summary
from edge_ear.fleet.keys import StationKeys, TerminalKeys, key_id, member_key
from edge_ear.fleet.messages import NotGenuine, well_formed
from edge_ear.fleet.parcels import FORMAT, Parcel, open_upward, seal_upward
from edge_ear.fleet.station.intake import Intake, Outcome
from edge_ear.fleet.station.presence import LAST_FILE
from edge_ear.fleet.station.roster import Roster
from edge_ear.fleet.terminal.outbox import Outbox
from edge_ear.fleet.terminal.replica import receipts, revocations
from edge_ear.fleet.terminal.site_copy import SiteCopy
from edge_ear.gallery import Gallery
from edge_ear.settings.fleet import check_name
from edge_ear.storage.sealing import Key, to_json

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

_MAX_HEADER_BYTES = 1024


def export_changes(
    gallery: Gallery,
    keys: TerminalKeys,
    path: Path,
    recognizer: "Recognizer | None",
    operator: str | None,
) -> Summary:
    outbox, file_id, numbers = Outbox(gallery), os.urandom(16).hex(), count()
    header = {"format": FORMAT, "fleet": keys.fleet, "terminal": keys.name, "id": file_id}
    line = to_json(header | {"key": key_id(keys.key)})
    summary, unsent = Summary(terminal=keys.name), dict.fromkeys(outbox.unsent())

    def write(parcel: Parcel, **extra: object) -> None:
        place = f"changes/{line.decode()}/{next(numbers)}"
        frames.write_frame(file, seal_upward(keys.key, place, parcel, **extra))

    with frames.writing(gallery, path, CHANGES) as file:
        frames.write_frame(file, line)
        # Nothing tells a terminal that the station was restored, so it always gives these back.
        sites = SiteCopy(gallery, keys).signed()
        write(Parcel([], receipts(gallery), revocations(gallery, keys), sites))
        for parcel, _ in outbox.parcels(unsent, recognizer):
            write(parcel)
            summary.people += len(parcel.people)
            summary.removed += len(parcel.erased)
        others = (record_of(gallery, one) for one in gallery.people.ids() if one not in unsent)
        restricted = (one.id for one in others if one and was_restricted(one.record.facts))
        for parcel, _ in outbox.parcels(restricted, None):
            write(parcel)
        for report in logs.LogSender(gallery).undelivered():
            write(Parcel(), report=report)
            summary.events += len(report["events"])
        write(Parcel(), last=True)
    gallery.log(Kind.ROSTER_EXPORTED, operator=operator, people=summary.people)
    return summary


def import_changes(
    gallery: Gallery,
    keys: StationKeys,
    path: Path,
    recognizer: "Recognizer",
    operator: str | None,
) -> Summary:
    """If it is cut short, what it has done stands, and importing again does the rest."""
    with _reading(gallery, keys, path) as (_, parcels):
        for _ in parcels:
            pass
    roster, outcomes, events = Roster(gallery, keys), Counter[Outcome](), 0
    with _reading(gallery, keys, path) as (terminal, parcels), well_formed():
        intake = Intake(gallery, recognizer, terminal)
        for parcel, report in parcels:
            roster.take_back(parcel)
            if parcel.revoked and member_key(gallery, terminal) is None:
                raise BadInput(f"{path} is from {terminal}, which has been revoked")
            outcomes += intake.take(parcel).outcomes
            events += logs.collect(gallery, terminal, report)[1] if report else 0
    summary = Summary(
        terminal=terminal,
        people=outcomes[Outcome.APPLIED],
        removed=outcomes[Outcome.REMOVED],
        events=events,
        review=outcomes[Outcome.WAITING],
        refused=outcomes[Outcome.NO_ROOM] + outcomes[Outcome.UNUSABLE],
        already_imported=not events and outcomes.keys() <= {Outcome.KNOWN},
    )
    with gallery.transaction():
        gallery.state.put(LAST_FILE + terminal, time.time())
        gallery.log(
            Kind.ROSTER_IMPORTED, operator=operator, terminal=terminal, people=summary.people
        )
    return summary


@contextmanager
def _reading(
    gallery: Gallery, keys: StationKeys, path: Path
) -> Iterator[tuple[str, Iterator[tuple[Parcel, logs.Report | None]]]]:
    with frames.reading(path, CHANGES) as file:
        line = frames.read_frame(file, _MAX_HEADER_BYTES)
        try:
            header = json.loads(place := line.decode())
            terminal, newer = check_name(header["terminal"]), header["format"] > FORMAT
            fleet, its_key = header["fleet"], header["key"]
        except (ValueError, TypeError, KeyError, RecursionError, BadInput):
            raise NotGenuine("it is damaged") from None
        if newer:
            raise BadInput(f"{path} was written by a newer edge-ear: upgrade this one")
        if fleet != keys.fleet:
            raise BadInput(f"{path} is from a terminal of another fleet")
        key = member_key(gallery, terminal)
        if key is None or key_id(key) != its_key:
            raise BadInput(f"{path} is from {terminal}, which has been revoked or is not invited")
        yield terminal, _parcels(file, key, place)


def _parcels(file: BinaryIO, key: Key, line: str) -> Iterator[tuple[Parcel, logs.Report | None]]:
    for number in count():
        sealed = frames.read_frame(file)
        with well_formed():
            parcel, extra = open_upward(key, f"changes/{line}/{number}", sealed)
        if extra.get("last"):
            frames.require_end(file)
            return
        yield parcel, extra.get("report")

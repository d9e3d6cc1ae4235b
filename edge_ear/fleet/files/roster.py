"""The station's file: a signed header, then the same pages as travel by MQTT.

It is one file for all terminals, and each stores only its own people. A terminal of 0.2.0 reads
a first, short run of pages, and stops at its end. A file of 0.2.0 has only that run.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from edge_ear.errors import BadInput
from edge_ear.events import Kind, Reason, iso_time
from edge_ear.fleet import logs
from edge_ear.fleet.files import frames
from edge_ear.fleet.files.frames import ROSTER, Summary
from edge_ear.fleet.keys import StationKeys, TerminalKeys, members
from edge_ear.fleet.messages import NotGenuine, opened, sign, verified
from edge_ear.fleet.parcels import FORMAT, Page, Parcel
from edge_ear.fleet.station import old_terminals, revocations
from edge_ear.fleet.station.intake import taken_from
from edge_ear.fleet.station.roster import Roster
from edge_ear.fleet.terminal import standing
from edge_ear.fleet.terminal.position import CLOCK_SLACK_SECONDS, made_at
from edge_ear.fleet.terminal.replica import Replica
from edge_ear.gallery import Gallery
from edge_ear.storage.sealing import Key, to_json

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

Header = dict[str, Any]
_HEADER = "file"
_CHECK_CLOCK = "check that `date` is right, then add --trust-clock"


def export_roster(
    gallery: Gallery,
    keys: StationKeys,
    path: Path,
    days: float,
    clock_trusted: bool,
    lapse: bool,
    operator: str | None,
) -> Summary:
    """With `lapse`, the rights that it gives end with the day on which it expires."""
    revocations.recall(gallery)
    terminals, revoked = members(gallery), revocations.receipts(gallery, keys)
    if not (terminals or revoked):
        raise BadInput("no terminal could read it: run `edge-ear fleet invite` first")
    if not clock_trusted:
        raise BadInput(f"an expiry needs a clock that is trusted: {_CHECK_CLOCK}")
    roster, key, file_id, now = Roster(gallery, keys), Key(), os.urandom(16).hex(), time.time()
    edition, expires = roster.edition(new=True), now + days * 86400
    header = {
        "format": FORMAT,
        "id": file_id,
        "edition": edition.number,
        "issued": now,
        "expires": expires,
        "lapse": lapse,
        "revoked": revoked,
        "keys": {n: own.seal(key.secret, f"file/{file_id}").hex() for n, own in terminals.items()},
    }
    summary, numbers = Summary(iso_time(expires)), count()

    def write(page: Page, **extra: Any) -> None:
        frames.write_frame(file, page.sealed(keys, key, f"file/{file_id}/{next(numbers)}", **extra))

    with frames.writing(gallery, path, ROSTER) as file:
        frames.write_frame(file, sign(keys.signer, to_json(header), _HEADER))
        # Such a terminal can be told of neither a lapse nor a lockdown.
        everyone = lapse or bool(gallery.site.get().lockdowns)
        limits = old_terminals.limits(gallery, keys, edition.number, 0, everyone=everyone)
        write(replace(limits, sequence=0))
        write(old_terminals.call_to_upgrade(edition.number))
        received = {
            name: {"taken": taken_from(gallery, name), "logs": logs.cursors(gallery, name)}
            for name in terminals
        }
        after, site_mark, done = None, None, False
        while not done:
            page = roster.page(after, None, site_mark)
            after, site_mark, done = page.sequence, page.site, page.done
            # What changed during the export is in it, but the edition does not vouch for that.
            vouched = replace(page, edition=edition.number, sequence=min(after, edition.sequence))
            write(vouched, received=received if page.fresh else {})
            summary.people += len(page.parcel.people)
            summary.removed += len(page.parcel.removed)
            summary.unsent += page.parcel.unsent
    gallery.log(
        Kind.ROSTER_EXPORTED, operator=operator, people=summary.people, expires=summary.expires
    )
    return summary


def import_roster(
    gallery: Gallery,
    keys: TerminalKeys,
    path: Path,
    recognizer: "Recognizer",
    clock_trusted: bool,
    operator: str | None,
) -> Summary:
    """What a whole and genuine file takes away is taken away, even when the rest is refused."""
    replica = Replica(gallery, keys, recognizer)
    with _reading(path, keys, replica) as (header, pages):
        bans = [Parcel(removed=page.parcel.removed, merged=page.parcel.merged) for page, _ in pages]
    summary = Summary(iso_time(header["expires"]), removed=sum(map(replica.take_bans, bans)))
    position = replica.position()
    if refusal := _refusal(header, position.credible_newest, position.edition, clock_trusted):
        with _reading(path, keys, replica) as (_, pages):
            for page, _ in pages:
                replica.take_limits(page.parcel)
        gallery.log(Kind.ROSTER_REFUSED, operator=operator, reason=refusal[0])
        also = f" (its removals were applied: {summary.removed})" if summary.removed else ""
        raise BadInput(f"{path} {refusal[1]}{also}")
    lapses = date.fromtimestamp(header["expires"]) if header["lapse"] else None
    if position.done and position.edition == header["edition"]:
        if gallery.site.get().roster.expires not in (None, header["expires"]):  # it was cut short
            standing.set_expiry(gallery, keys, lapses, header["expires"])
        return replace(summary, already_imported=True)
    present = gallery.site.get().roster
    sooner = min(filter(None, (lapses, present.lapses)), default=None)
    standing.set_expiry(gallery, keys, sooner, present.expires or header["expires"])
    with _reading(path, keys, replica) as (again, pages):
        if again != header:
            raise BadInput(f"{path} changed while it was being read")
        for page, extra in pages:
            position = replica.apply(replace(page, issued=header["issued"]), position)
            if received := extra.get("received", {}).get(keys.name):
                _note_received(gallery, replica, received)
            summary.people += len(page.parcel.people)
            summary.unsent += page.parcel.unsent
    standing.set_expiry(gallery, keys, lapses, header["expires"])
    gallery.log(
        Kind.ROSTER_IMPORTED, operator=operator, people=summary.people, expires=summary.expires
    )
    return summary


def _note_received(gallery: Gallery, replica: Replica, received: dict[str, Any]) -> None:
    replica.acknowledge(received["taken"])
    sender = logs.LogSender(gallery)
    sender.collected(received["logs"].get(sender.name, (0, 0.0)))
    sender.save()


def _refusal(
    header: Header, newest: int, present: int, clock_trusted: bool
) -> tuple[Reason, str] | None:
    now = time.time()
    if header["edition"] != present and made_at(header["edition"], header["issued"]) < newest:
        return Reason.OLD, "is older than the roster that this terminal has: export a new one"
    if now > header["expires"]:
        when = f"{iso_time(header['expires'])}, and it is now {iso_time(now)}"
        return Reason.EXPIRED, f"expired at {when}: export a new one"
    if now < header["issued"] - CLOCK_SLACK_SECONDS:
        when = f"{iso_time(header['issued'])}, but this clock says {iso_time(now)}"
        return Reason.CLOCK_BEHIND, f"was made at {when}: set the clock that is wrong"
    if not clock_trusted:
        why = f"may have expired, as the clock is not trusted: {_CHECK_CLOCK}"
        return Reason.CLOCK_UNTRUSTED, why
    return None


@contextmanager
def _reading(
    path: Path, keys: TerminalKeys, replica: Replica
) -> Iterator[tuple[Header, Iterator[tuple[Page, dict[str, Any]]]]]:
    with frames.reading(path, ROSTER) as file:
        header = json.loads(verified(keys.public, frames.read_frame(file), _HEADER))
        try:
            wrapped = bytes.fromhex(header["keys"][keys.name])
            key = Key(opened(keys.key, wrapped, f"file/{header['id']}"))
        except (KeyError, NotGenuine):
            key = None
            replica.take_bans(Parcel(revoked=header.get("revoked", [])))
        if replica.revoked:
            raise BadInput(
                f"{path} is not for {keys.name}: the station has revoked this terminal, "
                "so it admits nobody from the roster"
            )
        if key is None:
            raise BadInput(
                f"{path} is not for {keys.name}: "
                "it was made before this terminal was invited, or after it was revoked"
            )
        yield header, _pages(file, keys, key, header)


def _pages(
    file: BinaryIO, keys: TerminalKeys, key: Key, header: Header
) -> Iterator[tuple[Page, dict[str, Any]]]:
    for_old_terminals = "format" in header
    for number in count():
        place = f"file/{header['id']}/{number}"
        page, extra = Page.open(keys, key, place, frames.read_frame(file))
        if for_old_terminals:
            for_old_terminals = not page.done
            continue
        yield page, extra
        if page.done:
            frames.require_end(file)
            return

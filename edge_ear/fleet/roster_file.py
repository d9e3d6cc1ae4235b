"""The roster on a USB stick: a signed header, then the same pages as travel by MQTT."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from edge_ear.errors import BadInput
from edge_ear.fleet.arrivals import MatchersFor
from edge_ear.fleet.keys import TerminalKeys, members, station_keys, terminal_keys
from edge_ear.fleet.messages import MAX_MESSAGE_BYTES, NotGenuine, Page, opened, sign, verified
from edge_ear.fleet.replica import Replica
from edge_ear.fleet.roster import Roster
from edge_ear.gallery import Gallery
from edge_ear.gallery.values import iso_time
from edge_ear.storage.files import file_faults
from edge_ear.storage.sealing import Key, to_json

MAGIC = b"edge-ear roster 1\n"
CLOCK_SLACK_SECONDS = 3600
EXPIRY = "fleet/file_expires"
_HEADER = "file"
_CHECK_CLOCK = "check that `date` is right, then add --trust-clock"


@dataclass
class Summary:
    """`removed` counts the removals in an export, and the people whom an import erased."""

    expires: str
    people: int = 0
    removed: int = 0
    unsent: list[str] = field(default_factory=list)
    already_imported: bool = False


def export_roster(
    gallery: Gallery,
    path: Path,
    days: float,
    *,
    clock_trusted: bool,
    lapse: bool = False,
    operator: str | None = None,
) -> Summary:
    """With `lapse`, the rights that it gives end with the day on which it expires."""
    keys, terminals = station_keys(gallery), members(gallery)
    if not terminals:
        raise BadInput("no terminal could read it: run `edge-ear fleet invite` first")
    if not clock_trusted:
        raise BadInput(f"an expiry needs a clock that is trusted: {_CHECK_CLOCK}")
    with file_faults(path):
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as old:
                if old.read(len(MAGIC)) != MAGIC:
                    raise BadInput(f"{path} exists and is not a roster: choose another name")
    roster, key, file_id, now = Roster(gallery, keys), Key(), os.urandom(16).hex(), time.time()
    edition, expires = roster.edition(new=True), now + days * 86400
    wrapped = {n: own.seal(key.secret, f"file/{file_id}").hex() for n, own in terminals.items()}
    header = {
        "id": file_id,
        "edition": edition.number,
        "issued": now,
        "expires": expires,
        "lapse": lapse,
        "keys": wrapped,
    }
    summary, after = Summary(iso_time(expires)), None
    with gallery.output_file(path) as file:
        file.write(MAGIC)
        _write_frame(file, sign(keys.signer, to_json(header), _HEADER))
        for number in count():
            page = roster.page(after)
            after = page.sequence
            # What changed during the export is in it, but the edition does not vouch for that.
            page = replace(page, edition=edition.number, sequence=min(after, edition.sequence))
            _write_frame(file, page.sealed(keys.signer, key, f"file/{file_id}/{number}"))
            summary.people += len(page.people)
            summary.removed += len(page.removed)
            summary.unsent += page.unsent
            if page.done:
                break
    gallery.log(
        "roster_exported", operator=operator, people=summary.people, expires=summary.expires
    )
    return summary


def import_roster(
    gallery: Gallery,
    path: Path,
    matchers_for: MatchersFor | None = None,
    *,
    clock_trusted: bool,
    operator: str | None = None,
) -> Summary:
    """The removals in a whole and genuine file take effect even when the rest is refused."""
    keys, replica = terminal_keys(gallery), Replica(gallery, matchers_for)
    with _reading(path, keys) as (header, pages):
        removals = [page.removed for page in pages]
    summary = Summary(iso_time(header["expires"]), removed=sum(map(replica.remove, removals)))
    position = replica.position()
    if refusal := _refusal(header, position.newest, clock_trusted):
        reason, message = refusal
        gallery.log("roster_refused", operator=operator, reason=reason)
        also = f" (its removals were applied: {summary.removed})" if summary.removed else ""
        raise BadInput(f"{path} {message}{also}")
    if position.done and position.edition == header["edition"]:
        return replace(summary, already_imported=True)
    last_day = date.fromtimestamp(header["expires"]) if header["lapse"] else None
    if last_day and gallery.storage.keep_expired_days:
        raise BadInput(
            f"{path} lapses, and storage.keep_expired_days would then erase everyone for good: "
            "unset it on this terminal"
        )
    with _reading(path, keys) as (again, pages):
        if again != header:
            raise BadInput(f"{path} changed while it was being read")
        for page in pages:
            position = replica.apply(page, position, last_day)
            summary.people += len(page.people)
            summary.unsent += page.unsent
    gallery.state.put(EXPIRY, [header["edition"], header["expires"]])
    gallery.log(
        "roster_imported", operator=operator, people=summary.people, expires=summary.expires
    )
    return summary


def _refusal(header: dict[str, Any], newest: int, clock_trusted: bool) -> tuple[str, str] | None:
    now = time.time()
    if header["edition"] < newest:
        return "old", "is older than the roster that this terminal has: export a new one"
    if now > header["expires"]:
        when = f"{iso_time(header['expires'])}, and it is now {iso_time(now)}"
        return "expired", f"expired at {when}: export a new one"
    if now < header["issued"] - CLOCK_SLACK_SECONDS:
        when = f"{iso_time(header['issued'])}, but this clock says {iso_time(now)}"
        return "clock_behind", f"was made at {when}: set the clock that is wrong"
    if not clock_trusted:
        return "clock_untrusted", f"may have expired, as the clock is not trusted: {_CHECK_CLOCK}"
    return None


@contextmanager
def _reading(path: Path, keys: TerminalKeys) -> Iterator[tuple[dict[str, Any], Iterator[Page]]]:
    try:
        with path.open("rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise BadInput(f"{path} is not a roster that this edge-ear can read")
            header = json.loads(verified(keys.public, _read_frame(file), _HEADER))
            try:
                wrapped = bytes.fromhex(header["keys"][keys.name])
                key = Key(opened(keys.key, wrapped, f"file/{header['id']}"))
            except (KeyError, NotGenuine):
                raise BadInput(
                    f"{path} is not for {keys.name}: "
                    "it was made before this terminal was invited, or after it was revoked"
                ) from None
            yield header, _pages(file, keys, key, header["id"])
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except NotGenuine as error:
        raise BadInput(f"{path}: {error}") from error


def _pages(file: BinaryIO, keys: TerminalKeys, key: Key, file_id: str) -> Iterator[Page]:
    for number in count():
        page, _ = Page.open(keys.public, key, f"file/{file_id}/{number}", _read_frame(file))
        yield page
        if page.done:
            return


def _write_frame(file: BinaryIO, data: bytes) -> None:
    file.write(len(data).to_bytes(4) + data)


def _read_frame(file: BinaryIO) -> bytes:
    length = int.from_bytes(file.read(4))
    if not 0 < length <= MAX_MESSAGE_BYTES or len(data := file.read(length)) < length:
        raise NotGenuine("it is cut short or damaged")
    return data

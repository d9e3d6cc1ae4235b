"""The audit log. Each event's MAC covers the one before, and both ends of the chain are sealed,
so an edit, a gap or a cut tail shows, while the oldest events can still be purged."""

import hmac
import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.records import BATCH, Record, Records
from edge_ear.gallery.values import Event
from edge_ear.people.person import clean_card
from edge_ear.storage.sealing import Key, to_json
from edge_ear.storage.state import State

CLOCK_JUMP_SECONDS = 180 * 86400
MAX_DETAILS_BYTES = 65536
UNKNOWN_CARDS_KEPT = 50

# The rest of an event about someone is sealed under their key, and is erased with it.
_IMPERSONAL = {
    "accepted",
    "changed",
    "happened",
    "matcher",
    "mode",
    "operator",
    "override",
    "reason",
    "source",
    "terminal",
    "terminal_seq",
    "via",
}
_NEVER_STORED = {"name", "person", "pin"}
_START, _END, _CARDS = "gallery/log_start", "gallery/log_end", "gallery/unknown_cards"


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _place(*columns: Any) -> str:
    return "logged event/" + to_json(columns).decode()


def _broken(where: str) -> StorageFault:
    return StorageFault("tampered", f"the audit log was edited or damaged {where}")


class AuditLog:
    def __init__(self, state: State, records: Records) -> None:
        self._state = state
        self._records = records
        self._key = Key(state.secret("log"))
        self._chain_secret = state.secret("chain")

    def last_seq(self) -> int:
        return self._state.require(_END)["seq"]

    def append(
        self, time: float, event: str, person_id: str | None, details: dict[str, Any], seq: int = 0
    ) -> Event:
        """`seq` is the number to give it, if the log has not yet come that far."""
        kept = {name: value for name, value in details.items() if name not in _NEVER_STORED}
        text = json.dumps(kept, default=_plain)
        if len(text) > MAX_DETAILS_BYTES:
            raise BadInput(f"an event's details have at most {MAX_DETAILS_BYTES} bytes")
        details = json.loads(text)
        with self._state.database.write() as db:
            end = self._state.require(_END)
            seq, time_ms = max(seq, end["seq"] + 1), round(time * 1000)
            place = _place(seq, time_ms, event, person_id)
            record = self._records.readable(db, person_id)
            public = {n: v for n, v in details.items() if n in _IMPERSONAL or not person_id}
            rest = {n: v for n, v in details.items() if n not in public}
            if (card := public.pop("card", None)) is not None:
                self._remember_card(seq, card)
            personal = record.key.seal(to_json(rest), place) if record and rest else None
            row = (seq, time_ms, event, person_id, self._key.seal(to_json(public), place), personal)
            mac = self._mac(bytes.fromhex(end["mac"]), row)
            db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, mac))
            if end["time"] is not None and abs(time - end["time"]) > CLOCK_JUMP_SECONDS:
                end["steady"] = [seq, time]
            self._state.put(_END, end | {"seq": seq, "mac": mac.hex(), "time": time})
        return Event(
            seq, time_ms / 1000, event, person_id, record.name if record else None, details
        )

    def events(
        self,
        after: int = 0,
        *,
        before: int | None = None,
        limit: int | None = None,
        event: str | None = None,
        person_id: str | None = None,
        since: float | None = None,
        until: float | None = None,
        newest_first: bool = False,
    ) -> Iterator[Event]:
        """`after` and `before` are sequence numbers; `since` and `until` seconds since the epoch.

        A row that fails its check comes as the event `damaged_record`, so a reader can go on.
        """
        filters = {
            "seq > ?": after,
            "seq < ?": before,
            "event = ?": event,
            "person_id = ?": person_id,
            "time_ms >= ?": None if since is None else since * 1000,
            "time_ms < ?": None if until is None else until * 1000,
        }
        while limit is None or limit > 0:
            given = {test: value for test, value in filters.items() if value is not None}
            count = min(limit or BATCH, BATCH)
            query = (
                f"SELECT * FROM events WHERE {' AND '.join(given)} "
                f"ORDER BY seq {'DESC' if newest_first else 'ASC'} LIMIT {count}"
            )
            with self._state.database.read() as db:
                rows = db.execute(query, tuple(given.values())).fetchall()
                record_of = cache(partial(self._records.readable, db))
                cards = dict(self._state.get(_CARDS, ())) if rows else {}
                batch = [self._open(row, record_of(row[3]), cards) for row in rows]
            yield from batch
            if len(batch) < count:
                return
            filters["seq < ?" if newest_first else "seq > ?"] = batch[-1].seq
            limit = limit and limit - count

    def verify(self) -> int:
        """Follow the whole chain, and give the number of events in it."""
        seq, mac, count = -1, b"", 0
        while True:
            with self._state.database.read() as db:
                start, end = self._state.require(_START), self._state.require(_END)
                if start["seq"] > seq:  # the first round, or a purge overtook us
                    seq, mac, count = start["seq"], bytes.fromhex(start["mac"]), 0
                    if db.execute("SELECT 1 FROM events WHERE seq <= ?", (seq,)).fetchone():
                        raise _broken("before its first event")
                query = f"SELECT * FROM events WHERE seq > ? ORDER BY seq LIMIT {BATCH}"
                rows = db.execute(query, (seq,)).fetchall()
            if not rows:
                if (seq, mac.hex()) != (end["seq"], end["mac"]):
                    raise _broken(f"after event {seq}: its end is missing")
                return count
            seq, mac, count = rows[-1][0], self._follow(mac, rows), count + len(rows)

    def steady_since(self, now: float) -> float:
        """When the clock last jumped. Dates from before then cannot be compared with `now`."""
        end = self._state.require(_END)
        if end["time"] is not None and abs(now - end["time"]) > CLOCK_JUMP_SECONDS:
            return now
        return end["steady"][1]

    def purge(self, cutoff: float, *, force: bool) -> int:
        """Delete the run of oldest events from before `cutoff`. Unless forced, stops at a break in
        the chain, so that back-dating an event does not get rid of it."""
        purged = 0
        while True:
            with self._state.database.write() as db:
                start, jump_seq = (
                    self._state.require(_START),
                    self._state.require(_END)["steady"][0],
                )
                rows = []
                for row in db.execute("SELECT * FROM events ORDER BY seq LIMIT 4096").fetchall():
                    if row[1] >= cutoff * 1000 and (force or row[0] >= jump_seq):
                        break
                    rows.append(row)
                if not rows:
                    return purged
                last = rows[-1][0]
                mac = rows[-1][-1] if force else self._follow(bytes.fromhex(start["mac"]), rows)
                db.execute("DELETE FROM events WHERE seq <= ?", (last,))
                self._state.put(_START, {"seq": last, "mac": mac.hex()})
                self._state.put(_CARDS, [p for p in self._state.get(_CARDS, ()) if p[0] > last])
                self._state.database.wipe_after_commit()
                purged += len(rows)

    def forget_cards(self, cards: Collection[str]) -> None:
        """Once a card is someone's, it must not stay readable outside their key."""
        known = self._state.get(_CARDS, []) if cards else []
        kept = [[seq, card] for seq, card in known if card not in cards]
        if kept != known:
            self._state.put(_CARDS, kept)

    def _remember_card(self, seq: int, card: Any) -> None:
        # Outside the chain, so that it can be forgotten. Installers read new cards from the log.
        text = str(card)[:70]
        with suppress(BadInput):
            text = clean_card(text)
        self._state.put(_CARDS, [*self._state.get(_CARDS, ()), [seq, text]][-UNKNOWN_CARDS_KEPT:])

    def _open(self, row: tuple[Any, ...], record: Record | None, cards: dict[int, str]) -> Event:
        seq, time_ms, event, person_id, public, personal, _ = row
        try:
            place = _place(*row[:4])
            details = json.loads(self._key.open(public, place))
            if record and personal:
                with suppress(StorageFault):  # under an earlier key, if they had to be restored
                    details |= json.loads(record.key.open(personal, place))
        except (StorageFault, TypeError):
            return Event(seq, 0.0, "damaged_record", None, None, {})
        if seq in cards:
            details["card"] = cards[seq]
        return Event(
            seq, time_ms / 1000, event, person_id, record.name if record else None, details
        )

    def _mac(self, previous: bytes, row: tuple[Any, ...]) -> bytes:
        columns = [value.hex() if isinstance(value, bytes) else value for value in row]
        return hmac.digest(self._chain_secret, to_json([previous.hex(), *columns]), "sha256")

    def _follow(self, mac: bytes, rows: list[tuple[Any, ...]]) -> bytes:
        for row in rows:
            mac = self._mac(mac, row[:-1])
            if mac != row[-1]:
                raise _broken(f"at or just before event {row[0]}")
        return mac

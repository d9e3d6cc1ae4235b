"""The audit log. Each event's MAC covers the one before, and both ends of the chain are sealed,
so an edit, a gap or a cut tail shows, while the oldest events can still be purged."""

import time
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from edge_ear.audit import gaps
from edge_ear.audit.reading import EventFilter
from edge_ear.audit.rows import Row, RowCipher, storable
from edge_ear.audit.subjects import Subject, SubjectOf, Subjects
from edge_ear.errors import BadInput, StorageFault
from edge_ear.events import Event
from edge_ear.people import clean_card
from edge_ear.storage.state import State

BATCH, LARGEST_BATCH = 64, 2048
UNKNOWN_CARDS_KEPT = 50
_START, _END, _CARDS = "gallery/log_start", "gallery/log_end", "gallery/unknown_cards"


def _broken(where: str) -> StorageFault:
    return StorageFault("tampered", f"the audit log was edited or damaged {where}")


class AuditLog:
    """`subject_of` gives a person's keys, which hold while `revision` stays the same. `ids_of`
    gives the ids that their events may be under, and `own_name` what this device is called."""

    def __init__(
        self,
        state: State,
        subject_of: SubjectOf,
        revision: Callable[[], Hashable],
        ids_of: Callable[[str], list[str]],
        own_name: Callable[[], str | None],
    ) -> None:
        self._state, self._database, self._cipher = state, state.database, RowCipher(state)
        self._ids_of, self._own_name = ids_of, own_name
        self.subjects = partial(Subjects, self._database, subject_of, revision)

    def last_seq(self) -> int:
        return self._state.require(_END)["seq"]

    def span(self) -> int:
        """About how many events it holds, for a progress bar."""
        with self._database.read() as db:
            query = "SELECT (SELECT max(seq) FROM events) - (SELECT min(seq) FROM events) + 1"
            return db.execute(query).fetchone()[0] or 0

    def extend(
        self, events: Iterable[Event], subjects: Mapping[str | None, Subject | None] | None = None
    ) -> list[Event]:
        """Store them, each under the time that it gives. One keeps its `seq` if the log has not
        yet come that far, and otherwise gets the next.

        A caller who has their `subjects`, from within this transaction, saves opening them again.
        """
        stored, rows = [], []
        with self._database.write() as db:
            end, now, own_name = self._state.require(_END), time.time(), self._own_name()
            if gap := gaps.gap_since(end, now):
                gaps.store_gap(self._state, gap)
            seq, mac = end["seq"], bytes.fromhex(end["mac"])
            if subjects is None:
                events = list(events)
                subjects = self.subjects().of(event.person_id for event in events)
            for event in events:
                seq, details = max(event.seq, seq + 1), storable(event.details)
                subject = subjects[event.person_id] if event.person_id else None
                # A time ahead of ours would hold up the purge of every later event.
                when = round(min(event.time, now), 3)
                door = details.get("terminal") if event.remote else own_name
                name, number = (subject.name, subject.number) if subject else (None, None)
                stored.append(
                    Event(seq, when, event.event, event.person_id, name, details, door, number)
                )
                row = self._cipher.seal(stored[-1], subject)
                rows.append((*row, mac := self._cipher.mac(mac, row)))
                if event.person_id is None and details.get("card") is not None:
                    self._remember_card(seq, details["card"])
            db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            uptime = time.monotonic()
            self._state.put(_END, {"seq": seq, "mac": mac.hex(), "time": now, "uptime": uptime})
        return stored

    def events(
        self, after: int = 0, *, limit: int | None = None, personal: bool = True, **filters: Any
    ) -> Iterator[Event]:
        """Takes the fields of `EventFilter`. Without `personal` it is several times faster, and
        gives no names or details from under a person's key.

        A row that fails its check comes as the event `damaged_record`, so a reader can go on.
        """
        wanted = EventFilter(after, **filters)
        opened = partial(self._opened, self.subjects() if personal else None)
        events = chain.from_iterable(map(opened, self._batches(wanted, limit)))
        return islice(filter(wanted.keeps, events) if wanted.needs_opening else events, limit)

    def verified_events(self) -> Iterator[Event]:
        """All of them. Raises StorageFault somewhere before the first break in the chain."""
        return chain.from_iterable(map(partial(self._opened, self.subjects()), self._chain()))

    def verify(self) -> int:
        """Follow the whole chain, and give the number of events that were checked."""
        return sum(map(len, self._chain()))

    def _batches(self, wanted: EventFilter, limit: int | None) -> Iterator[list[Row]]:
        person_ids = self._ids_of(wanted.person_id) if wanted.person_id else []
        last, count = None, min(limit or BATCH, BATCH)
        while True:
            with self._database.read() as db:
                rows = db.execute(*wanted.query(person_ids, last, count)).fetchall()
            if rows:
                yield rows
            if len(rows) < count:
                return
            last, count = rows[-1], min(count * 4, LARGEST_BATCH)

    def _opened(self, subjects: Subjects | None, rows: list[Row]) -> Iterator[Event]:
        with self._database.read():
            cards, own_name = dict(self._state.get(_CARDS, ())), self._own_name()
        known = subjects.of(row[3] for row in rows) if subjects else {}
        for row in rows:
            event = self._cipher.open(row, known.get(row[3]), own_name)
            if event.seq in cards:
                event.details["card"] = cards[event.seq]
            yield event

    def _chain(self) -> Iterator[list[Row]]:
        seq, mac = -1, b""
        while True:
            with self._database.read() as db:
                start, end = self._state.require(_START), self._state.require(_END)
                if start["seq"] > seq:  # the first round, or a purge overtook us
                    seq, mac = start["seq"], bytes.fromhex(start["mac"])
                    if db.execute("SELECT 1 FROM events WHERE seq <= ?", (seq,)).fetchone():
                        raise _broken("before its first event")
                query = f"SELECT * FROM events WHERE seq > ? ORDER BY seq LIMIT {LARGEST_BATCH}"
                rows = db.execute(query, (seq,)).fetchall()
            if not rows:
                if (seq, mac.hex()) != (end["seq"], end["mac"]):
                    raise _broken(f"after event {seq}: its end is missing")
                return
            seq, mac = rows[-1][0], self._follow(mac, rows)
            yield rows

    def clock_gaps(self, now: float) -> list[gaps.Gap]:
        known, latest = (
            gaps.stored_gaps(self._state),
            gaps.gap_since(self._state.require(_END), now),
        )
        return gaps.with_gap(known, latest) if latest else known

    def note_absence(self, since: float) -> None:
        """For a restore: nothing here saw the time pass since the backup was made."""
        now = time.time()
        if now - since > gaps.DAY:
            gaps.store_gap(self._state, gaps.Gap(self.last_seq() + 1, now, now - since))

    def purge(self, cutoff: float, *, force: bool, misdated_before: int = 0) -> int:
        """Delete the run of oldest events from before `cutoff`, or before the number
        `misdated_before`. Unless forced, it stops at a break in the chain, so that back-dating an
        event does not get rid of it."""
        purged = 0
        while True:
            with self._database.write() as db:
                start, rows = self._state.require(_START), []
                query = f"SELECT * FROM events ORDER BY seq LIMIT {LARGEST_BATCH}"
                for row in db.execute(query).fetchall():
                    if row[1] >= cutoff * 1000 and row[0] >= misdated_before:
                        break
                    rows.append(row)
                if not rows:
                    return purged
                last = rows[-1][0]
                mac = rows[-1][-1] if force else self._follow(bytes.fromhex(start["mac"]), rows)
                db.execute("DELETE FROM events WHERE seq <= ?", (last,))
                self._state.put(_START, {"seq": last, "mac": mac.hex()})
                self._state.put(_CARDS, [p for p in self._state.get(_CARDS, ()) if p[0] > last])
                self._database.wipe_after_commit()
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

    def _follow(self, mac: bytes, rows: list[Row]) -> bytes:
        for row in rows:
            mac = self._cipher.mac(mac, row)
            if mac != row[-1]:
                raise _broken(f"at or just before event {row[0]}")
        return mac

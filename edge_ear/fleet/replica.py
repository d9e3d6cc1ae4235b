"""A terminal's copy of the roster, and how far it has come."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date

from edge_ear.errors import BadInput
from edge_ear.fleet.arrivals import Arrival, MatchersFor
from edge_ear.fleet.keys import ID_DIGITS, POSITION
from edge_ear.fleet.messages import Page
from edge_ear.gallery import Gallery, Rights

_LISTED, _RECEIPT, _OWED = "fleet/listed/", "fleet/receipt/", "fleet/receipts_owed"
_OPERATOR = "fleet"


class Overtaken(BadInput):
    """A file and the broker both brought a roster, and the other was stored first."""


@dataclass(frozen=True)
class Position:
    """`newest` is the highest edition ever seen. `lap` marks the people whom the latest pass
    through the whole roster has listed, and `swept` says that the others have been dealt with."""

    gallery_id: str = ""
    edition: int = 0
    sequence: int = 0
    newest: int = 0
    lap: str = ""
    swept: bool = False
    done: bool = False


def _until(rights: Rights, last_day: date) -> Rights:
    if rights.valid_from and rights.valid_from > last_day:
        return replace(rights, suspended=True)
    return replace(rights, valid_until=min(rights.valid_until or last_day, last_day))


class Replica:
    def __init__(self, gallery: Gallery, matchers_for: MatchersFor | None = None) -> None:
        self._gallery, self._matchers_for = gallery, matchers_for

    def position(self) -> Position:
        stored = Position(**self._gallery.state.get(POSITION, {}))
        if stored.gallery_id == self._gallery.id:
            return stored
        return Position(self._gallery.id, newest=stored.newest)  # restored: start again

    def listed(self) -> dict[str, str]:
        """Everyone who came from a roster, with the lap that last listed them."""
        stored = self._gallery.state.items(_LISTED)
        return {name.removeprefix(_LISTED): lap for name, lap in stored.items()}

    def remove(self, receipts: Iterable[str]) -> int:
        """Removal is for ever, so a genuine one is right however old it is, and in any order."""
        gallery, erased = self._gallery, 0
        new = [one for one in receipts if gallery.state.get(_RECEIPT + one[:ID_DIGITS]) != one]
        if new:
            with gallery.transaction():
                for receipt in new:
                    person_id = receipt[:ID_DIGITS]
                    erased += gallery.remove_id(person_id, operator=_OPERATOR)
                    gallery.state.delete(_LISTED + person_id)
                    gallery.state.put(_RECEIPT + person_id, receipt)
        return erased

    def receipts_owed(self) -> list[str]:
        """A station that has started again from the beginning may have forgotten removals."""
        state = self._gallery.state
        return list(state.items(_RECEIPT).values()) if state.get(_OWED) else []

    def receipts_returned(self) -> None:
        self._gallery.state.delete(_OWED)

    def apply(self, page: Page, before: Position, last_day: date | None = None) -> Position:
        """`before` is the position that the page follows. No rights go beyond `last_day`."""
        gallery = self._gallery
        self.remove(page.removed)
        arrivals = [Arrival(gallery, data, self._matchers_for) for data in page.people]
        if last_day:
            for arrival in arrivals:
                record = arrival.copy.record
                until = min(record.rights.valid_until or last_day, last_day).isoformat()
                facts = replace(record.facts, base={**record.facts.base, "valid_until": until})
                arrival.copy = replace(arrival.copy, record=replace(record, facts=facts))
            page = replace(page, sequence=0)  # so that the broker would bring their full rights
        after = replace(before, lap=os.urandom(8).hex(), swept=False) if page.fresh else before
        after = replace(
            after,
            edition=page.edition,
            sequence=page.sequence,
            newest=max(before.newest, page.edition),
            done=page.done and after.swept,
        )
        if after != before or arrivals or page.unsent:
            with gallery.transaction():
                self._move(before, after)
                if page.fresh and before.newest:
                    gallery.state.put(_OWED, True)
                for arrival in arrivals:
                    self._admit(arrival, after.lap)
                for person_id in page.unsent:  # their rights may have been taken away
                    self._suspend(person_id, "unsent")
        return self._sweep(after) if page.done and not after.swept else after

    def _move(self, before: Position, after: Position) -> None:
        if self.position() != before:
            raise Overtaken("another roster arrived meanwhile: try again")
        self._gallery.state.put(POSITION, asdict(after))

    def _admit(self, arrival: Arrival, lap: str) -> None:
        gallery, record = self._gallery, arrival.copy.record
        if gallery.was_removed(record.id):
            return
        holder = gallery.find(record.name)
        if holder and holder.id != record.id:
            # If they are on the roster, their own change follows and undoes this. If not, they may
            # be the same person, whom a removal at the station would leave able to enter.
            self._suspend(holder.id, "name_taken")
            aside = f"{holder.name[:80]} ({holder.id[:8]})"
            gallery.update(holder.name, new_name=aside, operator=_OPERATOR)
        arrival.store()
        gallery.state.put(_LISTED + record.id, lap)

    def _sweep(self, position: Position) -> Position:
        """A restored station cannot remove people whom it has forgotten. They are suspended, not
        erased, since a newer backup may yet bring them back."""
        for person_id, lap in self.listed().items():
            if lap != position.lap:
                with self._gallery.transaction():
                    self._move(position, position)
                    self._suspend(person_id, "not_on_roster")
        swept = replace(position, swept=True, done=True)
        with self._gallery.transaction():
            self._move(position, swept)
        return swept

    def _suspend(self, person_id: str, reason: str) -> None:
        with self._gallery.transaction() as db:
            record = self._gallery.records.readable(db, person_id)
            if record and not record.rights.suspended:
                self._gallery.update(record.name, suspended=True, operator=_OPERATOR)
                self._gallery.log("fleet_suspended", person_id, reason=reason)

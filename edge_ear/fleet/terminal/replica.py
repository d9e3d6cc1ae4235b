"""A terminal's copy of the roster: the people who may use its door, and nobody else."""

import os
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear.events import Reason
from edge_ear.fleet.arrivals import only_new_samples, prepared
from edge_ear.fleet.edits import contents, limited_by, record_of, with_facts
from edge_ear.fleet.keys import ID_DIGITS, TerminalKeys, key_id
from edge_ear.fleet.parcels import Page, Parcel
from edge_ear.fleet.terminal import standing
from edge_ear.fleet.terminal.marks import Mark, mark_of, put_mark
from edge_ear.fleet.terminal.old_limits import keep_old_limits
from edge_ear.fleet.terminal.outbox import RECEIPT, Contents, Outbox
from edge_ear.fleet.terminal.position import Position, made_at, move, position_of
from edge_ear.fleet.terminal.site_copy import SiteCopy
from edge_ear.gallery import Change, Copy, Gallery, Trust
from edge_ear.gallery.vouching import LISTED, ids_under
from edge_ear.people.versioned import Edits

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

_LEAVING, _REVOKED = "fleet/leaving/", "fleet/revocations/"
_OPERATOR = "fleet"
RECEIPTS_OWED = "fleet/receipts_owed"
"""Set when a station starts again from the beginning, since it may have forgotten removals."""


def receipts(gallery: Gallery) -> list[str]:
    """Of every removal that has come from a station."""
    return list(gallery.state.items(RECEIPT).values())


def revocations(gallery: Gallery, keys: TerminalKeys) -> list[str]:
    return gallery.state.get(_REVOKED + keys.fleet, [])


class Replica:
    """Someone who is to go, but has changes that the station lacks, is refused and kept until it
    has them."""

    def __init__(self, gallery: Gallery, keys: TerminalKeys, recognizer: "Recognizer") -> None:
        self._gallery, self._keys, self._recognizer = gallery, keys, recognizer
        self.outbox, self.site = Outbox(gallery), SiteCopy(gallery, keys)
        standing.begin(gallery, keys)

    def position(self) -> Position:
        return position_of(self._gallery, self._keys)

    @property
    def revoked(self) -> bool:
        return standing.was_revoked(self._gallery, self._keys)

    def take_bans(self, parcel: Parcel) -> int:
        """Removals and revocations are for ever, so genuine ones are right however old they are.

        Gives the number of people erased.
        """
        gallery, state = self._gallery, self._gallery.state
        if not set(parcel.revoked) <= set(known := revocations(gallery, self._keys)):
            state.put(_REVOKED + self._keys.fleet, sorted({*known, *parcel.revoked}))
        own = key_id(self._keys.key)
        if any(one.startswith(own) for one in parcel.revoked) and not self.revoked:
            standing.revoke(gallery, self._keys)
        new = [one for one in parcel.removed if state.get(RECEIPT + one[:ID_DIGITS]) != one]
        if not new:
            return 0
        with self.outbox.receiving():
            before = gallery.people.count()
            for receipt in new:
                if (person_id := receipt[:ID_DIGITS]) in parcel.merged:
                    self._let_go(person_id, receipt)
                else:
                    self._erase(person_id, receipt)
            return before - gallery.people.count()

    def take_notice(self, parcel: Parcel) -> None:
        """Records that were left at the broker. It may be old, so it adds and forgets nobody."""
        self.site.take(parcel.sites)
        for copy in map(Copy.decode, parcel.people):
            ours = record_of(self._gallery, copy.id)
            if ours and not contents(copy) <= contents(ours):
                with self.outbox.receiving():
                    keep_old_limits(self._gallery, ours, copy)
                    self._merge_unlisted(copy, contents(copy))
        for person_id, edits in parcel.elsewhere.items():
            self._limit(person_id, edits)

    def take_limits(self, parcel: Parcel) -> None:
        """Only what takes access away, from a roster that is otherwise refused."""
        self.site.take_limits(parcel.sites)
        for copy in map(Copy.decode, parcel.people):
            self._limit(copy.id, copy.record.facts.edits, copy.record.facts.history)

    def acknowledge(self, taken: Contents) -> None:
        with self.outbox.receiving():
            self.outbox.acknowledge(taken)
            for person_id in taken:
                if (receipt := self._gallery.state.get(_LEAVING + person_id)) is not None:
                    self._let_go(person_id, receipt)

    def apply(self, page: Page, before: Position) -> Position:
        """`before` is the position that the page follows."""
        gallery, parcel = self._gallery, page.parcel
        self.take_bans(parcel)
        if self.revoked:
            return before
        self.site.take(parcel.sites)
        copies = [Copy.decode(data) for data in parcel.people]
        ready = {copy.id: self._ready(copy) for copy in copies if self._may_use_door(copy)}
        after = self._after(page, before)
        if after != before or copies or parcel.unsent or parcel.elsewhere:
            with self.outbox.receiving():
                move(gallery, self._keys, before, after)
                if page.fresh:
                    self.outbox.forget_acknowledgements()
                if page.fresh and before.newest:
                    gallery.state.put(RECEIPTS_OWED, True)
                for copy in copies:
                    mark = Mark(after.lap, frozenset(contents(copy)), page.format)
                    self._store(ready.get(copy.id), copy, mark)
                for person_id, edits in parcel.elsewhere.items():
                    self._send_elsewhere(person_id, edits, after.lap)
                for person_id in parcel.unsent:  # their rights may have been taken away
                    standing.withhold(gallery, self._keys, person_id)
                roster = gallery.site.get().roster
                if ready and (roster.lapses or roster.revoked):  # only then is the list read
                    standing.announce(gallery, self._keys)
        return self._sweep(after) if page.done and not after.swept else after

    def _after(self, page: Page, before: Position) -> Position:
        after = before
        if page.fresh:
            after = replace(before, lap=os.urandom(8).hex(), swept=False, format=page.format)
        if page.edition != before.edition:
            made = made_at(page.edition, min(page.issued or time.time(), time.time()))
            after = replace(after, edition=page.edition, newest=max(before.credible_newest, made))
        return replace(after, sequence=page.sequence, done=page.done and after.swept)

    def _may_use_door(self, copy: Copy) -> bool:
        return bool(
            self._gallery.site.get().groups_with(copy.record.held("group"), self._keys.name)
        )

    def _ready(self, copy: Copy) -> Copy:
        """The slow part, which takes no lock."""
        if self._gallery.people.was_removed(copy.id):
            return copy.without_samples()
        return prepared(self._recognizer, only_new_samples(self._gallery, copy))

    def _store(self, ready: Copy | None, copy: Copy, mark: Mark) -> None:
        """`ready` is None for someone who may not use this door."""
        gallery = self._gallery
        if ours := record_of(gallery, copy.id):
            keep_old_limits(gallery, ours, copy)
        elif ready is None:
            gallery.changes.forget(copy.id)  # in case they are here, but damaged
            return
        applied = gallery.changes.merge(ready or copy.without_samples(), Trust.STATION)
        if applied is None or gallery.state.get(_LEAVING + copy.id):
            return
        put_mark(gallery, copy.id, mark)
        self._inherit_limits(copy)
        self.outbox.check(copy.id)
        if ready is None:
            self._let_go(copy.id)
            return
        gallery.state.delete(_LEAVING + copy.id)
        standing.release(gallery, self._keys, copy.id)
        if applied.created:
            self._withhold_doubles(copy)

    def _inherit_limits(self, keeper: Copy) -> None:
        """What was done here to a record that the station has since merged into this one."""
        gallery = self._gallery
        for merged in keeper.record.held("alias"):
            if not gallery.state.get(_LEAVING + merged):
                continue
            ours, theirs = record_of(gallery, keeper.id), record_of(gallery, merged)
            if ours and theirs:
                own = self.outbox.unsent_edits(theirs)
                gallery.changes.merge(with_facts(ours, ours.record.facts.restricted_by(own)))
            elif ours and not ours.record.rights.suspended:  # it was removed here
                gallery.changes.apply(Change(keeper.id, {"suspended": True}, operator=_OPERATOR))

    def _withhold_doubles(self, copy: Copy) -> None:
        """Someone who was enrolled here under the same name or number may be the same person,
        whom a restriction at the station would leave able to enter. Review settles it."""
        people, number = self._gallery.people, copy.record.number
        doubles = [one for one in people.named(copy.record.name) if not (number and one.number)]
        for other in (*doubles, *(people.numbered(number) if number else ())):
            if mark_of(self._gallery, other.id) is None:
                standing.withhold(self._gallery, self._keys, other.id)

    def _send_elsewhere(self, person_id: str, edits: Mapping[str, Edits], lap: str) -> None:
        """The edits outlast the person here, so a restored station cannot give the door back."""
        if record_of(self._gallery, person_id) is None:
            return
        self._limit(person_id, edits)
        if mark := mark_of(self._gallery, person_id):
            put_mark(self._gallery, person_id, replace(mark, lap=lap))
        self._let_go(person_id, self._gallery.state.get(_LEAVING + person_id, ""))

    def _limit(
        self, person_id: str, edits: Mapping[str, Edits], seen: tuple[str, ...] = ()
    ) -> None:
        if not edits or record_of(self._gallery, person_id) is None:
            return
        with self.outbox.receiving():
            if ours := record_of(self._gallery, person_id):
                facts = limited_by(ours.record.facts, edits, seen)
                if facts != ours.record.facts:
                    news = set(facts.history).difference(ours.record.facts.history)
                    self._merge_unlisted(with_facts(ours, facts), news)

    def _merge_unlisted(self, copy: Copy, at_station: set[str]) -> None:
        """Edits of the station's that came by another way than a page."""
        if record_of(self._gallery, copy.id):
            self._gallery.changes.merge(copy)
            mark = mark_of(self._gallery, copy.id)
            if mark and mark.contents:
                put_mark(self._gallery, copy.id, replace(mark, contents=mark.contents | at_station))
            self.outbox.check(copy.id)

    def _let_go(self, person_id: str, receipt: str = "") -> None:
        """With a receipt they were merged into someone else; without, they have lost this door."""
        gallery = self._gallery
        if self.outbox.is_unsent(person_id):
            gallery.state.put(_LEAVING + person_id, receipt)
            standing.withhold(gallery, self._keys, person_id)
        elif receipt:
            self._erase(person_id, receipt, Reason.MERGED)
        else:
            gallery.changes.forget(person_id)
            self._unlist(person_id)

    def _erase(self, person_id: str, receipt: str, reason: Reason | None = None) -> None:
        self._gallery.changes.remove(person_id, operator=_OPERATOR, reason=reason)
        self._gallery.state.put(RECEIPT + person_id, receipt)
        self._unlist(person_id)

    def _unlist(self, person_id: str) -> None:
        for prefix in (LISTED, _LEAVING):
            self._gallery.state.delete(prefix + person_id)
        standing.release(self._gallery, self._keys, person_id)
        self.outbox.check(person_id)

    def _sweep(self, position: Position) -> Position:
        """A restored station cannot remove people whom it has forgotten. They are refused here,
        and go back to it as if they had been enrolled here."""
        gallery = self._gallery
        for person_id in ids_under(gallery.state, LISTED):
            mark = mark_of(gallery, person_id)
            if mark and mark.lap != position.lap and not gallery.state.get(_LEAVING + person_id):
                with gallery.transaction():
                    move(gallery, self._keys, position, position)
                    standing.withhold(gallery, self._keys, person_id)
                    put_mark(gallery, person_id, Mark(position.lap, frozenset(), mark.format or 1))
                    self.outbox.check(person_id)
        swept = replace(position, swept=True, done=True)
        with gallery.transaction():
            move(gallery, self._keys, position, swept)
            standing.confirm(gallery, self._keys)
        return swept

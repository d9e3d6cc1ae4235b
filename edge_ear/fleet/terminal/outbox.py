"""A terminal's own changes, which it keeps until the station has them.

Nothing is queued. Someone is unsent for as long as their copy here holds something that neither
the station's last copy nor its acknowledgement did. That also covers whatever a restored station
has forgotten.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear.events import Kind
from edge_ear.fleet.arrivals import templates_to_offer
from edge_ear.fleet.edits import ERASED, contents, readable_copy
from edge_ear.fleet.messages import MAX_PERSON_BYTES
from edge_ear.fleet.parcels import PARCEL_CHANGES, Parcel
from edge_ear.fleet.terminal.marks import BY_OLD_TERMINAL, mark_of
from edge_ear.gallery import Copy, Gallery, PackedSample
from edge_ear.gallery.restrictions import REMOVED, Restrictions
from edge_ear.people.versioned import Versioned

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

RECEIPT = "fleet/receipt/"
_UNSENT, _TAKEN, _SCANNED = "fleet/unsent/", "fleet/acknowledged/", "fleet/scanned"
Contents = Mapping[str, Collection[str]]
"""By person: the ids of what was sent."""


class Outbox:
    """It follows the gallery's feed, so it sees a change whichever process made it."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery, self._state = gallery, gallery.state
        self._restrictions = Restrictions(gallery.folder)

    def unsent(self) -> list[str]:
        """Ids, in the order in which they changed."""
        while self._gallery.feed.sequence() > self._scanned():
            with self._gallery.transaction():
                self._scan(PARCEL_CHANGES)
        order = self._state.items(_UNSENT)
        return [name.removeprefix(_UNSENT) for name in sorted(order, key=order.__getitem__)]

    def is_unsent(self, person_id: str) -> bool:
        return bool(self._news(person_id))

    def unsent_edits(self, copy: Copy) -> Versioned:
        news = self._news(copy.id)
        edits = {
            name: {one: value for one, value in live.items() if one in news}
            for name, live in copy.record.facts.edits.items()
        }
        return Versioned(edits=edits, history=tuple(news))

    def acknowledged(self) -> list[str]:
        """Those of whom the station has taken something that has not come back in a roster."""
        return [name.removeprefix(_TAKEN) for name in self._state.names(_TAKEN)]

    @contextmanager
    def receiving(self) -> Iterator[None]:
        """A transaction for the station's changes. Call `check` for everyone whom it touches."""
        with self._gallery.transaction():
            self._scan(None)
            before = self._gallery.feed.sequence()
            yield
            if (after := self._gallery.feed.sequence()) != before:
                self._state.put(_SCANNED, [self._gallery.id, after])

    def check(self, person_id: str, order: int | None = None) -> None:
        if self._news(person_id):
            self._state.put(_UNSENT + person_id, order or self._gallery.feed.sequence())
            return
        self._state.delete(_UNSENT + person_id)
        if self._state.stamp(_TAKEN + person_id) and not self._beyond_roster(person_id):
            self._state.delete(_TAKEN + person_id)

    def acknowledge(self, taken: Contents) -> None:
        with self._gallery.transaction():
            for person_id, ids in taken.items():
                earlier = self._state.get(_TAKEN + person_id, ())
                self._state.put(_TAKEN + person_id, sorted({*earlier, *ids}))
                self.check(person_id)

    def forget_acknowledgements(self) -> None:
        """The station may have been restored."""
        for person_id in self.acknowledged():
            self._state.delete(_TAKEN + person_id)
            self.check(person_id)

    def parcels(
        self, person_ids: Iterable[str], recognizer: "Recognizer | None"
    ) -> Iterator[tuple[Parcel, Contents]]:
        parcel, sent = Parcel(), dict[str, Collection[str]]()
        for person_id in person_ids:
            if copy := readable_copy(self._gallery, person_id):
                sent[person_id] = self._pack(parcel, copy, recognizer)
            elif self._beyond_roster(person_id):
                parcel.erased.append(person_id)
                sent[person_id] = [ERASED]
            if parcel.full or len(sent) >= PARCEL_CHANGES:
                yield parcel, sent
                parcel, sent = Parcel(), {}
        if sent:
            yield parcel, sent

    def _pack(self, parcel: Parcel, copy: Copy, recognizer: "Recognizer | None") -> set[str]:
        """Gives the contents that the station has once it takes this."""
        there, taken = self._at_station(copy), self._state.get(_TAKEN + copy.id, ())
        samples, room = list[PackedSample](), MAX_PERSON_BYTES
        for sample in copy.samples:  # any that do not fit go next time
            if sample.digest not in there and sample.digest not in taken:
                if samples and len(sample.data) > room:
                    break
                samples.append(sample)
                room -= len(sample.data)
        copy = replace(copy, samples=tuple(samples))
        parcel.people.append(copy.encode())
        parcel.own_edits[copy.id] = [one for one in copy.record.facts.history if one not in there]
        if recognizer:
            parcel.templates |= templates_to_offer(self._gallery, recognizer, copy)
        return contents(copy)

    def _scanned(self) -> int:
        gallery_id, sequence = self._state.get(_SCANNED, ("", 0))
        return sequence if gallery_id == self._gallery.id else 0

    def _scan(self, limit: int | None) -> None:
        if changes := self._gallery.feed.after(self._scanned(), limit):
            for change in changes:
                self.check(change.person_id, change.sequence)
            self._state.put(_SCANNED, [self._gallery.id, changes[-1].sequence])

    def _news(self, person_id: str) -> set[str]:
        return self._beyond_roster(person_id).difference(self._state.get(_TAKEN + person_id, ()))

    def _beyond_roster(self, person_id: str) -> set[str]:
        if copy := readable_copy(self._gallery, person_id):
            return contents(copy) - self._at_station(copy)
        return {ERASED} if self._removed_by_hand(person_id) else set()

    def _at_station(self, copy: Copy) -> frozenset[str]:
        mark = mark_of(self._gallery, copy.id)
        if mark and mark.format == BY_OLD_TERMINAL:  # the next roster will tell
            return frozenset(contents(copy)).difference(copy.record.facts.history)
        return mark.contents if mark else frozenset()

    def _removed_by_hand(self, person_id: str) -> bool:
        """Only an operator's removal has no reason. One door's retention limits must not erase
        someone at the others, and a merge travels in the record that was kept."""
        if self._state.stamp(RECEIPT + person_id) or not self._gallery.people.was_removed(
            person_id
        ):
            return False
        if person_id not in self._restrictions.of(REMOVED):  # under 0.2.0 it meant this door alone
            return False
        logged = self._gallery.events(person_id=person_id, event=Kind.REMOVED, personal=False)
        return any(event.details.get("reason") is None for event in logged)

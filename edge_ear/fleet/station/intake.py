"""What the station does with a terminal's changes.

Restrictions apply at once. The rest is taken in if the terminal is believed and it collides with
nobody, and otherwise waits for review. Each person is one transaction.
"""

import logging
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.fleet.arrivals import only_new_samples, prepared
from edge_ear.fleet.edits import ERASED, contents, readable_copy, with_facts
from edge_ear.fleet.keys import may_enrol
from edge_ear.fleet.messages import well_formed
from edge_ear.fleet.parcels import Parcel
from edge_ear.fleet.station import held
from edge_ear.fleet.station.admission import restrict, suspend_for_removal, take_in, twins_of
from edge_ear.fleet.station.held import Held
from edge_ear.fleet.station.proposals import Proposal, refiled
from edge_ear.gallery import Copy, Gallery
from edge_ear.gallery.removals import PERSON_ID

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

log = logging.getLogger(__name__)

TAKEN = "fleet/taken/"


class Outcome(Enum):
    """What became of one person's changes."""

    KNOWN = auto()
    APPLIED = auto()
    REMOVED = auto()
    WAITING = auto()
    NO_ROOM = auto()
    UNUSABLE = auto()


@dataclass
class Taken:
    """`ids` are the people whose changes the terminal need not send again."""

    ids: list[str] = field(default_factory=list)
    outcomes: Counter[Outcome] = field(default_factory=Counter)


def taken_from(gallery: Gallery, terminal: str) -> dict[str, list[str]]:
    """What the station has of a terminal's that no roster will show, by person."""
    prefix = f"{TAKEN}{terminal}/"
    return {name.removeprefix(prefix): ids for name, ids in gallery.state.items(prefix).items()}


class Intake:
    """For one terminal's parcels."""

    def __init__(self, gallery: Gallery, recognizer: "Recognizer", terminal: str) -> None:
        self._gallery, self._recognizer, self._terminal = gallery, recognizer, terminal
        self._believed = may_enrol(gallery, terminal)

    def take(self, parcel: Parcel) -> Taken:
        """One who cannot be taken holds up nobody else."""
        taken = Taken()
        everything: list[str | bytes] = [*parcel.erased, *parcel.people]
        for sent in everything:
            try:
                with well_formed():
                    if isinstance(sent, bytes):
                        copy = Copy.decode(sent)
                        person_id, outcome = copy.id, self._person(copy, parcel)
                    else:
                        person_id, outcome = sent, self._removal(sent)
            except BadInput as error:
                why = type(error.__cause__ or error).__name__  # its text could hold a name
                log.warning("a change from %s cannot be used (%s)", self._terminal, why)
                outcome = Outcome.UNUSABLE
            taken.outcomes[outcome] += 1
            if outcome not in (Outcome.NO_ROOM, Outcome.UNUSABLE):
                taken.ids.append(person_id)
        return taken

    def _person(self, sent: Copy, parcel: Parcel) -> Outcome:
        gallery, note = self._gallery, f"{TAKEN}{self._terminal}/{sent.id}"
        had = set(gallery.state.get(note, ()))
        unseen = tuple(sample for sample in sent.samples if sample.digest not in had)
        copy = only_new_samples(gallery, replace(sent, samples=unseen))
        copy = prepared(self._recognizer, copy, parcel.templates if self._believed else None)
        with gallery.transaction():
            had = set(gallery.state.get(note, ()))
            if ERASED in had or contents(sent) <= had:
                return Outcome.KNOWN
            own_edits = set(parcel.own_edits.get(sent.id, ())) - had
            if (filed := refiled(gallery, copy, own_edits)) is None:
                return Outcome.KNOWN
            outcome = self._weigh(filed, own_edits)
            if outcome is not Outcome.NO_ROOM:
                ours = readable_copy(gallery, sent.id)
                if ours is None or not contents(sent) | had <= contents(ours):
                    gallery.state.put(note, sorted(contents(sent) | had))
                elif had:
                    gallery.state.delete(note)
            return outcome

    def _weigh(self, copy: Copy, own_edits: set[str]) -> Outcome:
        gallery, terminal = self._gallery, self._terminal
        earlier = held.load(gallery, copy.id, terminal, samples=True)
        if earlier:
            facts = earlier.copy.record.facts.joined(copy.record.facts)
            samples = {one.digest: one for one in (*earlier.copy.samples, *copy.samples)}
            kept = (one for one in samples.values() if facts.value(f"sample/{one.digest}"))
            copy = replace(with_facts(earlier.copy, facts), samples=tuple(kept))
            copy = prepared(self._recognizer, copy) if copy.samples else copy
        item = earlier or Held(copy, terminal, time.time())
        proposal = Proposal(gallery, copy)
        twins = twins_of(self._recognizer, proposal, item.distinct)
        outcome = Outcome.KNOWN if proposal.empty else Outcome.APPLIED
        if self._believed and not (earlier or twins or proposal.clashes()):
            take_in(gallery, proposal, terminal)
            return outcome
        proposal = restrict(gallery, proposal, terminal)
        if proposal.empty:
            held.drop(gallery, copy.id, terminal)
            return outcome
        if not held.has_room(gallery, terminal):
            return Outcome.NO_ROOM
        item = replace(item, copy=proposal.copy, own_edits=tuple({*item.own_edits, *own_edits}))
        held.store(gallery, replace(item, twins=tuple(dict.fromkeys((*twins, *item.twins)))))
        if not earlier:
            gallery.log(Kind.REVIEW_OPENED, copy.id, terminal=terminal)
        return Outcome.WAITING

    def _removal(self, person_id: str) -> Outcome:
        """Erasure cannot be undone, so from a terminal that is not believed it only suspends."""
        gallery, terminal = self._gallery, self._terminal
        if not PERSON_ID.fullmatch(person_id):
            raise ValueError("id")
        with gallery.transaction():
            note = f"{TAKEN}{terminal}/{person_id}"
            person = gallery.people.successor(person_id)
            gone = person is None and gallery.people.was_removed(person_id)
            if gone or ERASED in gallery.state.get(note, ()):
                return Outcome.KNOWN
            held.drop(gallery, person_id, terminal)
            if self._believed and (person is None or person.id == person_id):
                erased = gallery.changes.remove(person_id, operator=f"terminal {terminal}")
                return Outcome.REMOVED if erased else Outcome.KNOWN
            gallery.state.put(note, [ERASED])
            if person is None:  # in case they come from another terminal
                gallery.state.put(held.name_of(person_id, held.REMOVAL, terminal), {})
                return Outcome.KNOWN
            suspend_for_removal(gallery, person, terminal)
            return Outcome.WAITING

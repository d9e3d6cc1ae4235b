"""The steps by which a terminal's copy enters the gallery, at once or after review.

Each is for use inside a transaction.
"""

import time
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear.events import Kind
from edge_ear.fleet.edits import record_of, with_facts
from edge_ear.fleet.keys import may_enrol
from edge_ear.fleet.station import held
from edge_ear.fleet.station.proposals import Proposal
from edge_ear.gallery import Change, Gallery, Trust
from edge_ear.people import Person
from edge_ear.people.fields import PERSON_RULES, kind_of

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer


def twins_of(recognizer: "Recognizer", proposal: Proposal, distinct: Collection[str]) -> list[str]:
    """The people whose ears its new ones are likely to be. Those need their templates."""
    if not proposal.copy.samples:
        return []
    found = recognizer.duplicates(proposal.copy.samples, proposal.copy.id)
    return [one.person_id for one in found if one.person_id not in distinct]


def restrict(gallery: Gallery, proposal: Proposal, terminal: str) -> Proposal:
    """Apply what takes access away, and give what is left."""
    if proposal.ours is None:
        return proposal
    copy, facts = proposal.copy, proposal.copy.record.facts
    # A field that no command here can clear would shut them out for good, so it waits too.
    kinds = PERSON_RULES.keys() - (
        () if _keep_deleted_ears(gallery, proposal, terminal) else {"sample"}
    )
    known = {name: live for name, live in facts.edits.items() if kind_of(name) in kinds}
    limits = with_facts(copy, replace(facts, edits=known)).without_samples()
    gallery.changes.merge(limits, Trust.RESTRICTIONS)
    # Of hours that give as well as take, the taking is now an edit of the station's. It only
    # stands in for the terminal's, which must replace it if they are accepted.
    ours = record_of(gallery, copy.id) or proposal.ours
    made = ours.record.facts.history[len(proposal.present.history) :]
    history = (*facts.history, *(one for one in made if one not in facts.history))
    return Proposal(gallery, with_facts(copy, replace(facts, history=history)))


def _keep_deleted_ears(gallery: Gallery, proposal: Proposal, terminal: str) -> bool:
    """They stop counting at once, but only an operator erases them. False if there is no room."""
    person_id, asked = proposal.copy.id, proposal.asked
    stored = gallery.samples.of(person_id).values() if "sample" in map(kind_of, asked) else ()
    ears = [one for one in stored if one and asked.get(f"sample/{one.digest}") is False]
    if not ears or may_enrol(gallery, terminal):
        return True
    if not held.has_room(gallery, terminal):
        return False
    earlier = held.load(gallery, person_id, terminal, held.DELETED, samples=True)
    copy = replace(proposal.joined, samples=(*(earlier.copy.samples if earlier else ()), *ears))
    held.store(gallery, held.Held(copy, terminal, time.time()), held.DELETED)
    gallery.log(Kind.REVIEW_OPENED, person_id, terminal=terminal)
    return True


def take_in(gallery: Gallery, proposal: Proposal, terminal: str) -> None:
    """Edits that did not know of each other both stay, and wait for review."""
    person_id, present, joined = proposal.copy.id, proposal.present, proposal.joined.record.facts
    gallery.changes.merge(proposal.copy)
    if proposal.ours is None:
        _apply_others_restrictions(gallery, person_id)
    if any(joined.edits[name] != present.edits.get(name) for name in joined.conflicts()):
        name = held.name_of(person_id, held.CONFLICT, terminal)
        earlier = gallery.state.get(name, {}).get("edits", [])
        theirs = [one for one in joined.history if one not in present.history]
        gallery.state.put(name, {"time": time.time(), "edits": earlier + theirs})
        gallery.log(Kind.REVIEW_OPENED, person_id, terminal=terminal)


def suspend_for_removal(gallery: Gallery, person: Person, terminal: str) -> None:
    """It notes which suspension is its own, since a rejection may lift no other."""
    gallery.changes.apply(Change(person.id, {"suspended": True}, operator=f"terminal {terminal}"))
    ours = [] if person.rights.suspended else suspensions(gallery, person.id)
    waiting = {"time": time.time(), "suspensions": ours}
    gallery.state.put(held.name_of(person.id, held.REMOVAL, terminal), waiting)
    gallery.log(Kind.REVIEW_OPENED, person.id, terminal=terminal)


def suspensions(gallery: Gallery, person_id: str) -> list[str]:
    """The ids of the edits that now say whether they are suspended."""
    copy = record_of(gallery, person_id)
    return sorted(copy.record.facts.edits.get("suspended", ())) if copy else []


def _apply_others_restrictions(gallery: Gallery, person_id: str) -> None:
    """Several terminals give a restored station the same person, each with its own limits."""
    for _, what, terminal in held.waiting(gallery, person_id):
        if what == held.REMOVAL and (person := gallery.people.get(person_id)):
            suspend_for_removal(gallery, person, terminal)
        elif what == held.COPY and (other := held.load(gallery, person_id, terminal, samples=True)):
            left = restrict(gallery, Proposal(gallery, other.copy), terminal)
            if left.empty:
                held.drop(gallery, person_id, terminal)
            else:
                held.store(gallery, replace(other, copy=left.copy))

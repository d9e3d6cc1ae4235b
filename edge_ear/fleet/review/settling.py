"""An operator's decision. Each is one transaction, and reaches the terminals as any change does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear.errors import BadInput
from edge_ear.events import Kind, Reason
from edge_ear.fleet.arrivals import prepared
from edge_ear.fleet.edits import record_of, with_facts
from edge_ear.fleet.review.items import (
    Item,
    disputed,
    held_with_ears,
    item,
    item_of,
    proposal_of,
    unchanged,
)
from edge_ear.fleet.station import held
from edge_ear.fleet.station.admission import suspensions, take_in, twins_of
from edge_ear.fleet.station.held import Held
from edge_ear.fleet.station.proposals import Proposal
from edge_ear.gallery import Change, Gallery

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer


def settle(
    gallery: Gallery,
    item_id: str,
    choice: str,
    recognizer: "Recognizer",
    *,
    operator: str | None = None,
) -> Item | None:
    """Gives the item that waits in its place, if they turn out to collide with someone else."""
    return _settle(gallery, item(gallery, item_id), choice, recognizer, operator)


def settle_each(
    gallery: Gallery,
    seen: Iterable[Item],
    choice: str,
    recognizer: "Recognizer",
    *,
    operator: str | None = None,
) -> Iterator[tuple[Item, Item | None]]:
    """Each with what waits in its place. One that an earlier decision has changed is left."""
    for one in seen:
        now = item_of(gallery, one.source)
        same = now is not None and now.id == one.id
        yield one, _settle(gallery, one, choice, recognizer, operator) if same else now


def _settle(
    gallery: Gallery, seen: Item, choice: str, recognizer: "Recognizer", operator: str | None
) -> Item | None:
    if choice not in seen.choices:
        choices = " or ".join(one.replace("_", " ") for one in seen.choices)
        raise BadInput(f"that cannot be chosen here: choose {choices}")
    (person_id, what, terminal), waiting = seen.source, held_with_ears(gallery, seen.source)
    if waiting and choice != "reject":
        waiting = replace(waiting, copy=prepared(recognizer, waiting.copy))
    with gallery.transaction():
        unchanged(gallery, seen)
        if waiting is None:
            stored = gallery.state.require(name := held.name_of(*seen.source))
            gallery.state.delete(name)
            if what == held.REMOVAL:
                _settle_removal(gallery, seen.person.id, stored["suspensions"], choice, operator)
            else:
                _settle_conflict(gallery, seen.person.id, stored["edits"], choice)
        elif what == held.DELETED:
            held.drop(gallery, person_id, terminal, what)
            if choice == "reject":
                back = Change(seen.person.id, add_samples=waiting.copy.samples, operator=operator)
                gallery.changes.apply(back)
        elif not _settle_copy(gallery, seen, waiting, choice, recognizer, operator):
            return item_of(gallery, seen.source)
        gallery.log(
            Kind.REVIEW_SETTLED, seen.person.id, operator=operator, terminal=terminal, mode=choice
        )
    return None


def _settle_removal(
    gallery: Gallery, person_id: str, our_edits: list[str], choice: str, operator: str | None
) -> None:
    if choice == "accept":
        gallery.changes.remove(person_id, operator=operator)
    elif our_edits and suspensions(gallery, person_id) == our_edits:  # and nobody else's
        gallery.changes.apply(Change(person_id, {"suspended": False}, operator=operator))


def _settle_conflict(gallery: Gallery, person_id: str, own_edits: list[str], choice: str) -> None:
    if ours := record_of(gallery, person_id):
        facts = ours.record.facts
        values = {
            name: {"reject": station, "accept": device, "merge": facts.value(name)}[choice]
            for name, (station, device) in disputed(facts, own_edits).items()
        }
        gallery.changes.merge(with_facts(ours, facts.edited(values)))


def _settle_copy(
    gallery: Gallery,
    seen: Item,
    waiting: Held,
    choice: str,
    recognizer: "Recognizer",
    operator: str | None,
) -> bool:
    """False if it must go on waiting."""
    proposal = proposal_of(gallery, waiting)
    assert proposal, "an item has one"
    person_id, other_id = proposal.copy.id, seen.other.id if seen.other else ""
    if choice == "keep_both":
        proposal = Proposal(gallery, proposal.yielding([other_id]))
        waiting = replace(waiting, distinct=(*waiting.distinct, other_id))
    if choice in ("accept", "keep_both"):
        twins = twins_of(recognizer, proposal, waiting.distinct)
        if twins or proposal.clashes():
            copy = proposal.copy if person_id == waiting.copy.id else waiting.copy
            held.store(gallery, replace(waiting, copy=copy, twins=tuple(twins)))
            return False
    held.drop(gallery, waiting.copy.id, waiting.terminal)
    if choice == "merge":
        others = {clash.other.id for clash in proposal.clashes()} - {other_id}
        take_in(gallery, Proposal(gallery, proposal.yielding(others)), waiting.terminal)
        gallery.changes.absorb(other_id, person_id, operator=operator)
    elif choice != "reject":
        take_in(gallery, proposal, waiting.terminal)
    elif proposal.ours:
        gallery.changes.merge(proposal.undone())
    else:
        gallery.changes.remove(person_id, operator=operator, reason=Reason.REJECTED)
    return True

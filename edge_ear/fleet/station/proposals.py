"""What a terminal's copy of someone would change at the station, and whom it collides with."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from edge_ear.fleet.arrivals import only_new_samples
from edge_ear.fleet.edits import beside, differing, new_edit, record_of, value_of, with_facts
from edge_ear.gallery import Copy, Gallery
from edge_ear.people import Person
from edge_ear.people.text import MAX_NAME_LENGTH
from edge_ear.people.versioned import Versioned


class Clash(NamedTuple):
    """`field` is `name`, `number` or a card's."""

    field: str
    other: Person


def refiled(gallery: Gallery, copy: Copy, own_edits: Collection[str]) -> Copy | None:
    """If they were merged into someone, as a change to that person. None if they were erased."""
    if not gallery.people.was_removed(copy.id):
        return copy
    keeper = gallery.people.successor(copy.id)
    if keeper is None or (kept := record_of(gallery, keeper.id)) is None:
        return None
    facts = kept.record.facts
    for name, live in copy.record.facts.edits.items():
        news = {one: v for one, v in live.items() if one in own_edits and one not in facts.history}
        if news and value_of(name, news) != facts.value(name):
            if name in facts.base and name not in facts.edits:  # else they would replace it unseen
                facts = beside(facts, name, new_edit(name, facts.value(name)))
            facts = beside(facts, name, news)
    return replace(with_facts(kept, facts), samples=copy.samples)


class Proposal:
    """One look at the gallery: make another after anything has changed."""

    def __init__(self, gallery: Gallery, copy: Copy) -> None:
        self._gallery, self.copy = gallery, only_new_samples(gallery, copy)
        self.ours = record_of(gallery, copy.id)
        self.present = self.ours.record.facts if self.ours else Versioned()
        theirs = copy.record.facts
        self.joined = with_facts(self.copy, self.present.joined(theirs)) if self.ours else self.copy

    @cached_property
    def asked(self) -> dict[str, Any]:
        """The fields that the terminal has otherwise, with its values."""
        present, joined = self.present, self.joined.record.facts
        asked = {name: joined.value(name) for name in differing(present, joined)}
        for name, live in self.copy.record.facts.edits.items():
            news = {one: value for one, value in live.items() if one not in present.history}
            if news and value_of(name, news) != present.value(name):
                asked[name] = value_of(name, news)
        return asked

    @property
    def empty(self) -> bool:
        return self.ours is not None and not self.asked and not self.copy.samples

    def clashes(self) -> list[Clash]:
        record, people = self.joined.record, self._gallery.people
        found = []
        if record.number and "number" in self.asked:
            found += [Clash("number", one) for one in people.numbered(record.number)]
        for card in record.held("card"):
            if f"card/{card}" in self.asked:
                found += [Clash(f"card/{card}", one) for one in people.card_holders(card)]
        if self.asked.keys() & {"name", "number"}:
            namesakes = people.named(record.name)
            found += [Clash("name", one) for one in namesakes if not (one.number and record.number)]
        return [one for one in found if one.other.id != record.id]

    def yielding(self, to: Collection[str]) -> Copy:
        """The copy, having given up whatever those people already have."""
        proposal = self
        while clash := next((one for one in proposal.clashes() if one.other.id in to), None):
            value = proposal.present.value(clash.field)
            if clash.field == "name":
                value = self._free_name(proposal.joined.record.name)
            facts = proposal.joined.record.facts.edited({clash.field: value})
            proposal = Proposal(self._gallery, with_facts(proposal.copy, facts))
        return proposal.copy

    def undone(self) -> Copy:
        """The station's own values, as edits that knew of the terminal's and so replace them."""
        values = {name: self.present.value(name) for name in self.asked}
        values |= {f"sample/{sample.digest}": False for sample in self.copy.samples}
        return with_facts(self.joined, self.joined.record.facts.edited(values)).without_samples()

    def _free_name(self, name: str) -> str:
        names = (f"{name[: MAX_NAME_LENGTH - 8].rstrip()} ({number})" for number in count(2))
        return next(one for one in names if not self._gallery.people.named(one))

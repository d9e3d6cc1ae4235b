"""Keeps the limits that were set under 0.2.0, which made no edits.

They are in the record's base, which the station's copy replaces. So they become edits first.
"""

from edge_ear.events import Kind
from edge_ear.fleet.edits import beside, new_edit, with_facts
from edge_ear.fleet.terminal.marks import BY_OLD_TERMINAL, mark_of
from edge_ear.gallery import Copy, Gallery
from edge_ear.people.fields import is_bar, kind_of, rule_of, stricter

_OLD_FLEET_OPERATOR = "fleet"


def keep_old_limits(gallery: Gallery, ours: Copy, theirs: Copy) -> None:
    """Make an edit of each limit in our base that the station's copy must not lift."""
    facts, their_base = ours.record.facts, theirs.record.facts.base
    mark = mark_of(gallery, ours.id)
    old = mark is not None and mark.format == BY_OLD_TERMINAL
    if (facts.base == their_base and not (old and facts.base.get("suspended"))) or (
        mark and mark.format == 1  # a new base is how a station of 0.2.0 lifts a limit
    ):
        return
    by_hand, otherwise = _changed_by_hand(gallery, ours.id) if old else ({}, True)
    for name in {**facts.base, **their_base}.keys() - facts.edits.keys():
        if rule_of(name).strictest and by_hand.get(kind_of(name), otherwise):
            there = their_base.get(name, rule_of(name).default)
            both = stricter(name, facts.value(name), there)
            if both != there or (is_bar(name) and facts.value(name) and name in by_hand):
                facts = beside(facts, name, new_edit(name, both))
    if facts != ours.record.facts:
        gallery.changes.merge(with_facts(ours, facts), log=False)


def _changed_by_hand(gallery: Gallery, person_id: str) -> tuple[dict[str, bool], bool]:
    """For each kind of field that has changed since the roster last overwrote them, whether an
    operator did that. Then the answer for the rest, which is yes if the log no longer tells."""
    kinds: dict[str, bool] = {}
    wanted = (Kind.CHANGED, Kind.IMPORTED)
    for event in gallery.events(person_id=person_id, event=wanted, newest_first=True):
        if event.event == Kind.CHANGED:
            for kind in event.details["changed"]:
                by_hand = event.details.get("operator") != _OLD_FLEET_OPERATOR
                kinds.setdefault("card" if kind == "cards" else kind, by_hand)
        elif "changed" not in event.details:  # as 0.2.0 logged it
            return kinds, False
    return kinds, True

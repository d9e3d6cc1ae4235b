"""Keeps the limits that were set under 0.2.0, which made no edits.

They are in the record's base, which the station's copy replaces. So they become edits first.
"""

from edge_ear.events import Kind
from edge_ear.fleet.edits import beside, new_edit
from edge_ear.fleet.terminal.marks import BY_OLD_TERMINAL, Mark
from edge_ear.gallery import Copy, Gallery
from edge_ear.people.fields import kind_of, rule_of, stricter
from edge_ear.people.versioned import Versioned

_OLD_FLEET_OPERATOR = "fleet"


def with_old_limits(gallery: Gallery, ours: Copy, theirs: Copy, mark: Mark | None) -> Versioned:
    """Our facts, with an edit for each limit of our base that theirs lacks and must not lift."""
    facts, their_base = ours.record.facts, theirs.record.facts.base
    if facts.base == their_base or (mark and mark.format == 1):  # that is how such a station lifts
        return facts
    old = mark is not None and mark.format == BY_OLD_TERMINAL
    by_hand = _changed_by_hand(gallery, ours.id) if old else None
    for name in {**facts.base, **their_base}.keys() - facts.edits.keys():
        there = their_base.get(name, rule_of(name).default)
        if rule_of(name).strictest and (by_hand is None or kind_of(name) in by_hand):
            both = stricter(name, facts.value(name), there)
            if both != there:
                facts = beside(facts, name, new_edit(name, both))
    return facts


def _changed_by_hand(gallery: Gallery, person_id: str) -> set[str] | None:
    """At this door, since the roster last overwrote them. None if the log no longer tells."""
    kinds: set[str] = set()
    wanted = (Kind.CHANGED, Kind.IMPORTED)
    for event in gallery.events(person_id=person_id, event=wanted, newest_first=True):
        if event.event == Kind.IMPORTED:
            if "changed" not in event.details:  # as 0.2.0 logged it
                return kinds
        elif event.details.get("operator") != _OLD_FLEET_OPERATOR:
            kinds.update("card" if one == "cards" else one for one in event.details["changed"])
    return None

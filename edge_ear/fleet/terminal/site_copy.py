"""A terminal's copy of the site's rules."""

from collections.abc import Iterable
from typing import Any

from edge_ear.fleet import signed_site
from edge_ear.fleet.edits import limited_by
from edge_ear.fleet.keys import TerminalKeys
from edge_ear.gallery import Gallery
from edge_ear.people.versioned import Versioned

_SIGNED, _MARK = "fleet/signed_site", "fleet/site_mark"


class SiteCopy:
    """It keeps every signed copy that holds something which the others lack: usually one."""

    def __init__(self, gallery: Gallery, keys: TerminalKeys) -> None:
        self._gallery, self._keys = gallery, keys

    def mark(self) -> str | None:
        """None until this fleet's rules have come."""
        fleet, mark = self._gallery.state.get(_MARK, (None, None))
        return mark if fleet == self._keys.fleet else None

    def signed(self) -> list[str]:
        return self._gallery.state.get(_SIGNED, []) if self.mark() else []

    def take(self, copies: Iterable[str]) -> None:
        gallery = self._gallery
        for text in copies:
            if text in self.signed():  # a notice and a page often bring the same
                continue
            rules = self._rules(text)
            with gallery.transaction():
                kept = {one: set(self._rules(one)["history"]) for one in self.signed()}
                gallery.site.merge(rules, replace=not kept)
                edits = set(rules["history"])
                if not any(edits <= known for known in kept.values()):
                    kept = {one: known for one, known in kept.items() if not known <= edits}
                    mark = signed_site.mark_of(edits.union(*kept.values()))
                    gallery.state.put(_SIGNED, [*kept, text])
                    gallery.state.put(_MARK, [self._keys.fleet, mark])

    def take_limits(self, copies: Iterable[str]) -> None:
        """From a roster that is otherwise refused. The first rules have nothing to be added to."""
        if self.mark() is None:
            self.take(copies)
        for rules in map(self._rules, copies):
            with self._gallery.transaction():
                ours = Versioned.from_stored(self._gallery.site.copy())
                limited = limited_by(ours, rules["edits"], rules["history"])
                self._gallery.site.merge(limited.stored())

    def _rules(self, text: str) -> dict[str, Any]:
        return signed_site.rules_in(self._keys, text)

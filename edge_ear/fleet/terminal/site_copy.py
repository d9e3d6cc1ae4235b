"""A terminal's copy of the site's rules."""

from collections.abc import Iterable
from typing import Any

from edge_ear.fleet import signed_site
from edge_ear.fleet.edits import limited_by
from edge_ear.fleet.keys import TerminalKeys
from edge_ear.gallery import Gallery
from edge_ear.people.versioned import Versioned

_SIGNED, _MARK = "fleet/signed_site", "fleet/site_mark"
_REFUSED = "fleet/refused_site"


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
                self.take_limits(self._refused())
                gallery.state.delete(_REFUSED)

    def take_limits(self, copies: Iterable[str]) -> None:
        """From a roster that is otherwise refused. The first rules to be accepted replace ours,
        so a copy that comes before them is kept, to limit those too."""
        for text in copies:
            rules = self._rules(text)
            with self._gallery.transaction():
                if self.mark() is None:
                    self._keep_refused(text, set(rules["history"]))
                ours = Versioned.from_stored(self._gallery.site.copy())
                limited = limited_by(ours, rules["edits"], rules["history"])
                self._gallery.site.merge(limited.stored())

    def _refused(self) -> list[str]:
        fleet, texts = self._gallery.state.get(_REFUSED, (None, []))
        return texts if fleet == self._keys.fleet else []

    def _keep_refused(self, text: str, edits: set[str]) -> None:
        others = [one for one in self._refused() if not edits >= set(self._rules(one)["history"])]
        self._gallery.state.put(_REFUSED, [self._keys.fleet, [*others, text]])

    def _rules(self, text: str) -> dict[str, Any]:
        return signed_site.rules_in(self._keys, text)

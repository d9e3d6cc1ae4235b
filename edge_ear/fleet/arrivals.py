"""People from a roster, with their templates made before the door can see them.

Otherwise the next person at the door would wait while everyone new was worked through.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from edge_ear import matchers
from edge_ear.errors import DeviceFault
from edge_ear.gallery import Copy, Gallery, PackedSample, Trust
from edge_ear.matchers.base import Matcher
from edge_ear.scoring.recipes import RECIPES
from edge_ear.types import Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

MatchersFor = Callable[[Sample], Sequence[Matcher]]


def matchers_of(ears: "Recognizer") -> MatchersFor:
    def matchers_for(sample: Sample) -> list[Matcher]:
        flat = RECIPES.get(ears.matcher, ()) if sample.crop is not None else ()
        scanned = sample.cloud is not None and ears.settings.depth.mode != "off"
        return [*map(matchers.load, flat), *([ears.depth_matcher] if scanned else [])]

    return matchers_for


class Arrival:
    """Making one is the slow part, and takes no lock."""

    def __init__(self, gallery: Gallery, data: bytes, matchers_for: MatchersFor | None) -> None:
        self._gallery = gallery
        self.copy = Copy.decode(data)
        if matchers_for is None or gallery.people.was_removed(self.copy.id):
            return
        here = {sample.digest for sample in gallery.samples.of(self.copy.id).values() if sample}
        new = (sample for sample in self.copy.samples if sample.digest not in here)
        self.copy = replace(self.copy, samples=tuple(_ready(one, matchers_for) for one in new))

    def store(self) -> None:
        self._gallery.changes.merge(self.copy, Trust.STATION)


def _ready(packed: PackedSample, matchers_for: MatchersFor) -> PackedSample:
    sample, templates = packed.unpacked(), {}
    for matcher in matchers_for(sample):
        with suppress(DeviceFault):  # it is then made when first needed
            templates[matcher.name, matcher.fingerprint] = matcher.template(sample)
    return packed._replace(templates=templates)

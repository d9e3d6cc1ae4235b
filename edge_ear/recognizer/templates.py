"""One matcher's templates from the gallery, made again from the stored samples when stale."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

import numpy as np

from edge_ear.errors import StorageFault
from edge_ear.gallery import Gallery, PackedSample
from edge_ear.matchers.base import Matcher
from edge_ear.scoring import conditions
from edge_ear.types import Sample, Side

CACHED_BYTES = 48_000_000
BySample = dict[int, np.ndarray]
BySide = dict[Side, BySample]


class _Conditions(Matcher):
    """Lets a sample's conditions be stored and rebuilt as a template. It tells nobody apart."""

    name = "conditions"
    model_files = conditions.MODEL_FILES

    def template(self, sample: Sample) -> np.ndarray:
        return conditions.conditions_of(sample)

    def compare(self, probe: np.ndarray, gallery: Sequence[np.ndarray]) -> np.ndarray:
        return np.full(len(gallery), -np.inf)


CONDITIONS = _Conditions()


def template_of(sample: Sample, matcher: Matcher) -> np.ndarray:
    if matcher.name not in sample.templates:
        sample.templates[matcher.name] = matcher.template(sample)
    return sample.templates[matcher.name]


def stored_form(sample: Sample, matcher: Matcher) -> np.ndarray:
    return matcher.stored_form(template_of(sample, matcher))


def unpacked(sample: Sample | PackedSample, embedder: Matcher) -> Sample:
    """With the templates that it brought for a search, whose stored form is whole."""
    if isinstance(sample, Sample):
        return sample
    whole = sample.unpacked()
    for matcher in (embedder, CONDITIONS):
        if (template := sample.templates.get((matcher.name, matcher.fingerprint))) is not None:
            whole.templates[matcher.name] = template
    return whole


def packed_with(
    sample: Sample | PackedSample, whole: Sample, matchers: Iterable[Matcher]
) -> PackedSample:
    """With a stored form for each of `matchers`, made from `whole` unless it brought one."""
    packed = sample if isinstance(sample, PackedSample) else PackedSample.of(sample, {})
    templates = {}
    for matcher in matchers:
        brought = packed.templates.get(key := (matcher.name, matcher.fingerprint))
        templates[key] = stored_form(whole, matcher) if brought is None else brought
    return packed._replace(templates=templates)


def _size(by_side: BySide) -> int:
    return 300 + sum(t.nbytes + 200 for side in by_side.values() for t in side.values())


class TemplateCache:
    """Keeps in memory the templates of the people who were asked for most recently."""

    def __init__(self, gallery: Gallery, matcher: Matcher) -> None:
        self.gallery, self.matcher = gallery, matcher
        self._people: OrderedDict[str, BySide] = OrderedDict()
        self._bytes = 0
        self._rebuilt: deque[tuple[int, np.ndarray]] = deque()

    def stream(self, person_ids: Iterable[str] | None = None) -> Iterator[tuple[str, BySide]]:
        """Each person's templates, without the empty ones, straight from the gallery."""
        rows = self.gallery.samples.templates(
            self.matcher.name, self.matcher.fingerprint, person_ids
        )
        for person_id, theirs in groupby(rows, lambda row: row.person_id):
            by_side: BySide = {}
            for row in theirs:
                template = row.template
                if template is None and (sample := self.gallery.samples.load(row.sample_id)):
                    template = stored_form(sample, self.matcher)
                    self._rebuilt.append((row.sample_id, template))
                if template is not None and template.size:
                    by_side.setdefault(row.side, {})[row.sample_id] = template
            yield person_id, by_side

    def save(self, at_least: int = 1) -> None:
        """Store what was rebuilt. It can be made again, so a full disk must not stop a decision."""
        if len(self._rebuilt) >= at_least:
            rebuilt, self._rebuilt = self._rebuilt, deque()
            with suppress(StorageFault):
                name, fingerprint = self.matcher.name, self.matcher.fingerprint
                self.gallery.samples.put_templates(name, fingerprint, dict(rebuilt.copy()))

    def forget(self, person_ids: Iterable[str] | None) -> None:
        for person_id in list(self._people) if person_ids is None else person_ids:
            if person_id in self._people:
                self._bytes -= _size(self._people.pop(person_id))

    def get(self, person_ids: list[str], side: Side) -> list[BySample]:
        if missing := [person for person in person_ids if person not in self._people]:
            found = dict(self.stream(missing))
            for person_id in missing:
                self._people[person_id] = found.get(person_id, {})
                self._bytes += _size(self._people[person_id])
        for person_id in person_ids:
            self._people.move_to_end(person_id)
        templates = [self._people[person_id].get(side, {}) for person_id in person_ids]
        while self._bytes > CACHED_BYTES:
            self._bytes -= _size(self._people.popitem(last=False)[1])
        return templates

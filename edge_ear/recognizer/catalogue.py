"""What is held in memory of a gallery, kept in step with changes by any process."""

import threading
from typing import NamedTuple

import numpy as np

from edge_ear.gallery import Gallery
from edge_ear.matchers.base import Matcher
from edge_ear.recognizer.index import Index
from edge_ear.recognizer.templates import BySample, TemplateCache
from edge_ear.scoring.site import REFERENCE_PEOPLE
from edge_ear.types import Side

SAVE_EVERY = 64


class _Load(NamedTuple):
    done: threading.Event
    ahead: bool


class Catalogue:
    """Templates and indexes by matcher. `generation` moves on whenever anyone's ears change."""

    def __init__(self, gallery: Gallery) -> None:
        self.gallery = gallery
        self.generation = 0
        # Never held while writing: an enrolment takes the gallery's write lock, then this one.
        self._lock = threading.RLock()
        self._revision: int | None = None
        self._reference: list[str] = []
        self._caches: dict[str, TemplateCache] = {}
        self._indexes: dict[str, tuple[Index, set[str]]] = {}
        self._loading: dict[str, _Load] = {}

    def refresh(self) -> None:
        with self._lock:
            revision = self.gallery.feed.revision()
            if revision == self._revision:
                return
            changed = (
                None if self._revision is None else self.gallery.feed.changed_since(self._revision)
            )
            for cache in self._caches.values():
                cache.forget(changed)
            if changed is None:
                self._indexes.clear()
            for _, stale in self._indexes.values():
                stale.update(changed or ())
            if changed is None or changed:
                self._reference = self.some_people(REFERENCE_PEOPLE)
                self.generation += 1
            self._revision = revision

    def some_people(self, count: int) -> list[str]:
        return self.gallery.samples.some_person_ids(count)

    @property
    def reference(self) -> list[str]:
        """The people against whom scores are normalised."""
        return self._reference

    def _cache(self, matcher: Matcher) -> TemplateCache:
        with self._lock:
            if matcher.name not in self._caches:
                self._caches[matcher.name] = TemplateCache(self.gallery, matcher)
            self._caches[matcher.name].matcher = matcher  # the depth matcher can be replaced
            return self._caches[matcher.name]

    def templates(self, matcher: Matcher, people: list[str], side: Side) -> list[BySample]:
        cache = self._cache(matcher)
        with self._lock:
            templates = cache.get(people, side)
        cache.save()
        return templates

    def rebuild(self, matcher: Matcher, index: Index | None = None) -> None:
        """Go through everyone, holding up other threads for no more than a person at a time."""
        cache = self._cache(matcher)
        for person_id, templates in cache.stream():
            cache.save(SAVE_EVERY)
            if index:
                with self._lock:
                    index.put(person_id, templates)
        cache.save()

    def load_index(self, matcher: Matcher, ahead: bool = False) -> None:
        """Unless another thread is at it. No search waits for a load that is `ahead` of need."""
        with self._lock:
            self.refresh()
            if matcher.name in self._indexes:
                return
            index, _ = self._indexes[matcher.name] = Index(), set()
            load = self._loading[matcher.name] = _Load(threading.Event(), ahead)
        try:
            self.rebuild(matcher, index)
        except BaseException:
            self._indexes.pop(matcher.name, None)
            raise
        finally:
            with self._lock:  # a newer load may have taken this one's place
                if self._loading.get(matcher.name) is load:
                    del self._loading[matcher.name]
            load.done.set()

    def await_index(self, matcher: Matcher, even_if_ahead: bool = True) -> None:
        self.load_index(matcher)
        while (load := self._loading.get(matcher.name)) and (even_if_ahead or not load.ahead):
            load.done.wait()
            self.load_index(matcher)  # in case that one failed

    def nearest(self, matcher: Matcher, probe: np.ndarray, side: Side, people: int) -> list[str]:
        if self.gallery.writing:
            self.load_index(matcher)
            if matcher.name in self._loading:  # that load may be waiting for this thread's lock
                self.rebuild(matcher, whole := Index())
                return whole.nearest(probe, side, people)
        else:
            self.await_index(matcher, even_if_ahead=False)
        with self._lock:
            index, stale = self._indexes.get(matcher.name, (Index(), set()))
            if stale:
                index.remove(stale)
                for person_id, vectors in self._cache(matcher).stream(stale):
                    index.put(person_id, vectors)
                # A load that is under way may yet put an older version of these people.
                if matcher.name not in self._loading:
                    stale.clear()
            return index.nearest(probe, side, people)

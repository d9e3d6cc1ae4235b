"""The library's front door."""

import copy
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import numpy as np

from edge_ear import matchers, runtime
from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.gallery import Gallery, Person
from edge_ear.matchers.base import Matcher
from edge_ear.matchers.vectors import VectorMatcher
from edge_ear.people.person import clean_name
from edge_ear.recognizer import enrolment
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.evidence import Evidence, Examiner
from edge_ear.recognizer.inputs import Reader, Tracker
from edge_ear.recognizer.likeness import one_person
from edge_ear.recognizer.templates import stored_form
from edge_ear.scoring.attempt import threshold
from edge_ear.scoring.recipes import RECIPES
from edge_ear.settings import Settings
from edge_ear.types import MATCHERS, NO_SCORE, Ear, Enrolment, Input, Result, Sample, Side

MAX_FRAMES = 32
CLEAR_LEAD = 1.0
"""When two people pass, the better must be ten times less likely to be chance."""

Inputs = Input | Iterable[Input]


def _as_list(inputs: Inputs) -> list[Input]:
    single = isinstance(inputs, str | bytes | np.ndarray) or not isinstance(inputs, Iterable)
    return [inputs] if single else list(inputs)  # type: ignore[arg-type, list-item]


def _known_matcher(name: str) -> str:
    if name not in MATCHERS:
        raise BadInput(f"the matcher must be one of {', '.join(MATCHERS)}, not {name!r}")
    return name


class Recognizer:
    """Safe to share between threads. Every call sees other processes' changes at once."""

    def __init__(self, gallery: Gallery, matcher: str, settings: Settings) -> None:
        self.gallery, self.matcher, self.settings = gallery, _known_matcher(matcher), settings
        self._depth_matcher: Matcher | None = None
        self._reader = Reader()
        self.catalogue = Catalogue(gallery)
        runtime.select(settings.recognition.runtime)

    @classmethod
    def open(
        cls,
        folder: str | os.PathLike[str],
        matcher: str | None = None,
        *,
        settings: Settings | None = None,
        passphrase: str | None = None,
    ) -> Self:
        """Creates the folder on first use. With no `matcher`, the settings' one, which is auto."""
        settings = settings or Settings()
        matcher = _known_matcher(settings.recognition.matcher if matcher is None else matcher)
        return cls(Gallery.open(folder, settings.storage, passphrase), matcher, settings)

    def close(self) -> None:
        self.gallery.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def using(self, matcher: str) -> Self:
        """The same open gallery, with another matcher."""
        other = copy.copy(self)
        other.matcher = _known_matcher(matcher)
        return other

    @property
    def depth_matcher(self) -> Matcher:
        """Replace it to have scans matched in another process or on another host."""
        return self._depth_matcher or matchers.load("surface")

    @depth_matcher.setter
    def depth_matcher(self, matcher: Matcher) -> None:
        self._depth_matcher = matcher

    def detect(self, source: Input) -> list[Ear]:
        """Best first, with those that are not usable last: see `Ear.problem`."""
        return self._reader.detect(source)

    def extract(self, source: Input, side: Side | None = None) -> Sample:
        return self._reader.extract(source, side)

    def tracker(self) -> Tracker:
        return Tracker()

    def people(self) -> list[str]:
        return self.gallery.names()

    def remove(self, name: str) -> None:
        self.gallery.remove(name)
        self.catalogue.refresh()

    def enroll(
        self,
        name: str,
        inputs: Inputs,
        *,
        override: bool = False,
        operator: str | None = None,
        consent: str | None = None,
        side: Side | None = None,
    ) -> Enrolment:
        """Adds samples. `override` enrols what would raise EnrolmentRefused, and logs that."""
        name = clean_name(name)
        samples, skipped = enrolment.gather(self._reader, _as_list(inputs), side)
        parts = self._parts("auto") + self._parts(self.matcher)
        if depth_matcher := self._depth_matcher_for(samples):
            parts.append(depth_matcher)
        stored = [replace(sample) for sample in samples]
        for kept, sample in zip(stored, samples, strict=True):
            kept.templates.update({part.name: stored_form(sample, part) for part in parts})
        # Before the write lock is taken, since it may take seconds.
        self.catalogue.await_index(parts[0])
        with self.gallery.transaction():
            self.catalogue.refresh()
            objection = enrolment.objection(self.catalogue, name, samples, depth_matcher)
            if objection and not override:
                raise objection
            person = self.gallery.add_samples(
                name,
                stored,
                {part.name: part.fingerprint for part in parts},
                operator=operator,
                consent=consent,
                override=objection.reason if objection else None,
            )
        return Enrolment(person.name, len(samples), skipped)

    def verify(self, name: str, inputs: Inputs, *, log: bool = True) -> Result:
        """Is this the person of that name?"""
        claimed = self.gallery.require(name)
        samples = self._samples(inputs)
        result, _ = self._decide(samples, self._examine(samples, [claimed.id]), people=1)
        if log:
            self._log("verified", claimed, result)
        return result

    def identify(self, inputs: Inputs, *, log: bool = True) -> Result:
        """Who is this, if anyone?"""
        samples = self._samples(inputs)
        evidence = self._examine(samples, None)
        people = self.gallery.count()
        if not people:
            evidence = replace(evidence, refusal="empty_gallery")
        result, person = self._decide(samples, evidence, people)
        if log:
            self._log("identified", person, result)
        return result

    def scores(self, inputs: Inputs) -> dict[str, float]:
        """What `verify` would score for each person. Nothing is logged."""
        people = self.gallery.people()
        scores = self._examine(self._samples(inputs), [person.id for person in people]).scores
        return {person.name: scores.get(person.id, NO_SCORE) for person in people}

    def threshold(self, frames: int = 1, people: int = 1) -> float:
        return threshold(self.settings.recognition.false_accept_rate, frames, people)

    def same_ear(self, first: Sample, second: Sample) -> bool:
        """False only when they are clearly different people's."""
        return one_person([first, second])

    def prepare(self) -> None:
        """Load the index and rebuild stale templates now. Other threads can decide meanwhile.

        Their `identify` then searches the people loaded so far.
        """
        for position, part in enumerate(self._parts(self.matcher)):
            if position == 0 and isinstance(part, VectorMatcher):
                self.catalogue.load_index(part, ahead=True)
            else:
                self.catalogue.rebuild(part)

    def _parts(self, matcher: str) -> list[Matcher]:
        return [matchers.load(part) for part in RECIPES.get(matcher, ())]

    def _samples(self, inputs: Inputs) -> list[Sample]:
        """The usable frames of one attempt."""
        sources = _as_list(inputs)
        if len(sources) > MAX_FRAMES:
            raise BadInput(f"an attempt has at most {MAX_FRAMES} frames, not {len(sources)}")
        samples, unusable = [], []
        for source in sources:
            try:
                samples.append(self.extract(source))
            except NoUsableEar as error:
                unusable.append(error)
        if not samples:
            raise unusable[0] if unusable else NoUsableEar("no_ear", "the attempt has no frames")
        return samples

    def _depth_matcher_for(self, samples: list[Sample]) -> Matcher | None:
        return self.depth_matcher if any(sample.cloud is not None for sample in samples) else None

    def _examine(self, samples: list[Sample], people: list[str] | None) -> Evidence:
        depth_matcher = self._depth_matcher_for(samples)
        examiner = Examiner(self.catalogue, self.matcher, self.settings.depth.mode, depth_matcher)
        return examiner.examine(samples, people)

    def _decide(
        self, samples: list[Sample], evidence: Evidence, people: int
    ) -> tuple[Result, Person | None]:
        bar = self.threshold(len(samples), people)
        ranked = sorted(evidence.scores.items(), key=lambda item: -item[1])[:2]
        best, second = [*(score for _, score in ranked), NO_SCORE, NO_SCORE][:2]
        person = None
        if evidence.refusal or not ranked:
            reason = evidence.refusal or "no_template"
        elif not best >= bar:
            reason = "no_match"
        elif not one_person(samples):
            reason = "person_changed"
        elif second >= bar and best - second < CLEAR_LEAD:
            reason = "ambiguous"
        else:
            # Read last, so that someone who was removed meanwhile is not let in.
            person = self.gallery.person(ranked[0][0])
            reason = "match" if person else "no_match"
        name = person.name if person else None
        details = (self.matcher, len(samples), evidence.depth_check)
        return Result(person is not None, name, best, bar, reason, *details), person

    def _log(self, event: str, person: Person | None, result: Result) -> None:
        self.gallery.log(
            event,
            person.id if person else None,
            accepted=result.accepted,
            reason=result.reason,
            score=round(result.score, 2),
            matcher=result.matcher,
        )

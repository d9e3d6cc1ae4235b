"""The library's front door."""

import copy
import os
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self

from edge_ear import matchers
from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.events import Kind
from edge_ear.gallery import Gallery, PackedSample, Values
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.matchers.base import Matcher, VectorMatcher
from edge_ear.people import Person, clean_name, clean_number
from edge_ear.recognizer import enrolment, search
from edge_ear.recognizer.attempt import Comparison, EarAttempt
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.evidence import Examiner
from edge_ear.recognizer.inputs import Input, Inputs, Reader, Tracker, as_list
from edge_ear.recognizer.likeness import Likeness
from edge_ear.recognizer.survey import Survey, Surveys, site_check
from edge_ear.recognizer.templates import CONDITIONS, packed_with, unpacked
from edge_ear.runtime import Runtime
from edge_ear.scoring.attempt import threshold
from edge_ear.settings import Settings
from edge_ear.settings.recognition import AUTO, MATCHERS
from edge_ear.types import (
    NO_SCORE,
    Candidate,
    Ear,
    Enrolment,
    Result,
    Sample,
    Side,
    SiteCheck,
)

MAX_FRAMES = 32
MAX_CANDIDATES = 10
FALSE_REVIEW_RATE = 0.015


def _is_an_id(text: object) -> bool:
    return isinstance(text, str) and bool(PERSON_ID.fullmatch(text))


def _known_matcher(name: str) -> str:
    if name not in MATCHERS:
        raise BadInput(f"the matcher must be one of {', '.join(MATCHERS)}, not {name!r}")
    return name


class Recognizer:
    """Enrols people, and says whose ear it is shown.

    Safe to share between threads. Every call sees other processes' changes at once.
    """

    def __init__(self, gallery: Gallery, matcher: str, settings: Settings) -> None:
        self.gallery, self.matcher, self.settings = gallery, _known_matcher(matcher), settings
        self.runtime = Runtime(settings.recognition.runtime)
        self.reader = Reader.of(settings.recognition)
        self.catalogue = Catalogue(gallery)
        self.likeness = Likeness(matchers.load(AUTO, self.runtime))
        self._surveys = Surveys(self.catalogue)
        self._depth_matcher: Matcher | None = None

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
        return self._depth_matcher or matchers.load("surface", self.runtime)

    @depth_matcher.setter
    def depth_matcher(self, matcher: Matcher) -> None:
        self._depth_matcher = matcher

    def detect(self, source: Input) -> list[Ear]:
        """Best first, with those that are not usable last: see `Ear.problem`."""
        return self.reader.detect(source)

    def extract(self, source: Input, side: Side | None = None) -> Sample:
        return self.reader.extract(source, side)

    def tracker(self) -> Tracker:
        return Tracker(self.reader)

    def people(self) -> list[str]:
        return self.gallery.people.names()

    def remove(self, name: str | Person) -> None:
        who = name.id if isinstance(name, Person) else name
        with self.gallery.transaction():
            self.gallery.changes.remove(self.gallery.people.id_of(who))
        self.catalogue.refresh()

    def enroll(
        self,
        name: str | Person,
        inputs: Inputs,
        *,
        override: bool = False,
        operator: str | None = None,
        consent: str | None = None,
        side: Side | None = None,
        number: str | None = None,
        values: Values | None = None,
        new: bool = False,
    ) -> Enrolment:
        """Adds samples to that person, who is created if need be. With `new` they must be.

        `override` enrols what would raise EnrolmentRefused, and logs that. A `number` tells
        namesakes apart. `values` sets other facts of theirs in the same step.
        """
        values = (values or Values()).copy()
        if consent:
            values["consent"] = consent
        if number := number or values.get("number"):
            values["number"] = clean_number(number)
        who = name if isinstance(name, Person) else clean_name(name)
        request = enrolment.Request(who, values, new, override, operator)
        return enrolment.enrol(self, request, as_list(inputs), side)

    def verify(self, name: str | Person, inputs: Inputs, *, log: bool = True) -> Result:
        """Is this that person? `name` may also be someone already found in the gallery."""
        claimed = name if isinstance(name, Person) else self.gallery.people.require(name)
        result = Comparison(self, [claimed.id]).of_photos(self._samples(inputs))
        if log:
            self._log(Kind.VERIFIED, claimed.id, result)
        return result

    def identify(self, inputs: Inputs, *, log: bool = True) -> Result:
        """Who is this, if anyone?"""
        result = Comparison(self, None).of_photos(self._samples(inputs))
        if log:
            self._log(Kind.IDENTIFIED, result.person_id, result)
        return result

    def apply_rights(
        self, result: Result, when: datetime | None, claimed_id: str | None = None, **details: Any
    ) -> Result:
        """Refuses a match whom the policy would not admit at `when`, and logs what is left.

        For a result of `verify` (with `claimed_id`) or `identify` that was not logged itself.
        """
        kind, about = Kind.VERIFIED if claimed_id else Kind.IDENTIFIED, result.person_id
        with self.gallery.transaction():
            if about and (reason := self.gallery.verdict(about, self.settings, when).reason):
                result = result.refused(reason)
            self._log(kind, claimed_id or about, result, **details)
        return result

    def attempt(self, person_ids: Sequence[str] | None = None) -> EarAttempt:
        """For frames as they come: against those people, or else everyone."""
        if isinstance(person_ids, str) or not all(map(_is_an_id, person_ids or ())):
            raise BadInput("an attempt takes a list of people's ids, such as [person.id]")
        return EarAttempt(Comparison(self, None if person_ids is None else list(person_ids)))

    def enrolled_sides(self, person_ids: Sequence[str] | None = None) -> set[Side]:
        """The ears that those people have enrolled, or that people here generally have."""
        self.catalogue.refresh()
        people = self.catalogue.reference if person_ids is None else person_ids
        return {side for one in people for side in self.gallery.samples.sides(one).values()}

    def candidates(
        self, inputs: Inputs, count: int = 3, *, operator: str | None = None
    ) -> list[Candidate]:
        """Whom the ear resembles, best first, for an operator to confirm by other facts.

        It is no decision, and is empty when nobody is likely. It is always logged.
        """
        if not isinstance(count, int) or not 1 <= count <= MAX_CANDIDATES:
            raise BadInput(f"ask for 1 to {MAX_CANDIDATES} candidates, not {count!r}")
        found = search.candidates(self, self._samples(inputs))[:count]
        listed = [candidate.person_id for candidate in found]
        self.gallery.log(Kind.CANDIDATES_LISTED, None, candidates=listed, operator=operator)
        return found

    def duplicates(
        self, samples: Sequence[Sample | PackedSample] | None = None, person_id: str | None = None
    ) -> list[Candidate]:
        """Other records that are likely to hold the same ear, best first. Nothing is logged.

        `person_id` is whose the samples are. With no `samples`, their stored ones are used.
        """
        self.catalogue.refresh()
        if samples is None:
            samples = search.stored_samples(self, person_id) if person_id else []
        whole = [unpacked(sample, self.likeness.embedder) for sample in samples]
        return search.duplicates(self, whole, person_id, FALSE_REVIEW_RATE)

    def scores(self, inputs: Inputs) -> dict[str, float]:
        """What `verify` would score for each person, by name, with the number for namesakes."""
        people, frames = self.gallery.people.by_name(), self._samples(inputs)
        comparison = Comparison(self, [person.id for person in people])
        scores = comparison.evidence(frames, frames).scores()
        named = Counter(person.name for person in people)
        return {
            p.label if named[p.name] > 1 else p.name: scores.get(p.id, NO_SCORE) for p in people
        }

    def threshold(self, frames: int = 1, people: int = 1) -> float:
        """Higher where the enrolled people are more alike than calibration assumed."""
        survey, rate = self.survey(), self.settings.recognition.false_accept_rate
        return threshold(rate, frames, people) + (survey.excess if survey else 0)

    def check_site(self) -> SiteCheck:
        """How often the enrolled people pass for each other, and who does. It takes seconds."""
        measurable = isinstance(self._pictures, VectorMatcher)
        return site_check(self if measurable else self.using(AUTO))

    @property
    def fingerprints(self) -> dict[str, str]:
        """Of the templates that this device stores with a picture, by matcher."""
        return {matcher.name: matcher.fingerprint for matcher in self._stored_with([])}

    def with_templates(self, sample: Sample | PackedSample) -> PackedSample:
        """Ready to store, so that nobody at the door waits for its templates to be made.

        Those that it brings are kept if they are of the models here. It takes no lock.
        """
        whole = unpacked(sample, self.likeness.embedder)
        return packed_with(sample, whole, self._stored_with([whole]))

    def prepare(self) -> None:
        """Load the index and rebuild stale templates now. Other threads can decide meanwhile.

        Their `identify` then searches the people loaded so far.
        """
        if isinstance(matcher := self._pictures, VectorMatcher):
            self.catalogue.load_index(matcher, ahead=True)
            self.survey()
        elif matcher:
            self.catalogue.rebuild(matcher)

    # For the rest of this package

    def examiner(self, frames: Sequence[Sample]) -> Examiner:
        chosen = (self._pictures, self._scans(frames), self.matcher == AUTO)
        return Examiner(self.catalogue, *chosen, self.settings.depth.mode)

    def survey(self) -> Survey | None:
        """None for a matcher that is too slow to compare everyone with everyone."""
        matcher = self._pictures
        return self._surveys.current(matcher) if isinstance(matcher, VectorMatcher) else None

    @property
    def _pictures(self) -> Matcher | None:
        return None if self.matcher == "surface" else matchers.load(self.matcher, self.runtime)

    def _scans(self, samples: Sequence[Sample]) -> Matcher | None:
        return self.depth_matcher if any(sample.cloud is not None for sample in samples) else None

    def _stored_with(self, samples: Sequence[Sample]) -> list[Matcher]:
        wanted = [self.likeness.embedder, CONDITIONS, self._pictures, self._scans(samples)]
        return [matcher for matcher in dict.fromkeys(wanted) if matcher]

    def _samples(self, inputs: Inputs) -> list[Sample]:
        """The usable frames of one attempt."""
        sources = as_list(inputs)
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

    def _log(self, kind: Kind, person_id: str | None, result: Result, **details: Any) -> None:
        self.gallery.log(
            kind,
            person_id,
            accepted=result.accepted,
            reason=result.reason,
            score=round(result.score, 2),
            matcher=result.matcher,
            **details,
        )

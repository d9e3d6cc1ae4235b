"""Enrolment's samples, and the two checks that keep the wrong ear out of a person's record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from edge_ear.errors import AlreadyTaken, BadInput, EnrolmentRefused, NoUsableEar, UnknownPerson
from edge_ear.events import Reason
from edge_ear.gallery import Change, Gallery, Values
from edge_ear.matchers.base import Matcher
from edge_ear.people import Person, name_key
from edge_ear.people.person import label_of
from edge_ear.recognizer import search
from edge_ear.recognizer.coverage import missing_views
from edge_ear.recognizer.inputs import Input, Reader, describe
from edge_ear.recognizer.likeness import one_shape
from edge_ear.recognizer.templates import CONDITIONS, template_of
from edge_ear.scoring.conditions import YAW
from edge_ear.types import SIDES, Enrolment, Sample, Side, Skipped

if TYPE_CHECKING:
    from edge_ear.recognizer.recognizer import Recognizer

FALSE_DUPLICATE_RATE = 0.002
MANY_PHOTOS, MOST_LEFT_OUT = 6, 1 / 3
"""Among many photos from over the years, a few are too poor to be tied to the rest."""
UNTIED = "this ear is too unlike the others to be sure that it is the same person's"


class NothingToEnrol(NoUsableEar):
    """No input could be enrolled. `skipped` says what was wrong with each."""

    skipped: tuple[Skipped, ...] = ()


def _fit_to_enrol(sample: Sample) -> Sample:
    if sample.flaw:
        raise NoUsableEar(sample.flaw)
    if sample.cloud is None:
        return sample
    from edge_ear.vision.depth import DEPTH_HINTS, depth_problem

    if problem := depth_problem(sample.cloud):
        raise NoUsableEar(problem, DEPTH_HINTS[problem])
    return sample


def _gather(
    reader: Reader, inputs: Iterable[Input], side: Side | None
) -> tuple[list[tuple[str, Sample]], list[Skipped]]:
    """The usable samples, each after its input's name, and what was wrong with the others."""
    samples, skipped, errors = [], [], []
    for position, source in enumerate(inputs):
        name = describe(source, position)
        try:
            samples.append((name, _fit_to_enrol(reader.extract(source, side))))
        except (NoUsableEar, BadInput) as error:
            reason = error.reason if isinstance(error, NoUsableEar) else "bad_input"
            skipped.append(Skipped(name, reason, str(error)))
            errors.append(error)
    if not samples:
        unusable = [error for error in errors if isinstance(error, NoUsableEar)]
        first = next(iter(unusable + errors), NoUsableEar("no_ear", "nothing was given to enrol"))
        if isinstance(first, NoUsableEar):
            first = NothingToEnrol(first.reason, str(first))
            first.skipped = tuple(skipped)
        raise first
    return samples, skipped


class _RecordCheck:
    """Whether samples belong in the record of `owner`, who is None if they are new."""

    def __init__(
        self, recognizer: "Recognizer", owner: Person | None, samples: Sequence[Sample]
    ) -> None:
        self._recognizer, self._owner, self._samples = recognizer, owner, samples
        likeness = recognizer.likeness
        enrolled = [v for side in SIDES for v in self._enrolled(likeness.embedder, side)]
        self._conditions = [(s, row) for s in SIDES for row in self._enrolled(CONDITIONS, s)]
        groups = likeness.outsiders(samples, enrolled)
        strays = [sample for group in groups for sample in group]
        few = len(samples) >= MANY_PHOTOS and len(strays) <= MOST_LEFT_OUT * len(samples)
        # Two that fit each other and not the rest are somebody else.
        self.left_out = strays if few and len(strays) == len(groups) else []
        self._mixed = len(strays) > len(self.left_out)

    def objection(self) -> EnrolmentRefused | None:
        recognizer, owner = self._recognizer, self._owner
        found = search.duplicates(
            recognizer, self._samples, owner.id if owner else None, FALSE_DUPLICATE_RATE
        )
        if found:
            message = (
                f"this ear is already enrolled as {label_of(found[0].person, found[0].number)}"
            )
            return EnrolmentRefused(Reason.DUPLICATE, message)
        if self._mixed or not all(map(self._one_shape, SIDES)):
            message = "these ears are not all one person's, as far as can be told"
            if owner and owner.samples:
                message += f", counting those already enrolled as {owner.label}"
            return EnrolmentRefused(Reason.MIXED_PEOPLE, message)
        return None

    def views(self, added: Iterable[Sample]) -> list[tuple[Side, float]]:
        """The side and yaw of each picture that the record will hold."""
        new = [(sample.side, template_of(sample, CONDITIONS)) for sample in added]
        return [(side, float(row[YAW])) for side, row in self._conditions + new if row.size]

    def _one_shape(self, side: Side) -> bool:
        """Scans are compared where no picture ties them to the record."""
        scans = [s for s in self._samples if s.side == side and s.cloud is not None]
        only_scans = self._owner and self._owner.samples and not self._conditions
        untied = [scan for scan in scans if scan.crop is None or only_scans]
        if not untied:
            return True
        matcher = self._recognizer.depth_matcher
        tied = [template_of(scan, matcher) for scan in scans if scan not in untied]
        known = [template for template in tied if template.size] + self._enrolled(matcher, side)
        return one_shape(matcher, untied, known)

    def _enrolled(self, matcher: Matcher, side: Side) -> list[np.ndarray]:
        owners = [self._owner.id] if self._owner else []
        theirs = self._recognizer.catalogue.templates(matcher, owners, side)
        return [template for by_sample in theirs for template in by_sample.values()]


@dataclass(frozen=True)
class Request:
    """What `Recognizer.enroll` was asked, apart from its inputs."""

    who: str | Person
    values: Values
    new: bool
    override: bool
    operator: str | None

    def owner(self, gallery: Gallery) -> Person | None:
        """Whose record the ears go into, or None for a new one."""
        who, number = self.who, self.values.get("number")
        if isinstance(who, Person):
            if (owner := gallery.people.get(who.id)) is None:
                raise UnknownPerson("that person has been removed meanwhile")
        elif number:
            owner = next(iter(gallery.people.numbered(number)), None)
            if owner and name_key(owner.name) != name_key(who):
                raise AlreadyTaken(f"the number {number} already belongs to {owner.label}")
        else:
            owner = gallery.people.find(who)
        if owner and self.new:
            raise AlreadyTaken(f"{owner.label} is already here")
        return owner

    def change(self, owner: Person | None) -> Change:
        values = self.values.copy()
        if owner is None:
            values["name"] = str(self.who)
        elif owner.consent or not values.get("consent"):
            values.pop("consent", None)  # the note says on what basis they first came
        return Change(owner.id if owner else None, values, operator=self.operator)


def enrol(
    recognizer: "Recognizer", request: Request, inputs: Iterable[Input], side: Side | None
) -> Enrolment:
    gallery = recognizer.gallery
    named, skipped = _gather(recognizer.reader, inputs, side)
    packed = {sample: recognizer.with_templates(sample) for _, sample in named}
    # Before the write lock is taken, since it may take seconds.
    recognizer.catalogue.await_index(recognizer.likeness.embedder)
    with gallery.transaction():
        recognizer.catalogue.refresh()
        owner = request.owner(gallery)
        check = _RecordCheck(recognizer, owner, list(packed))
        waived = Reason.MIXED_PEOPLE.value if check.left_out and request.override else None
        if objection := check.objection():
            if not request.override:
                raise objection
            waived = objection.reason
        for source, sample in named:
            if sample in check.left_out and not request.override:
                skipped.append(Skipped(source, Reason.MIXED_PEOPLE, UNTIED))
                packed.pop(sample, None)
        change = replace(request.change(owner), add_samples=[*packed.values()], override=waived)
        done = gallery.changes.apply(change)
    missing = tuple(missing_views(check.views(packed)))
    person = done.person
    return Enrolment(person.name, done.added, tuple(skipped), done.created, person.id, missing)

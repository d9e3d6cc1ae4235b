"""The enrolled people compared with each other: what the site itself says of the calibration."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.base import Matcher
from edge_ear.recognizer.catalogue import Catalogue
from edge_ear.recognizer.scorer import Enrolled
from edge_ear.scoring.attempt import threshold
from edge_ear.scoring.similarities import Similarities
from edge_ear.scoring.site import SiteModel, site_model
from edge_ear.scoring.site_check import excess_score
from edge_ear.types import SIDES, Lookalikes, SiteCheck

if TYPE_CHECKING:
    from edge_ear.recognizer.recognizer import Recognizer

PEOPLE_FOR_THE_THRESHOLD, PEOPLE_FOR_THE_REPORT = 64, 1000
MOST_LOOKALIKES = 20
OWN_PROBES = 5
"""Of one ear, so that a person with many samples does not speak for the whole site."""
AT_ONCE = 200


@dataclass(frozen=True)
class Survey:
    """`strangers` is sides x people x people: each one's first sample against everyone else, with
    NaN where nothing was compared. `owners` holds samples' scores against their own record's rest.
    """

    people: list[str]
    strangers: np.ndarray
    owners: np.ndarray

    @classmethod
    def of(cls, catalogue: Catalogue, matcher: Matcher, most_people: int) -> "Survey":
        """For a matcher of vectors. The people are spread over the order of enrolment."""
        model, reference = site_model(matcher.name, matcher.fingerprint), catalogue.reference
        people = list(dict.fromkeys([*reference, *catalogue.some_people(most_people)]))
        is_reference = np.arange(len(people)) < len(reference)
        sides = (Enrolled.of(catalogue, matcher, people, side) for side in SIDES)
        strangers, owners = zip(*(_compared(model, s, is_reference) for s in sides), strict=True)
        return cls(people, np.array(strangers), np.concatenate(owners))

    @cached_property
    def excess(self) -> float:
        """By how much strangers here outscore the calibration. Each pair of people counts once."""
        left, right = (side[np.triu_indices(len(self.people), 1)] for side in self.strangers)
        once = np.where(np.isfinite(left), left, right)
        return excess_score(once[np.isfinite(once)])

    def pairs(self, least: float) -> list[tuple[str, str, float]]:
        """Those where one scores at least that as the other, the most alike first."""
        either = np.nan_to_num(self.strangers).max(axis=0, initial=0)
        either = np.triu(np.maximum(either, either.T), 1)
        found = zip(*np.nonzero(either >= least), strict=True)
        pairs = [(self.people[a], self.people[b], float(either[a, b])) for a, b in found]
        return sorted(pairs, key=lambda pair: -pair[2])


def _compared(
    model: SiteModel, enrolled: Enrolled, reference: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The strangers' and the owners' scores of one side."""
    vectors, samples = np.asarray(enrolled.templates), enrolled.samples
    whose = np.repeat(np.arange(len(samples)), samples)
    place = np.arange(len(whose)) - (np.cumsum(samples) - samples)[whose]

    def scored(probes: np.ndarray, left_out: np.ndarray) -> np.ndarray:
        shared = model.shared_conditions(enrolled.conditions[probes], enrolled.conditions)
        raw = np.where(left_out, np.nan, vectors[probes] @ vectors.T - shared)
        return model.scores(Similarities.of(raw, samples, enrolled.agreement), reference)

    strangers, owners = np.full((len(samples),) * 2, np.nan), [np.empty(0)]
    for probes in _batches(place == 0):
        strangers[whose[probes]] = scored(probes, whose[probes, None] == whose)
    for probes in _batches((place < OWN_PROBES) & (samples[whose] > 1)):
        rest = scored(probes, probes[:, None] == np.arange(len(whose)))
        owners.append(rest[np.arange(len(probes)), whose[probes]])
    return strangers, np.concatenate(owners)


def _batches(chosen: np.ndarray) -> list[np.ndarray]:
    rows = np.flatnonzero(chosen)
    return [rows[start : start + AT_ONCE] for start in range(0, len(rows), AT_ONCE)]


class Surveys:
    """A small survey for each matcher, made again when anyone's ears have changed."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._made: dict[str, tuple[int, Survey]] = {}

    def current(self, matcher: Matcher) -> Survey:
        self._catalogue.refresh()
        generation, made = self._catalogue.generation, self._made.get(matcher.name)
        if made is None or made[0] != generation:
            made = generation, Survey.of(self._catalogue, matcher, PEOPLE_FOR_THE_THRESHOLD)
            self._made[matcher.name] = made
        return made[1]


def site_check(recognizer: "Recognizer") -> SiteCheck:
    promised, bar = recognizer.settings.recognition.false_accept_rate, recognizer.threshold()
    matcher = matchers.load(recognizer.matcher, recognizer.runtime)
    survey = Survey.of(recognizer.catalogue, matcher, PEOPLE_FOR_THE_REPORT)
    scores = survey.strangers[np.isfinite(survey.strangers)]
    accepted, lookalikes = int((scores >= bar).sum()), []
    # Those who would pass for each other with no card to say who they are.
    alike = survey.pairs(recognizer.threshold(people=len(survey.people)))
    for first_id, second_id, score in alike[:MOST_LOOKALIKES]:
        first, second = map(recognizer.gallery.people.get, (first_id, second_id))
        if first and second:
            lookalikes.append(Lookalikes((first.label, second.label), (first.id, second.id), score))
    rate = accepted / len(scores) if len(scores) else None
    counts = len(survey.people), len(scores), accepted
    return SiteCheck(*counts, rate, promised, bar - threshold(promised), tuple(lookalikes))

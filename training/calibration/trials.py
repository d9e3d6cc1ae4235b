"""Each matcher's similarities on the dev protocols, through real and made-up cameras."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache
from itertools import product

import numpy as np

from edge_ear.matchers import BEST_ON_PICTURES
from edge_ear.matchers.base import Matcher, VectorMatcher
from edge_ear.matchers.parts.cohort import Cohort
from edge_ear.model_files import models_dir
from edge_ear.scoring.conditions import SharedConditions, conditions_of
from edge_ear.types import Sample
from training.calibration import shared_traits
from training.calibration.tables import Trial
from training.classical.measures import sample_of
from training.data import cameras, dev
from training.workspace import LabelledEar

COHORT_EARS = 1800  # from each source, at most

Labelled = tuple[str, Sample]  # after whose ear it is, and of which side


def cohort_samples(ears: list[LabelledEar], seed: int) -> list[Labelled]:
    """Training ears from each source. Without them a cohort fits its few people."""
    rng, chosen = np.random.default_rng(seed), []
    for source in sorted({ear.source for ear in ears}):
        group = [ear for ear in ears if ear.source == source]
        chosen += [group[n] for n in rng.permutation(len(group))[:COHORT_EARS]]
    return [(ear.person + ear.side, sample_of(ear)) for ear in chosen]


def _one_sitting(protocol: dev.Protocol) -> dev.Protocol:
    """The probes against each other: strangers are most alike in the same pose and light."""
    first, again = defaultdict(list), []
    for entry in protocol.probes:
        theirs = first[entry[1], entry[2].side]
        (again if theirs else theirs).append(entry)
    enrolled = sorted((entries[0] for entries in first.values()), key=lambda entry: entry[1])
    return replace(protocol, name=f"{protocol.name}, one sitting", enrolled=enrolled, probes=again)


class Trials:
    """Every protocol through every camera, in one sitting, and with one photo enrolled."""

    def __init__(self, real: list[dev.Protocol], ears: list[LabelledEar], seed: int) -> None:
        degraded = product(real, (cameras.far, cameras.night))
        self.real, self._trained_on = real, cohort_samples(ears, seed)
        self._seen = real + [cameras.through(p, camera, seed) for p, camera in degraded]
        self._sittings = [sitting for sitting in map(_one_sitting, real) if sitting.probes]
        self._conditions = cache(conditions_of)
        each = [part.mean(0, "f4") for protocol in real for part in self._conditions_of(protocol)]
        self.usual_conditions = np.mean(each, axis=0)

    def _learn_cohort(self, matcher: VectorMatcher) -> Callable[[str], dev.Template]:
        """Saves it. A site's camera is not in it, so each set gets vectors from one without it."""
        unit_vector, options = cache(matcher.unit_vector), {}
        learnt = matcher.name == BEST_ON_PICTURES
        if learnt:
            # It is centred by its training. One camera's mean would make another's ears alike.
            ignored = shared_traits.directions(unit_vector, [s for _, s in self._trained_on])
            options = {"centred": False, "ignored": ignored}

        def cohort_without(source: str | None) -> Cohort:
            entries = (e for p in self._seen if p.source != source for e in p.enrolled + p.probes)
            ears = [(person + sample.side, sample) for _, person, sample in entries]
            # A fitted projection suits its training ears too well for them to stand for strangers.
            if learnt or not ears:
                ears += self._trained_on
            vectors = np.array([unit_vector(sample) for _, sample in ears])
            return Cohort.fit(vectors, np.array([label for label, _ in ears]), **options)

        @cache
        def vectors_for(source: str) -> dev.Template:
            cohort = cohort_without(source)
            return cache(lambda sample: cohort.normalise(unit_vector(sample)))

        np.savez(models_dir() / f"cohort-{matcher.name}.npz", **asdict(cohort_without(None)))
        return vectors_for

    def _conditions_of(self, protocol: dev.Protocol) -> list[np.ndarray]:
        """Of its probes, then of its enrolled samples."""
        both = (protocol.probes, protocol.enrolled)
        return [np.array([self._conditions(entry[2]) for entry in entries]) for entries in both]

    def run(self, matcher: Matcher) -> list[Trial]:
        """The real protocols come first."""
        plain, trials = cache(matcher.template), []
        vectors_for = self._learn_cohort(matcher) if isinstance(matcher, VectorMatcher) else None
        shared = SharedConditions(self.usual_conditions, np.empty(0))
        for protocol in self._seen + self._sittings:
            vector = vectors_for and vectors_for(protocol.source)
            raw = protocol.similarities(matcher, vector or plain)
            terms = shared.terms(*self._conditions_of(protocol))
            trials.append(Trial(protocol, raw, terms, vector))
        return trials + [trial.one_photo() for trial in trials[: len(self.real)]]

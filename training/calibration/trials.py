"""Each matcher's similarities on the dev protocols, through real and made-up cameras."""

from dataclasses import asdict, replace
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.cohort import Cohort
from edge_ear.matchers.gabor import Gabor
from edge_ear.matchers.neural import Neural
from edge_ear.model_files import load_arrays, models_dir
from edge_ear.scoring.recipes import Recipe
from edge_ear.types import Sample
from training.calibration import shared_traits
from training.calibration.sites import Table
from training.classical.measures import sample_of
from training.data import cameras, dev
from training.workspace import LabelledEar

WITH_COHORT = {"neural": Neural, "gabor": lambda: Gabor(load_arrays("gabor.npz"))}
COHORT_EARS = 2500


class Findings(NamedTuple):
    similarities: np.ndarray
    agreement: np.ndarray | float = 1.0


def cohort_samples(ears: list[LabelledEar], seed: int) -> list[Sample]:
    """Training ears, as many from each source. Without them a cohort fits its few people."""
    rng, sources = np.random.default_rng(seed), sorted({ear.source for ear in ears})
    groups = ([ear for ear in ears if ear.source == source] for source in sources)
    chosen = (
        group[n] for group in groups for n in rng.choice(len(group), COHORT_EARS // len(sources))
    )
    return [sample_of(ear) for ear in chosen]


class Trials:
    """Every protocol through every camera, then with its others from each other set."""

    def __init__(self, real: list[dev.Protocol], ears: list[LabelledEar], seed: int) -> None:
        degraded = product(real, (cameras.far, cameras.night))
        self.real, self.trained_on = real, cohort_samples(ears, seed)
        self.protocols = real + [cameras.through(p, camera, seed) for p, camera in degraded]
        sets = {protocol.source: protocol for protocol in real}.values()
        self.mixes = [(n, o) for n, p in enumerate(real) for o in sets if o.source != p.source]
        self.pairs = self.protocols + [replace(real[n], enrolled=o.enrolled) for n, o in self.mixes]
        self.found: dict[str, list[Findings]] = {}

    def _compare(self, part: str) -> list[Findings]:
        """For each of `pairs`. This also saves the part's cohort, if it has one."""
        matcher = WITH_COHORT[part]() if part in WITH_COHORT else matchers.load(part)
        template = cache(matcher.template)
        if part not in WITH_COHORT:
            return [Findings(pair.similarities(matcher, template)) for pair in self.pairs]
        fit = Cohort.fit
        if part == "neural":
            ignored = shared_traits.directions(matcher.template, self.trained_on)
            # It is centred by its training. One camera's mean would make another's ears alike.
            fit = partial(Cohort.fit, centred=False, ignored=ignored)

        @cache
        def cohort_without(source: str | None) -> Cohort:
            rest = (p for p in self.protocols if p.source != source)
            samples = [entry[2] for p in rest for entry in p.enrolled + p.probes]
            # Gabor's projection fits its training ears too well for them to stand for strangers.
            if part == "neural" or not samples:
                samples += self.trained_on
            return fit(np.array([template(sample) for sample in samples]))

        def findings(pair: dev.Protocol) -> Findings:
            @cache
            def unseen(sample: Sample) -> np.ndarray:
                """A site's camera is not in the cohort, so neither is each protocol's own."""
                return cohort_without(pair.source).normalise(template(sample))

            return Findings(pair.similarities(matcher, unseen), pair.agreement(unseen))

        np.savez(models_dir() / f"cohort-{part}.npz", **asdict(cohort_without(None)))
        return [findings(pair) for pair in self.pairs]

    def tables(self, recipe: Recipe) -> list[Table]:
        for part in recipe.keys() - self.found.keys():
            self.found[part] = self._compare(part)
        raws = [
            sum(weight * self.found[part][n].similarities for part, weight in recipe.items())
            for n in range(len(self.pairs))
        ]
        agreements = (found.agreement for found in self.found[next(iter(recipe))])
        tables = list(map(Table.of, self.pairs, raws, agreements))
        for place, (n, other) in enumerate(self.mixes, len(self.protocols)):
            label = f"{self.real[n].name}, others from {other.source}"
            tables[place] = replace(tables[n], name=label, others=tables[place].others, mixed=True)
        return tables + [tables[n].one_photo(p, raws[n]) for n, p in enumerate(self.real)]

"""Calibrate the 2D matchers on the dev protocols, so that a score means the same on any camera.

Each curve is the worst over real and degraded cameras, and over sites where the claimed person
enrolled with another camera than the rest. The report then leaves each set out in turn.
"""

from dataclasses import asdict, replace
from functools import cache, partial
from itertools import product

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.cohort import Cohort
from edge_ear.matchers.gabor import Gabor
from edge_ear.matchers.neural import Neural
from edge_ear.model_files import load_arrays, models_dir
from edge_ear.scoring.calibration import LEVELS, SAMPLES_OVERLAP, Calibration
from edge_ear.scoring.recipes import RECIPES, Recipe
from edge_ear.scoring.site import REFERENCE_PEOPLE, SIZES, SiteModel
from edge_ear.types import Sample
from training import cameras, dev, shared_traits
from training.sites import Table
from training.workspace import parser_for

Compared = tuple[np.ndarray, np.ndarray | float]
DOUBT = 1.0
LEARNT = ("auto", "neural", "gabor")
BLEND, BLENDED_OVERLAP = 0.6, 0.1
MARGINS = {"auto": 0.5}  # it moves least between cameras
FEWEST_STRANGERS = 500
HONEST_CALLED_MIXED = 0.002
NEURAL_CENTRING = 0.5
WITH_COHORT = {"neural": Neural, "gabor": lambda: Gabor(load_arrays("gabor.npz"))}


def compared(part: str, protocols: list[dev.Protocol], pairs: list[dev.Protocol]) -> list[Compared]:
    """Similarities and agreements of each of `pairs`. This also saves the part's cohort, if any."""
    matcher = WITH_COHORT[part]() if part in WITH_COHORT else matchers.load(part)
    template = cache(matcher.template)
    if part not in WITH_COHORT:
        return [(pair.similarities(matcher, template), 1.0) for pair in pairs]

    fit_cohort = Cohort.fit
    if part == "neural":
        ignored = shared_traits.directions(
            matcher.template, [e[2] for p in protocols for e in p.enrolled]
        )
        fit_cohort = partial(Cohort.fit, centring=NEURAL_CENTRING, ignored=ignored)

    @cache
    def cohort_without(source: str | None) -> Cohort:
        rest = [p for p in protocols if p.source != source] or protocols
        return fit_cohort(np.array([template(e[2]) for p in rest for e in p.enrolled + p.probes]))

    np.savez(models_dir() / f"cohort-{part}.npz", **asdict(cohort_without(None)))

    def unseen(source: str, sample: Sample) -> np.ndarray:
        """A site's camera is not in the cohort, so neither is each protocol's own."""
        return cohort_without(source).normalise(template(sample))

    return [
        (pair.similarities(matcher, own := partial(unseen, pair.source)), pair.agreement(own))
        for pair in pairs
    ]


def fit(name: str, tables: list[Table], rng: np.random.Generator) -> SiteModel:
    typical = float(np.mean([np.nanmean(table.others) for table in tables if not table.mixed]))
    joining = (BLEND, BLENDED_OVERLAP) if name in LEARNT else (0.0, SAMPLES_OVERLAP)
    model, curves = SiteModel(typical, DOUBT, *joining, np.empty(0)), []
    # A curve serves every size up to the next one's, so it is the worst of both ends.
    for ends in zip(SIZES, [*(size - 1 for size in SIZES[1:]), REFERENCE_PEOPLE], strict=True):
        seen = [table.at_site(model, size, rng)[0] for table in tables for size in set(ends)]
        enough = [found for found in seen if len(found[0]) > FEWEST_STRANGERS]
        curves.append(Calibration.fit(*zip(*enough, strict=True), bell_shaped=name in LEARNT).raw)
    return replace(model, curves=np.array(curves))


def report(model: SiteModel, table: Table, rng: np.random.Generator) -> str:
    cells = []
    for others in (1, REFERENCE_PEOPLE):
        curve = model.calibration(others)
        strangers, owners = (curve(*found) >= 3 for found in table.at_site(model, others, rng))
        cells.append(f"{strangers.mean():6.2%} {1 - owners.mean():6.1%}")
    return " | ".join(cells)


def cautious(name: str, tables: list[Table], rng: np.random.Generator) -> SiteModel:
    """A new camera may be worse than the worst set, as that one is worse than the rest."""
    model, gaps = fit(name, tables, rng), [0.0]
    for source in sorted({table.source for table in tables}):
        if rest := [table for table in tables if table.source != source]:
            at_default = (model.curves - fit(name, rest, rng).curves)[:, LEVELS == 3]
            gaps.append(float(at_default.mean()))
    return replace(model, curves=model.curves + MARGINS.get(name, 1.0) * max(gaps))


def calibrate(name: str, tables: list[Table], rng: np.random.Generator) -> None:
    model = cautious(name, tables, rng)
    stored = asdict(model)
    if name == "neural":
        # Two photos of one ear hardly ever fall under this, even at another angle or light.
        owners = [t.mean[t.own & (t.samples > 0)] for t in tables if "," not in t.name]
        stored["unlike"] = np.quantile(np.concatenate(owners), HONEST_CALLED_MIXED)
    np.savez(models_dir() / f"calibration-{name}.npz", **stored)
    print(f"{name}: strangers accepted and owners refused at a score of 3")
    print(f"{'':40}2 people       | everyone      || the same, with this set left out")
    for source in sorted({table.source for table in tables}):
        blind = cautious(name, [table for table in tables if table.source != source] or tables, rng)
        for table in tables:
            if table.source == source:
                print(f"{table.name:40}{report(model, table, rng)} || {report(blind, table, rng)}")


class Trials:
    """Every protocol through every camera, then with its others from each other set."""

    def __init__(self, real: list[dev.Protocol], seed: int) -> None:
        degraded = product(real, (cameras.far, cameras.night))
        self.real = real
        self.protocols = real + [cameras.through(p, camera, seed) for p, camera in degraded]
        sets = {protocol.source: protocol for protocol in real}.values()
        self.mixes = [(n, o) for n, p in enumerate(real) for o in sets if o.source != p.source]
        self.pairs = self.protocols + [replace(real[n], enrolled=o.enrolled) for n, o in self.mixes]
        self.found: dict[str, list[Compared]] = {}

    def tables(self, recipe: Recipe) -> list[Table]:
        for part in recipe.keys() - self.found.keys():
            self.found[part] = compared(part, self.protocols, self.pairs)
        raws = [
            sum(weight * self.found[part][n][0] for part, weight in recipe.items())
            for n in range(len(self.pairs))
        ]
        agreements = (agreement for _, agreement in self.found[next(iter(recipe))])
        tables = list(map(Table.of, self.pairs, raws, agreements))
        for place, (n, other) in enumerate(self.mixes, len(self.protocols)):
            label = f"{self.real[n].name}, others from {other.source}"
            tables[place] = replace(tables[n], name=label, others=tables[place].others, mixed=True)
        return tables + [tables[n].one_photo(p, raws[n]) for n, p in enumerate(self.real)]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--matchers", nargs="+", default=list(RECIPES), choices=list(RECIPES))
    args = parser.parse_args()
    trials, rng = Trials(dev.protocols(args.work), args.seed), np.random.default_rng(args.seed)
    for name in args.matchers:
        calibrate(name, trials.tables(RECIPES[name]), rng)


if __name__ == "__main__":
    main()

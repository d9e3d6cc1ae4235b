"""Calibrate the 2D matchers on the dev protocols, so that a score means the same on any camera.

The curve is the worst over real and degraded cameras, one sitting and many, and one photo enrolled
and several. The report then leaves each set out in turn.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import product

import numpy as np

from edge_ear import matchers
from edge_ear.matchers.base import Matcher, VectorMatcher
from edge_ear.model_files import models_dir
from edge_ear.scoring.calibration import LEVELS, SAMPLES_OVERLAP, Calibration
from edge_ear.scoring.conditions import TERMS
from edge_ear.scoring.site import REFERENCE_PEOPLE, SiteModel
from training.calibration.tables import Table, Trial
from training.calibration.trials import Trials
from training.data import dev
from training.workspace import parser_for

BLENDS = ((0.4, 0.3), (0.6, 0.15), (0.8, 0.05))  # each with its overlap
FEWEST_STRANGERS = 500
DEFAULT_SCORE, SEARCH_SCORE = 3.0, 4.5
# The weights that are tried for each of `TERMS`, in deviations of strangers' similarities.
WEIGHTS = (
    *product((0, 0.5, 1, 1.5, 2, 3), (0, 0.25, 0.5, 0.75), (0,), (0.5, 1)),
    *product((0,), (0, 0.25), (1.5, 1.75, 2, 2.25, 2.5, 3), (0.5,)),
)
NOTHING_SHARED = np.zeros(len(TERMS))
LEAST_MARGIN, EMBEDDERS_LEAST_MARGIN = 1.0, 0.75
"""In points of score. The embedder's strangers move least between cameras."""
HONEST_CALLED_UNLIKE, STRANGERS_CALLED_ALIKE = 0.005, 0.025


def _at(curve: np.ndarray, score: float) -> float:
    return float(np.interp(score, LEVELS, curve))


def _countable(tables: Iterable[Table | None]) -> list[Table]:
    return [table for table in tables if table and table.strangers.sum() > FEWEST_STRANGERS]


def _worst_curve(model: SiteModel, tables: list[Table], bell_shaped: bool) -> np.ndarray:
    similarities = [model.joined(table.found)[table.strangers] for table in tables]
    tries = [model.tries(table.found)[table.strangers] for table in tables]
    return Calibration.fit(similarities, tries, bell_shaped=bell_shaped).raw


def joining(trials: list[Trial], usual_conditions: np.ndarray, vectors: bool) -> SiteModel:
    """The weights and blend that refuse the fewest owners at the worst trial's threshold."""
    plain = _countable(trial.table(NOTHING_SHARED) for trial in trials)
    if not plain:
        raise SystemExit(f"calibration needs over {FEWEST_STRANGERS} stranger pairs: add people")
    deviation = np.mean([table.found.best[table.strangers].std() for table in plain])
    tried, unknown = [], np.empty(0)
    for weights in deviation * np.array(WEIGHTS):
        tables = _countable(trial.table(weights) for trial in trials)
        means = [float(table.found.mean[table.strangers].mean()) for table in tables]
        for blend, overlap in BLENDS if vectors else [(0.0, SAMPLES_OVERLAP)]:
            numbers = float(np.mean(means)), max(means), 0.0, blend, overlap
            model = SiteModel(*numbers, unknown, unknown, usual_conditions, weights)
            curve = Calibration(_worst_curve(model, tables, vectors))
            real = (table for table in tables if "," not in table.name)
            owners = [curve(model.joined(t.found), model.tries(t.found))[t.own] for t in real]
            # A soft count, or a few owners near the threshold would make the choice.
            refused = sum(
                np.tanh(score - own).mean()
                for own, score in product(owners, (DEFAULT_SCORE, SEARCH_SCORE))
            )
            tried.append((refused, model))
    return min(tried, key=lambda each: each[0])[1]


def fit(matcher: Matcher, model: SiteModel, single: list[Table], pooled: list[Table]) -> SiteModel:
    """A new camera may be worse than the worst set, as that one is worse than the rest."""
    bell_shaped = isinstance(matcher, VectorMatcher)
    by_source = [
        _worst_curve(model, [table for table in single if table.source == source], bell_shaped)
        for source in {table.source for table in single}
    ]
    curve = np.max(by_source, axis=0)
    *rest, worst = sorted(_at(each, DEFAULT_SCORE) for each in by_source)
    # One set says nothing of how cameras differ, for any matcher.
    steady = rest and matcher.name == matchers.BEST_ON_PICTURES
    least = worst - _at(curve, DEFAULT_SCORE - (EMBEDDERS_LEAST_MARGIN if steady else LEAST_MARGIN))
    model = replace(model, curve=curve, margin=max(least, worst - max(rest, default=worst)))
    if not pooled:
        return model
    # Frames that are copies pool to a single one, so its curve is a floor.
    return replace(model, pooled_curve=np.maximum(curve, _worst_curve(model, pooled, bell_shaped)))


def _rates(model: SiteModel, table: Table, pooled: bool) -> str:
    """With each pair of people enrolled, and with everyone."""
    people, cells = np.arange(table.own.shape[1]), []
    for step, others in ((2, 1), (len(people), REFERENCE_PEOPLE)):
        passed = np.zeros(table.own.shape, bool)
        for start in people[::step]:
            site = people[start : start + step]
            # A stranger's own record is no reference: it would only help to refuse them.
            reference = np.isin(people, site[: others + 1]) & ~table.own
            scores = model.scores(table.found, reference, pooled)
            passed[:, site] = scores[:, site] >= DEFAULT_SCORE
        strangers = passed[table.strangers]
        cells.append(f"{strangers.mean():6.2%} {1 - passed[table.own].mean():6.1%}")
    return " | ".join(cells)


def report(matcher: Matcher, model: SiteModel, single: list[Table], pooled: list[Table]) -> None:
    print(f"{'':48}2 people       | everyone      || the same, with this set left out")
    for source in sorted({table.source for table in single}):
        rest = [[t for t in tables if t.source != source] for tables in (single, pooled)]
        blind = fit(matcher, model, *rest) if rest[0] else None
        for tables, pools in ((single, False), (pooled, True)):
            for table in (table for table in tables if table.source == source):
                known = blind and (rest[1] or not pools)
                left_out = _rates(blind, table, pools) if known else "unknown: no other camera"
                print(f"{table.name:48}{_rates(model, table, pools)} || {left_out}")


def likeness_limits(trials: list[Trial]) -> dict[str, float]:
    """The plain cosines by which `recognizer.likeness` tells whether ears are one person's."""
    tables = [trial.table(NOTHING_SHARED) for trial in trials]
    real = [table for table in tables if "," not in table.name]
    owners = np.concatenate([table.found.mean[table.own] for table in real])
    tables = real + [table for table in tables if table.name.endswith("one photo")]
    strangers = [(table.found.mean / table.found.agreement)[~table.own] for table in tables]
    alike = max(np.nanquantile(cosines, 1 - STRANGERS_CALLED_ALIKE) for cosines in strangers)
    return {"unlike": float(np.nanquantile(owners, HONEST_CALLED_UNLIKE)), "alike": float(alike)}


def calibrate(matcher: Matcher, trials: list[Trial], usual_conditions: np.ndarray) -> None:
    vectors = isinstance(matcher, VectorMatcher)
    model = joining(trials, usual_conditions, vectors)
    tables = [trial.table(model.condition_weights) for trial in trials]
    pairs = product(zip(trials, tables, strict=True), (False, True))
    pooled = _countable(trial.pooled(table, model.typical, both) for (trial, table), both in pairs)
    single = _countable(tables)
    shipped = fit(matcher, model, single, pooled)
    limits = likeness_limits(trials) if matcher.name == matchers.BEST_ON_PICTURES else {}
    stored = asdict(shipped) | limits | {"stamp": matcher.fingerprint}
    np.savez(models_dir() / f"calibration-{matcher.name}.npz", **stored)
    print(f"{matcher.name}: strangers accepted and owners refused at a score of {DEFAULT_SCORE:g}")
    report(matcher, shipped, single, pooled)


def main() -> None:
    parser, names = parser_for(__doc__), matchers.of_pictures()
    parser.add_argument("--matchers", nargs="+", default=names, choices=names)
    args = parser.parse_args()
    trials = Trials(dev.protocols(args.work), args.work.people(), args.seed)
    for matcher in map(matchers.load, args.matchers):
        calibrate(matcher, trials.run(matcher), trials.usual_conditions)

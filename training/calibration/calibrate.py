"""Calibrate the 2D matchers on the dev protocols, so that a score means the same on any camera.

Each curve is the worst over real and degraded cameras, and over sites where the claimed person
enrolled with another camera than the rest. The report then leaves each set out in turn.
"""

from dataclasses import asdict, replace

import numpy as np

from edge_ear.model_files import models_dir
from edge_ear.scoring.calibration import LEVELS, SAMPLES_OVERLAP, Calibration
from edge_ear.scoring.recipes import RECIPES, stamp_of
from edge_ear.scoring.site import REFERENCE_PEOPLE, SIZES, SiteModel
from training.calibration.sites import Table
from training.calibration.trials import Trials
from training.data import dev
from training.workspace import parser_for

DOUBT = 1.0
LEARNT = ("auto", "neural", "gabor")
BLEND, BLENDED_OVERLAP = 0.6, 0.1
MARGINS = {"auto": 0.5}  # it moves least between cameras
FEWEST_STRANGERS = 500
HONEST_CALLED_MIXED = 0.005


def fit(name: str, tables: list[Table], rng: np.random.Generator) -> SiteModel:
    typical = float(np.mean([np.nanmean(table.others) for table in tables if not table.mixed]))
    joining = (BLEND, BLENDED_OVERLAP) if name in LEARNT else (0.0, SAMPLES_OVERLAP)
    model, curves = SiteModel(typical, DOUBT, *joining, np.empty(0)), []
    # A curve serves every size up to the next one's, so it is the worst of both ends.
    for ends in zip(SIZES, [*(size - 1 for size in SIZES[1:]), REFERENCE_PEOPLE], strict=True):
        seen = [table.at_site(model, size, rng)[0] for table in tables for size in set(ends)]
        enough = [found for found in seen if len(found[0]) > FEWEST_STRANGERS]
        if not enough:
            raise SystemExit(
                f"calibration needs over {FEWEST_STRANGERS} stranger pairs: add people"
            )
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
    model, gaps = fit(name, tables, rng), []
    for source in sorted({table.source for table in tables}):
        if rest := [table for table in tables if table.source != source]:
            at_default = (model.curves - fit(name, rest, rng).curves)[:, LEVELS == 3]
            gaps.append(MARGINS.get(name, 1.0) * max(at_default.mean(), 0))
    # One set says nothing of how cameras differ, so allow for ten times as many strangers.
    tenfold = np.mean(model.curves[:, LEVELS == 3] - model.curves[:, LEVELS == 2])
    return replace(model, curves=model.curves + max(gaps, default=tenfold))


def calibrate(name: str, tables: list[Table], rng: np.random.Generator) -> None:
    model = cautious(name, tables, rng)
    stored = {**asdict(model), "stamp": stamp_of(name)}
    if name == "neural":
        # Two photos of one ear hardly ever fall under this, even at another angle or light.
        owners = [t.mean[t.own & (t.samples > 0)] for t in tables if "," not in t.name]
        stored["unlike"] = np.quantile(np.concatenate(owners), HONEST_CALLED_MIXED)
    np.savez(models_dir() / f"calibration-{name}.npz", **stored)
    print(f"{name}: strangers accepted and owners refused at a score of 3")
    print(f"{'':40}2 people       | everyone      || the same, with this set left out")
    for source in sorted({table.source for table in tables}):
        rest = [table for table in tables if table.source != source]
        blind = cautious(name, rest, rng) if rest else None
        for table in tables:
            if table.source == source:
                left_out = report(blind, table, rng) if blind else "unknown: it is the only camera"
                print(f"{table.name:40}{report(model, table, rng)} || {left_out}")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--matchers", nargs="+", default=list(RECIPES), choices=list(RECIPES))
    args = parser.parse_args()
    trials = Trials(dev.protocols(args.work), args.work.people(), args.seed)
    rng = np.random.default_rng(args.seed)
    for name in args.matchers:
        calibrate(name, trials.tables(RECIPES[name]), rng)


if __name__ == "__main__":
    main()

"""Error against yaw, rotation, ear size, blur and occlusion."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.accuracy import spoilers
from benchmarks.accuracy.markdown import percent, prose, table
from benchmarks.accuracy.study import MATCHERS, Study, digest
from edge_ear.capture.images import read_grey
from edge_ear.evaluation.bench import Bench
from edge_ear.evaluation.metrics import Tradeoff
from edge_ear.evaluation.protocol import Entry, Protocol
from edge_ear.evaluation.samples import Samples, Workers, acquire_all
from edge_ear.evaluation.scores import Scores
from edge_ear.recognizer.inputs import Reader
from edge_ear.types import Sample
from edge_ear.vision import quality
from edge_ear.vision.extractor import Extractor

PEOPLE = 40
Spoiler = Callable[[np.ndarray, np.ndarray, float], np.ndarray]
SPOILERS: dict[str, tuple[Spoiler, tuple[float, ...]]] = {
    "Rotation in the plane (degrees)": (spoilers.turned, (0, 15, 30, 45, 60)),
    "Ear length (pixels)": (spoilers.shrunk, (100, 70, 55, 45, 35, 25)),
    "Blur (sigma, % of ear length)": (spoilers.blurred, (1, 2, 3, 4, 6)),
    "Covered from above (%)": (spoilers.covered_from_above, (10, 20, 30, 40, 50)),
    "Covered from the side (%)": (spoilers.covered_from_behind, (10, 20, 30, 40, 50)),
}
WATCHED = {"Yaw": "width", "Ear": "length", "Blur": "sharpness", "Covered": "covered"}
"""By a curve's first word, the quality measure that should follow it."""


@dataclass(frozen=True)
class Point:
    """`unchecked` is `auto` on every ear that was found, whatever the quality check said."""

    curve: str
    amount: float
    scores: dict[str, Scores]
    unchecked: Scores
    measures: list[quality.Measures]


def _point(bench: Bench, curve: str, amount: float, photos: dict[Entry, np.ndarray]) -> Point:
    extractor, measures = Extractor(), []
    found: dict[str, Sample | str] = {}
    checked: dict[str, Sample | str] = {}
    for entry, grey in photos.items():
        if steps := extractor.find(grey).foremost:
            found[entry.file] = extractor.sample(grey, steps.ear)
            checked[entry.file] = steps.ear.problem or found[entry.file]
            measures.append(steps.measures)
        else:
            found[entry.file] = checked[entry.file] = "no_ear"
    protocol = replace(bench.samples.protocol, probes=tuple(photos))

    def scores(matcher: str, outcomes: dict[str, Sample | str]) -> Scores:
        return bench.scores(bench.ears.using(matcher), Samples(protocol, outcomes))

    shipped = {matcher: scores(matcher, checked) for matcher in MATCHERS}
    return Point(curve, amount, shipped, scores("auto", found), measures)


def _london(study: Study) -> Iterator[Point]:
    """One side of each person: the neutral profile enrols, and the smiling one is spoilt."""
    everything, rng = study.samples["london-terminal"], np.random.default_rng(0)
    profiles = {
        (entry.person, entry.path.stem.split("_")[0]): entry
        for entry in everything.protocol.probes
        if "profile" in entry.file and entry.file in everything.usable
    }
    # Whichever side comes last in a seeded order.
    shuffled = [list(profiles.values())[place] for place in rng.permutation(len(profiles))]
    probes = tuple({entry.person: entry for entry in shuffled}.values())[:PEOPLE]
    people = {probe.person for probe in probes}
    enrolment = [e for e in everything.protocol.enrolment if e.person in people]
    protocol = Protocol("curves", tuple(e for e in enrolment if "profile" in e.file), probes)
    photos = {probe: read_grey(probe.path) for probe in probes}
    with study.bench(Samples(protocol, everything.outcomes)) as bench:
        three_quarter = {
            probe: read_grey(probe.path.with_name(probe.path.name.replace("profile", "3quarter")))
            for probe in probes
        }
        for yaw, pictures in ((0, photos), (45, three_quarter)):
            yield _point(bench, "Yaw, `london` (degrees)", yaw, pictures)
        for curve, (spoil, amounts) in SPOILERS.items():
            for amount in amounts:
                spoilt = {}
                for number, (probe, grey) in enumerate(photos.items()):
                    sign = -1 if spoil is spoilers.turned and number % 2 else 1
                    landmarks = everything.usable[probe.file].ear.landmarks
                    spoilt[probe] = spoil(grey, landmarks, sign * amount)
                yield _point(bench, curve, amount, spoilt)


def _pointing(study: Study) -> Iterator[Point]:
    """The only set with many yaws. The full profile of series 1 enrols."""

    def entries(series: int, pan: int) -> tuple[Entry, ...]:
        paths = study.images.glob(f"pointing04/*/series{series}_tilt+00_pan?{pan}.jpg")
        return tuple(Entry(str(path), path, path.parent.name) for path in sorted(paths))

    protocol = Protocol("yaw", entries(1, 90), entries(2, 90))
    with study.bench(acquire_all(Reader(), protocol, Workers())) as bench:
        for pan in (90, 75, 60, 45, 30):
            photos = {entry: read_grey(entry.path) for entry in entries(2, pan)}
            yield _point(bench, "Yaw, `pointing04` (degrees)", 90 - pan, photos)


def points(study: Study) -> list[Point]:
    key = study.pipeline + digest([Path(spoilers.__file__)])
    return study.cached(
        "curves", key, lambda: [*(() if study.dev else _pointing(study)), *_london(study)]
    )


def _errors(scores: Scores) -> str:
    rejected = (scores.matrix[scores.is_genuine] < scores.threshold).mean()
    accepted = (scores.matrix[scores.is_impostor] >= scores.threshold).sum()
    return f"{percent(rejected)}; {accepted}"


def eer(point: Point, matcher: str) -> float:
    """With every probe refused there is no impostor score, and everyone is rejected."""
    return float(np.nan_to_num(Tradeoff(point.scores[matcher]).figures()[0], nan=1))


def _row(point: Point) -> list[object]:
    shipped = point.scores["auto"]
    watched = WATCHED.get(point.curve.split()[0].strip(","))
    seen = [getattr(measures, watched) for measures in point.measures] if watched else []
    return [
        f"{point.amount:g}",
        f"{watched} {np.median(seen):.3g}" if seen else "-",
        *(percent(scores.acquired.mean()) for scores in (point.unchecked, shipped)),
        *(percent(eer(point, matcher)) for matcher in MATCHERS),
        *(_errors(scores) for scores in (shipped, point.unchecked)),
    ]


def draw(curves: dict[str, list[Point]], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure((12, 5.6), layout="constrained")
    for place, (curve, own) in enumerate(curves.items()):
        axes = figure.add_subplot(2, 4, place + 1, xlabel=curve.replace("`", ""), ylim=(-2, 102))
        axes.set_ylabel("" if place % 4 else "EER (%)")
        for matcher in MATCHERS:
            errors = [100 * eer(point, matcher) for point in own]
            axes.plot([point.amount for point in own], errors, ".-", label=matcher)
    figure.legend(*axes.get_legend_handles_labels(), loc="center", bbox_to_anchor=(0.88, 0.3))
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "edge-ear"}):
        figure.savefig(path, metadata={"Date": None})


def section(study: Study) -> list[str]:
    curves: dict[str, list[Point]] = {}
    for point in points(study):
        curves.setdefault(point.curve, []).append(point)
    picture = study.out.with_name(f"{study.out.stem}-curves.svg")
    draw(curves, picture)
    headings = [
        "Seen as",
        "Found",
        "Usable",
        *(f"`{m}`" for m in MATCHERS),
        "Default",
        "Default, unchecked",
    ]
    return [
        "## Pose, size, blur and occlusion",
        f"![EER of each matcher against each condition]({picture.name})",
        prose(f"""{PEOPLE} seeded `london` people, enrolled from their neutral profiles. The probe
            is one smiling profile each that is usable as it is, then spoilt by a known amount and
            put through the whole pipeline; the cover is drawn streaks, not real hair. Pose and
            light are otherwise the same, so these curves show the best case, and one probe is
            {100 / PEOPLE:g}%. Yaw is real: the three-quarter view, and on test people also the 30
            ears of `pointing04`, which are small."""),
        prose(""""Seen as" is the median of what the quality check measures. Then, in
            percent: the ears found, those that passed the quality check, and each matcher's
            EER with refusals counted. "Default" is `auto` at its default threshold: the false
            rejections, then the number of impostor comparisons that passed. "Unchecked" is the same
            with the quality check ignored."""),
        *(table([curve, *headings], map(_row, own)) for curve, own in curves.items()),
    ]

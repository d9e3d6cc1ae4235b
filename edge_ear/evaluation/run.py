"""One protocol and one matcher, from the files to the figures."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.evaluation.bench import Bench, temporary_recognizer
from edge_ear.evaluation.metrics import Metrics, cmc, measure
from edge_ear.evaluation.open_set import GALLERIES, OpenSet, by_gallery_size
from edge_ear.evaluation.protocol import Protocol
from edge_ear.evaluation.samples import Samples, Workers, acquire_all
from edge_ear.evaluation.scores import Scores
from edge_ear.settings import Settings


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The outcome of one run. `refused` holds those whom only the override enrolled."""

    matcher: str
    samples: Samples
    scores: Scores
    metrics: Metrics
    open_set: list[OpenSet]
    refused: dict[str, str]

    @property
    def heading(self) -> str:
        return f"{self.samples.protocol.name}, with the {self.matcher} matcher"

    @property
    def summary(self) -> str:
        scores = self.scores
        return (
            f"{len(scores.people)} people, {len(scores.probes)} probes, "
            f"{scores.is_impostor.sum():,} impostor comparisons, threshold {scores.threshold:.2f}. "
            f"Enrolments that needed the override: {len(self.refused)}."
        ) + (
            f" Probes that show the ear that their person did not enrol: {other}. Each counts as "
            "a false rejection."
            if (other := len(self.samples.of_other_ear))
            else ""
        )

    def record(self) -> dict[str, Any]:
        """For programs. Rates are fractions."""
        scores, figures = self.scores, vars(self.metrics)
        return {
            "protocol": self.samples.protocol.name,
            "matcher": self.matcher,
            "people": len(scores.people),
            "probes": len(scores.probes),
            "genuine_attempts": scores.is_genuine.sum(),
            "impostor_comparisons": scores.is_impostor.sum(),
            "threshold": scores.threshold,
            **{name: figure.value for name, figure in figures.items()},
            "intervals": {name: (figure.low, figure.high) for name, figure in figures.items()},
            "cmc": cmc(scores),
            "open_set": self.open_set,
            "failures": scores.failures,
            "probes_of_other_ear": self.samples.of_other_ear,
            "not_enrolled": sorted(scores.unenrolled),
            "enrolments_refused": self.refused,
        }


def _check_something_to_match(samples: Samples, matcher: str, depth_mode: str) -> None:
    usable = samples.usable.values()
    if not usable:
        reason = Counter(samples.failures.values()).most_common(1)[0][0]
        if reason == "unreadable":
            raise BadInput("no file could be used: `edge-ear detect FILE` says why")
        raise NoUsableEar(reason, f"no file shows a usable ear (most often: {reason})")
    owners = [probe for probe in samples.protocol.probes if probe.person in samples.enrolment]
    if 0 < len(samples.of_other_ear) == sum(probe.file in samples.usable for probe in owners):
        raise BadInput(
            "every probe shows the ear that its person did not enrol, and a left ear is never "
            "compared with a right one: enrol and probe the same side"
        )
    if matcher == "surface" and all(sample.cloud is None for sample in usable):
        raise BadInput("the surface matcher needs 3D scans, and these are photos")
    if depth_mode == "required" and all(sample.cloud is None for sample in usable):
        raise BadInput('depth.mode = "required" refuses every photo: use settings without it')
    if matcher not in ("surface", "auto") and all(sample.crop is None for sample in usable):
        raise BadInput(f"the {matcher} matcher needs photos: use --matcher surface for scans")


def evaluate(
    protocol: Protocol,
    matcher: str | None = None,
    settings: Settings | None = None,
    workers: Workers | None = None,
    galleries: int = GALLERIES,
) -> Evaluation:
    workers = workers or Workers()
    with temporary_recognizer(matcher, settings or Settings()) as ears:
        samples = acquire_all(ears.reader, protocol, workers)
        _check_something_to_match(samples, ears.matcher, ears.settings.depth.mode)
        bench = Bench(ears, samples, workers)
        scores = bench.scores(ears)
        open_set = by_gallery_size(bench, galleries)
        return Evaluation(ears.matcher, samples, scores, measure(scores), open_set, bench.refused)

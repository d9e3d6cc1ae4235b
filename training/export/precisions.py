"""Compare int8 with float, and LiteRT with onnxruntime, end to end on the dev protocols."""

import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from timeit import repeat

import numpy as np

from edge_ear import NoUsableEar, Recognizer, matchers, runtime
from edge_ear.evaluation.metrics import Tradeoff
from edge_ear.evaluation.protocol import Protocol, read_protocol
from edge_ear.evaluation.scores import Scores
from edge_ear.scoring.site import site_model
from edge_ear.settings import Settings
from edge_ear.settings.recognition import RecognitionSettings
from edge_ear.types import NO_SCORE, Sample
from edge_ear.vision.frames import EMBEDDING_VIEW, LANDMARK_VIEW
from edge_ear.vision.geometry import ear_length
from training.export.ship import ship
from training.networks.trial import trial_models
from training.workspace import parser_for

VIEWS = {"landmarker": LANDMARK_VIEW, "embedder": EMBEDDING_VIEW}
VARIANTS = {"float": (), "int8 embedder": ("embedder",), "both int8": tuple(VIEWS)}
Figures = dict[str, str]


@dataclass
class Outcome:
    """One protocol's scores on one runtime."""

    scores: Scores
    samples: dict[Path, Sample]  # of the probes that show a usable ear

    @property
    def accepted(self) -> np.ndarray:
        return self.scores.matrix >= self.scores.threshold


def probe(ears: Recognizer, protocol: Protocol) -> Outcome:
    people, samples = protocol.people, {}
    matrix = np.full((len(protocol.probes), len(people)), NO_SCORE)
    for row, entry in zip(matrix, protocol.probes, strict=True):
        with suppress(NoUsableEar):
            samples[entry.path] = sample = ears.extract(entry.path)
            scores = ears.scores(sample)
            row[:] = [scores.get(person, NO_SCORE) for person in people]
    matrix[matrix == NO_SCORE] = -np.inf
    return Outcome(
        Scores(people, protocol.probes, matrix, ears.threshold(), {}, frozenset()), samples
    )


def on_each_runtime(protocol: Protocol) -> list[Outcome]:
    """One gallery, enrolled with onnxruntime."""
    with TemporaryDirectory() as folder:
        with Recognizer.open(folder) as ears:
            for person in protocol.people:
                with suppress(NoUsableEar):
                    files = [entry.path for entry in protocol.enrolment if entry.person == person]
                    ears.enroll(person, files, override=True)
        outcomes = []
        for name in runtime.SUFFIXES:
            settings = Settings(recognition=RecognitionSettings(runtime=name))
            with Recognizer.open(folder, settings=settings) as ears:
                outcomes.append(probe(ears, protocol))
    return outcomes


def differences(ours: list[Outcome], theirs: list[Outcome], whose: str) -> Figures:
    cosines, shifts, gaps, changed = [], [], [], 0
    for a, b in zip(ours, theirs, strict=True):
        for path in a.samples.keys() & b.samples.keys():
            x, y = a.samples[path], b.samples[path]
            u, v = x.templates["neural"], y.templates["neural"]
            cosines.append(u @ v / np.linalg.norm(u) / np.linalg.norm(v))
            moved = np.linalg.norm(x.ear.landmarks - y.ear.landmarks, axis=1).mean()
            shifts.append(moved / ear_length(y.ear.landmarks))
        compared = np.isfinite(a.scores.matrix + b.scores.matrix)
        gaps += np.abs(a.scores.matrix[compared] - b.scores.matrix[compared]).tolist()
        changed += np.sum(a.accepted != b.accepted)
    figures = {
        "templates' cosine, mean (least)": f"{np.mean(cosines):.4f} ({min(cosines):.3f})",
        "landmarks' shift, of ear length": f"{np.mean(shifts):.2%}",
        "score gap, mean (greatest)": f"{np.mean(gaps):.3f} ({max(gaps):.2f})",
        "decisions changed": f"{changed} of {sum(a.accepted.size for a in ours):,}",
    }
    return {f"{whose}: {label}": figure for label, figure in figures.items()}


def costs(name: str, models: Path) -> Figures:
    """In this thread's processor time, so that a busy machine skews little."""
    picture = np.random.default_rng(0).standard_normal(VIEWS[name].size[::-1], np.float32)
    figures = {f"{name}, MB": f"{(models / f'{name}.onnx').stat().st_size / 1e6:.1f}"}
    for library, suffix in runtime.SUFFIXES.items():
        start = partial(runtime.open_network, models / f"{name}{suffix}")
        run, load = (
            1000 * np.median(repeat(work, timer=thread_time, number=1, repeat=times))
            for work, times in ((partial(start(), picture), 200), (start, 9))
        )
        figures[f"{name} on {library}, ms to run (to load)"] = f"{run:.2f} ({load:.0f})"
    return figures


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("protocols", type=Path, nargs="+", help="CSV files: file,person,role")
    parser.add_argument("--images", type=Path, required=True)
    args = parser.parse_args()
    protocols = [read_protocol(path, args.images) for path in args.protocols]
    # Both are cached, so every variant borrows the shipped calibration.
    site_model("neural", matchers.load("neural").fingerprint)
    exact, columns = None, []
    for int8 in VARIANTS.values():
        figures = {}
        with trial_models() as models, redirect_stdout(sys.stderr):
            for name in VIEWS:
                ship(args.work, name, name in int8, models, args.seed)
                figures |= costs(name, models)
            onnx, litert = map(list, zip(*map(on_each_runtime, protocols), strict=True))
        exact = exact or onnx
        for protocol, outcome in zip(protocols, onnx, strict=True):
            figures[f"EER, {protocol.name}"] = f"{Tradeoff(outcome.scores).figures()[0]:.2%}"
        figures |= differences(onnx, exact, "Against float")
        columns.append(figures | differences(litert, onnx, "Between runtimes"))
    print("| |", " | ".join(VARIANTS), "|\n|---" + "|---" * len(VARIANTS) + "|")
    for label in columns[0]:
        print("|", label, "|", " | ".join(column[label] for column in columns), "|")

"""The protocols, their samples and scores, and a cache that follows the models and the code."""

import hashlib
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import edge_ear
from edge_ear import matchers
from edge_ear.evaluation.bench import Bench, temporary_recognizer
from edge_ear.evaluation.protocol import Protocol, read_protocol
from edge_ear.evaluation.samples import Samples, Workers, acquire
from edge_ear.evaluation.scores import Scores
from edge_ear.model_files import models_dir
from edge_ear.recognizer.inputs import Reader
from edge_ear.settings import Settings

T = TypeVar("T")

PROTOCOLS = {
    "london-terminal": "A door, on the same day",
    "ami": "A handheld close-up",
    "bu-cross-light": "Another light and distance",
    "london-cross-pose": "A head turned 45 degrees",
    "earvn-wild": "Web photos from other days",
    "pointing04-small": "A camera too far away",
}
UNSEEN_CAMERAS = ("ami", "pointing04-small")
MATCHERS = ("auto", *(m for m in matchers.of_pictures() if m != matchers.BEST_ON_PICTURES))
PACKAGE = Path(edge_ear.__file__).parent


def digest(*groups: list[Path]) -> str:
    checksum = hashlib.sha256()
    for path in sorted(path for group in groups for path in group):
        checksum.update(path.read_bytes())
    return checksum.hexdigest()[:12]


def code(*folders: str) -> list[Path]:
    return [path for folder in folders for path in (PACKAGE / folder).rglob("*.py")]


def models(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in models_dir().glob(pattern)]


@dataclass
class Study:
    """One run of the benchmark, on test people or with `dev` on calibration people."""

    data: Path
    images: Path
    scenes: Path
    cache: Path
    kernels: Path | None
    out: Path
    dev: bool

    def __post_init__(self) -> None:
        """Fingerprints are taken at the start, while they still describe what is loaded."""
        finding = models("shape.npz", "landmarker.onnx", "finder.onnx", "cover.onnx")
        self.vision = digest(finding, code("vision", "capture"), [PACKAGE / "recognizer/inputs.py"])
        deciding = digest(
            models("*.npz", "*.onnx"), code("matchers", "scoring", "recognizer", "evaluation")
        )
        self.pipeline = self.vision + deciding

    def cached(self, name: str, key: str, compute: Callable[[], T]) -> T:
        """Also made again when the file that defines `compute` changes."""
        own_code = digest([Path(compute.__code__.co_filename)])
        name = f"{'dev' if self.dev else 'test'}-{name}"
        path = self.cache / f"{name}.{key}{own_code}.pickle"
        if path.exists():
            return pickle.loads(path.read_bytes())
        started, value = time.process_time(), compute()
        self.cache.mkdir(parents=True, exist_ok=True)
        for stale in self.cache.glob(f"{name}.*"):
            stale.unlink()
        path.with_suffix(".partial").write_bytes(pickle.dumps(value))
        path.with_suffix(".partial").replace(path)
        print(f"{name}: {time.process_time() - started:.0f} s", file=sys.stderr)
        return value

    @cached_property
    def protocols(self) -> dict[str, Protocol]:
        folder = self.data / "protocols" / ("dev" if self.dev else "")
        paths = (folder / f"{name}.csv" for name in PROTOCOLS)
        return {path.stem: read_protocol(path, self.images) for path in paths if path.exists()}

    @cached_property
    def samples(self) -> dict[str, Samples]:
        reader = Reader()
        entries = {e.file: e for protocol in self.protocols.values() for e in protocol.entries}
        found = self.cached(
            "samples", self.vision, lambda: {f: acquire(reader, e) for f, e in entries.items()}
        )
        return {
            name: Samples(protocol, {entry.file: found[entry.file] for entry in protocol.entries})
            for name, protocol in self.protocols.items()
        }

    @contextmanager
    def bench(self, samples: Samples) -> Iterator[Bench]:
        with temporary_recognizer("auto", Settings()) as ears:
            yield Bench(ears, samples, Workers())

    def _everyone_enrolled(self, protocol: str) -> tuple[dict[str, Scores], dict[str, str]]:
        def compute() -> tuple[dict[str, Scores], dict[str, str]]:
            with self.bench(self.samples[protocol]) as bench:
                return {m: bench.scores(bench.ears.using(m)) for m in MATCHERS}, bench.refused

        return self.cached(f"scores-{protocol}", self.pipeline, compute)

    def scores(self, protocol: str) -> dict[str, Scores]:
        """By matcher."""
        return self._everyone_enrolled(protocol)[0]

    def refused(self, protocol: str) -> dict[str, str]:
        return self._everyone_enrolled(protocol)[1]

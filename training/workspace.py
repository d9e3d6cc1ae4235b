"""The folder that holds prepared ears and checkpoints, and the options that every step takes."""

import argparse
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from edge_ear.vision.frames import View

RENDERED_VIEW = View((112, 152), 120, widen=1.25)


@dataclass
class LabelledEar:
    """A grey picture, mirrored if need be to show a left ear, with its 55 landmarks."""

    file: str
    person: str
    split: str
    side: str
    image: np.ndarray
    landmarks: np.ndarray
    ear_px: float
    aspect: float
    spread: float

    @property
    def source(self) -> str:
        return self.file.split("/")[0]

    @property
    def clear(self) -> bool:
        return self.spread <= 0.03 and self.ear_px >= 45 and self.aspect >= 0.33

    @property
    def fit_for_matching(self) -> bool:
        return self.spread <= 0.035 and self.ear_px >= 50 and self.aspect >= 0.3


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write in one step, so that a killed run leaves the last good copy."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        yield file
    partial.replace(path)


@dataclass(frozen=True)
class Workspace:
    """The private folder that the steps of training read from and write to."""

    folder: Path

    def save(self, name: str, value: object) -> None:
        with replacing(self.folder / f"{name}.pickle") as file:
            pickle.dump(value, file)

    def has(self, name: str) -> bool:
        return (self.folder / f"{name}.pickle").exists()

    def load(self, name: str):
        if not self.has(name):
            step = "dev" if name == "dev" else "prepare"
            raise SystemExit(f"{self.folder} holds no {name}: run the step `{step}` first")
        return pickle.loads((self.folder / f"{name}.pickle").read_bytes())

    def checkpoint(self, name: str) -> Path:
        return self.folder / f"{name}.pt"

    def save_rendered(self, pictures: np.ndarray) -> None:
        with replacing(self.folder / "rendered.npy") as file:
            np.save(file, pictures)

    def rendered(self) -> np.ndarray:
        """People x views x rows x columns, in `RENDERED_VIEW`. It is read only as it is used."""
        path = self.folder / "rendered.npy"
        if not path.exists():
            return np.empty((0, 1, *RENDERED_VIEW.size[::-1]), np.uint8)
        return np.load(path, mmap_mode="c")

    def ears(self) -> list[LabelledEar]:
        """Every prepared ear: the public sets, and each folder of one's own."""
        names = sorted(path.stem for path in self.folder.glob("ears-*.pickle"))
        if not names:
            raise SystemExit(f"{self.folder} holds no ears: run the step `prepare` first")
        if "ears-rendered" in names:
            raise SystemExit(f"delete {self.folder}/ears-rendered.pickle: it would count as real")
        return [ear for name in names for ear in self.load(name)]

    def people(self) -> list[LabelledEar]:
        """The ears from which identity may be learnt, with our own landmarks once there are any."""
        refined = self.load("refined") if self.has("refined") else {}
        ears = [ear for ear in self.ears() if ear.split == "train" and ear.fit_for_matching]
        for ear in ears:
            ear.landmarks = refined.get(ear.file, ear.landmarks)
        return [ear for ear in ears if ear.landmarks is not None]


def parser_for(doc: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("work", type=lambda text: Workspace(Path(text)), help="the work folder")
    parser.add_argument("--seed", type=int, default=0)
    return parser

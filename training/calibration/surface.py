"""Learn models/calibration-surface.npz from the strangers in a `make_scans` folder of seed 2+.

The curve is the worst of several conditions, and then a margin, since all of them are simulated.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from edge_ear.capture.scans import read_scan
from edge_ear.errors import NoUsableEar
from edge_ear.matchers.surface import create
from edge_ear.matchers.surface.search import Search
from edge_ear.recognizer.inputs import Reader
from edge_ear.scoring.calibration import LEVELS, Calibration
from edge_ear.simulator import SimulatedPerson
from edge_ear.types import Sample
from edge_ear.vision.depth_image import RangeImage, range_image

MARGIN = 0.05
"""About one standard deviation of strangers' similarities."""
BLUR_MM = 1.0
DRAWN_PEOPLE = range(10_000, 10_050)


def cropped(cloud: np.ndarray) -> np.ndarray:
    """As close as a 2D detection cuts, with little of the cheek."""
    return cloud[((cloud[:, :2] / (28, 41)) ** 2).sum(axis=1) < 1]


def blurred(cloud: np.ndarray) -> np.ndarray:
    """As a stereo sensor sees it. With less detail, strangers are more alike."""
    image = range_image(cloud)
    known = np.isfinite(image.depth)
    total, weight = (
        cv2.GaussianBlur(values, (0, 0), BLUR_MM / image.pixel)
        for values in (np.nan_to_num(image.depth), known.astype(np.float32))
    )
    smooth = RangeImage(total / np.maximum(weight, 1e-6), image.distance, image.centre)
    return smooth.points()[:, known].T


CONDITIONS: dict[str, tuple[str, Callable[[np.ndarray], np.ndarray]]] = {
    **{f"{yaw} degrees": (f"yaw{yaw}", np.asarray) for yaw in (0, 15, 30, 45)},
    "cropped": ("yaw15", cropped),
    "blurred": ("yaw0", blurred),
}


def conditions(people: list[Path]) -> Iterator[tuple[str, list[Sample], list[Sample]]]:
    """A name, and each person's enrolled sample and probe."""
    for name, (probe, change) in CONDITIONS.items():
        enrolled, probes = (
            [Sample("left", 1, cloud=change(read_scan(p / f"{scan}.ply"))) for p in people]
            for scan in ("enroll", probe)
        )
        yield name, enrolled, probes
    reader, pairs = Reader(), []
    for person in map(SimulatedPerson, DRAWN_PEOPLE):
        with suppress(NoUsableEar):
            pairs.append([reader.extract(person.frame(shot, depth=True)) for shot in (0, 1)])
    yield "drawn, shallower ears", [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def strangers(enrolled: list[Sample], probes: list[Sample]) -> np.ndarray:
    matcher = create()
    gallery = [matcher.template(sample) for sample in enrolled]
    raw = np.array([Search(matcher.template(p)).scores(gallery, len(gallery)) for p in probes])
    return raw[~np.eye(len(gallery), dtype=bool)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", type=Path)
    people = sorted(path for path in parser.parse_args().scans.glob("model-*") if path.is_dir())
    found = []
    for name, enrolled, probes in conditions(people):
        found.append(raw := strangers(enrolled, probes))
        print(f"{name}: mean {raw.mean():.3f}, deviation {raw.std():.3f}, highest {raw.max():.3f}")
    calibration = Calibration.fit(found, margin=MARGIN)
    calibration.save("surface")
    print("raw at scores 3, 4, 5, 6:", np.interp((3, 4, 5, 6), LEVELS, calibration.raw).round(3))

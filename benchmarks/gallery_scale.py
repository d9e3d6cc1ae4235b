"""Times the gallery alone as it grows: python benchmarks/gallery_scale.py [EARS ...]

Two ears a person, with 128-float templates. The timed enrolment has a full-size crop; the rest
have tiny ones, to spare the disk. Figures are CPU time, so they leave out waiting for the disk.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

from edge_ear.events import Kind, Reason
from edge_ear.gallery import Change, Gallery, PackedSample
from edge_ear.types import Sample

RANDOM = np.random.default_rng(0)
TEMPLATE = RANDOM.random(128, np.float32)
EAR = Sample("left", 1, RANDOM.integers(0, 256, (208, 160), np.uint8))


def enrolment(name: str, *ears: Sample) -> Change:
    packed = [PackedSample.of(ear, {})._replace(templates={("m", "1"): TEMPLATE}) for ear in ears]
    return Change(None, {"name": name}, packed)


def grow(gallery: Gallery, ears: int) -> None:
    tiny = enrolment("", *(Sample("left", 1, EAR.crop[:4, :size]) for size in (3, 4))).add_samples
    numbers = range(gallery.people.count(), ears // 2)
    gallery.changes.apply_all(Change(None, {"name": f"person {n}"}, tiny) for n in numbers)


def milliseconds(work: Callable[[int], object], repeats: int = 21) -> float:
    times = []
    for number in range(repeats):
        start = time.process_time()
        work(number)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def measure(gallery: Gallery) -> dict[str, float]:
    return {
        "open": milliseconds(lambda _: Gallery.open(gallery.folder).close()),
        "enrol": milliseconds(lambda n: gallery.changes.apply(enrolment(f"new {n}", EAR))),
        "find": milliseconds(lambda n: gallery.people.find(f"new {n}")),
        "log": milliseconds(lambda _: gallery.log(Kind.DENIED, reason=Reason.NO_MATCH)),
        "remove": milliseconds(lambda n: gallery.changes.remove(gallery.people.id_of(f"new {n}"))),
        "all templates": milliseconds(
            lambda _: sum(1 for _ in gallery.samples.templates("m", "1")), 3
        ),
        "rotate key": milliseconds(lambda _: gallery.key.rotate(), 1),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Gallery.open(folder) as opened:
        for size in sorted(map(int, sys.argv[1:] or (100, 10_000, 100_000))):
            grow(opened, size)
            figures = ", ".join(f"{name} {value:.2f}" for name, value in measure(opened).items())
            print(f"{size} ears, ms: {figures}", flush=True)

"""Search, upkeep and memory as a gallery grows to 100,000 warped real ears, all of one side."""

import argparse
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from benchmarks.pictures import parser_for, pictures
from benchmarks.timing import cpu_seconds, row, side_by_side
from edge_ear import NoUsableEar, Recognizer, Sample
from edge_ear.gallery import Change
from edge_ear.gallery.arrays import pack_sample
from edge_ear.recognizer.templates import CONDITIONS, template_of
from edge_ear.vision.frames import CROP

PROBES, PER_EAR = 1000, 8
GRID = np.dstack(np.meshgrid(*(np.arange(side) for side in CROP.size))).astype(np.float32)
Pair = tuple[Sample, Sample]


def real_pairs(args: argparse.Namespace, recognizer: Recognizer) -> list[Pair]:
    """Two different photos of one ear: in another pose, light or year, as the sets have them."""
    groups = defaultdict(list)
    for source in ("london", "bu", "ami", "earvn"):
        for picture in pictures(args, source):
            if len(group := groups[picture.person, picture.side]) < PER_EAR:
                with suppress(NoUsableEar):
                    group.append(recognizer.extract(picture.path))
    return [(g[n], g[n - len(g) // 2]) for g in groups.values() if g[1:] for n in range(len(g))]


def made_up(pairs: list[Pair], number: int, photo: int) -> Sample:
    """Person `number`'s own warp of a real ear."""
    real = pairs[number % len(pairs)][photo]
    knots = np.random.default_rng(number).standard_normal((7, 6, 2), np.float32)
    bend = cv2.resize(4 * knots, CROP.size, interpolation=cv2.INTER_CUBIC)
    crop = cv2.remap(real.crop, GRID + bend, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return Sample("left", real.quality, crop, real.landmarks)


def grow(recognizer: Recognizer, pairs: list[Pair], size: int) -> None:
    """Without the duplicate search, and with a stub for each crop, which no search reads."""
    gallery = recognizer.gallery
    stub = pack_sample(Sample("left", 1, np.zeros((1, 1), np.uint8)))
    while (start := gallery.people.count()) < size:
        with gallery.transaction():
            for number in range(start, min(start + 1000, size)):
                packed = recognizer.with_templates(made_up(pairs, number, 0))._replace(data=stub)
                gallery.changes.apply(Change(None, {"name": str(number)}, [packed]))


def daemon_megabytes(folder: Path) -> float:
    """The highest summed PSS of `edge-ear run` and its children, while it plays `frames`."""
    program = Path(sys.executable).with_name("edge-ear")
    command = [program, "--data-dir", folder / "state", "run", "--source", folder / "frames"]
    daemon, peak = subprocess.Popen(command, stdout=subprocess.DEVNULL), 0
    while daemon.poll() is None:
        with suppress(OSError, IndexError):
            family, total = [str(daemon.pid)], 0
            for pid in family:
                for children in Path("/proc", pid).glob("task/*/children"):
                    family += children.read_text().split()
                total += int(
                    Path("/proc", pid, "smaps_rollup").read_text().split("Pss:")[1].split()[0]
                )
            peak = max(peak, total)
        time.sleep(0.1)
    if daemon.returncode:
        raise SystemExit("the daemon failed")
    return peak / 1024


def upkeep(folder: Path, pairs: list[Pair], size: int) -> str:
    start = cpu_seconds()
    with Recognizer.open(folder / "state") as recognizer:
        recognizer.prepare()
        ready = cpu_seconds() - start
        newcomers = [(f"new {n}", made_up(pairs, 10**7 + n, 0)) for n in range(20)]

        def enrol(person: tuple[str, Sample]) -> None:
            recognizer.enroll(person[0], person[1], override=True)

        enrolling, removing = side_by_side(
            newcomers, enrol, lambda person: recognizer.remove(person[0])
        )
    cells = f"{ready:.2f} s | {enrolling:.1f} ms | {removing:.1f} ms"
    return f"| {size:,} | {cells} | {daemon_megabytes(folder):.0f} MB |"


def search(recognizer: Recognizer, pairs: list[Pair], size: int) -> None:
    neural = recognizer.likeness.embedder
    rows = list(recognizer.gallery.samples.templates(neural.name, neural.fingerprint))
    vectors = np.array([stored.template for stored in rows], np.float32)
    numbers = np.random.default_rng(0).choice(size, min(PROBES, size), replace=False).tolist()
    probes = [made_up(pairs, number, 1) for number in numbers]
    for probe in probes:
        for part in (neural, CONDITIONS):
            template_of(probe, part)

    def product(probe: Sample) -> int:
        return int((vectors @ probe.templates[neural.name]).argmax())

    times = side_by_side(probes, lambda probe: recognizer.identify(probe, log=False), product)
    row(f"Identify among {size:,} ears, after extraction", *times)
    same = [
        recognizer.catalogue.nearest(neural, probe.templates[neural.name], "left", 1)
        == [rows[product(probe)].person_id]
        for probe in probes
    ]
    right = [product(probe) == number for probe, number in zip(probes, numbers, strict=True)]
    print(f"The shortlist began with the product's best match for {np.mean(same):.1%} of probes;")
    print(f"that match was the right person for {np.mean(right):.1%}.")


def measure(args: argparse.Namespace, folder: Path) -> None:
    (folder / "frames").mkdir(parents=True, exist_ok=True)
    for number, picture in zip(range(200), pictures(args, "london"), strict=False):
        cv2.imwrite(str(folder / f"frames/{number:03}.jpg"), picture.frame()[0])
    lines = ["| Ears | Start-up | Enrol | Remove | Daemon's memory |", "|---|---|---|---|---|"]
    with Recognizer.open(folder / "state") as recognizer:
        pairs = real_pairs(args, recognizer)
        for size in sorted({min(size, args.ears) for size in (100, 1000, 10_000, args.ears)}):
            if size >= recognizer.gallery.people.count():
                grow(recognizer, pairs, size)
                lines.append(upkeep(folder, pairs, size))
        search(recognizer, pairs, args.ears)
    print("", *lines, sep="\n")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path, help="keeps the gallery between runs")
    parser.add_argument("--ears", type=int, default=100_000)
    arguments = parser.parse_args()
    measure(arguments, arguments.folder)

"""Whole visits to a door that takes an ear alone, played as H.264 video to `edge-ear run`."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import films
from benchmarks.pictures import parser_for, pictures
from edge_ear import EnrolmentRefused, NoUsableEar, Recognizer
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.sampling import camera_samples

PEOPLE, GAP_SECONDS, STAY_SECONDS = 20, 1.5, 60
PANS = (30, 45, 60, 75, 90)

Photos = dict[str, dict[str, Path]]  # by person, then by the file's stem
Visit = Callable[[dict[str, Path]], Iterable[np.ndarray]]
rng = np.random.default_rng(0)


def _views(theirs: dict[str, Path]) -> list[np.ndarray]:
    return [films.still(theirs[f"left_{view}_smiling"]) for view in ("3quarter", "profile")]


def turning(theirs: dict[str, Path]) -> Iterator[np.ndarray]:
    """Three-quarter for 0.8 s, then profile for 1.2 s"""
    turned, profile = _views(theirs)
    return chain(films.standing(turned, 0.8, rng), films.standing(profile, 1.2, rng))


def walking_up(theirs: dict[str, Path]) -> Iterator[np.ndarray]:
    """Walking up in three-quarter view for 1.5 s, blurred, then profile for 1 s"""
    turned, profile = _views(theirs)
    return chain(films.approaching(turned, 1.5), films.standing(profile, 1, rng))


def never_turning(theirs: dict[str, Path]) -> Iterator[np.ndarray]:
    """Three-quarter only, for 2 s"""
    return films.standing(_views(theirs)[0], 2, rng)


def sweeping(theirs: dict[str, Path], series: int = 2) -> Iterator[np.ndarray]:
    """A turn from 30 to 90 degrees in 2 s"""
    stills = (films.still(theirs[f"series{series}_tilt+00_pan+{pan}"]) for pan in PANS)
    return chain.from_iterable(films.standing(still, 0.4, rng) for still in stills)


def photos_of(args: argparse.Namespace, source: str) -> Photos:
    photos: Photos = defaultdict(dict)
    for picture in pictures(args, source, visible=False):
        photos[picture.person][picture.path.stem] = picture.path
    return dict(sorted(photos.items()))


def enrol(recognizer: Recognizer, name: str, inputs: Callable[[], list]) -> None:
    with suppress(NoUsableEar):
        try:
            recognizer.enroll(name, samples := inputs())
        except EnrolmentRefused:
            recognizer.enroll(name, samples, override=True)


def play(folder: Path, photos: Photos, members: list[str], visit: Visit) -> str:
    """One row: everyone visits once, members and strangers in turn."""
    shown: list[str] = []

    def frames() -> Iterator[np.ndarray]:
        for name, theirs in photos.items():
            for frame in chain(visit(theirs), [films.EMPTY] * round(GAP_SECONDS * films.RATE)):
                shown.append(name)
                yield frame

    films.encode(folder / "door.mp4", frames())
    command = [sys.executable, "-m", "edge_ear", "--data-dir", folder / "state", "run", "--json"]
    run = subprocess.run(
        [*command, "--source", folder / "door.mp4"], capture_output=True, check=True
    )
    granted, wrong, denials = set(), 0, Counter[str]()
    for event in map(json.loads, run.stdout.splitlines()):
        if event["event"] in ("granted", "denied"):
            name = shown[round(event["at"] * films.RATE)]
            denials[name] += event["event"] == "denied"
            granted |= {name} & {event["person"]}
            wrong += event["person"] not in (None, name)
    strangers = [denials[name] for name in photos if name not in members]
    cells = f"{len(granted)} of {len(members)} | {sum(denials[name] for name in members)}"
    once = f"{strangers.count(1)} of {len(strangers)}"
    return f"| {visit.__doc__} | {cells} | {wrong} | {once} | {sum(n > 1 for n in strangers)} |"


def staying(recognizer: Recognizer, photos: Photos) -> str:
    """Each stranger holds each member's card, and tries every view of one ear for a minute."""
    first, last = [], []
    for theirs in photos.values():
        stills = [films.still(path) for stem, path in theirs.items() if stem.startswith("left")]
        seen = []
        for number, frame in enumerate(films.fidgeting(stills, STAY_SECONDS, rng)):
            with suppress(NoUsableEar):
                seen.append((recognizer.extract(frame), number / 3))
        for member in recognizer.gallery.samples.person_ids() if len(seen) > 1 else ():
            attempt, reached = recognizer.attempt([member]), []
            for sample, time in seen:
                if attempt.fits(sample, time):  # else it would end there, and flatter the figure
                    attempt.add(sample, time)
                if attempt.result:
                    reached.append(attempt.result.score - attempt.result.threshold)
            first, last = [*first, *reached[:1]], [*last, *reached[-1:]]
    rate, lines = recognizer.settings.recognition.false_accept_rate, []
    for tens in range(3):
        early, late = (int(np.sum(np.array(lead) >= -tens)) for lead in (first, last))
        lines.append(f"| {rate * 10**tens:.1%} | {early} of {len(first)} | {late} of {len(last)} |")
    return "\n".join(
        ["| Promised | Passed at first sight | Within the minute |", "|---|---|---|", *lines]
    )


def london(args: argparse.Namespace, folder: Path) -> None:
    everyone = photos_of(args, "london")
    whole = [name for name, theirs in everyone.items() if len(theirs) == 8]
    photos = {name: everyone[name] for name in whole[: 2 * PEOPLE]}
    members = list(photos)[::2]
    with Recognizer.open(folder / "state") as recognizer:
        for name in members:
            enrol(recognizer, name, lambda name=name: [photos[name]["left_profile_neutral"]])
        for visit in (turning, walking_up, never_turning):
            print(play(folder, photos, members, visit), flush=True)
        if not args.skip_staying:
            strangers = {name: everyone[name] for name in whole if name not in members}
            print("", staying(recognizer, strangers), sep="\n")


def pointing(args: argparse.Namespace, folder: Path) -> None:
    """Members enrol as `edge-ear enroll` would from a camera, by a turn in their first series."""
    photos, film = photos_of(args, "pointing04"), folder / "enrol.mp4"
    members, order = list(photos)[::2], CaptureOrder(to_enrol=True, sweep=True)
    with Recognizer.open(folder / "state") as recognizer:
        for name in members:
            films.encode(film, sweeping(photos[name], series=1))
            enrol(
                recognizer,
                name,
                lambda: camera_samples(recognizer, folder, order, source=str(film)),
            )
    if photos:  # it has no calibration people
        print(play(folder, photos, members, sweeping), flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--skip-staying", action="store_true", help="leave out the slowest part")
    args = parser.parse_args()
    print(
        "| Visit | Members granted | Their denials | Wrong grants | Strangers denied once | More |"
    )
    print("|---|---|---|---|---|---|")
    for part in (pointing, london):
        with TemporaryDirectory() as folder:
            part(args, Path(folder))


if __name__ == "__main__":
    main()

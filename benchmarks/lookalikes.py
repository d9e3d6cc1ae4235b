"""Strangers who share something with the one enrolled person: how many pass `verify`?"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from benchmarks.pictures import parser_for, pictures
from edge_ear import NoUsableEar, Recognizer, Sample
from edge_ear.simulator import SimulatedPerson
from training.calibration.shared_traits import with_earbud
from training.data import worn

Pair = tuple[np.ndarray, np.ndarray]  # one person's picture to enrol, and another to show
Wear = Callable[[Sample], Sample]
SIMULATED = "the simulator's anatomy"


def with_tube(sample: Sample) -> Sample:
    crop, line = sample.crop.copy(), sample.landmarks[[2, 1, 22, 20, 36]].astype(np.int32)
    cv2.polylines(crop, [line], False, 240, 6, cv2.LINE_AA)
    cv2.circle(crop, line[-1] + (8, 4), 12, 220, -1, cv2.LINE_AA)
    return replace(sample, crop=crop)


def with_drawn(sample: Sample, kind: str, style: int) -> Sample:
    return replace(sample, crop=worn.with_thing(sample.crop, sample.landmarks, kind, style))


def things(styles: int) -> dict[str, list[Wear]]:
    """Each row's ways to spoil a sample. Owner and strangers always get the same one."""
    rows: dict[str, list[Wear]] = {
        "nothing": [lambda sample: sample],
        "a small white earbud": [partial(with_earbud, radius=18, grey=245, stem=62)],
        "a large black earbud": [partial(with_earbud, radius=23, grey=15, stem=0)],
        "a thick white tube": [with_tube],
    }
    for kind in worn.THINGS:
        name = f"{kind}, never trained on" if kind in worn.NEVER_TRAINED_ON else kind
        rows[name] = [partial(with_drawn, kind=kind, style=style) for style in range(styles)]
    return rows


def trial(ears: Recognizer, pairs: list[Pair]) -> Counter[str]:
    """Each person is enrolled alone, and everybody is checked against them."""
    probes, counts = {}, Counter(people=len(pairs))
    for person, (_, shown) in enumerate(pairs):
        with suppress(NoUsableEar):
            probes[person] = ears.extract(shown)
    for person, (first, _) in enumerate(pairs):
        with suppress(NoUsableEar):
            name = ears.enroll(f"owner {person}", first).person
            for other, probe in probes.items():
                accepted = ears.verify(name, probe, log=False).accepted
                counts["owners passed" if other == person else "strangers passed"] += accepted
                counts["strangers"] += other != person
            counts["enrolled"] += 1
            ears.remove(name)
    return counts


def report(name: str, ears: Recognizer, trials: list[list[Pair]]) -> None:
    counts = sum((trial(ears, pairs) for pairs in trials), Counter())
    shares = " | ".join(
        f"{counts[key] / counts['people']:.0%}" for key in ("enrolled", "owners passed")
    )
    passed, strangers = counts["strangers passed"], counts["strangers"]
    print(
        f"| {name} | {shares} | {passed} of {strangers:,} ({passed / max(strangers, 1):.2%}) |",
        flush=True,
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--styles", type=int, default=4, help="drawings of each kind of thing")
    parser.add_argument("--only", nargs="+", default=[""], help="rows with these words in them")
    args = parser.parse_args()
    print("| Shared | Enrolled | Enrolled and passed | Strangers accepted |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Recognizer.open(folder) as ears:
        profiles = defaultdict(list)
        for picture in pictures(args, "london"):
            if picture.path.stem.startswith("left_profile"):
                with suppress(NoUsableEar):
                    profiles[picture.person].append(ears.extract(picture.path))
        both = [samples for samples in profiles.values() if len(samples) == 2]

        def wearing(wear: Wear) -> list[Pair]:
            return [[np.pad(wear(sample).crop, 60, "edge") for sample in two] for two in both]

        for name, ways in things(args.styles).items():
            if any(word in name for word in args.only):
                report(name, ears, [wearing(wear) for wear in ways])
        if any(word in SIMULATED for word in args.only):
            people = map(SimulatedPerson, range(1, 41))
            report(SIMULATED, ears, [[(person.photo(0), person.photo(1)) for person in people]])


if __name__ == "__main__":
    main()

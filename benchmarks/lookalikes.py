"""Strangers who share something with the one enrolled person: how many pass `verify`?"""

import tempfile
from collections import defaultdict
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

Pair = tuple[np.ndarray, np.ndarray]  # one person's picture to enrol, and another to show


def with_tube(sample: Sample) -> Sample:
    crop, line = sample.crop.copy(), sample.landmarks[[2, 1, 22, 20, 36]].astype(np.int32)
    cv2.polylines(crop, [line], False, 240, 6, cv2.LINE_AA)
    cv2.circle(crop, line[-1] + (8, 4), 12, 220, -1, cv2.LINE_AA)
    return replace(sample, crop=crop)


WORN: dict[str, Callable[[Sample], Sample]] = {
    "Nothing": lambda sample: sample,
    "A small white earbud": partial(with_earbud, radius=18, grey=245, stem=62),
    "A large black earbud": partial(with_earbud, radius=23, grey=15, stem=0),
    "A white hearing aid's tube": with_tube,
}


def report(name: str, ears: Recognizer, pairs: list[Pair]) -> None:
    probes, enrolled, passed = {}, 0, []
    for person, (_, shown) in enumerate(pairs):
        with suppress(NoUsableEar):
            probes[person] = ears.extract(shown)
    for person, (first, _) in enumerate(pairs):
        with suppress(NoUsableEar):
            ears.enroll("owner", first)
            strangers = (probe for other, probe in probes.items() if other != person)
            passed += [ears.verify("owner", probe, log=False).accepted for probe in strangers]
            enrolled += 1
            ears.remove("owner")
    print(f"| {name} | {enrolled} of {len(pairs)} | {sum(passed)} of {len(passed):,} |")


def main() -> None:
    args = parser_for(__doc__).parse_args()
    print("| Shared | Could be enrolled | Strangers accepted |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Recognizer.open(folder) as ears:
        profiles = defaultdict(list)
        for picture in pictures(args, "london"):
            if picture.path.stem.startswith("left_profile"):
                with suppress(NoUsableEar):
                    profiles[picture.person].append(ears.extract(picture.path))
        both = [samples for samples in profiles.values() if len(samples) == 2]
        for name, wear in WORN.items():
            report(name, ears, [[np.pad(wear(s).crop, 60, "edge") for s in two] for two in both])
        people = map(SimulatedPerson, range(1, 41))
        report("The simulator's anatomy", ears, [(p.photo(0), p.photo(1)) for p in people])


if __name__ == "__main__":
    main()

"""Measure every matcher on the public protocols, and write docs/accuracy.md."""

import argparse
from pathlib import Path

import cv2

from benchmarks.accuracy import ablations, curves, defaults, groups, headline, scenes
from benchmarks.accuracy.markdown import prose, table
from benchmarks.accuracy.study import Study

SECTIONS = {
    "matchers": headline.matchers,
    "failures": headline.failures,
    "defaults": defaults.section,
    "scenes": scenes.section,
    "groups": groups.section,
    "curves": curves.section,
    "ablations": ablations.section,
}
STANDS_FOR = {
    "london-terminal": "a door on the same day: the same views, another expression",
    "ami": "a handheld close-up: three views against three others",
    "bu-cross-light": "another light and distance: free-hand against a ring light",
    "london-cross-pose": "a head turned 45 degrees: profile against three-quarter",
    "earvn-wild": "other days, places and cameras: crops from the web",
    "pointing04-small": "a camera too far away: ears of about 55 pixels",
}
CAVEATS = """\
- Only `earvn-wild` spans different days. Expect the others to flatter a real door.
- `earvn-wild` keeps only the third of the images whose ear is large, clear and not edge-on, so it
  is easier than published EarVN figures. Some of its people are enrolled but never probe.
- `london` probes are visible ears only. That choice and the `earvn` one are model-labelled.
- Only `ami` and `pointing04` are cameras that calibration never sees.
- The sets are small, and none was taken with a Raspberry Pi camera."""


def introduction(study: Study) -> list[str]:
    people = (
        "**calibration people**, whom the models were tuned on, so do not quote them"
        if study.dev
        else "test people, on whom nothing was trained, calibrated or chosen"
    )
    protocols = [
        [f"`{name}`", STANDS_FOR[name], len(protocol.people), len(protocol.probes)]
        for name, protocol in study.protocols.items()
    ]
    return [
        "# Accuracy",
        "This page is generated, on one thread, with the `report` extra installed:",
        "```sh\npython -m benchmarks.accuracy --data DATA --images IMAGES --kernels WORK\n```",
        prose(f"""The figures are for {people}. They run from the image files through the shipped
            pipeline. A probe that the quality check refuses, or a person who cannot be enrolled,
            is a false rejection. Brackets hold 95% intervals, with people resampled.
            [evaluation.md](evaluation.md) defines each figure and the command's options."""),
        table(["Protocol", "Stands for", "People", "Probes"], protocols),
        "Before quoting a figure:",
        CAVEATS,
        prose("""Data: Face Research Lab London Set (DeBruine and Jones 2017, CC BY 4.0); AMI Ear
            Database (University of Las Palmas); an ear set from Boston University; EarVN1.0 (Hoang
            2019); Pointing'04 (Gourier, Hall and Crowley 2004)."""),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds protocols/ and peer/")
    parser.add_argument("--images", type=Path, required=True, help="where protocols' paths start")
    parser.add_argument("--scenes", type=Path, help="ear-free photos (IMAGES/negatives)")
    parser.add_argument("--kernels", type=Path, help="the work folder of training.classical.gabor")
    parser.add_argument("--cache", type=Path, help="holds crops (IMAGES/accuracy-cache)")
    parser.add_argument("--dev", action="store_true", help="use the calibration people")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, help="just these sections")
    parser.add_argument("--out", type=Path, help="docs/accuracy.md for a whole run on test people")
    args = parser.parse_args()
    cache = args.cache or args.images / "accuracy-cache"
    out = args.out or (cache if args.dev or args.only else Path("docs")) / "accuracy.md"
    out.parent.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    ear_free = args.scenes or args.images / "negatives"
    study = Study(args.data, args.images, ear_free, cache, args.kernels, out, args.dev)
    blocks = introduction(study)
    for name in args.only or SECTIONS:
        blocks += SECTIONS[name](study)
    out.write_text("\n\n".join(blocks) + "\n", "utf-8")
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()

"""Measure every matcher on the public protocols, and write docs/accuracy.md."""

import argparse
from pathlib import Path

import cv2

from benchmarks.accuracy import (
    ablations,
    curves,
    defaults,
    groups,
    headline,
    owners,
    scenes,
    shared,
    summary,
)
from benchmarks.accuracy.markdown import prose, table
from benchmarks.accuracy.study import Study

CAVEATS = """\
- `earvn-wild` keeps only the third of the images whose ear is large, clear and not edge-on, so it
  is easier than published EarVN figures. Some of its people are enrolled but never probe.
- `london` probes are visible ears only. That choice, the `earvn` one and the sides by which probes
  are grouped into attempts are model-labelled.
- Only `ami` and `pointing04` are cameras that calibration never sees."""
SPLITS = {
    "london-terminal": ("both sides, two views", "the same views, another expression"),
    "ami": ("three views", "three other views"),
    "bu-cross-light": ("free-hand phone photos", "photos through a ring light"),
    "london-cross-pose": ("the profile", "the three-quarter view"),
    "earvn-wild": ("up to five crops a side", "up to twenty others a side"),
    "pointing04-small": ("one series, with ears of about 55 pixels", "a second series"),
}


def method(study: Study) -> list[str]:
    protocols = [
        [f"`{name}`", *SPLITS[name], len(protocol.people), len(protocol.probes)]
        for name, protocol in study.protocols.items()
    ]
    return [
        "## How this was measured",
        prose("""Nothing was trained, calibrated or chosen on the test people. Every figure runs
            from the image files through the shipped pipeline, with `auto` unless it names another
            matcher. "With a card or PIN" is `verify`, and "by ear alone" is `identify`. A probe
            that the quality check refuses, or a person who cannot be enrolled, counts as an owner
            refused. Intervals resample people. [evaluation.md](evaluation.md) defines each figure,
            and says how `python -m benchmarks.accuracy` writes this page."""),
        table(["Protocol", "Enrolled from", "Tried with", "People", "Probes"], protocols),
        CAVEATS,
        prose("""Data: Face Research Lab London Set (DeBruine and Jones 2017, CC BY 4.0); AMI Ear
            Database (University of Las Palmas); an ear set from Boston University; EarVN1.0 (Hoang
            2019); Pointing'04 (Gourier, Hall and Crowley 2004)."""),
    ]


SECTIONS = {
    "summary": summary.section,
    "method": method,
    "owners": owners.section,
    "shared": shared.section,
    "failures": headline.failures,
    "groups": groups.section,
    "matchers": headline.matchers,
    "defaults": defaults.section,
    "scenes": scenes.section,
    "curves": curves.section,
    "ablations": ablations.section,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds protocols/ and peer/")
    parser.add_argument("--images", type=Path, required=True, help="where protocols' paths start")
    parser.add_argument("--scenes", type=Path, help="ear-free photos (IMAGES/negatives)")
    parser.add_argument("--kernels", type=Path, help="the work folder of `training gabor`")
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
    blocks = ["# Accuracy"]
    if args.dev:
        blocks.append("**These are calibration people, whom the models were tuned on.**")
    for name in args.only or SECTIONS:
        blocks += SECTIONS[name](study)
    out.write_text("\n\n".join(blocks) + "\n", "utf-8")
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()

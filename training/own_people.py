"""From folders of your own photos to a calibrated folder of models.

Run the same command again after an interruption, and it goes on where it stopped.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from edge_ear.model_files import models_dir
from training.workspace import parser_for

ROOT = Path(__file__).parents[1]


def plan(args: argparse.Namespace) -> list[list[str]]:
    """Each step with its arguments, which follow the work folder."""
    options = [f"--{name}={value}" for name in ("steps", "batch") if (value := getattr(args, name))]
    options += ["--fp32"] * args.fp32
    learning = ["teacher", "distil"] if args.from_imagenet else ["adapt"]
    steps = [
        ["prepare", "--scenes", args.scenes],
        ["label", args.people],
        ["dev", *args.others],
        *([["render", args.head, "--people", args.rendered]] if args.head else []),
        *([name, *options] for name in learning),
        ["ship", "embedder"],
        ["tune", *options],
        ["ship", "embedder"],
        ["calibrate"],
    ]
    return [[str(word) for word in step] for step in steps]


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text).resolve()


def _absolute(text: str) -> Path:
    return Path(text).resolve()


def arguments() -> argparse.Namespace:
    parser = parser_for(__doc__)
    needed = parser.add_argument_group("folders").add_argument
    needed("--people", type=_folder, required=True, help="to learn from: a sub-folder a person")
    needed("--others", type=_folder, required=True, nargs="+", help="other people, by camera")
    needed("--scenes", type=_folder, required=True, help="photos with no ear in them")
    needed("--models", type=_absolute, required=True, help="a new folder, for the result")
    parser.add_argument("--head", type=_absolute, help="a head model to render people from")
    parser.add_argument("--rendered", type=int, default=1600, help="how many people to render")
    parser.add_argument("--from-imagenet", action="store_true", help="not from our embedder")
    parser.add_argument("--steps", type=int, help="for each network")
    parser.add_argument("--batch", type=int, help="pictures in a step")
    parser.add_argument("--fp32", action="store_true", help="for processors without bfloat16")
    args = parser.parse_args()
    if any(o.is_relative_to(args.people) or args.people.is_relative_to(o) for o in args.others):
        parser.error("--others must hold other people than --people, or the thresholds will be low")
    return args


def main() -> None:
    args = arguments()
    work, steps = args.work, plan(args)
    done = work.load("done") if work.has("done") else None
    if done is None:
        if args.models.exists():
            raise SystemExit(f"{args.models} exists already: name a new folder with --models")
        shutil.copytree(models_dir(), args.models)
        work.save("done", done := [str(args.models)])
    if done != [str(args.models), *steps][: len(done)] or not args.models.is_dir():
        raise SystemExit(f"{work.folder} belongs to a run with other options: use a new folder")
    environment = os.environ | {"EDGE_EAR_MODELS": str(args.models)}
    for number, (name, *rest) in enumerate(steps[len(done) - 1 :], len(done)):
        print(f"Step {number} of {len(steps)}: {name}", flush=True)
        # A process each, since a step must not meet models that were loaded before it ran.
        command = [sys.executable, "-m", "training", name, work.folder.resolve(), *rest]
        seed = ["--seed", str(args.seed)] if name != "render" else []
        if subprocess.run([*command, *seed], cwd=ROOT, env=environment, check=False).returncode:
            raise SystemExit(f"The step {name} failed. Mend the cause and run this command again.")
        work.save("done", done := [*done, [name, *rest]])
    print(f"Set EDGE_EAR_MODELS={args.models} on each device to use these models.")

"""Writes these fixtures from simulated people: python tests/fleet/formats/remake.py CHECKOUT

CHECKOUT holds version 0.2.0, which writes `1/`. This version upgrades that, and writes `2/`.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from edge_ear.simulator import SimulatedPerson

HERE = Path(__file__).resolve().parent
FORMAT_1 = """
station fleet init
station fleet invite front {out}/invitation
door fleet join {out}/invitation
station enroll ada {photos}/1-0.jpg
station people add bob
station people set bob --card 2 --card 3
station people add cy
station people set cy --suspend
station people add dee
station people add gone
station remove gone
station roster export {photos}/first --trust-clock
door roster import {photos}/first --trust-clock
door people set ada --suspend
door people set bob --remove-card 3
door enroll ada {photos}/1-1.jpg
station people set cy --resume
station roster export {out}/roster --trust-clock
"""
FORMAT_2 = """
station groups add Lab --door lab
station people add lab
station people set lab --group Lab --remove-group Everyone
station doors set front --direction in
station roster export {out}/roster --trust-clock
door roster import {out}/roster --trust-clock
door people add eve
door roster export {out}/changes
station roster import {out}/changes
"""


def run(script, checkout, out, photos):
    for line in script.strip().splitlines():
        place, *words = shlex.split(line.format(out=out, photos=photos))
        options = ["--data-dir", out / place, "--operator", "op"]
        command = [sys.executable, "-m", "edge_ear", *words, *options]
        subprocess.run(command, cwd=checkout, check=True)
    for extra in (*out.glob("*/*lock*"), *out.glob("*/*.db-*")):
        extra.unlink()


if __name__ == "__main__":
    old, new = HERE / "1", HERE / "2"
    for folder in (old, new):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    with tempfile.TemporaryDirectory() as photos:
        for shot in range(2):
            cv2.imwrite(f"{photos}/1-{shot}.jpg", SimulatedPerson(1).photo(shot))
        run(FORMAT_1, sys.argv[1], old, photos)
        for place in ("station", "door"):
            shutil.copytree(old / place, new / place)
        run(FORMAT_2, HERE.parents[2], new, photos)

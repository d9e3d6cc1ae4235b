"""Bulk work through the command line: python -m benchmarks.bulk [--against CHECKOUT]

With `--against`, another version's checkout does the same work on the same data, in the same run.
Figures are CPU seconds and peak memory. While ours works, a thread logs an event ten times a
second as a door would, and notes its longest wait.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from edge_ear.events import Kind
from edge_ear.gallery import Gallery

HERE = Path(__file__).parents[1]
FILL = """
import sys
from edge_ear.gallery import Gallery
with Gallery.open(sys.argv[1]) as gallery:
    people = [gallery.add_person(f"p{number}").id for number in range(1000)]
    for start in range(0, int(sys.argv[2]), 5000):
        with gallery.transaction():
            for number in range(start, start + 5000):
                who = people[number % 1000 * (number % 2)]  # half are one person's
                gallery.log("granted", who, reason="match", via="card_and_ear", score=7.5, frames=2)
"""


def run(checkout: Path, *arguments: object) -> tuple[float, float]:
    """CPU seconds, and megabytes."""
    environment = os.environ | {"PYTHONPATH": "", "EDGE_EAR_BACKUP_PASSPHRASE": "a passphrase"}
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed in {checkout}: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def beside_a_door(folder: Path, *arguments: object) -> tuple[float, float, float]:
    waits, done = [0.0], threading.Event()

    def door(gallery: Gallery) -> None:
        while not done.wait(0.1):
            began = time.monotonic()
            with gallery.transaction():
                waits.append(time.monotonic() - began)
                gallery.log(Kind.LOCKED)

    with Gallery.open(folder) as gallery:
        thread = threading.Thread(target=door, args=(gallery,))
        thread.start()
        try:
            return *run(HERE, *arguments), 1000 * max(waits)
        finally:
            done.set()
            thread.join()


def jobs(folder: Path, sheet: Path, ours: bool) -> dict[str, tuple[Path, list[object]]]:
    log, backup = folder / "log", folder / "backup"
    return {
        "Import a sheet": (folder / "people", ["import", sheet]),
        "Events as CSV": (log, ["events", "--csv", folder / "events.csv"]),
        "Back up": (log, ["backup", backup]),
        "Restore on a new device": (folder / "new", ["restore", backup, *["--yes"] * ours]),
        "Export the person with half the events": (log, ["export", "p0", folder / "p0.zip"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--people", type=int, default=100_000)
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        ours, theirs, sheet = (Path(name, part) for part in ("ours", "theirs", "people.csv"))
        rows = (
            f"Person {n},{10**6 + n},2031-01-31,Mon-Fri 08:00-18:00" for n in range(options.people)
        )
        sheet.write_text("\n".join(["name,card,valid_until,schedule", *rows]))
        run(HERE, "-c", FILL, ours / "log", options.events)
        if options.against:
            run(options.against, "-c", FILL, theirs / "log", options.events)
        for work, (folder, words) in jobs(ours, sheet, True).items():
            command = ("-m", "edge_ear", "--data-dir")
            seconds, megabytes, wait = beside_a_door(folder, *command, folder, *words)
            line = f"| {work} | {seconds:.1f} s | {megabytes:.0f} MB | {wait:.0f} ms |"
            if options.against:
                folder, words = jobs(theirs, sheet, False)[work]
                before, megabytes = run(options.against, *command, folder, *words)
                line += f" {before:.1f} s | {megabytes:.0f} MB | {before / seconds:.1f}x |"
            print(line, flush=True)


if __name__ == "__main__":
    main()

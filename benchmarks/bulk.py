"""Bulk work through the command line: python -m benchmarks.bulk [--against CHECKOUT]

With `--against`, another version's checkout does the same work on the same data, in the same run.
Figures are CPU seconds and peak memory. While ours works, a thread logs an event ten times a
second as a door would, and notes its longest wait.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from edge_ear.events import Event, Kind
from edge_ear.gallery import Gallery
from edge_ear.storage.opening import DATABASE

HERE = Path(__file__).parents[1]
PEOPLE = """
import sys
from edge_ear.gallery import Gallery
with Gallery.open(sys.argv[1]) as gallery, gallery.transaction():
    for number in range(1000):
        gallery.add_person(f"p{number}")
"""
SECONDS_APART = 7.001


def fill(folder: Path, count: int) -> None:
    """Grants, of which half are one person's."""
    with Gallery.open(folder) as gallery:
        people, start = gallery.people.ids(), time.time() - count * SECONDS_APART
        details = {"reason": "match", "via": "card_and_ear", "score": 7.5, "frames": 2}
        for first in range(0, count, 20_000):
            gallery.audit.extend(
                Event(
                    0,
                    start + n * SECONDS_APART,
                    Kind.GRANTED,
                    people[n % 1000 * (n % 2)],
                    None,
                    details,
                )
                for n in range(first, min(first + 20_000, count))
            )


def copy_log(source: Path, target: Path) -> None:
    """Between two copies of one gallery. Every version so far stores events alike."""
    with closing(sqlite3.connect(target / DATABASE)) as db, db:
        db.execute("ATTACH ? AS source", (str(source / DATABASE),))
        db.execute("INSERT OR IGNORE INTO events SELECT * FROM source.events")
        db.execute("REPLACE INTO state SELECT * FROM source.state WHERE name = 'gallery/log_end'")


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
        run(options.against or HERE, "-c", PEOPLE, theirs / "log")
        shutil.copytree(theirs / "log", ours / "log")
        fill(ours / "log", options.events)
        if options.against:
            copy_log(ours / "log", theirs / "log")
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

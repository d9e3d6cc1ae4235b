"""Merging a field team's enrolments: python -m benchmarks.field [--devices 10] [--people 500]

Every device may enrol, and one enrolment in twenty is of someone whom another device has. Each
has two full-size pictures, under embeddings that are drawn at random: this times the merge, and
says nothing of how well real ears are told apart. It is done by file, and then again by MQTT.
Each team's people are in a group of its own, so nobody is sent on to the other devices.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.bulk import HERE, run
from benchmarks.fleet_rig import Ears, NoTemplates, Rig, load, wait
from edge_ear.fleet import files, review
from edge_ear.fleet.terminal.outbox import Outbox
from edge_ear.gallery import Change, Gallery


def enrol(rig: Rig, people: int) -> int:
    """Gives how many were enrolled twice."""
    ears, plain = Ears(rig.recognizer), NoTemplates({})
    for name in rig.terminals:
        rig.station.site.add_group(name, [name])
    files.export_file(rig.station, roster := rig.root / "roster", clock_trusted=True)
    everyone = [[ears.person() for _ in range(people)] for _ in rig.terminals]
    for place, (name, gallery) in enumerate(rig.terminals.items()):
        files.import_file(gallery, roster, plain, clock_trusted=True)
        theirs = everyone[place][:]
        theirs[::20] = everyone[place - 1][1::20]
        gallery.changes.apply_all(
            Change(None, {"name": f"{name} {n}", "groups": [name]}, ears.of(person))
            for n, person in enumerate(theirs)
        )
    return len(rig.terminals) * len(range(0, people, 20))


def outcome(station: Gallery) -> str:
    kinds = [item.kind for item in review.items(station)]
    return f"{station.people.count()} taken in, {kinds.count('duplicate')} duplicates in review"


def by_file(rig: Rig) -> None:
    shutil.copytree(rig.station.folder, folder := rig.root / "station-by-file")
    seconds = peak = elapsed = 0.0
    for gallery in rig.terminals.values():
        files.export_file(gallery, stick := rig.root / "stick", rig.recognizer, clock_trusted=True)
        start = time.monotonic()
        used, megabytes = run(
            HERE, "-m", "edge_ear", "--data-dir", folder, "roster", "import", stick
        )
        seconds, peak = seconds + used, max(peak, megabytes)
        elapsed += time.monotonic() - start
    with Gallery.open(folder) as station:
        print(f"by file: {outcome(station)}; {elapsed:.0f} s, CPU {seconds:.1f} s, ", end="")
    print(f"{peak:.0f} MB; {load()}")
    shutil.rmtree(folder)


def by_mqtt(rig: Rig) -> None:
    outboxes = [Outbox(gallery) for gallery in rig.terminals.values()]
    rig.start()
    elapsed = wait(lambda: rig.in_step() and not any(one.unsent() for one in outboxes), 2)
    print(f"by MQTT: {outcome(rig.station)}; {elapsed:.0f} s, {rig.since()}, ", end="")
    print(f"{rig.peak_megabytes():.0f} MB; {load()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=10)
    parser.add_argument("--people", type=int, default=500)
    options = parser.parse_args()
    names = [f"team-{number}" for number in range(options.devices)]
    with tempfile.TemporaryDirectory() as root, Rig(Path(root), names, enrols=True) as rig:
        print(f"{enrol(rig, options.people)} enrolled twice")
        by_file(rig)
        by_mqtt(rig)


if __name__ == "__main__":
    main()

"""Each site feature through the library, the command line and HTTP.

    python -m benchmarks.interfaces FOLDER [--people 1000] [--only WORDS]

The site is built in FOLDER on the first run, with 100 events a person, and each run works on a
copy of it. Figures are CPU milliseconds.
"""

import argparse
import compileall
import shutil
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks import http_api
from benchmarks.bulk import HERE, run
from benchmarks.fleet_rig import Ears, Rig
from benchmarks.timing import cpu_seconds
from edge_ear import Recognizer, reports, spreadsheets
from edge_ear.access.explaining import why
from edge_ear.diagnostics.doctor import Doctor
from edge_ear.events import Event, Kind
from edge_ear.fleet import files, review, status
from edge_ear.gallery import Change, Gallery
from edge_ear.people import parse_schedule
from edge_ear.settings import Settings
from edge_ear.terminal import Terminal

DOORS = ("front", "back")
EVENTS_EACH, GROUPS, HALF_A_DAY = 100, 20, 43_200
Work = Callable[[], object]


def person(n: int) -> dict[str, Any]:
    given = {"name": f"Person {n}", "number": f"E{n}", "department": f"Unit {n % 40}"}
    return given | {"cards": [str(10**6 + n)], "groups": [f"Team {n % GROUPS}"]}


def log_passages(station: Gallery, ids: list[str]) -> None:
    """Everyone goes in at the front and out at the back once a day, in two shifts."""
    numbers = count(1)
    for turn in range(EVENTS_EACH):
        start, events = time.time() - (EVENTS_EACH - turn) * HALF_A_DAY, []
        for n, one in enumerate(ids):
            place = {"terminal": DOORS[(turn + n) % 2], "terminal_seq": next(numbers)}
            details = {"reason": "match", "via": "ear", "score": 7.5, **place}
            events.append(Event(0, start + n / 10, Kind.GRANTED, one, None, details))
        station.audit.extend(events)


def build(root: Path, people: int) -> None:
    """One person in twenty more was enrolled at a door, and waits for review."""
    with Rig(root, DOORS) as rig:
        station, ears, back = rig.station, Ears(rig.recognizer), rig.terminals["back"]
        for n in range(GROUPS):
            station.site.add_group(f"Team {n}", DOORS, parse_schedule("Mon-Fri 06:00-20:00"))
        for door, direction in zip(DOORS, ("in", "out"), strict=True):
            station.site.set_direction(door, direction)
        station.changes.apply_all(
            Change(None, person(n), ears.of(ears.person())) for n in range(people)
        )
        log_passages(station, station.people.ids())
        back.changes.apply_all(
            Change(None, {"name": f"Guest {n}"}, ears.of(ears.person()))
            for n in range(people // 20)
        )
        files.export_file(back, stick := root / "stick", rig.recognizer, clock_trusted=True)
        files.import_file(station, stick, rig.recognizer, clock_trusted=True)
    (root / "token").write_text(http_api.fill(root / "station", 0, 0))


def milliseconds(work: Work | None) -> str:
    """The least of five runs, or of as many as begin within a second."""
    times: list[float] = []
    while work and len(times) < 5 and sum(times) < 1:
        start = cpu_seconds()
        work()
        times.append(cpu_seconds() - start)
    return f"{1000 * min(times):,.0f}" if times else ""


class Site:
    """The same work by each way in."""

    def __init__(self, root: Path, terminal: Terminal, http: httpx.Client) -> None:
        self.root, self.terminal, self.http = root, terminal, http
        self.gallery, self.turn = terminal.recognizer.gallery, count(100)
        self.people = self.gallery.people.count() - 2
        self.probe = root / "camera" / "probe.jpg"
        self.probe.parent.mkdir()
        self.probe.write_bytes(http_api.jpeg(640))

    def command(self, *words: object, device: str = "station") -> None:
        run(HERE, "-m", "edge_ear", "--data-dir", self.root / device, *words)

    def call(self, method: str, path: str, **more: Any) -> None:
        self.http.request(method, path, **more).raise_for_status()

    def post(self, path: str, field: str, file: Path) -> None:
        self.call("POST", path, files={field: (file.name, file.read_bytes())})

    def sheet(self) -> Path:
        """Everyone, of whom one in a hundred has moved since the last."""
        moved = f"Unit {next(self.turn)}"
        rows = ["name,number,department,cards,groups"]
        for n in range(self.people):
            name, number, department, (card,), (group,) = person(n).values()
            rows.append(",".join([name, number, department if n % 100 else moved, card, group]))
        path = self.root / "staff.csv"
        path.write_text("\n".join(rows))
        return path

    def new_door(self) -> str:
        """A copy of a terminal that has nobody yet."""
        shutil.copytree(self.root / "front", self.root / (name := f"front-{next(self.turn)}"))
        return name

    def readings(self) -> dict[str, tuple[Work, str, str]]:
        gallery, people, today = self.gallery, self.gallery.people, date.today()
        week, search = today - timedelta(6), gallery.directory.search
        since = datetime.fromisoformat(str(week)).timestamp()
        return {
            "Show a person": (lambda: people.require("E7"), "people show E7", "/people/E7"),
            "Say why": (
                lambda: why(
                    people.require("bob"), gallery.site.get(), "front", datetime.now(), False
                ),
                "people why bob --door front",
                "/people/bob/why?door=front",
            ),
            "Search": (lambda: search("E777"), "people --search E777", "/people?q=E777"),
            "List 50 people": (lambda: search(limit=50), "people --page 1", "/people?limit=50"),
            "Everyone as a sheet": (
                lambda: list(spreadsheets.people_rows(people.by_name())),
                "people --csv -",
                "/people.csv",
            ),
            "List groups": (gallery.directory.group_sizes, "groups", "/groups"),
            "A week's attendance": (
                lambda: reports.attendance(gallery, week, today),
                f"report attendance --since {week}",
                f"/reports/attendance?since={week}",
            ),
            "Who is inside": (
                lambda: reports.inside(gallery, time.time()),
                "report inside",
                "/reports/inside",
            ),
            "Who may enter where": (
                lambda: reports.access(gallery, datetime.now()),
                "report access",
                "/reports/access",
            ),
            "One person's events": (
                lambda: list(gallery.events(person_id=people.id_of("E7"))),
                "events --person E7",
                "/events?person=E7",
            ),
            "One operator's events in a week": (
                lambda: list(gallery.events(operator="ann", since=since, by_time=True)),
                f"events --operator ann --since {week}",
                f"/events?operator=ann&since={week}&by_time=true",
            ),
            "List what waits for review": (lambda: review.items(gallery), "review", "/review"),
            "List doors": (lambda: status.doors(gallery), "doors", "/doors"),
        }

    def jobs(self) -> dict[str, tuple[Work | None, Work | None, Work | None]]:
        gallery, command, call, turn = self.gallery, self.command, self.call, self.turn
        probe, roster, ears = (
            self.probe,
            self.root / "roster",
            self.terminal.recognizer,
        )

        def plan() -> spreadsheets.Plan:
            return spreadsheets.plan_import(gallery, spreadsheets.read_sheet(self.sheet()))

        def take_roster() -> None:
            with Recognizer.open(self.root / self.new_door()) as door:
                files.import_file(door.gallery, roster, door, clock_trusted=True)

        return {
            **{
                name: (library, partial(command, *words.split()), partial(call, "GET", path))
                for name, (library, words, path) in self.readings().items()
            },
            "Change a person": (
                lambda: gallery.update("E7", department=str(next(turn))),
                lambda: command("people", "set", "E7", "--department", next(turn)),
                lambda: call("PATCH", "/people/E7", json={"department": str(next(turn))}),
            ),
            "A sheet's dry run": (
                lambda: spreadsheets.preview_of(plan()),
                lambda: command("import", self.sheet(), "--dry-run"),
                lambda: self.post("/sheets/preview", "file", self.sheet()),
            ),
            "Import a sheet": (
                lambda: spreadsheets.apply_plan(gallery, plan()),
                lambda: command("import", self.sheet()),
                lambda: self.post("/sheets/import", "file", self.sheet()),
            ),
            "List candidates": (
                lambda: ears.candidates(probe),
                lambda: command("identify", "--candidates", 3, probe),
                lambda: self.post("/candidates", "files", probe),
            ),
            "Export the roster": (
                lambda: files.export_file(gallery, roster, clock_trusted=True),
                lambda: command("roster", "export", roster, "--trust-clock"),
                None,
            ),
            "Import the roster at a new door": (
                take_roster,
                lambda: command(
                    "roster", "import", roster, "--trust-clock", device=self.new_door()
                ),
                None,
            ),
            "Remove a person": (
                lambda: gallery.changes.remove(gallery.people.id_of(f"E{next(turn)}")),
                lambda: command("remove", f"E{next(turn)}"),
                lambda: call("DELETE", f"/people/E{next(turn)}"),
            ),
            "Check the device, with `doctor`": (
                lambda: list(
                    Doctor(
                        Settings(), gallery.folder, str(probe.parent), lambda: gallery
                    ).findings()
                ),
                lambda: command("doctor", "--source", probe.parent),
                None,
            ),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--only", default="", help="Words of the rows to time.")
    options = parser.parse_args()
    compileall.compile_dir(HERE / "edge_ear", quiet=1)  # as an install has it
    built = options.folder.absolute() / str(options.people)
    if not built.exists():
        build(built, options.people)
    with TemporaryDirectory(dir=built.parent) as name:
        root = shutil.copytree(built, Path(name, "site"))
        with http_api.serving(root / "station", (root / "token").read_text()) as (terminal, http):
            for work, ways in Site(root, terminal, http).jobs().items():
                if options.only in work:
                    print(f"| {work} |", *(f"{milliseconds(way)} |" for way in ways), flush=True)
            if not options.only:
                http_api.time_door(terminal, "A card and PIN", list, 0)


if __name__ == "__main__":
    main()

"""A whole site: python -m benchmarks.fleet [--doors 20] [--people 10000] [--events 1000000]

The station is `edge-ear serve`, the broker is Mosquitto with TLS and the sample ACL, and each
door's side of the fleet is a process of its own, with no camera or relay. Each of 100 groups has
two doors. Everyone has two templates; one in twenty has full-size pictures, and the rest stubs.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

import httpx
import numpy as np

from benchmarks.fleet_rig import RANDOM, Ears, Rig, cpu, load, wait
from edge_ear.events import Event, Kind
from edge_ear.fleet import status
from edge_ear.gallery import Change, PackedSample
from edge_ear.people import EVERY_DOOR, parse_schedule
from edge_ear.settings import Settings
from edge_ear.types import Sample
from edge_ear.web.auth.accounts import Accounts

GROUPS, ROUNDS, IDLE_SECONDS, DAYS = 100, 5, 10, 365
GIVEN = ("Ada", "Søren", "Łukasz", "Wei", "Amara", "José", "Priya", "Omar")


def fill(rig: Rig, ears: Ears, people: int, events: int) -> list[str]:
    """Gives everyone's ids. The first few may use every door."""
    station, doors = rig.station, list(rig.terminals)
    hours = parse_schedule("Mon-Fri 06:00-20:00")
    for number in range(GROUPS):
        pair = {doors[(number + step) % len(doors)] for step in (0, 1)}
        station.site.add_group(f"Group {number}", pair, hours)
    for number, door in enumerate(doors):
        station.site.set_direction(door, "out" if number % 2 else "in")
    stub = PackedSample.of(Sample("left", 1, np.zeros((1, 1), np.uint8)), {}).data
    station.changes.apply_all(
        Change(
            None,
            {
                "name": f"{GIVEN[n % len(GIVEN)]} Surname{n}",
                "number": f"E{n}",
                "cards": [str(10**6 + n)],
                "groups": ["Everyone" if n < ROUNDS else f"Group {n % GROUPS}"],
            },
            ears.of(ears.person(), stub if n % 20 else None),
        )
        for n in range(people)
    )
    ids, start = station.people.ids(), time.time() - DAYS * 86400
    for first in range(0, events, 5000):
        batch = []
        for n in range(first, min(first + 5000, events)):  # in, and then the same person out
            details = {"reason": "match", "via": "card_and_ear", "terminal_seq": n}
            details["terminal"] = doors[n % len(doors)]
            when = start + n * DAYS * 86400 / events
            batch.append(Event(0, when, Kind.GRANTED, ids[n // 2 % people], None, details))
        station.audit.extend(batch)
    return ids


def first_roster(rig: Rig, ids: list[str]) -> None:
    """The broker is killed on the way, and loses all that it held."""
    began = time.monotonic()
    wait(lambda: all(one.people.count() for one in rig.terminals.values()))
    rig.broker.kill()
    rig.station.changes.remove(ids.pop())
    rig.broker.start()
    wait(rig.in_step)
    held = [one.people.count() for one in rig.terminals.values()]
    print(f"first roster, {min(held)} to {max(held)} people a door: ", end="")
    print(f"{time.monotonic() - began:.0f} s; {rig.since()}; {load()}")
    site, rights = rig.station.site.get(), rig.station.directory.rights()
    for name, gallery in rig.terminals.items():
        theirs = {one for one, its in rights.items() if site.groups_with(its.groups, name)}
        assert set(gallery.people.ids()) == theirs


def slowest_door(rig: Rig, what: str, order: Callable[[int], Callable[[], list[float]]]) -> None:
    """`order` gives it, and returns what tells the times at which doors had it."""
    before, delays = rig.spent(), []
    for number in range(ROUNDS):
        start = time.time()
        times = order(number)
        wait(lambda times=times: len(times()) == len(rig.terminals), 0.5)
        delays.append(round(max(times()) - start, 2))
        wait(rig.in_step)
    print(f"{what}, at the slowest door: {delays} s; {rig.since(before, ROUNDS)}; {load()}")


def restrictions(rig: Rig, ids: list[str]) -> None:
    def suspend(number: int) -> Callable[[], list[float]]:
        rig.station.changes.apply(Change(ids[number], {"suspended": True}))
        wanted = {"person_id": ids[number], "event": Kind.IMPORTED}
        return lambda: [
            event.time
            for gallery in rig.terminals.values()
            for event in gallery.events(**wanted)
            if "suspended" in event.details.get("changed", ())
        ]

    def lock_down(number: int) -> Callable[[], list[float]]:
        rig.station.site.set_lockdown(EVERY_DOOR, number % 2 == 0)
        kinds = (Kind.LOCKDOWN, Kind.RELEASED)
        logs = rig.terminals.values()
        return lambda: [e.time for log in logs for e in list(log.events(event=kinds))[number:]]

    def confirm(number: int) -> Callable[[], list[float]]:
        rig.station.site.set_lockdown(EVERY_DOOR, number % 2 == 1)
        first: dict[str, float] = {}

        def confirmed() -> list[float]:
            for door in (one for one in status.doors(rig.station) if one.confirmed):
                first.setdefault(door.name, datetime.fromisoformat(door.seen).timestamp())
            return list(first.values())

        return confirmed

    slowest_door(rig, "a suspension stored", suspend)
    slowest_door(rig, "a lockdown or release seen", lock_down)
    slowest_door(rig, "a lockdown or release confirmed to the station", confirm)


def requests(rig: Rig, token: str) -> None:
    last = date.today().replace(day=1) - timedelta(1)
    month = {"since": last.replace(day=1).isoformat(), "until": last.isoformat()}
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=f"{rig.url}/v1", headers=headers, timeout=300) as http:
        for what, path, query, rounds in (
            ("the first search", "/people", {"q": "ada"}, 1),
            ("a search", "/people", {"q": "surname12 soren"}, 20),
            ("the list of doors", "/doors", {}, 20),
            ("a month's attendance as JSON", "/reports/attendance", month, 2),
            ("a month's attendance as CSV", "/reports/attendance.csv", month, 2),
        ):
            before, start = cpu(rig.server.pid), time.monotonic()
            for _ in range(rounds):
                size = len(http.get(path, params=query).raise_for_status().content)
            used, took = cpu(rig.server.pid) - before, time.monotonic() - start
            print(
                f"{what}, {size} bytes: {took / rounds:.3f} s, CPU {used / rounds:.3f} s; {load()}"
            )


def own_work(rig: Rig, ears: Ears) -> None:
    door = next(iter(rig.terminals.values()))
    ids, settings, times = door.people.ids(), Settings(), []
    for person_id in RANDOM.choice(ids, 1000):
        start = time.process_time()
        door.verdict(str(person_id), settings, datetime.now())
        times.append(time.process_time() - start)
    print(f"the policy, with reading the person: {1000 * statistics.mean(times):.2f} ms of CPU")
    start = time.process_time()
    for _ in range(50):
        rig.recognizer.with_templates(ears.real._replace(templates={}))
    print(f"templates for an arriving ear: {20 * (time.process_time() - start):.1f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("doors", 20), ("people", 10_000), ("events", 1_000_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    names = [f"door-{number}" for number in range(options.doors)]
    with tempfile.TemporaryDirectory() as root, Rig(Path(root), names) as rig:
        ears = Ears(rig.recognizer)
        ids = fill(rig, ears, options.people, options.events)
        token = Accounts(rig.station).add_token("benchmark", ["admin"], "benchmark")[1]
        first_roster(rig.start(), ids)
        restrictions(rig, ids)
        before = rig.spent()
        time.sleep(IDLE_SECONDS)
        print("an idle second:", rig.since(before, IDLE_SECONDS))
        requests(rig, token)
        own_work(rig, ears)
        print(f"the station's peak memory: {rig.peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()

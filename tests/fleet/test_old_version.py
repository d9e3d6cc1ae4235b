"""Version 0.2.0 itself, taken from the repository's history, in a fleet with this one."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from edge_ear.fleet import membership, status
from tests.fleet.sites import admitted, change, enrol

COMMIT = "bb92473"
PROGRAM = """
import json, sys
from pathlib import Path
from edge_ear.fleet import follower, keys, service
from edge_ear.fleet.host import Host
from edge_ear.fleet.roster_file import export_roster, import_roster
from edge_ear.gallery import Gallery
from edge_ear.settings.fleet import FleetSettings
from edge_ear.terminal.events import Events
follower.PATIENCE_SECONDS, service.TICK_SECONDS = 0.5, 0.05
gallery, events = Gallery.open(sys.argv[1]), Events()
admitted = lambda: [one.name for one in gallery.people() if not one.rights.suspended]
for line in sys.stdin:
    try:
        answer = eval(line)
    except Exception as error:
        answer = str(error)
    print(json.dumps(answer, default=str), flush=True)
"""


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("old"), Path(__file__).parents[2]
    command = f"git archive {COMMIT} edge_ear | tar -x -C {folder}"
    subprocess.run(command, shell=True, cwd=root, capture_output=True)
    if not (folder / "edge_ear").exists():
        pytest.skip("needs the repository's history")
    return folder


@pytest.fixture
def old(checkout, site):
    """`old(name)` gives a function that has 0.2.0 evaluate a line, on that gallery."""

    def start(name):
        command = [sys.executable, "-c", PROGRAM, site.root / name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = running.enter_context(subprocess.Popen(command, cwd=checkout, **pipes))

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        ask.stop = process.communicate
        return ask

    with ExitStack() as running:
        yield start


def connect(ask, broker, name):
    given = broker.settings(name)
    files = f"ca_file=Path('{given.ca_file}'), password_file=Path('{given.password_file}')"
    settings = f"FleetSettings(broker='{given.broker}', port={given.port}, {files})"
    ask(f"service.Node({settings}, Host(gallery, events)).__enter__()")


NAMES = ["carded", "gone", "moved", "plain", "suspended"]


@pytest.fixture
def fleet(site, old):
    """Both on 0.2.0, and in step."""
    station, door, root = old("old-station"), old("front"), site.root
    station("keys.found(gallery)")
    station(f"keys.invite(gallery, 'front', Path('{root}/key'))")
    station(f"[gallery.add_person(name) for name in {NAMES}]")
    station("gallery.update('carded', cards=('1',))")
    station(f"export_roster(gallery, Path('{root}/first'), 7, clock_trusted=True)")
    door(f"keys.join(gallery, keys.read_invitation(Path('{root}/key')))")
    door(f"import_roster(gallery, Path('{root}/first'), clock_trusted=True)")
    assert door("admitted()") == NAMES
    return station, door


def upgrade_and_restrict(site, station):
    station.stop()
    site.station = gallery = site.open("old-station")
    gallery.site.add_group("Lab", ["lab"])
    gallery.update("moved", groups=["Lab"])
    gallery.update("suspended", suspended=True)
    gallery.update("carded", remove_cards=["1"])
    gallery.update("plain", department="Sales")
    gallery.changes.remove(gallery.people.require("gone").id)
    enrol(gallery, "new")


def test_an_old_terminal_given_a_stick_says_so_and_admits_nobody_wrongly(site, fleet):
    station, door = fleet
    upgrade_and_restrict(site, station)
    said = door(f"import_roster(gallery, Path('{site.export()}'), clock_trusted=True)")
    assert "newer edge-ear: upgrade this one" in said
    assert (door("admitted()"), door("gallery.count()")) == (["plain"], 4)
    site.station.site.set_lockdown("front", True)
    door(f"import_roster(gallery, Path('{site.export()}'), clock_trusted=True)")
    assert door("admitted()") == []

    door.stop()
    site.station.site.set_lockdown("front", False)
    upgraded = site.open("front")
    first_suspension = next(upgraded.events(event="changed")).seq
    upgraded.audit.purge(0, force=True, misdated_before=first_suspension)
    site.carry(upgraded)
    assert admitted(upgraded) == ["carded", "new", "plain"]
    assert (site.agrees(upgraded), site.waiting()) == (True, [])


def test_an_old_terminal_on_the_broker_says_so_and_admits_nobody_wrongly(
    site, fleet, broker, run, wait_for
):
    station, door = fleet
    upgrade_and_restrict(site, station)
    door("gallery.log('denied', reason='no_match')")
    run(site.station), connect(door, broker, "front")
    wait_for(
        lambda: "upgrade this one" in door("events.faults().get('roster', {}).get('message', '')")
    )
    assert (door("admitted()"), door("gallery.count()")) == (["plain"], 4)
    assert [one.name for one in status.doors(site.station) if one.too_old] == ["front"]
    wait_for(lambda: list(site.station.events(event="denied", door="front")))
    membership.revoke(site.station, "front")
    wait_for(lambda: door("admitted()") == [])


def test_an_upgraded_terminal_follows_an_old_station_and_keeps_its_own_changes_for_later(
    site, fleet, broker, run, wait_for
):
    station, door = fleet
    door("gallery.remove('carded')")  # which was the way to keep someone from one door
    door.stop()
    front = site.open("front")
    change(front, front.people.require("plain"), suspended=True)
    enrol(front, "local")
    connect(station, broker, "station")
    with run(front):
        station("gallery.update('suspended', suspended=True), gallery.remove('gone')")
        station("gallery.update('plain', cards=('7',)), gallery.add_person('new')")
        wait_for(lambda: admitted(front) == ["local", "moved", "new"])
        assert front.people.by_card("7").name == "plain"
        station("gallery.update('suspended', suspended=False)")
        wait_for(lambda: "suspended" in admitted(front))
        wait_for(lambda: station("len(list(gallery.events(event='remote_enrolled')))"))
    station.stop()
    site.station = site.open("old-station")
    site.sync(front)
    assert admitted(site.station) == ["carded", "moved", "new", "suspended"]
    assert [item.person.name for item in site.waiting()] == ["local"]

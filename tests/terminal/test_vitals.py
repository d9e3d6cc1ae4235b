"""Health and the watchdog tell the truth, and the journal names nobody."""

import os
import threading
import time
from contextlib import closing
from unittest.mock import MagicMock, Mock

import pytest

from edge_ear import Recognizer
from edge_ear.events import Event
from edge_ear.people import Site
from edge_ear.people.vouching import Vouching
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings
from edge_ear.terminal import Terminal, bare, daemon
from edge_ear.terminal.door.messages import DoorState, Report
from edge_ear.terminal.events import Events
from edge_ear.terminal.journal import event_printer
from edge_ear.terminal.upkeep import Upkeep


class Idle:
    """A camera that has nothing new."""

    live = True

    def read(self):
        time.sleep(0.01)

    def close(self):
        pass


@pytest.fixture
def fed(monkeypatch):
    """Whether systemd's watchdog is fed during the next few checks."""
    told = []
    monkeypatch.setattr(bare, "notify", told.append)
    monkeypatch.setattr(daemon, "VITALS_SECONDS", 0.01)

    def within(seconds):
        time.sleep(0.1)
        told.clear()
        end = time.monotonic() + seconds
        while "WATCHDOG=1" not in told and time.monotonic() < end:
            time.sleep(0.01)
        return "WATCHDOG=1" in told

    return within


@pytest.fixture
def running(enrolled):
    loops = []

    def start(**sections):
        settings = Settings(access=AccessSettings(trust_clock=True), **sections)
        terminal = Terminal(settings, enrolled, Idle()).__enter__()
        loops.append((terminal, threading.Thread(target=terminal.run)))
        loops[-1][1].start()
        return terminal

    yield start
    for terminal, loop in loops:
        terminal.stop()
        loop.join()
        terminal.__exit__()


def test_the_watchdog_starves_while_decisions_hang(running, fed, monkeypatch, wait_for):
    terminal = running()
    wait_for(lambda: not terminal._upkeep.preparing)
    monkeypatch.setattr(daemon, "STUCK_SECONDS", 0.5)
    assert fed(60)
    with terminal.recognizer.gallery.transaction():  # no decision can be logged meanwhile
        terminal.submit_card("77")
        wait_for(lambda: "decisions" in terminal.events.faults())
        assert not fed(0.3)
    assert fed(60)
    wait_for(lambda: terminal.health()["ok"])


def test_the_watchdog_starves_while_the_relay_is_unknown(running, fed):
    terminal = running()
    terminal._entrance._has_relay = True
    terminal._entrance._on_report(Report(DoorState(unlocked=None)))
    assert not (fed(0.3) or terminal.health()["ok"])
    terminal._entrance._on_report(Report(DoorState(unlocked=False)))
    assert fed(60)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_any_thread_that_dies_is_a_fault(running):
    terminal = running()
    assert terminal.health()["ok"]
    thread = threading.Thread(target=lambda: 1 / 0, name="fleet")
    thread.start()
    thread.join()
    health = terminal.health()
    assert (health["ok"], "fleet" in health["faults"]["threads"]["message"]) == (False, True)


def test_a_model_that_breaks_its_library_is_a_fault_and_upkeep_goes_on(
    running, monkeypatch, wait_for
):
    def truncated(_self):
        raise EOFError("no data left in file")

    monkeypatch.setattr(Recognizer, "prepare", truncated)
    terminal = running()
    assert "reinstall" in wait_for(terminal.events.faults)["models"]["message"]
    (terminal.folder / "gallery.db").rename(terminal.folder / "moved")
    terminal.stop()
    wait_for(lambda: "gallery" in terminal.events.faults())


@pytest.mark.parametrize("trusted", [False, True])
def test_retention_waits_for_a_trusted_clock_and_a_revoked_roster_is_a_fault(trusted, wait_for):
    recognizer, clock = MagicMock(settings=Settings()), Mock(wall=lambda: 2e9 if trusted else None)
    recognizer.gallery.site.get.return_value = Site(roster=Vouching(revoked=True))
    with closing(Events()) as events, closing(Upkeep(recognizer, clock, Mock(), events)):
        assert wait_for(events.faults)["roster_state"]["reason"] == "terminal_revoked"
    assert recognizer.gallery.purge.called == trusted


@pytest.mark.parametrize(
    ("journal", "as_json", "names", "shown"),
    [
        (False, False, None, True),
        (True, False, None, False),
        (True, True, None, True),
        (True, False, True, True),
        (False, True, False, False),
    ],
)
def test_when_events_show_names(tmp_path, monkeypatch, journal, as_json, names, shown):
    events = {
        "ada": Event(1, 0, "granted", "0" * 32, "ada"),
        "bob": Event(2, 0, "denied", "1" * 32, "bob", {"reason": "no_match"}),
        "4711": Event(3, 0, "denied", details={"reason": "unknown_card", "card": "4711"}),
        "guard": Event(4, 0, "lockdown", details={"operator": "guard"}),
    }
    with (tmp_path / "output").open("w") as output:
        stream = os.fstat(output.fileno())
        monkeypatch.setattr("sys.stdout", output)
        monkeypatch.setenv("JOURNAL_STREAM", f"{stream.st_dev}:{stream.st_ino if journal else 0}")
        lines = []
        show = event_printer(lambda *forms: lines.append(str(forms[not as_json])), as_json, names)
    for secret, event in events.items():
        show(event)
        assert (secret in lines[-1]) == shown

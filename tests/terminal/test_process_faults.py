"""Signals, frozen processes and restarts, on the real daemon. EDGE_EAR_RESTARTS sets how many."""

import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from edge_ear.errors import DeviceFault
from edge_ear.terminal.door.entrance import COMMAND_SECONDS

RESTARTS = int(os.environ.get("EDGE_EAR_RESTARTS", 3))
ADMIN = {"operator": "test"}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_while_unlocked_locks_within_a_second(site, wait_for, number):
    site.start()
    site.unlock(600)
    children, sent = site.children(), time.monotonic()
    site.process.send_signal(number)
    assert site.wait() == (0 if number == signal.SIGTERM else -number)
    site.pulse()
    assert site.levels() == [0, 1, 0]
    assert site.history()[-1][0] - sent < 1
    stats = [Path(f"/proc/{pid}/stat") for pid in children]
    wait_for(lambda: not any(s.exists() and ") Z" not in s.read_text() for s in stats), "orphans")


def test_stopping_every_process_as_systemd_does_logs_no_fault(site):
    site.ready()
    site.unlock(600)
    for pid in (site.process.pid, *site.children()):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    assert (site.wait(), site.levels(), site.named("fault")) == (0, [0, 1, 0], [])


def test_the_stop_step_relocks_with_no_database_opencv_or_settings(site):
    site.start(door__relay_active_high=False)
    site.unlock(600, level=0)
    site.kill_everything()
    assert site.levels() == [1, 0]
    site.config.write_text("broken")
    (site.folder / "gallery.db").write_bytes(b"broken")
    began = time.monotonic()
    step = site.run_stop_step("-X", "importtime")
    assert (step.returncode, site.levels()) == (0, [1, 0, 1])
    print(f"the stop step relocked in {site.history()[-1][0] - began:.2f} s")
    loaded = {line.rpartition("|")[2].strip() for line in step.stderr.splitlines()}
    assert "gpiozero" in loaded
    assert not loaded & {"numpy", "cv2", "sqlite3", "cryptography"}


def test_a_stopped_daemon_does_not_delay_the_relock_or_the_exit(site, wait_for):
    site.ready(door__unlock_seconds=1.5)
    assert site.present("ada", card=1001) == "ada"
    wait_for(lambda: site.levels()[-1] == 1)
    site.process.send_signal(signal.SIGSTOP)
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    site.press_exit()
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    site.process.send_signal(signal.SIGCONT)
    site.expect("unlocked", reason="exit")
    assert site.levels() == [0, 1, 0, 1, 0]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_frozen_door_process_is_replaced_and_locks(site, number):
    (site.root / "run").rmdir()  # like a full one, it takes no file, and locking must need none
    site.start()
    (door,) = site.children("door.process")
    assert not {"numpy", "cv2"} & set(Path(f"/proc/{door}/maps").read_text().split("/"))
    site.unlock(600)
    os.kill(door, number)
    site.expect("fault", part="door")
    site.expect("recovered", part="door")
    assert site.levels() == [0, 1, 0]
    site.press_exit()


def test_a_relay_that_nothing_holds_is_never_shown_as_locked(site, cli):
    site.start()
    site.unlock(600)
    pins = (site.folder / "mock-pins").rename(site.root / "pins")
    (site.folder / "mock-pins").touch()  # so that no new process can claim them
    os.kill(*site.children("door.process"), signal.SIGKILL)
    site.expect("fault", part="door")
    assert site.ask("lockdown", **ADMIN)["door"]["unlocked"] is None
    status = cli("door", "status")
    assert (status.code, "UNKNOWN" in status.out) == (4, True)
    (site.folder / "mock-pins").unlink()
    (site.folder / "mock-pins").symlink_to(pins)
    site.expect("recovered", part="door")
    assert (site.levels(), site.ask("status")["door"]["unlocked"]) == ([0, 1, 0], False)


def test_what_waited_for_a_frozen_daemon_opens_nothing(site, wait_for):
    site.show("ada")
    site.ready()
    site.process.send_signal(signal.SIGSTOP)
    os.waitpid(site.process.pid, os.WUNTRACED)  # or a thread might still read the card in time
    site.card(1001)
    with ThreadPoolExecutor() as operator:
        command = operator.submit(site.ask, "unlock", **ADMIN)
        time.sleep(COMMAND_SECONDS + 0.5)
        site.process.send_signal(signal.SIGCONT)
        with pytest.raises(DeviceFault, match="too long"):
            command.result()
    site.expect("command_refused", reason="stale")
    wait_for(lambda: site.named("bad_read"))
    site.await_frames(20)
    assert [event["reason"] for event in site.named("bad_read")] == ["stale"]
    assert (site.levels(), site.named("granted"), site.named("denied")) == ([0], [], [])


@pytest.mark.timeout(60 + 20 * RESTARTS)
@pytest.mark.parametrize(("lock", "locked"), [("fail_secure", 0), ("fail_safe", 1)])
def test_restarts_never_pulse(site, lock, locked):
    chance = random.Random(locked)
    site.drive(27, 0)  # not even with the exit button jammed
    expected, slowest = [locked], 0.0
    for restart in range(RESTARTS):
        how = ("term", "kill", "kill while starting")[restart % 3]
        if how == "kill while starting":
            site.start(until=None)
            time.sleep(chance.uniform(0, 1.5))
        else:
            site.start(door__lock=lock)
            assert site.levels() == expected
            site.unlock(600, level=1 - locked)
            expected += [1 - locked, locked]
        sent = time.monotonic()
        site.stop() if how == "term" else site.kill_everything()
        assert site.run_stop_step().returncode == 0
        assert site.levels() == expected
        slowest = max(slowest, site.history()[-1][0] - sent)
    print(f"{RESTARTS} restarts; slowest relock {slowest:.2f} s")


def refusal(site, **environment):
    run = subprocess.run(
        [sys.executable, "-m", "edge_ear", "run"],
        env=site.environment | environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert len(run.stderr.splitlines()) == 1
    return run.returncode, run.stderr


def test_a_second_daemon_is_refused_and_leaves_the_relay_alone(site):
    site.start()
    site.unlock(600)
    code, message = refusal(site)
    assert (code, "already running" in message) == (4, True)

    elsewhere = site.root / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "mock-pins").symlink_to(site.folder / "mock-pins")
    code, message = refusal(site, EDGE_EAR_DATA_DIR=str(elsewhere))
    assert (code, "GPIO17 cannot be used" in message) == (4, True)
    assert site.levels() == [0, 1]
    assert site.ask("status")["door"]["unlocked"]


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"door__green_pin": 17}, 2, "GPIO17 is used twice: by door.relay_pin and by door.green"),
        ({"door__pin_driver": "lgpio"}, 4, "install python3-lgpio"),
        ({"door__pin_driver": "lgpio", "access__mode": "ear"}, 2, "ear_alone_photos_will_pass"),
    ],
)
def test_bad_wiring_is_refused_before_any_pin_moves(site, changes, code, words):
    # So that this is the same on a Pi, and moves no real pin there.
    (site.root / "lgpio.py").write_text("raise ImportError('no lgpio')")
    site.configure(**changes)
    got, message = refusal(
        site, PYTHONPATH=f"{site.root}{os.pathsep}{site.environment['PYTHONPATH']}"
    )
    assert (got, words in message, site.levels()) == (code, True, [])

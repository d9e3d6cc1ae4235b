"""Faults, on the real daemon. EDGE_EAR_RESTARTS and EDGE_EAR_FRAMES raise the two counts."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from edge_ear.errors import DeviceFault
from edge_ear.gallery import Gallery
from edge_ear.model_files import models_dir
from edge_ear.terminal.door.entrance import COMMAND_SECONDS

RESTARTS = int(os.environ.get("EDGE_EAR_RESTARTS", 3))
FRAMES = int(os.environ.get("EDGE_EAR_FRAMES", 500))
YEAR = 366 * 86400
ADMIN = {"operator": "test"}


def unlock(site, wait_for, seconds, level=1):
    site.ask("unlock", seconds=seconds, **ADMIN)
    wait_for(lambda: site.levels()[-1] == level)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_while_unlocked_locks_within_a_second(site, wait_for, number):
    site.start()
    unlock(site, wait_for, 600)
    children, sent = site.children(), time.monotonic()
    site.process.send_signal(number)
    assert site.wait() == (0 if number == signal.SIGTERM else -number)
    site.pulse()
    assert site.levels() == [0, 1, 0]
    assert site.history()[-1][0] - sent < 1
    stats = [Path(f"/proc/{pid}/stat") for pid in children]
    wait_for(lambda: not any(s.exists() and ") Z" not in s.read_text() for s in stats), "orphans")


def test_stopping_every_process_as_systemd_does_logs_no_fault(site, wait_for):
    site.ready()
    unlock(site, wait_for, 600)
    for pid in (site.process.pid, *site.children()):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    assert (site.wait(), site.levels(), site.named("fault")) == (0, [0, 1, 0], [])


def test_the_stop_step_relocks_with_no_database_opencv_or_settings(site, wait_for):
    site.start(door__relay_active_high=False)
    unlock(site, wait_for, 600, level=0)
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
def test_a_dead_or_frozen_door_process_is_replaced_and_locks(site, wait_for, number):
    (site.root / "run").rmdir()  # like a full one, it takes no file, and locking must need none
    site.start()
    (door,) = site.children("door.process")
    assert not {"numpy", "cv2"} & set(Path(f"/proc/{door}/maps").read_text().split("/"))
    unlock(site, wait_for, 600)
    os.kill(door, number)
    site.expect("fault", part="door")
    site.expect("recovered", part="door")
    assert site.levels() == [0, 1, 0]
    site.press_exit()


def test_a_relay_that_nothing_holds_is_never_shown_as_locked(site, cli, wait_for):
    site.start()
    unlock(site, wait_for, 600)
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
def test_restarts_never_pulse(site, wait_for, lock, locked):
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
            unlock(site, wait_for, 600, level=1 - locked)
            expected += [1 - locked, locked]
        sent = time.monotonic()
        site.stop() if how == "term" else site.kill_everything()
        assert site.run_stop_step().returncode == 0
        assert site.levels() == expected
        slowest = max(slowest, site.history()[-1][0] - sent)
    print(f"{RESTARTS} restarts; slowest relock {slowest:.2f} s")


@pytest.mark.parametrize(
    ("order", "reason"), [("hang", "hung"), ("vanish", "vanished"), ("freeze", "frozen")]
)
def test_a_failing_camera_is_reported_admits_nobody_and_recovers(site, order, reason):
    site.show("ada")
    site.ready()
    site.camera(order)
    failed = time.monotonic()
    time.sleep(0.4)
    site.card(1001)  # ada's ear was the last thing it saw
    assert site.expect("fault", part="camera")["reason"] == reason
    print(f"reported after {time.monotonic() - failed:.1f} s")
    assert time.monotonic() - failed < 5
    site.press_exit()
    site.pulse()
    assert (len(site.named("denied")), site.named("granted")) == (1, [])
    site.show("ada")
    site.expect("recovered", part="camera")
    assert site.present("ada", card=1001) == "ada"


def test_the_wrong_ear_a_swap_and_a_removal_are_denied(site):
    site.ready(attempts__max_frames=7, access__max_failures=10)
    site.show("bob")
    site.await_frames(3)
    site.card(1001)
    site.await_frames(8)
    site.show("ada")
    assert site.decision() == "person_changed"

    assert site.present("bob", card=1001) == "no_match"

    site.show(None)
    site.await_frames(3)
    site.card(1001)
    site.await_frames(3)
    with site.gallery() as gallery:
        gallery.changes.remove(gallery.people.id_of("ada"))
    site.show("ada")
    assert site.decision() == "removed"
    assert site.levels() == [0]
    assert site.present("bob", card=1002) == "bob"


def test_a_disk_that_takes_no_writes_admits_nobody_and_loses_no_event(site):
    site.ready()
    limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    assert site.present("ada", card=1001) == "fault"
    with pytest.raises(DeviceFault, match="could not be logged"):
        site.ask("unlock", **ADMIN)
    assert site.levels() == [0]
    site.press_exit()
    assert site.ask("status")["faults"]["storage"]["reason"] in ("disk_full", "io_error")
    site.expect("locked")
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)
    site.expect("recovered", part="storage")
    assert site.present("ada", card=1001) == "ada"
    with site.gallery() as gallery:
        logged = [(event.event, event.details.get("reason")) for event in gallery.events()]
    assert {("unlocked", "exit"), ("denied", "fault")} <= set(logged)


def test_commands_reach_a_daemon_that_could_not_make_its_socket_at_first(site):
    (site.folder / "control.sock").mkdir()
    assert site.start(until="fault")["reason"] == "no_socket"
    (site.folder / "control.sock").rmdir()
    site.expect("recovered", part="control")
    assert site.ask("lockdown", **ADMIN)["door"]["lockdown"]


def corrupt(folder):
    (folder / "gallery.db").write_bytes(random.Random(0).randbytes(50_000))


def swap_key(folder):
    Gallery.open(folder.parent / "other").close()
    shutil.copy(folder.parent / "other" / "device.key", folder)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (corrupt, "corrupt"),
        (swap_key, "wrong_key"),
        (lambda folder: (folder / "gallery.db").unlink(), "missing_database"),
    ],
)
def test_a_broken_gallery_is_named_and_left_alone_while_the_exit_works(site, damage, reason):
    def files():
        return {
            p.name: p.read_bytes() for p in site.folder.glob("*") if p.suffix in (".db", ".key")
        }

    damage(site.folder)
    before = files()
    site.show("ada")
    assert site.start(until="fault")["reason"] == reason
    site.card(1001)
    site.press_exit()
    site.pulse()
    assert not site.ask("status")["ok"]
    assert site.stop() == 4
    assert (files(), site.named("granted"), site.levels()) == (before, [], [0, 1, 0])


def test_a_broken_model_is_a_fault_and_the_exit_still_works(site):
    models = shutil.copytree(models_dir(), site.root / "models")
    (models / "landmarker.onnx").write_bytes(b"junk")
    site.environment["EDGE_EAR_MODELS"] = str(models)
    site.show("ada")
    site.start(until="fault")
    site.press_exit()
    assert site.pulse() and not site.ask("status")["ok"]


def test_a_gallery_deleted_under_the_daemon_is_not_made_again(site):
    site.start()
    (site.folder / "gallery.db").unlink()
    site.expect("fault", reason="replaced")
    assert site.wait() == 4
    assert not (site.folder / "gallery.db").exists()


def test_templates_swapped_between_people_admit_neither(site):
    with closing(sqlite3.connect(site.folder / "gallery.db")) as db, db:
        rows = db.execute("SELECT rowid, sealed FROM templates ORDER BY sample_id").fetchall()
        half = len(rows) // 2
        for (row, _), (_, sealed) in zip(rows, rows[half:] + rows[:half], strict=True):
            db.execute("UPDATE templates SET sealed = ? WHERE rowid = ?", (sealed, row))
    site.ready()
    assert site.present("bob", card=1001) == "fault"
    assert site.ask("status")["faults"]["recognition"]["reason"] == "tampered"
    assert site.levels() == [0]


def test_a_jump_of_years_keeps_the_pulse_denies_timed_rights_and_purges_nothing(site, wait_for):
    with site.gallery() as gallery:
        gallery.update("ada", valid_until=date.today() + timedelta(days=30))
    keep = {"storage__keep_events_days": 90, "storage__keep_expired_days": 90}
    site.ready(door__unlock_seconds=1.5, **keep)
    assert site.present("ada", card=1001) == "ada"
    wait_for(lambda: site.levels()[-1] == 1)
    site.shift_clock(5 * YEAR)
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    assert site.present("ada", card=1001) == "clock_untrusted"
    assert site.present("bob", card=1002) == "bob"
    wait_for(lambda: site.levels()[-1] == 1)
    site.shift_clock(-5 * YEAR)
    assert site.pulse() == pytest.approx(1.5, abs=0.4)
    site.shift_clock(5 * YEAR)
    site.stop()
    site.ready()  # now the settings vouch for the wrong year
    site.await_frames(10)
    with site.gallery() as gallery:
        assert gallery.people.names() == ["ada", "bob"]
        assert next(gallery.events()).seq == 1


def test_daylight_saving_does_not_change_the_pulse_or_the_trust(site, wait_for):
    site.environment["TZ"] = "Europe/Berlin"
    march = datetime(date.today().year + 1, 3, 31, 3, tzinfo=ZoneInfo("Europe/Berlin"))
    change = (march - timedelta(days=(march.weekday() + 1) % 7)).timestamp()
    site.shift_clock(change - 200 - time.time())
    site.start()
    site.shift_clock(change - 1 - time.time())
    unlock(site, wait_for, 2)
    assert site.pulse() == pytest.approx(2, abs=0.4)
    assert site.ask("status")["clock_trusted"]


def test_a_clock_that_is_ahead_at_the_start_erases_only_who_was_already_due(site):
    with site.gallery() as gallery:
        gallery.update("ada", valid_until=date.today() + timedelta(days=30))
        gallery.update("bob", valid_until=date.today() - timedelta(days=200))
    site.shift_clock(100 * 86400)
    site.start(storage__keep_expired_days=30)
    assert site.expect("purged")["people"] == 1
    with site.gallery() as gallery:
        assert gallery.people.names() == ["ada"]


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


def test_a_second_daemon_is_refused_and_leaves_the_relay_alone(site, wait_for):
    site.start()
    unlock(site, wait_for, 600)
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


def usage(pids):
    total = {"pss_mb": 0.0, "private_mb": 0.0, "descriptors": 0, "threads": 0, "written": 0}
    for process in (Path(f"/proc/{pid}") for pid in pids):
        text = "".join((process / name).read_text() for name in ("smaps_rollup", "io", "status"))
        field = dict(line.split()[:2] for line in text.splitlines() if len(line.split()) > 1)
        total["pss_mb"] += int(field["Pss:"]) / 1024
        total["private_mb"] += int(field["Anonymous:"]) / 1024
        total["descriptors"] += len(list((process / "fd").iterdir()))
        total["threads"] += int(field["Threads:"])
        total["written"] += int(field["write_bytes:"])
    return total


@pytest.mark.timeout(300 + FRAMES // 10)
def test_a_long_run_stays_flat(site, picture):
    def visit():
        """500 frames: a grant, and then an empty scene in which nothing may be written."""
        assert site.present("ada", card=1001) == "ada"
        site.expect("locked")
        site.await_frames(25)
        written = usage(processes)["written"]
        site.camera(str(site.root / "wall.npy"))
        site.await_frames(475)
        used = usage(processes)
        assert used["written"] == written
        return used, site.frames()

    np.save(site.root / "wall.npy", picture(None)[::2, ::2])  # small, so that they pass quickly
    site.environment["FAKE_CAMERA_INTERVAL"] = "0.002"
    site.ready(attempts__timeout_seconds=60, attempts__stale_seconds=30, camera__timeout_seconds=30)
    processes = [site.process.pid, *site.children()]
    before, start = after, end = visit()
    while end < start + FRAMES:
        after, end = visit()
    print(f"{end - start} frames, {len(site.named('granted')) - 1} grants: {before} to {after}")
    assert after["private_mb"] < before["private_mb"] + 8
    assert after["pss_mb"] < 300
    assert after["descriptors"] <= before["descriptors"] + 3  # our last question, and its database
    assert after["threads"] <= before["threads"] + 1


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_no_process_opens_a_network_socket(site):
    trace = site.root / "trace"
    site.ready(wrapper=["strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", str(trace)])
    (daemon,) = site.children()
    try:
        assert site.present("ada", card=1001) == "ada"
    finally:
        os.kill(daemon, signal.SIGTERM)
    assert site.wait() == 0
    assert "AF_UNIX" in trace.read_text()
    assert "AF_INET" not in trace.read_text()

import fcntl
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from edge_ear import StorageFault
from edge_ear.gallery import Gallery
from edge_ear.storage import database


def test_nobody_checkpoints_beside_a_writer(gallery, data_dir, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Gallery.open(data_dir) as other:
        other.state.database._writer.execute("UPDATE meta SET unwiped = 1")
        statements = []
        other.state.database._writer.set_trace_callback(statements.append)
        with gallery.transaction(), pytest.raises(StorageFault, match="another program"):
            other.state.database.wipe()
    assert statements and not any("checkpoint" in statement for statement in statements)


def test_a_long_read_holds_up_no_other(gallery):
    reading, done = threading.Event(), threading.Event()

    def read():
        with gallery.state.database.read():
            reading.set()
            return done.wait(60)

    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(read)
        assert reading.wait(60) and gallery.people.count() == 0
        done.set()
        assert slow.result()


@pytest.mark.parametrize("shares_the_gallery", [True, False])
def test_a_waiting_write_goes_before_the_next_long_one(gallery, shares_the_gallery, monkeypatch):
    monkeypatch.setattr("edge_ear.storage.writer_lock.POLL_SECONDS", 0.07)  # a starved process
    monkeypatch.setattr("edge_ear.storage.writer_queue.PATIENCE_SECONDS", 30)
    with Gallery.open(gallery.folder) as other:
        door = gallery if shares_the_gallery else other
        thread = threading.Thread(target=door.log, args=("granted",))
        for batch in range(3):
            with gallery.transaction():
                gallery.log("locked")
                if batch == 0:
                    thread.start()
                time.sleep(0.03 if batch else 0.3)
        thread.join()
    assert [event.event for event in gallery.events()] == ["locked", "granted", "locked", "locked"]


def test_a_stopped_waiter_does_not_delay_a_door_on_a_slow_disk(gallery, monkeypatch):
    monkeypatch.setattr("edge_ear.storage.writer_queue.LONG_SECONDS", 0)
    monkeypatch.setattr("edge_ear.storage.writer_queue.PATIENCE_SECONDS", 0.05)
    gallery.log("locked")
    time.sleep(0.06)
    with (gallery.folder / "queue.lock").open() as stopped:
        fcntl.flock(stopped, fcntl.LOCK_SH)
        monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("the door gave way"))
        gallery.log("granted")


SUSPENDED_IN_A_WRITE = """
import os, pathlib, signal, sys
from edge_ear.gallery import Gallery
signal.signal(signal.SIGTSTP, signal.SIG_DFL)
with Gallery.open(pathlib.Path(sys.argv[1])) as gallery, gallery.transaction():
    os.kill(os.getpid(), signal.SIGTSTP)
    gallery.log("locked")
"""


def test_ctrl_z_stops_a_command_only_once_it_has_let_go(gallery, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    command = [sys.executable, "-c", SUSPENDED_IN_A_WRITE, gallery.folder]
    with subprocess.Popen(command, process_group=0) as child:
        try:
            assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
            gallery.log("granted")
        finally:
            child.kill()
    assert [event.event for event in gallery.events()] == ["locked", "granted"]

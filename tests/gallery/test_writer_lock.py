import threading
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

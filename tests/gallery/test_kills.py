"""SIGKILL at random moments: afterwards the gallery is in the old state or the new."""

import json
import os
import random
import shutil
import signal
import time
from datetime import date, timedelta
from itertools import count
from pathlib import Path

import pytest

from edge_ear import StorageFault
from edge_ear.gallery import Gallery
from edge_ear.storage.keyring import Keyring
from tests.gallery_fixtures import remove

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
KILLS = int(os.environ.get("GALLERY_KILLS", "15"))


@pytest.fixture
def kills(fork, data_dir, tmp_path, enrol):
    """`kills(step)` runs `step(0)`, `step(1)`... in a child on a fresh copy of a gallery of ada and
    bo, kills it within its first steps, and yields how many it had confirmed."""
    start = tmp_path / "start"
    with Gallery.open(start) as gallery:
        enrol(gallery, "ada", 1), enrol(gallery, "bo", 2)

    def run(step, seconds):
        shutil.rmtree(data_dir, ignore_errors=True)
        shutil.copytree(start, data_dir)
        reading, writing = os.pipe()

        def work():
            for number in count():
                os.write(writing, b".")
                step(number)

        child = fork(work)
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as pipe:
            marks, began = pipe.read(1), time.monotonic()
            if seconds is None:
                marks += pipe.read(1)
            else:
                time.sleep(seconds)
            elapsed = time.monotonic() - began
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            return len(marks + pipe.read()) - 1, elapsed

    def rounds(step):
        moments, one_step = random.Random(0), min(run(step, None)[1] for _ in range(3))
        for _ in range(KILLS):
            yield run(step, moments.uniform(0, 1.5 * one_step))[0]

    return rounds


def test_enrol(kills, data_dir, enrol):
    def step(number):
        with Gallery.open(data_dir) as gallery:
            enrol(gallery, f"p{number}", 1, 2, 3)

    for confirmed in kills(step):
        with Gallery.open(data_dir) as gallery:
            samples = [person.samples for person in gallery.people.by_name()[2:]]
            assert samples in ([3] * confirmed, [3] * (confirmed + 1))
            assert (
                sum(r.template is not None for r in gallery.samples.templates("m", "1"))
                == sum(samples) + 2
            )
            assert (gallery.audit.verify(), gallery.upkeep.check()) == (len(samples) + 2, [])


def test_remove(kills, data_dir, sql):
    def step(number):
        with Gallery.open(data_dir) as gallery:
            remove(gallery, "ada") if number == 0 else gallery.log("idle")

    for confirmed in kills(step):
        with Gallery.open(data_dir) as gallery:
            assert gallery.people.names() in [["bo"], *([] if confirmed else [["ada", "bo"]])]
            assert (len(sql("SELECT id FROM samples")), gallery.upkeep.check()) == (
                gallery.people.count(),
                [],
            )


def test_key_rotation(kills, data_dir):
    def passphrase(number):
        return f"passphrase {number}" if number else None

    def step(number):
        with Gallery.open(data_dir, None, passphrase(number)) as gallery:
            gallery.key.protect(passphrase(number + 1))

    for confirmed in kills(step):
        try:
            gallery = Gallery.open(data_dir, None, passphrase(confirmed))
        except StorageFault:
            gallery = Gallery.open(data_dir, None, passphrase(confirmed + 1))
        with gallery:
            assert (gallery.people.names(), gallery.upkeep.check()) == (["ada", "bo"], [])
        assert [path.name for path in data_dir.glob("*device.key*")] == ["device.key"]


def test_migration(kills, data_dir, tmp_path, sql):
    shutil.rmtree(start := tmp_path / "start")
    shutil.copytree(Path(__file__).with_name("format1"), start)
    keyring = Keyring(start / "device.key", "format 1 fixture")
    (key_id,) = json.loads(keyring.path.read_bytes())["keys"]
    keyring.add(
        keyring.key(key_id), None
    )  # the same key, bare, since scrypt would take all the time
    for confirmed in kills(lambda _: Gallery.open(data_dir).close()):
        assert sql("PRAGMA user_version") == [(2,)] or not confirmed
        with Gallery.open(data_dir) as gallery:
            assert gallery.find_by_card("12:3456").name == "simulated 1"
            assert (gallery.samples.people_count(), gallery.upkeep.check()) == (2, [])


def test_suspension(kills, data_dir):
    def step(number):
        with Gallery.open(data_dir) as gallery:
            gallery.update("ada", valid_until=date(2040, 1, 1) - timedelta(number), suspended=True)

    for confirmed in kills(step):
        with Gallery.open(data_dir) as gallery:
            rights = gallery.people.require("ada").rights
            assert rights.suspended or not confirmed
            done = (date(2040, 1, 2) - (rights.valid_until or date(2040, 1, 2))).days
            assert (done in (confirmed, confirmed + 1), gallery.upkeep.check()) == (True, [])


def test_first_start(kills, data_dir):
    for confirmed in kills(lambda number: Gallery.open(data_dir / str(number)).close()):
        with Gallery.open(data_dir / str(confirmed)) as gallery:
            assert (gallery.people.count(), gallery.upkeep.check()) == (0, [])

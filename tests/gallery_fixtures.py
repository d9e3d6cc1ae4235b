"""Fixtures for the tests of the gallery, its log and its backups. Ears here are noise."""

import os
import sqlite3
import sys
import time
import traceback
from contextlib import closing

import numpy as np
import pytest

from edge_ear.gallery import Change, Gallery, PackedSample
from edge_ear.storage import migrations, sealing  # noqa: F401 (loaded before any fork)
from edge_ear.types import Sample

DAY = 86400


@pytest.fixture(autouse=True)
def cheap_passphrases(monkeypatch):
    monkeypatch.setattr(sealing, "SCRYPT_COST", {"n": 16, "r": 1, "p": 1})
    monkeypatch.delenv("CREDENTIALS_DIRECTORY", raising=False)


@pytest.fixture
def gallery(data_dir):
    with Gallery.open(data_dir) as opened:
        yield opened


@pytest.fixture
def ear():
    """`ear(seed)` is a sample of noise, with a template for the matcher `m`."""

    def make(seed, side="left", size=(64, 48)):
        random = np.random.default_rng(seed)
        sample = Sample(
            side,
            0.75,
            crop=random.integers(0, 256, size, np.uint8),
            landmarks=random.random((55, 2)),
        )
        sample.templates["m"] = random.random(32, np.float32)
        return sample

    return make


@pytest.fixture
def enrol(ear):
    """`enrol(gallery, name, *ears)` takes seeds or samples, and creates the person if need be."""

    def add(gallery, name, *ears, operator=None, **values):
        samples = [one if isinstance(one, Sample) else ear(one) for one in ears or (0,)]
        packed = [PackedSample.of(one, dict.fromkeys(one.templates, "1")) for one in samples]
        with gallery.transaction():
            known = gallery.people.find(name)
            values = values if known else values | {"name": name}
            change = Change(known and known.id, values, packed, operator=operator)
            return gallery.changes.apply(change).person

    return add


@pytest.fixture
def sql(data_dir):
    """Read or edit the database as someone with no key would."""

    def run(statement, *values):
        with closing(sqlite3.connect(data_dir / "gallery.db")) as db, db:
            return db.execute(statement, values).fetchall()

    return run


@pytest.fixture
def clock(monkeypatch):
    """Stops the time of day, until the test moves it."""

    class Clock:
        now = 1_800_000_000.0

        ran = 0.0

        def skip(self, days):
            """Time passes, with the device running."""
            self.now += days * DAY
            self.ran += days * DAY

        def jump(self, days):
            """The clock is wrong, or the device was off."""
            self.now += days * DAY

    clock = Clock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    monotonic = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + clock.ran)
    return clock


@pytest.fixture
def fork():
    """`fork(work)` gives the id of a child that exits with 0 if `work` returns."""

    def start(work):
        if child := os.fork():
            return child
        try:
            work()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            sys.stderr.flush()
        finally:
            os._exit(1)

    return start


def remove(gallery, who):
    gallery.changes.remove(gallery.people.id_of(who))


def template_of(gallery, sample_id, matcher, fingerprint):
    rows = gallery.samples.templates(matcher, fingerprint)
    return next(row.template for row in rows if row.sample_id == sample_id)

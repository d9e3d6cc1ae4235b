"""Logs that take many batches."""

import json
from zipfile import ZipFile

import pytest

from edge_ear.backup.contents import Contents
from edge_ear.backup.personal_data import write_personal_data
from edge_ear.backup.writing import write_backup
from edge_ear.events import Event

SECRET, GRANTS = "a long passphrase", 5000


@pytest.fixture
def busy(gallery):
    ada = gallery.add_person("ada")
    gallery.audit.extend(Event(0, 1.0, "granted", ada.id, None, {"n": n}) for n in range(GRANTS))
    return gallery


@pytest.fixture
def bar():
    def progress(items, unit, total):
        progress.shown[unit.strip()] = counted = [0, total]
        for item in items:
            counted[0] += 1
            yield item

    progress.shown = {}
    return progress


def test_a_backup_has_each_event_once_on_both_sides_of_a_break(busy, sql, tmp_path):
    sql("DELETE FROM events WHERE seq = 3000")
    assert not write_backup(busy, tmp_path / "backup", SECRET).log_intact
    saved = [event.seq for event in Contents(tmp_path / "backup", SECRET).events()]
    assert saved == [seq for seq in range(1, GRANTS + 2) if seq != 3000]


def test_a_backup_shows_its_progress(busy, tmp_path, bar):
    write_backup(busy, tmp_path / "backup", SECRET, progress=bar)
    assert bar.shown == {"events": [GRANTS + 1] * 2, "people": [1, None]}


def test_an_export_lists_every_event_and_shows_its_progress(busy, tmp_path, bar):
    write_personal_data(busy, "ada", tmp_path / "ada.zip", progress=bar)
    with ZipFile(tmp_path / "ada.zip") as archive:
        listed = json.loads(archive.read("events.json"))
    assert [event.get("n") for event in listed] == [None, *range(GRANTS)]
    assert bar.shown["events"][0] == GRANTS + 1

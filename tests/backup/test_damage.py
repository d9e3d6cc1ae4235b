"""Backing up and restoring what is damaged."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from edge_ear import StorageFault
from edge_ear.backup.merging import Merger
from edge_ear.backup.restore import restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.gallery import Gallery
from tests.backup.saved import SECRET, back_up_folder
from tests.gallery_fixtures import remove


def test_damaged_rows_are_mended_in_place(saved, gallery, data_dir, enrol, sql):
    enrol(gallery, "Lovelace", 9)
    gallery.update("Lovelace", suspended=True)
    sql("UPDATE samples SET sealed = x'00' WHERE id = 1")
    sql("UPDATE people SET sealed = x'00' WHERE slot = 2")
    with pytest.raises(StorageFault, match="last good copy"):
        write_backup(gallery, saved, SECRET)
    assert len(write_backup(gallery, saved.with_name("other"), SECRET).damaged) == 2
    assert restore_backup(saved, SECRET, data_dir).restored == 2
    assert [(p.samples, p.rights.suspended) for p in gallery.people.by_name()] == [
        (1, False),
        (3, True),
    ]
    assert gallery.upkeep.check() == []


def ruin_a_page_of_events(path):
    with closing(sqlite3.connect(path)) as db:
        (row,) = db.execute("SELECT details FROM events WHERE seq = 150").fetchone()
    data = bytearray(path.read_bytes())
    start = data.index(row) // 4096 * 4096
    data[start : start + 4096] = bytes(4096)
    path.write_bytes(data)


def test_a_ruined_page_of_events_costs_only_those_events(saved, data_dir, tmp_path, enrol):
    with Gallery.open(data_dir) as gallery, gallery.transaction():
        for _ in range(300):
            gallery.log("locked")
        enrol(gallery, "newer", 7), enrol(gallery, "bo", 8)
        gallery.state.put("web/newer", 1)
    ruin_a_page_of_events(data_dir / "gallery.db")
    backup = back_up_folder(data_dir, tmp_path / "second")
    assert (backup.people, backup.log_intact, 240 < backup.events < 307) == (3, False, True)
    assert restore_backup(saved, SECRET, data_dir).salvaged == 3
    with Gallery.open(data_dir) as gallery:
        assert [(p.name, p.samples) for p in gallery.people.by_name()][::2] == [
            ("bo", 2),
            ("newer", 1),
        ]
        assert gallery.audit.verify() > 240 and gallery.state.get("web/newer") == 1
        assert list(data_dir.glob("set-aside-*gallery.db")) and not list(data_dir.glob("salvage*"))
        remove(gallery, "bo")
    assert not list(data_dir.glob("set-aside-*"))


def test_a_backup_is_made_from_a_read_only_disk(saved, data_dir, fork):
    with tempfile.TemporaryDirectory() as outside:  # where a user other than root can reach it
        folder, stick = Path(shutil.copytree(data_dir, f"{outside}/card")), Path(outside)
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        stick.chmod(0o777)

        def work():
            if os.geteuid() == 0:
                os.setuid(65534)
            assert back_up_folder(folder, stick / "b").people == 2

        assert os.waitpid(fork(work), 0)[1] == 0
        assert sorted(path.name for path in stick.iterdir()) == ["b", "card"]
        assert restore_backup(stick / "b", SECRET, data_dir, afresh=True).kept == 2


def test_a_damaged_record_costs_no_newer_sample(saved, gallery, data_dir, enrol, sql):
    enrol(gallery, "bo", 8)
    sql("UPDATE people SET sealed = x'00' WHERE slot = 2")
    restore_backup(saved, SECRET, data_dir)
    assert (gallery.people.require("bo").samples, gallery.upkeep.check()) == (2, [])


@pytest.mark.parametrize("step", ["_state", "_person", "_events"])
def test_a_restore_that_is_cut_short_is_finished_by_the_next(
    saved, data_dir, enrol, monkeypatch, step
):
    with Gallery.open(data_dir) as gallery:
        enrol(gallery, "newer", 7), remove(gallery, "bo")
    with monkeypatch.context() as dying, pytest.raises(ZeroDivisionError):
        dying.setattr(Merger, step, lambda *_: 1 / 0)
        restore_backup(saved, SECRET, data_dir, afresh=True)
    restore_backup(saved, SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        assert (gallery.people.names(), gallery.state.get("web/token")) == (
            ["Lovelace", "newer"],
            "secret",
        )
        assert (len(list(gallery.events(event="granted"))), gallery.upkeep.check()) == (1, [])


@pytest.mark.parametrize(
    "index",
    ["samples_by_person", "sqlite_autoindex_people_1", "sqlite_autoindex_state_1", "changes"],
)
def test_a_ruined_index_loses_nobody(saved, data_dir, enrol, sql, index):
    with Gallery.open(data_dir) as gallery:
        enrol(gallery, "newer", 7, 8)
    ((page,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = ?", index)
    with (data_dir / "gallery.db").open("r+b") as file:
        file.seek((page - 1) * 4096), file.write(bytes(4096))
    result = restore_backup(saved, SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        assert (result.salvaged, result.newer_lost, gallery.people.require("newer").samples) == (
            3,
            False,
            2,
        )

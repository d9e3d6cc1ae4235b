"""A full disk, and a damaged gallery or model, on the real daemon."""

import random
import resource
import shutil
import sqlite3
from contextlib import closing

import pytest

from edge_ear.errors import DeviceFault
from edge_ear.gallery import Gallery
from edge_ear.model_files import models_dir

ADMIN = {"operator": "test"}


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

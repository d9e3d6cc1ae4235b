import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from edge_ear import StorageFault
from edge_ear.access.failures import Lockout
from edge_ear.gallery import Change, Gallery
from edge_ear.storage import database
from tests.gallery_fixtures import remove


@pytest.fixture
def on_disk(data_dir, tmp_path, fork):
    """Every byte in the folder. A child reads it: closing a file drops SQLite's locks on it."""

    def read():
        copy = tmp_path / "bytes"
        child = fork(lambda: copy.write_bytes(b"".join(p.read_bytes() for p in data_dir.iterdir())))
        assert os.waitpid(child, 0)[1] == 0
        return copy.read_bytes()

    return read


def traces(sql, person):
    """A piece of their wrapped key, and of everything sealed under it."""
    ((slot,),) = sql("SELECT slot FROM people WHERE id = ?", person.id)
    rows = sql(
        "SELECT wrapped FROM keys WHERE slot = ?1 "
        "UNION ALL SELECT sealed FROM people WHERE slot = ?1 "
        "UNION ALL SELECT sealed FROM samples WHERE slot = ?1 "
        "UNION ALL SELECT t.sealed FROM templates t JOIN samples ON sample_id = id WHERE slot = ?1",
        slot,
    )
    return [blob[12:28] for (blob,) in rows]


def test_nothing_personal_is_stored_in_clear_and_files_are_private(
    gallery, data_dir, ear, enrol, on_disk
):
    ada = enrol(gallery, "Lovelace", 1, operator="Babbage", consent="form seventeen")
    enrol(gallery, "gone"), remove(gallery, "gone")
    gallery.update("Lovelace", cards=["998877665544"], pin="314159265358")
    gallery.log("granted", ada.id, card="998877665544", person="Lovelace")
    gallery.lockouts.put("998877665544", Lockout(1), ada.id)
    data = on_disk()
    secrets = [b"ovelace", b"Babbage", b"seventeen", b"998877665544", b"314159265358"]
    secrets += [ear(1).crop.tobytes()[:16], ear(1).templates["m"].tobytes()[:16]]
    assert [secret for secret in secrets if secret in data] == []
    assert [p.name for p in (data_dir, *data_dir.iterdir()) if p.stat().st_mode & 0o077] == []


def test_removal_leaves_no_trace_while_a_daemon_is_mid_stream(
    gallery, data_dir, enrol, sql, on_disk
):
    ada = enrol(gallery, "ada", 1, 2)
    enrol(gallery, "bo", 3)
    pieces, data = traces(sql, ada), on_disk()
    assert len(pieces) == 6 and all(piece in data for piece in pieces)
    streams = gallery.samples.templates("m", "1"), gallery.events()
    next(streams[0]), next(streams[1])
    with Gallery.open(data_dir) as command:
        remove(command, "ada")
    data = on_disk()
    assert not any(piece in data for piece in pieces)
    assert gallery.people.get(ada.id) is None


def test_no_copy_of_a_key_outlives_page_splits_and_edits(gallery, enrol, sql, on_disk):
    with gallery.transaction():
        people = [gallery.add_person(f"p{number}") for number in range(400)]
    leaving = random.Random(1).sample(people, 300)
    keys = [traces(sql, person)[0] for person in leaving]
    with gallery.transaction():
        for number, person in enumerate(leaving):
            gallery.update(person.name, consent="x" * number)
    keys += [traces(sql, person)[0] for person in leaving]
    with gallery.transaction():
        for person in leaving:
            remove(gallery, person.name)
    data = on_disk()
    assert not any(key in data for key in keys)


def test_an_outside_reader_that_delays_the_wipe_is_reported(
    gallery, data_dir, enrol, sql, on_disk, monkeypatch
):
    monkeypatch.setattr(database, "WIPE_SECONDS", 0.01)
    key = traces(sql, enrol(gallery, "ada"))[0]
    with closing(sqlite3.connect(data_dir / "gallery.db")) as reader:
        reader.execute("BEGIN").execute("SELECT count(*) FROM people").fetchall()
        with pytest.raises(StorageFault) as fault:
            remove(gallery, "ada")
        assert (fault.value.reason, gallery.people.names()) == ("erasure_pending", [])
        gallery.log("still_works")
        assert key in on_disk()
    gallery.log("anything")
    assert key not in on_disk()


def test_events_forget_a_removed_persons_name_and_card(gallery, enrol):
    gallery.log("denied", card="0099887766", reason="unknown_card")
    assert next(gallery.events()).details["card"] == "99887766"
    ada = enrol(gallery, "Lovelace", consent="signed by Lovelace")
    gallery.update("Lovelace", cards=["99887766"], new_name="Lovelace K")
    gallery.log("denied", card="99887766", person="Lovelace")
    gallery.log("granted", ada.id, card="99887766", note="Lovelace", reason="match", pin="99887766")
    granted = next(gallery.events(event="granted"))
    assert (granted.person, set(granted.details)) == ("Lovelace K", {"card", "note", "reason"})
    remove(gallery, "Lovelace K")
    gallery.log("denied", ada.id, card="99887766")
    log = str([event.as_dict() for event in gallery.events()])
    assert "Lovelace" not in log and "99887766" not in log
    assert next(gallery.events(event="granted")).details == {"reason": "match"}
    assert gallery.audit.verify() == 7


def test_an_old_copy_of_the_database_does_not_bring_them_back(data_dir, tmp_path, enrol, sql):
    with Gallery.open(data_dir) as gallery:
        enrol(gallery, "ada"), enrol(gallery, "bo")
    shutil.copy(data_dir / "gallery.db", tmp_path / "old.db")
    with Gallery.open(data_dir) as gallery:
        remove(gallery, "ada")
    shutil.copy(tmp_path / "old.db", data_dir / "gallery.db")
    with Gallery.open(data_dir) as gallery:
        assert (gallery.people.names(), gallery.people.count(), gallery.upkeep.check()) == (
            ["bo"],
            1,
            [],
        )
    assert len(sql("SELECT * FROM samples")) == 1


@pytest.mark.parametrize("left", [None, "0123abc"])
def test_a_lost_or_torn_list_of_removals_is_written_again(data_dir, enrol, left):
    with Gallery.open(data_dir) as gallery:
        ada = enrol(gallery, "ada")
        remove(gallery, "ada")
    path = data_dir / "removals.txt"
    path.write_text(left) if left else path.unlink()
    Gallery.open(data_dir).close()
    assert ada.id in path.read_text().split()


def test_someone_erased_after_a_failed_merge_is_not_revived_by_a_backup(gallery):
    ada, bob = (gallery.changes.apply(Change(None, {"name": n})).person for n in ("ada", "bob"))
    in_backup = gallery.copy_of(bob.id)
    with pytest.raises(OSError), gallery.transaction():
        gallery.changes.absorb(ada.id, bob.id)
        raise OSError
    gallery.changes.remove(bob.id)
    assert gallery.changes.revive_merged(in_backup) is None

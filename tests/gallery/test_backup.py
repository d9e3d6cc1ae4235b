import numpy as np
import pytest

from edge_ear import BadInput, StorageFault
from edge_ear.backup.restore import read_removals, restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.gallery import Gallery

SECRET = "a long passphrase"


@pytest.fixture
def saved(data_dir, tmp_path, enrol):
    """A backup of ada and bo, whose gallery is closed."""
    with Gallery.open(data_dir) as gallery:
        ada = enrol(gallery, "Lovelace", 1, 2, consent="form 17")
        enrol(gallery, "bo", 3)
        gallery.update("Lovelace", cards=["7"], pin="4711")
        gallery.log("granted", ada.id, score=4.5)
        gallery.state.put("web/token", "kept")
        write_backup(gallery, tmp_path / "backup", SECRET)
    return tmp_path / "backup"


def test_a_new_device_gets_everything_once(saved, data_dir, tmp_path, ear):
    assert b"Lovelace" not in saved.read_bytes() and saved.stat().st_mode & 0o077 == 0
    assert restore_backup(saved, SECRET, tmp_path / "new").restored == 2
    again = restore_backup(saved, SECRET, tmp_path / "new")
    assert (again.restored, again.kept, again.events) == (0, 2, 0)
    with Gallery.open(data_dir) as old, Gallery.open(tmp_path / "new") as new:
        assert new.people.by_name() == old.people.by_name()
        assert list(new.events(limit=4)) == list(old.events(limit=4))
        first = new.samples.ids(new.people.by_pin("4711").id)[0]
        assert np.array_equal(new.samples.load(first).crop, ear(1).crop)
        assert (new.state.get("web/token"), new.upkeep.check()) == ("kept", [])


def test_an_older_backup_undoes_nothing_done_since(saved, gallery, data_dir, enrol):
    gallery.remove("bo")
    gallery.update("Lovelace", suspended=True, cards=[])
    enrol(gallery, "cy"), gallery.update("cy", cards=["7"])
    gallery.state.delete("web/token")
    before = gallery.people.by_name()
    assert restore_backup(saved, SECRET, data_dir).removed == 1
    assert (gallery.people.by_name(), gallery.state.get("web/token")) == (before, None)

    restore_backup(saved, SECRET, data_dir, overwrite=True)
    assert gallery.people.names() == ["cy", "Lovelace"]
    assert not gallery.people.find("Lovelace").rights.suspended
    assert gallery.find_by_card("7").name == "cy"


@pytest.mark.parametrize("loss", ["corrupt", "deleted", "key"])
def test_a_lost_gallery_comes_back_without_the_removed(saved, data_dir, loss):
    with Gallery.open(data_dir) as gallery:
        gallery.remove("bo")
    path = data_dir / ("device.key" if loss == "key" else "gallery.db")
    path.write_bytes(b"ruined" * 999) if loss == "corrupt" else path.unlink()
    if loss == "key":
        with pytest.raises(StorageFault, match="--afresh"):
            restore_backup(saved, SECRET, data_dir)
    result = restore_backup(saved, SECRET, data_dir, afresh=loss == "key")
    assert result.set_aside and all(path.exists() for path in result.set_aside)
    with Gallery.open(data_dir) as gallery:
        assert (gallery.people.names(), gallery.upkeep.check()) == (["Lovelace"], [])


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


@pytest.mark.parametrize("by_name", [False, True])
def test_a_new_device_takes_a_list_of_removals(saved, gallery, data_dir, tmp_path, by_name):
    gallery.remove("Lovelace")
    path = data_dir / "removals.txt"
    if by_name:
        (path := tmp_path / "typed.txt").write_bytes("\ufeff\r\n lovelace \r\n".encode())
    restore_backup(saved, SECRET, tmp_path / "new", removals=read_removals(path))
    restore_backup(saved, SECRET, tmp_path / "new")
    with Gallery.open(tmp_path / "new") as new:
        assert new.people.names() == ["bo"]
        assert "form 17" not in str(list(new.events()))


def test_bad_input_touches_nothing(saved, tmp_path):
    good = saved.read_bytes()
    flipped = good[:9000] + bytes([good[9000] ^ 1]) + good[9001:]
    costly = good.replace(b'"n":16', b'"n":1073741824')
    for damaged in (b"", b"junk", good[:30], good[:-1], good[: len(good) // 2], flipped, costly):
        (tmp_path / "damaged").write_bytes(damaged)
        with pytest.raises(BadInput):
            restore_backup(tmp_path / "damaged", SECRET, tmp_path / "new")
    with pytest.raises(BadInput, match="passphrase"):
        restore_backup(saved, "another one", tmp_path / "new")
    with pytest.raises(BadInput, match="Lovelase"):
        restore_backup(saved, SECRET, tmp_path / "new", removals=["Lovelase"])
    assert not (tmp_path / "new").exists()


def test_changes_during_a_backup_are_in_it(saved, gallery, data_dir, tmp_path, enrol, monkeypatch):
    export = gallery.export_person

    def export_then_change(person_id):
        data = export(person_id)
        with Gallery.open(data_dir) as other:
            if other.people.find("bo"):
                other.remove("bo"), enrol(other, "cy")
        return data

    monkeypatch.setattr(gallery, "export_person", export_then_change)
    assert write_backup(gallery, saved, SECRET).people == 2
    restore_backup(saved, SECRET, tmp_path / "new")
    with Gallery.open(tmp_path / "new") as new:
        assert new.people.names() == ["cy", "Lovelace"]


def test_a_restore_does_not_launder_an_edited_log(saved, gallery, tmp_path, sql):
    sql("DELETE FROM events WHERE seq = 2")
    write_backup(gallery, saved, SECRET)
    restore_backup(saved, SECRET, tmp_path / "new")
    with Gallery.open(tmp_path / "new") as new:
        assert next(new.events(event="restored")).details["log_intact"] is False

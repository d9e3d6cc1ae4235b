from datetime import date

import numpy as np
import pytest

from edge_ear import BadInput
from edge_ear.backup.restore import restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.gallery import Gallery
from edge_ear.settings.storage import StorageSettings
from tests.backup.saved import SECRET
from tests.gallery_fixtures import remove


def test_a_new_device_gets_everything_once(saved, data_dir, tmp_path, ear):
    assert b"Lovelace" not in saved.read_bytes() and saved.stat().st_mode & 0o077 == 0
    assert restore_backup(saved, SECRET, tmp_path / "new", accept_stale=True).restored == 2
    again = restore_backup(saved, SECRET, tmp_path / "new")
    assert (again.restored, again.kept, again.events) == (0, 2, 0)
    with Gallery.open(data_dir) as old, Gallery.open(tmp_path / "new") as new:
        assert new.people.by_name() == old.people.by_name()
        assert list(new.events(limit=4)) == list(old.events(limit=4))
        first = new.samples.ids(new.people.by_pin("4711").id)[0]
        assert np.array_equal(new.samples.load(first).crop, ear(1).crop)
        assert (new.state.get("fleet/seen"), new.state.get("web/token")) == ("kept", None)
        assert new.upkeep.check() == []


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
    export = gallery.copy_of

    def export_then_change(person_id):
        data = export(person_id)
        with Gallery.open(data_dir) as other:
            if other.people.find("bo"):
                remove(other, "bo"), enrol(other, "cy")
        return data

    monkeypatch.setattr(gallery, "copy_of", export_then_change)
    assert write_backup(gallery, saved, SECRET).people == 2
    restore_backup(saved, SECRET, tmp_path / "new", accept_stale=True)
    with Gallery.open(tmp_path / "new") as new:
        assert new.people.names() == ["cy", "Lovelace"]


def test_a_restore_does_not_launder_an_edited_log(saved, gallery, tmp_path, sql):
    sql("DELETE FROM events WHERE seq = 2")
    write_backup(gallery, saved, SECRET)
    restore_backup(saved, SECRET, tmp_path / "new", accept_stale=True)
    with Gallery.open(tmp_path / "new") as new:
        assert next(new.events(event="restored")).details["log_intact"] is False


def test_a_working_gallery_keeps_namesakes_and_newer_samples(saved, tmp_path, enrol):
    with Gallery.open(tmp_path / "new") as gallery:
        bo, twin = enrol(gallery, "bo", 5), enrol(gallery, "Ada L", 1)

        def lookalikes(_gallery, person_id):
            return [twin.id] if _gallery.people.get(person_id).name == "Lovelace" else []

        result = restore_backup(
            saved, SECRET, gallery.folder, accept_stale=True, lookalikes=lookalikes
        )
        assert (len(result.namesakes), len(result.duplicates), gallery.people.count()) == (1, 1, 4)
        assert gallery.people.get(bo.id) == bo and gallery.find_by_card("7").rights.suspended
        enrol(gallery, "Lovelace", 9)
        restore_backup(saved, SECRET, gallery.folder, overwrite=True)
        assert gallery.find_by_card("7").samples == 3


def test_a_restore_under_a_wrong_clock_erases_nobody(data_dir, tmp_path, enrol, clock):
    limits = StorageSettings(keep_expired_days=10)
    with Gallery.open(data_dir) as gallery:
        enrol(gallery, "valid", valid_until=date.fromtimestamp(clock.now))
        write_backup(gallery, tmp_path / "backup", SECRET)
    clock.jump(100)
    restore_backup(tmp_path / "backup", SECRET, tmp_path / "new", limits, accept_stale=True)
    with Gallery.open(tmp_path / "new", limits) as gallery:
        assert gallery.purge(True).people == 0


def test_an_ear_that_was_enrolled_again_is_not_two_people_who_can_enter(cli, photo, tmp_path):
    (secret := tmp_path / "secret").write_text(SECRET)
    saved, here = (
        (tmp_path / "saved", "--passphrase-file", secret),
        ("--data-dir", tmp_path / "new"),
    )
    cli("enroll", "ada", photo(1)), cli("enroll", "bo", photo(2)), cli("backup", *saved)
    cli("enroll", "Ada Lovelace", photo(1, 1), *here)
    assert "looks like Ada Lovelace" in cli("restore", *saved, "--yes", *here).err
    people = cli("people", "--json", *here).records
    assert [one["name"] for one in people if one["suspended"]] == ["ada"] and len(people) == 3

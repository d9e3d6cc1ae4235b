import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from edge_ear import BadInput, StorageFault
from edge_ear.backup.merging import Merger
from edge_ear.backup.restore import read_removals, restore_backup
from edge_ear.backup.writing import back_up, write_backup
from edge_ear.errors import StaleBackup
from edge_ear.gallery import Change, Gallery
from edge_ear.people import parse_schedule
from edge_ear.settings.storage import StorageSettings
from tests.gallery_fixtures import remove

SECRET = "a long passphrase"


@pytest.fixture
def saved(data_dir, tmp_path, enrol):
    """A backup of ada and bo, whose gallery is closed."""
    with Gallery.open(data_dir) as gallery:
        ada = enrol(gallery, "Lovelace", 1, 2, consent="form 17")
        enrol(gallery, "bo", 3)
        gallery.update("Lovelace", cards=["7"], pin="4711")
        gallery.log("granted", ada.id, score=4.5)
        gallery.state.put("web/token", "secret"), gallery.state.put("fleet/seen", "kept")
        write_backup(gallery, tmp_path / "backup", SECRET)
    return tmp_path / "backup"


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


def test_an_older_backup_undoes_nothing_done_since(saved, gallery, data_dir, enrol):
    remove(gallery, "bo")
    gallery.update("Lovelace", suspended=True, cards=[])
    enrol(gallery, "cy"), gallery.update("cy", cards=["7"])
    gallery.state.delete("web/token")
    before = gallery.people.by_name()
    assert restore_backup(saved, SECRET, data_dir).removed == 1
    assert (gallery.people.by_name(), gallery.state.get("web/token")) == (before, None)

    gallery.update("Lovelace", consent="typo", add_cards=["8"])
    assert restore_backup(saved, SECRET, data_dir, overwrite=True).still_limited == ["Lovelace"]
    assert gallery.people.names() == ["cy", "Lovelace"]
    ada = gallery.people.find("Lovelace")
    assert (ada.rights.suspended, ada.rights.cards, ada.consent) == (True, (), "form 17")
    assert gallery.find_by_card("7").name == "cy"


@pytest.mark.parametrize("loss", ["corrupt", "deleted", "key"])
def test_a_lost_gallery_comes_back_without_the_removed(saved, data_dir, loss):
    with Gallery.open(data_dir) as gallery:
        remove(gallery, "bo")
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
    remove(gallery, "Lovelace")
    path = data_dir / "removals.txt"
    if by_name:
        (path := tmp_path / "typed.txt").write_bytes("\ufeff\r\n lovelace \r\n".encode())
    restore_backup(saved, SECRET, tmp_path / "new", removals=read_removals(path), accept_stale=True)
    restore_backup(saved, SECRET, tmp_path / "new", accept_stale=True)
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


def revoke_everything(gallery):
    ada = gallery.people.require("Lovelace")
    values = {"cards": [], "pin": "2222", "valid_until": date(2020, 1, 1), "groups": []}
    values["schedule"] = parse_schedule("Mon 08:00-09:00")
    first = gallery.samples.listed(ada.id)[0].id
    gallery.changes.apply(Change(ada.id, values, remove_samples=[first]))
    gallery.update("bo", suspended=True)
    gallery.site.set_group("Staff", doors=["front"])
    gallery.revoke("web/token")


@pytest.mark.parametrize("loss", ["corrupt", "deleted", "key", "record", "older copy"])
def test_a_revocation_outlives_the_database(saved, data_dir, tmp_path, sql, loss):
    with Gallery.open(data_dir) as gallery:
        gallery.site.add_group("Staff", ["front", "vault"])
        write_backup(gallery, saved, SECRET)
    older = (path := data_dir / "gallery.db").read_bytes()
    with Gallery.open(data_dir) as gallery:
        revoke_everything(gallery)
    if loss == "record":
        sql("UPDATE people SET sealed = x'00'")
    elif loss in ("deleted", "key"):
        (data_dir / "device.key" if loss == "key" else path).unlink()
    else:
        path.write_bytes(older if loss == "older copy" else b"ruined" * 999)
    if loss != "older copy":
        assert not restore_backup(saved, SECRET, data_dir, afresh=loss == "key").stale
    with Gallery.open(data_dir) as gallery:
        bo, ada = gallery.people.by_name()
        assert bo.rights.suspended and gallery.state.get("web/token") is None
        assert (ada.rights.cards, ada.has_pin, ada.groups, ada.samples) == ((), False, (), 1)
        assert (ada.rights.valid_until, len(ada.rights.schedule)) == (date(2020, 1, 1), 1)
        assert gallery.site.get().group("Staff").doors == {"front"}
        assert (gallery.state.get("fleet/seen"), gallery.upkeep.check()) == ("kept", [])


def test_a_restriction_that_was_lifted_does_not_come_back(saved, data_dir):
    with Gallery.open(data_dir) as gallery:
        gallery.update("Lovelace", suspended=True, cards=[])
        gallery.update("Lovelace", suspended=False, cards=["7"])
    (data_dir / "gallery.db").unlink()
    restore_backup(saved, SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        assert not gallery.find_by_card("7").rights.suspended
        assert gallery.state.get("web/token") == "secret"


def test_the_file_of_restrictions_gives_nothing_and_tells_nothing(saved, data_dir):
    with Gallery.open(data_dir) as gallery:
        bo = gallery.update("bo", suspended=True, cards=["998877665544"], pin="314159265358")
        pin_hash = gallery.copy_of(bo.id).record.pin[1]
    text = (path := data_dir / "restrictions.txt").read_text()
    assert "998877665544" not in text and pin_hash not in text
    forged = [("suspended", "false"), ("group/x", "true"), ("valid_until", "7"), ("name", '"x"')]
    path.write_text(text + "".join(f'["{bo.id}","{f}",{{"f{f}":{v}}}]\n' for f, v in forged) + "[1")
    with Gallery.open(data_dir) as gallery:
        assert gallery.people.get(bo.id) == bo


@pytest.mark.parametrize("where", ["new device", "file lost", "file cut"])
def test_what_cannot_be_known_needs_a_yes(saved, data_dir, tmp_path, where):
    with Gallery.open(data_dir) as gallery:
        gallery.update("bo", suspended=True)
        write_backup(gallery, saved, SECRET)
    path = data_dir / "restrictions.txt"
    path.unlink() if where == "file lost" else path.write_bytes(path.read_bytes()[:60])
    (data_dir / "gallery.db").unlink()
    before = sorted(data_dir.iterdir())
    with pytest.raises(StaleBackup, match="suspended since"):
        restore_backup(saved, SECRET, tmp_path / "new" if where == "new device" else data_dir)
    assert sorted(data_dir.iterdir()) == before and not (tmp_path / "new").exists()


def back_up_folder(folder, path):
    def write(gallery, lost):
        return write_backup(gallery, path, SECRET, lost)

    return back_up(folder, StorageSettings(), None, write, path.parent)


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


def test_a_removal_reaches_a_gallery_that_was_set_aside(saved, data_dir, tmp_path):
    aside = restore_backup(saved, SECRET, data_dir, afresh=True).set_aside
    with Gallery.open(data_dir) as gallery:
        remove(gallery, "Lovelace")
    (old := tmp_path / "old").mkdir()
    for path in filter(Path.exists, aside):
        shutil.copy(path, old / path.name.split("-", 3)[3])
    with Gallery.open(old) as gallery:
        assert gallery.people.names() == ["bo"]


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


def test_a_damaged_record_costs_no_newer_sample(saved, gallery, data_dir, enrol, sql):
    enrol(gallery, "bo", 8)
    sql("UPDATE people SET sealed = x'00' WHERE slot = 2")
    restore_backup(saved, SECRET, data_dir)
    assert (gallery.people.require("bo").samples, gallery.upkeep.check()) == (2, [])


def test_a_pin_that_was_replaced_stays_dead_through_two_losses(saved, data_dir):
    with Gallery.open(data_dir) as gallery:
        gallery.update("Lovelace", pin="2222")
    for _ in range(2):
        (data_dir / "gallery.db").unlink()
        restore_backup(saved, SECRET, data_dir)
        with Gallery.open(data_dir) as gallery:
            assert gallery.people.by_pin("4711") is None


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


def lose(data_dir):
    (data_dir / "gallery.db").write_bytes(b"ruined" * 999)


def test_a_second_restore_undoes_nothing_either(saved, data_dir, tmp_path):
    with Gallery.open(data_dir) as gallery:
        gallery.update("bo", valid_until=date(2020, 1, 1))
        gallery.site.add_group("Staff", ["front"])
        write_backup(gallery, saved, SECRET)
        gallery.update("bo", cards=["11"], valid_until=date(2030, 1, 1), pin="1111")
        gallery.site.set_group("Staff", doors=["front", "vault"])
        write_backup(gallery, tmp_path / "later", SECRET)
        gallery.update("bo", cards=[], valid_until=date(2021, 1, 1), pin=None)
        gallery.site.set_group("Staff", doors=["front"])
    lose(data_dir)
    assert restore_backup(saved, SECRET, data_dir).newer_lost
    restore_backup(tmp_path / "later", SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        bo = gallery.people.require("bo")
        assert (bo.rights.cards, bo.has_pin, bo.rights.valid_until.year) == ((), False, 2021)
        assert gallery.site.get().group("Staff").doors == {"front"}


def test_overwriting_lifts_nothing_that_a_sheet_set(saved, gallery, data_dir):
    ada = gallery.people.require("Lovelace")
    values = {"cards": [], "suspended": True, "valid_until": date(2020, 1, 1), "pin": "2222"}
    ada = gallery.changes.apply(Change(ada.id, values, blind=True, overrule=True)).person
    assert restore_backup(saved, SECRET, data_dir, overwrite=True).still_limited == ["Lovelace"]
    assert gallery.people.by_pin("2222") == ada


def test_a_removal_outlives_the_list_of_removals_too(saved, data_dir):
    with Gallery.open(data_dir) as gallery:
        remove(gallery, "bo")
    lose(data_dir), (data_dir / "removals.txt").unlink()
    assert restore_backup(saved, SECRET, data_dir).removed == 1


@pytest.mark.parametrize("keeper_removed", [False, True])
def test_someone_whose_merge_was_lost_comes_back_suspended(saved, data_dir, keeper_removed):
    with Gallery.open(data_dir) as gallery:
        gallery.changes.absorb(gallery.add_person("Bo Li").id, gallery.people.id_of("bo"))
        if keeper_removed:
            remove(gallery, "Bo Li")
    lose(data_dir)
    restore_backup(saved, SECRET, data_dir), restore_backup(saved, SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        back = [(one.samples, one.rights.suspended) for one in gallery.people.named("bo")]
        assert back == ([] if keeper_removed else [(1, True)])

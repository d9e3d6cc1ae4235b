"""No restore brings back a person or a right that was taken away."""

import shutil
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pytest

from edge_ear import StorageFault
from edge_ear.backup.restore import read_removals, restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.errors import StaleBackup
from edge_ear.gallery import Change, Gallery
from edge_ear.people import parse_schedule
from edge_ear.storage.database import Database
from tests.backup.saved import SECRET
from tests.gallery_fixtures import remove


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


def test_a_removal_reaches_a_gallery_that_was_set_aside(saved, data_dir, tmp_path):
    aside = restore_backup(saved, SECRET, data_dir, afresh=True).set_aside
    with Gallery.open(data_dir) as gallery:
        remove(gallery, "Lovelace")
    (old := tmp_path / "old").mkdir()
    for path in filter(Path.exists, aside):
        shutil.copy(path, old / path.name.split("-", 3)[3])
    with Gallery.open(old) as gallery:
        assert gallery.people.names() == ["bo"]


def test_a_pin_that_was_replaced_stays_dead_through_two_losses(saved, data_dir):
    with Gallery.open(data_dir) as gallery:
        gallery.update("Lovelace", pin="2222")
    for _ in range(2):
        (data_dir / "gallery.db").unlink()
        restore_backup(saved, SECRET, data_dir)
        with Gallery.open(data_dir) as gallery:
            assert gallery.people.by_pin("4711") is None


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


def test_a_merge_is_listed_although_its_process_ended_at_the_commit(saved, data_dir, monkeypatch):
    with Gallery.open(data_dir) as gallery, monkeypatch.context() as patch:
        keeper, write = gallery.add_person("Bo Li"), Database.write
        other, depth = gallery.people.id_of("bo"), 0

        @contextmanager
        def write_and_end(database):
            nonlocal depth
            depth += 1
            with write(database) as db:
                yield db
            depth -= 1
            if not depth:
                raise SystemExit

        patch.setattr(Database, "write", write_and_end)
        with pytest.raises(SystemExit):
            gallery.changes.absorb(keeper.id, other)
    with Gallery.open(data_dir) as gallery:
        assert gallery.people.successor(other).id == keeper.id
    lose(data_dir)
    restore_backup(saved, SECRET, data_dir)
    with Gallery.open(data_dir) as gallery:
        assert [one.samples for one in gallery.people.named("bo")] == [1]

import os
import resource
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from edge_ear import BadInput, StorageFault
from edge_ear.gallery import Gallery
from edge_ear.settings.storage import StorageSettings
from tests.gallery_fixtures import remove


def fault_of(action, *arguments, **options):
    with pytest.raises(StorageFault) as fault:
        action(*arguments, **options)
    return fault.value.reason


@pytest.fixture
def closed(data_dir, enrol):
    """A gallery of ada (suspended) and bo that nobody has open."""
    with Gallery.open(data_dir) as gallery:
        for number, name in enumerate(("ada", "bo")):
            enrol(gallery, name, number)
            gallery.update(name, cards=[str(number + 1)], suspended=name == "ada")
    return data_dir


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("gallery.db", None, "missing_database"),
        ("gallery.db", b"", "corrupt"),
        ("gallery.db", b"not a database" * 500, "corrupt"),
        ("device.key", None, "missing_key"),
        ("device.key", b"", "wrong_key"),
        ("device.key", b'{"keys": 3}', "wrong_key"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_lost_gallery_is_named_and_never_made_again(closed, file, content, reason):
    path = closed / file
    path.unlink() if content is None else path.write_bytes(content)
    before = {path: path.read_bytes() for path in closed.iterdir()}
    assert fault_of(Gallery.open, closed) == reason
    assert {path: path.read_bytes() for path in closed.iterdir()} == before


def test_another_gallerys_key(closed, tmp_path):
    Gallery.open(tmp_path / "other").close()
    shutil.copy(tmp_path / "other/device.key", closed)
    assert fault_of(Gallery.open, closed) == "wrong_key"


def test_a_later_format_is_refused(closed, sql):
    sql("PRAGMA user_version = 99")
    assert fault_of(Gallery.open, closed) == "newer_format"


def test_any_ruined_page_is_a_named_fault_and_never_a_wrong_answer(closed):
    path = closed / "gallery.db"
    good = path.read_bytes()
    for start in range(0, len(good), 4096):
        path.write_bytes(good[:start] + b"\xa5" * 4096 + good[start + 4096 :])
        try:
            with Gallery.open(closed) as gallery:
                assert gallery.upkeep.check()
                assert gallery.find_by_card("1").rights.suspended
        except StorageFault as fault:
            assert fault.reason in ("corrupt", "tampered")


def test_a_database_deleted_under_the_daemon(gallery, data_dir, enrol):
    enrol(gallery, "ada")
    (data_dir / "gallery.db").unlink()
    assert fault_of(gallery.people.find, "ada") == fault_of(gallery.log, "granted") == "replaced"


EDITS = {
    "templates swapped": "UPDATE templates SET sealed = "
    "(SELECT sealed FROM templates WHERE sample_id = 2) WHERE sample_id = 1",
    "sample moved": "UPDATE samples SET slot = 1",
    "side changed": "UPDATE samples SET side = 'right'",
    "rights copied": "UPDATE people SET sealed = (SELECT sealed FROM people WHERE slot = 2)",
    "key copied": "UPDATE keys SET wrapped = (SELECT wrapped FROM keys WHERE slot = 2)",
    "key deleted": "DELETE FROM keys WHERE slot = 1",
    "card pointed elsewhere": "UPDATE lookups SET slot = 2",
    "count copied": "UPDATE state SET sealed = (SELECT sealed FROM state "
    "WHERE name = 'gallery/id') WHERE name = 'gallery/totals'",
}


@pytest.mark.parametrize("edit", EDITS)
def test_editing_the_database_grants_nothing(closed, sql, edit):
    with Gallery.open(closed) as gallery:
        sql(EDITS[edit])

        def decide():
            return (
                gallery.people.count(),
                gallery.find_by_card("1"),
                list(gallery.samples.templates("m", "1")),
            )

        assert fault_of(decide) == "tampered"
        assert gallery.upkeep.check()
        assert gallery.log("fault", reason="tampered").seq == 5


def test_an_earlier_record_cannot_undo_a_suspension(gallery, enrol, sql):
    enrol(gallery, "ada")
    ((earlier,),) = sql("SELECT sealed FROM people")
    gallery.update("ada", suspended=True)
    sql("UPDATE people SET sealed = ?", earlier)
    assert fault_of(gallery.people.find, "ada") == "tampered"
    remove(gallery, "ada")  # a damaged person can still be erased
    assert (gallery.people.count(), gallery.upkeep.check()) == (0, [])


def test_a_wrong_lookup_never_removes_the_wrong_person(closed, sql):
    sql(EDITS["card pointed elsewhere"])
    sql(EDITS["templates swapped"])
    with Gallery.open(closed) as gallery:
        assert fault_of(remove, gallery, "ada") == "tampered"
        assert gallery.upkeep.repair() == 1
        assert (gallery.find_by_card("1").name, gallery.upkeep.check()) == ("ada", [])
        assert [row.template is None for row in gallery.samples.templates("m", "1")] == [
            True,
            False,
        ]


def test_a_full_database_loses_nothing_and_recovers(gallery, ear, enrol):
    enrol(gallery, "ada")
    writer, big = gallery.state.database._writer, [ear(1, size=(300, 300))]
    writer.execute("PRAGMA max_page_count = 1")  # as small as it is now
    assert fault_of(enrol, gallery, "bo", *big) == "disk_full"
    assert (gallery.people.names(), gallery.upkeep.check()) == (["ada"], [])
    writer.execute("PRAGMA max_page_count = 100000")
    assert enrol(gallery, "bo", *big).samples == 1


def test_a_disk_that_takes_no_more_bytes(closed, enrol, fork):
    def work():
        gallery = Gallery.open(closed)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        assert fault_of(enrol, gallery, "cy") == "io_error"
        assert fault_of(remove, gallery, "bo") == fault_of(gallery.key.rotate) == "disk_full"
        assert gallery.people.find("bo")

    assert os.waitpid(fork(work), 0)[1] == 0
    with Gallery.open(closed) as gallery:
        assert (gallery.people.names(), gallery.upkeep.check()) == (["ada", "bo"], [])


def test_a_read_only_folder(closed, enrol, fork):
    with tempfile.TemporaryDirectory() as outside:  # where a user other than root can reach it
        folder = Path(shutil.copytree(closed, outside, dirs_exist_ok=True))
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)

        def work():
            if os.geteuid() == 0:
                os.setuid(65534)
            assert fault_of(lambda: Gallery.open(folder).add_person("cy")) == "read_only"
            assert fault_of(Gallery.open, folder / "new") == "read_only"

        assert os.waitpid(fork(work), 0)[1] == 0


def test_a_running_daemon_follows_a_rotation_and_the_old_key_is_useless(closed):
    old = (closed / "device.key").read_bytes()
    with Gallery.open(closed) as daemon, Gallery.open(closed) as command:
        daemon.state.put("web/token", "kept")
        command.key.rotate()
        assert daemon.find_by_card("2").name == "bo"
        assert (daemon.state.get("web/token"), daemon.upkeep.check()) == ("kept", [])
    (closed / "device.key").write_bytes(old)
    assert fault_of(Gallery.open, closed) == "wrong_key"


def test_a_passphrase_from_each_source(closed, tmp_path, monkeypatch):
    assert fault_of(Gallery.open, closed, None, "not yet set") == "wrong_key"
    with Gallery.open(closed) as daemon, Gallery.open(closed) as command:
        with pytest.raises(BadInput):
            command.key.protect("short")
        command.key.protect("correct horsé")
        command.key.rotate()
        assert daemon.people.find("bo")
    assert '"key"' not in (closed / "device.key").read_text()
    assert fault_of(Gallery.open, closed) == "locked"
    assert fault_of(Gallery.open, closed, None, "wrong horse") == "wrong_key"

    file = tmp_path / "edge-ear-passphrase"
    file.write_bytes("\ufeffcorrect horse\u0301 \r\n \r\n".encode())
    Gallery.open(closed, StorageSettings(passphrase_file=file)).close()
    Gallery.open(closed, None, "correct horsé ").close()
    with monkeypatch.context() as service:
        service.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
        with Gallery.open(closed) as gallery:
            gallery.key.protect(None)
    with Gallery.open(closed) as gallery:
        assert gallery.people.names() == ["ada", "bo"]


def test_the_key_can_live_elsewhere(data_dir, tmp_path):
    Gallery.open(data_dir, StorageSettings(key_file=tmp_path / "stick.key")).close()
    assert fault_of(Gallery.open, data_dir) == "missing_key"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_commands_under_sudo_leave_the_files_with_the_folders_owner(data_dir, enrol):
    data_dir.mkdir()
    os.chown(data_dir, 1234, 1234)
    with Gallery.open(data_dir) as gallery:
        enrol(gallery, "ada"), remove(gallery, "ada"), gallery.key.rotate()
        assert {path.stat().st_uid for path in data_dir.iterdir()} == {1234}

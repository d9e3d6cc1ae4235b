"""Starting again never loses the gallery that is there, and never leaves a key bare unasked."""

import shutil
import tempfile
from pathlib import Path

import pytest

from edge_ear.errors import StorageFault
from edge_ear.gallery import Gallery, set_aside
from edge_ear.storage import keyring, sealing

WORDS = "a long passphrase"


@pytest.fixture
def saved(cli, tmp_path, monkeypatch):
    """`saved()` adds ada and backs up. It gives the words that restore that afresh."""
    monkeypatch.setitem(sealing.SCRYPT_COST, "n", 16)
    monkeypatch.setenv("EDGE_EAR_BACKUP_PASSPHRASE", "the backup's own")

    def save():
        assert cli("people", "add", "ada").code == cli("backup", tmp_path / "saved").code == 0
        return "restore", tmp_path / "saved", "--afresh", "--yes"

    return save


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def write(name, path):
        (tmp_path / "door.toml").write_text(f'[storage]\n{name} = "{path}"\n')
        monkeypatch.setenv("EDGE_EAR_CONFIG", str(tmp_path / "door.toml"))

    return write


def kept_under(cli):
    return cli("key", "--json").records[0].get("kept_under", "shut")


def test_with_the_stick_out_nothing_moves_until_setup_starts_afresh(
    cli, saved, configure, tmp_path, data_dir, fit_otp, monkeypatch
):
    (stick := tmp_path / "stick").mkdir()
    configure("key_file", stick / "device.key")
    restore = saved()
    cli("people", "add", "bo")
    stick.rename(tmp_path / "pocket")
    assert "setup --afresh" in cli(*restore).err
    (tmp_path / "pocket").rename(stick)
    assert "bo" in cli("people").out and not list(data_dir.glob("set-aside*"))

    shutil.rmtree(stick)
    fit_otp("pi")
    monkeypatch.setattr("edge_ear.diagnostics.doctor.Doctor.findings", lambda self: [])
    assert "Set aside" in cli("setup", "--afresh", "--program-otp").out
    assert cli(*restore[:2], "--yes").code == 0
    assert "ada" in cli("people").out and kept_under(cli) == "otp"


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_forgotten_passphrase_needs_a_new_one(
    cli, saved, configure, monkeypatch, data_dir, in_memory
):
    with monkeypatch.context() as shell:
        shell.setenv("EDGE_EAR_PASSPHRASE", WORDS)
        restore = saved()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
        if in_memory:
            configure("passphrase_file", f"{memory}/passphrase")
        run = cli(*restore)
        assert run.code == 2 and "EDGE_EAR_NEW_PASSPHRASE" in run.err
        Gallery.open(data_dir, None, WORDS).close()
        monkeypatch.setenv("EDGE_EAR_NEW_PASSPHRASE", "the new passphrase")
        assert cli(*restore).code == 0
        assert kept_under(cli) == ("passphrase" if in_memory else "shut")
    with Gallery.open(data_dir, None, "the new passphrase") as gallery:
        assert gallery.people.names() == ["ada"]


def test_a_bare_key_may_be_chosen_instead(cli, saved, data_dir):
    restore = saved()
    with Gallery.open(data_dir) as gallery:
        gallery.key.protect(WORDS)
    assert cli(*restore, "--bare-key").code == 0 and kept_under(cli) is None


def test_sealing_covers_what_was_set_aside(cli, saved, data_dir, tmp_path, fit_otp):
    cli(*saved())
    assert set_aside.bare_keys(data_dir)
    fit_otp("pi")
    cli("key", "seal", "--program-otp")
    (copy := tmp_path / "copy").mkdir()
    for path in data_dir.glob("set-aside-*"):
        shutil.copy(path, copy / path.name.split("-", 3)[3])
    assert "ada" in cli("people", "--data-dir", copy).out
    fit_otp("thief")
    assert "recovery code" in cli("people", "--data-dir", copy).err


def test_the_recovery_code_never_becomes_a_passphrase(cli, saved, fit_otp, monkeypatch):
    fit_otp("pi")
    code = cli("key", "seal", "--program-otp", "--json").records[0]["recovery_code"]
    restore = saved()
    with monkeypatch.context() as shell:
        shell.setenv("EDGE_EAR_PASSPHRASE", code)
        fit_otp("blank")
        assert "setup --afresh" in cli(*restore).err and "ada" in cli("people").out
        fit_otp("pi")
        assert cli(*restore).code == 0
    assert kept_under(cli) == "otp"


def test_a_sealed_key_waits_for_no_passphrase(cli, configure, fit_otp, monkeypatch, tmp_path):
    monkeypatch.setitem(sealing.SCRYPT_COST, "n", 16)
    fit_otp("pi")
    (secret := tmp_path / "secret").write_text(WORDS)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
        configure("passphrase_file", f"{memory}/passphrase")
        assert "needs a passphrase" in cli("people", "add", "ada").err
        shutil.copy(secret, f"{memory}/passphrase")
        assert cli("key", "seal", "--program-otp").code == 0
        assert kept_under(cli) == "otp"
        assert cli("key", "unlock", "--passphrase-file", secret).code == 2
        assert not list(Path(memory).iterdir())


def test_a_key_that_could_not_be_written_leaves_no_half_made_gallery(data_dir, monkeypatch):
    def full(*_):
        raise StorageFault("disk_full", "no room")

    monkeypatch.setattr(keyring.Keyring, "_write", full)
    with pytest.raises(StorageFault, match="no room"):
        Gallery.open(data_dir)
    assert not (data_dir / "gallery.new").exists()

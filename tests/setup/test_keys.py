import json
import shutil
import tempfile
from pathlib import Path

import pytest

from edge_ear.errors import StorageFault
from edge_ear.gallery import Gallery
from edge_ear.storage import sealing
from edge_ear.storage.keyring import Keyring, id_of
from edge_ear.storage.sealing import Key

WORDS = "a long passphrase"


@pytest.fixture(autouse=True)
def _quick_scrypt(monkeypatch):
    monkeypatch.setitem(sealing.SCRYPT_COST, "n", 16)


@pytest.fixture(params=["tpm", "otp"])
def fit_board(request):
    return request.getfixturevalue(f"fit_{request.param}")


def names(cli):
    return [record.get("name") or record["error"] for record in cli("people", "--json").records]


def seal(cli):
    run = cli("key", "seal", "--program-otp", "--json")
    assert run.code == 0, run.err
    return run.records[0]["recovery_code"]


def test_a_sealed_card_opens_only_on_its_board_or_with_the_code(
    cli, fit_board, data_dir, monkeypatch
):
    fit_board("first")
    cli("people", "add", "ada")
    bare = (data_dir / "device.key").read_bytes()
    code = seal(cli)
    assert cli("key", "rotate").code == 0
    assert cli("key", "--json").records[0]["kept_under"] in ("tpm", "otp")
    fit_board("first")
    assert names(cli) == ["ada"]
    card = b"".join(path.read_bytes() for path in data_dir.iterdir() if path.is_file())
    assert code.encode() not in card and b'"key"' not in (data_dir / "device.key").read_bytes()

    fit_board("second")
    assert "recovery code" in names(cli)[0]
    sealed = (data_dir / "device.key").read_bytes()
    (data_dir / "device.key").write_bytes(bare)
    assert "not this gallery's key" in names(cli)[0]
    (data_dir / "device.key").write_bytes(sealed)
    with monkeypatch.context() as shell:
        shell.setenv("EDGE_EAR_PASSPHRASE", "0000-" * 8)
        assert "not its recovery code" in names(cli)[0]
        shell.setenv("EDGE_EAR_PASSPHRASE", code.lower().replace("-", " ").replace("0", "O"))
        assert seal(cli) != code
    assert names(cli) == ["ada"]


def test_fuses_are_burnt_only_when_asked_and_only_once(cli, fit_otp):
    fuses = fit_otp("pi")
    assert cli("key", "seal").code == 2 and not fuses.exists()
    seal(cli)
    burnt = fuses.read_text()
    seal(cli)
    assert fuses.read_text() == burnt


def test_a_board_with_nothing_to_seal_to_says_so(cli):
    run = cli("key", "seal")
    assert run.code == 4 and "no TPM" in run.err and "recovery" not in run.out


def test_a_gallery_that_is_made_anew_is_sealed_like_the_last(cli, fit_otp, data_dir):
    fit_otp("pi")
    code = seal(cli)
    for path in (*data_dir.glob("gallery.db*"), data_dir / "device.key"):
        path.unlink()
    Gallery.open(data_dir).close()
    fit_otp("another")
    with pytest.raises(StorageFault, match="recovery code"):
        Gallery.open(data_dir)
    Gallery.open(data_dir, None, code).close()


def test_a_running_door_follows_changes_of_the_passphrase(data_dir):
    with Gallery.open(data_dir) as door, Gallery.open(data_dir) as command:
        command.state.put("note", 7)
        for passphrase in (WORDS, "another passphrase"):
            command.key.protect(passphrase)
        assert door.state.get("note") == 7
        with pytest.raises(StorageFault):  # it must not put back the passphrase that it knew
            door.key.rotate()
        command.key.protect(None)
        assert door.state.get("note") == 7


def test_an_old_key_file_does_not_open_the_new_one_away_from_the_machine(tmp_path):
    path, old, new = tmp_path / "device.key", Key(), Key()
    owner, thief = Keyring(path, None), Keyring(path, None)
    owner.add(old, None)
    thief.key(id_of(old))
    owner.add(new, WORDS)
    owner.keep_only(id_of(new))
    shutil.rmtree(tmp_path / "memory")
    (tmp_path / "memory").mkdir()
    with pytest.raises(StorageFault, match="needs its passphrase"):
        thief.key(id_of(new))


def test_unlock_keeps_the_passphrase_in_memory_only(cli, tmp_path):
    (secret := tmp_path / "secret").write_text(WORDS)
    (wrong := tmp_path / "wrong").write_text("not the passphrase")
    cli("key", "passphrase", "--passphrase-file", secret)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:

        def run(place, *words):
            config = tmp_path / "ear.toml"
            config.write_text(f"storage.passphrase_file = {json.dumps(f'{place}/kept')}")
            return cli(*words, "--config", config)

        assert run("/var/empty", "key", "unlock", "--passphrase-file", secret).code == 2
        assert run(memory, "key", "unlock", "--passphrase-file", wrong).code == 4
        assert "key unlock" in run(memory, "people").err
        assert run(memory, "key", "unlock", "--passphrase-file", secret).code == 0
        assert run(memory, "key", "passphrase", "--passphrase-file", wrong).code == 0
        assert run(memory, "people").code == 0
        assert Path(memory, "kept").stat().st_mode & 0o077 == 0

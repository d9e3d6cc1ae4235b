import os
import threading
import time

import pytest

from edge_ear.cli.setup import key, places
from edge_ear.gallery import Gallery
from edge_ear.settings import Settings
from edge_ear.setup import backups
from edge_ear.storage import sealing

LOCK = ("--relay-pin", "GPIO17", "--lock", "fail_secure", "--relay-active", "low")
REHEARSAL = ("--set", "door.pin_driver=mock", "--set", "web.enabled=false")


@pytest.fixture
def config(tmp_path):
    return tmp_path / "etc" / "door.toml"


@pytest.fixture
def setup(cli, config, monkeypatch):
    monkeypatch.setitem(sealing.SCRYPT_COST, "n", 16)
    monkeypatch.setattr("edge_ear.diagnostics.doctor.Doctor.findings", lambda self: [])
    monkeypatch.setattr("edge_ear.cli.setup.wiring.list_readers", lambda: [])

    def run(*words, **options):
        return cli("setup", "--config", config, "--json", *words, **options)

    return run


@pytest.fixture
def lasting(monkeypatch, tmp_path):
    """A folder that passes for one on a stick."""
    monkeypatch.setattr(backups, "_FLEETING", ())
    monkeypatch.setattr(key, "is_with_the_gallery", lambda _, path: "stick" not in path.parts)
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def fact(run, name):
    assert run.code == 0, run.err
    return next(record[name] for record in run.records if name in record)


def levels(data_dir, pin=17):
    return [line[-1] for line in (data_dir / f"mock-pins/GPIO{pin}").read_text().splitlines()]


def test_unattended_from_flags_to_a_door_with_a_learnt_card(
    setup, cli, config, data_dir, fit_tpm, lasting, tmp_path
):
    fit_tpm("board")
    reader, port = os.openpty()
    done = threading.Event()

    def show_card():
        while not done.wait(0.05):
            os.write(reader, b"30211\r\n")

    threading.Thread(target=show_card).start()
    try:
        words = ("--reader", os.ttyname(port), "--person", "Ada L", "--backups", lasting)
        run = setup(*LOCK, "--exit-pin", 27, "--click", *words, "--set", "door.pin_driver=mock")
    finally:
        done.set()
    assert fact(run, "kept_under") == "tpm" and "/console#" in fact(run, "link")
    door = Settings.load(config).door
    assert (door.relay_pin, door.exit_pin, door.high_unlocks) == (17, 27, False)
    assert levels(data_dir) == ["1", "0", "1"]
    assert "30211" in cli("people", "show", "Ada L").out

    (secret := tmp_path / "secret").write_text(fact(run, "backup_passphrase"))
    (backup,) = lasting.iterdir()
    new = ("--data-dir", tmp_path / "new")
    cli("restore", backup, "--passphrase-file", secret, "--yes", *new)
    assert "Ada L" in cli("people", *new).out

    before = config.read_text(), (data_dir / "device.key").read_text()
    again = setup()
    assert again.code == 0 and "recovery_code" not in again.out and "passphrase" not in again.out
    assert (config.read_text(), (data_dir / "device.key").read_text()) == before
    assert levels(data_dir) == ["1", "0", "1"]


def test_at_the_keyboard_a_wrong_polarity_is_put_right(setup, config, data_dir):
    first = ["", "seventeen", "17", "fail_secure", "high", "27", "", "wiegand:5,6", "", "bare", ""]
    trial = ["y", "n", "", "", "low", "", "", "y", "y", "none"]
    run = setup("--interactive", *REHEARSAL, input="\n".join([*first, *trial, ""]))
    assert fact(run, "kept_under") is None
    settings = Settings.load(config)
    assert not settings.door.relay_active_high and settings.readers.wiegand_d1_pin == 6
    assert levels(data_dir)[-2:] == ["0", "1"]


def test_a_file_answers_and_flags_overrule_it(setup, config, tmp_path):
    config.parent.mkdir()
    config.write_text("# Ours.\r\n[door]\r\nheld_open_seconds = 9 # slow hinge\r\n", "utf-8-sig")
    (answers := tmp_path / "doors.toml").write_text(
        'relay-pin = 4\nlock = "fail_safe"\nrelay_active = "high"\nclick = false\nkey = "bare"\n'
        'keypad = "/dev/input/by-id/pad-event-kbd"\n[door]\nunlock_seconds = 3\n',
        "utf-8-sig",
    )
    assert setup("--answers", answers, "--relay-pin", 5, *REHEARSAL).code == 0
    settings = Settings.load(config)
    door = settings.door
    assert (door.relay_pin, door.lock, door.unlock_seconds) == (5, "fail_safe", 3)
    assert "9 # slow hinge" in config.read_text() and settings.access.mode == "pin_and_ear"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "give --key"),
        (("--key", "board"), "no TPM"),
        (("--key", "stick"), "--key-stick"),
        (("--key", "passphrase"), "--passphrase-file"),
        (("--key", "bare", "--relay-pin", 17), "give --lock"),
        (("--key", "bare", *LOCK, "--exit-pin", 17), "used twice"),
        (("--key", "bare", "--exit-pin", 27), "needs --relay-pin"),
        (("--key", "bare", "--backups", "/tmp/backups"), "would not last"),
        (("--key", "bare", "--backups", "/media/no/such/stick"), "not there"),
        (("--key", "bare", "--reader", "usb"), "wiegand:D0,D1"),
        (("--key", "bare", "--set", "door.unlock_secs=3"), "unlock_seconds"),
        (("--key", "bare", "--set", "door.lock.x=3"), "door.lock"),
        (("--key", "bare", "--card", "1"), "needs --person"),
        (("--key", "bare", "--camera", "rtsp://admin:Secret"), "percent-encode"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_missing_or_bad_answer_changes_nothing(setup, config, data_dir, words, message):
    run = setup(*words, *REHEARSAL)
    assert run.code == 2 and message in run.err and "Secret" not in run.err
    assert not config.exists() and not any(data_dir.glob("*"))


@pytest.mark.parametrize(
    "text", ["relay = 4", 'lock = "open"', "click = 7", "relay_pin = [", "\xff"]
)
def test_a_bad_answers_file_is_named(setup, tmp_path, text):
    (tmp_path / "doors.toml").write_text(text, "latin-1")
    run = setup("--answers", tmp_path / "doors.toml")
    assert run.code == 2 and "doors.toml: " in run.err


def test_an_existing_gallery_is_sealed_and_then_moved_to_a_new_board(
    setup, cli, fit_otp, monkeypatch
):
    cli("people", "add", "ada")
    fuses = fit_otp("first")
    assert "--program-otp" in setup(*REHEARSAL).err and not fuses.exists()
    code = fact(setup("--program-otp", *REHEARSAL), "recovery_code")
    fit_otp("second")
    assert setup("--program-otp").code == 4
    with monkeypatch.context() as shell:
        shell.setenv("EDGE_EAR_PASSPHRASE", code)
        assert fact(setup("--program-otp"), "recovery_code") != code
    assert "ada" in cli("people").out


@pytest.mark.parametrize("exists", [False, True])
def test_a_passphrase(setup, cli, data_dir, tmp_path, exists):
    if exists:
        cli("people", "add", "ada")
    (secret := tmp_path / "secret").write_text("a long passphrase\n")
    run = setup("--key", "passphrase", "--passphrase-file", secret, *REHEARSAL)
    assert fact(run, "kept_under") == "passphrase" and cli("people").code == 4
    Gallery.open(data_dir, None, "a long passphrase").close()


def test_a_key_moved_to_a_stick_is_a_new_key(setup, cli, config, data_dir, lasting):
    cli("people", "add", "ada")
    old = (data_dir / "device.key").read_text()
    assert setup("--key", "stick", "--key-stick", lasting, *REHEARSAL).code == 0
    assert not (data_dir / "device.key").exists() and setup().code == 0
    assert "ada" in cli("people", "--config", config).out
    (lasting / "device.key").write_text(old)
    assert cli("people", "--config", config).code == 4


def test_a_station_needs_no_camera(setup, cli, config, monkeypatch):
    monkeypatch.setattr("edge_ear.diagnostics.doctor.Doctor.findings", lambda self: 1 / 0)
    run = cli("setup", "--config", config, "--camera", "none", "--key", "bare")
    assert run.code == 0 and "serve" in run.out and "/console#" in run.out
    assert "needs a camera" in setup("--camera", "none", "--key", "bare", *LOCK).err


def test_a_folder_on_the_card_is_no_key_stick(setup, lasting, monkeypatch):
    monkeypatch.setattr(key, "is_with_the_gallery", places.is_with_the_gallery)
    assert "own disk" in setup("--key", "stick", "--key-stick", lasting, *REHEARSAL).err


def test_only_the_newest_backups_are_kept_whatever_the_clock(
    setup, cli, config, lasting, monkeypatch
):
    (lasting / "edge-ear-other-00001-2027-01-01.backup").touch()
    setup("--key", "bare", "--backups", lasting, "--set", "storage.keep_backups=2", *REHEARSAL)
    monkeypatch.setattr(time, "strftime", lambda *_: "1970-01-01")
    for _ in range(2):
        assert cli("scheduled-backup", "--config", config).code == 0
    assert sorted(path.name.split("-")[3] for path in lasting.iterdir()) == [
        "00001",
        "00002",
        "00003",
    ]
    assert any("other" in path.name for path in lasting.iterdir())
    lasting.rename(lasting.with_name("unplugged"))
    run = cli("scheduled-backup", "--config", config)
    assert run.code == 4 and "plugged in" in run.err and not lasting.exists()

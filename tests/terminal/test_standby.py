"""Whatever fails at the start, the door stays locked and its exit button works."""

import os

import pytest

from edge_ear.hardware.wiring import note_wiring, recover_door
from edge_ear.settings.door import DoorSettings


def stands_by(site, reason):
    assert site.expect("fault")["reason"] == reason
    site.press_exit()
    site.pulse()
    health = site.ask("status")
    assert (health["ok"], health["started"], site.levels()) == (False, False, [0, 1, 0])


def test_with_a_bad_section_until_it_is_mended(site, cli):
    site.start(until=None, access__mode="face")
    stands_by(site, "settings")
    assert "access.mode must be one of" in cli("door", "status").out
    assert cli("door", "unlock").code == 4
    assert cli("door", "lockdown").code == 0
    site.configure(access__mode=None)
    site.expect("started")
    assert (site.ask("status")["door"]["lockdown"], site.levels()) == (True, [0, 1, 0])


def test_with_libraries_that_a_broken_upgrade_left(site):
    (site.root / "broken").mkdir()
    for name in ("cv2", "numpy", "cryptography", "onnxruntime"):
        (site.root / "broken" / f"{name}.py").write_text("raise AttributeError('_ARRAY_API')")
    site.environment["PYTHONPATH"] += os.pathsep + str(site.root / "broken")
    site.start(until=None)
    stands_by(site, "broken_install")
    assert site.stop() == 4


def test_with_a_passphrase_file_that_is_missing(site):
    site.start(until=None, storage__passphrase_file="gone")
    site.expect("fault", part="storage")
    site.press_exit()
    assert site.pulse() and not site.ask("status")["started"]


def test_a_recording_never_stands_by(site, cli, tmp_path):
    site.configure(access__mode="face")
    assert cli("run", "--config", site.config, "--source", tmp_path).code == 2
    site.configure(access__mode=None)
    assert cli("run", "--config", site.config, "--source", "mistyped").code == 2
    assert site.levels() == []


LAST_USED = DoorSettings(relay_pin=4, relay_active_high=False)


@pytest.mark.parametrize(
    ("text", "door"),
    [
        ("[door]\nrelay_pin = 17\n[camera]\nfps = 'fast'", DoorSettings(relay_pin=17)),
        ("[door]\nrelay_pin = 17\n[camera]\nrelay_active_high = false", LAST_USED),
        ("[door]\nrelay_pin = 17\nrelay_active_hi = false", LAST_USED),
        ("[door]\nrelay_pin = 17\nexit_pin = 17", LAST_USED),
        ("[dor]\nrelay_pin = 17", LAST_USED),
        ("door = 17", LAST_USED),
        ("[door", LAST_USED),
        ("[camera]\nfps = 'fast'", None),
    ],
)
def test_which_wiring_a_bad_file_leaves(tmp_path, text, door):
    note_wiring(LAST_USED, tmp_path)
    (tmp_path / "s.toml").write_text(text)
    assert recover_door(tmp_path / "s.toml", tmp_path) == door
    note_wiring(DoorSettings(), tmp_path)
    assert recover_door(tmp_path / "s.toml", tmp_path) != LAST_USED

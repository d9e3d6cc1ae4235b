import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from edge_ear.setup.system_files import UNITS, write_system_files

SYSTEMD = Path(__file__).parents[2] / "systemd"
pytestmark = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_the_units_are_valid_wherever_they_are_installed(tmp_path):
    write_system_files(sys.prefix, tmp_path, tmp_path / "bin")
    units = [tmp_path / "systemd/system" / unit for unit in UNITS]
    done = run("systemd-analyze", "verify", "--recursive-errors=no", *units)
    assert "edge-ear" not in done.stderr
    assert f"{sys.prefix}/bin/edge-ear" in (tmp_path / "bin/edge-ear").read_text()


def test_no_missing_folder_or_file_can_keep_the_door_from_being_locked():
    daemon, standby = ((SYSTEMD / unit).read_text() for unit in UNITS[:2])
    assert "ExecStopPost=+" in daemon and "Wants=edge-ear-standby.service" in daemon
    assert not re.search(r"(?m)^(\w+Paths|Private|Protect|LoadCred|State|Requires|After)", standby)


def test_its_exposure_is_at_most_2_5():
    unit = SYSTEMD / "edge-ear.service"
    report = run("systemd-analyze", "security", "--offline=true", "--threshold=25", unit)
    assert "Overall exposure level" in report.stdout


def test_its_user_can_reach_camera_pins_and_readers(tmp_path):
    (tmp_path / "etc").mkdir()
    made = run("systemd-sysusers", "--dry-run", f"--root={tmp_path}", SYSTEMD / "edge-ear.sysusers")
    for name in ("edge-ear", "gpio", "video", "input", "dialout", "tss"):
        assert f"'{name}'" in made.stderr

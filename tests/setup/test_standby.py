import fcntl
import os
import subprocess
import sys
import time

import pytest

from edge_ear.hardware.pins import take_pins
from edge_ear.settings import Settings


def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


@pytest.fixture
def standby(tmp_path, data_dir):
    data_dir.mkdir()
    config = tmp_path / "door.toml"
    config.write_text(
        '[door]\nrelay_pin = 17\nrelay_active_high = false\nexit_pin = 27\npin_driver = "mock"\n'
    )
    command = [sys.executable, "-m", "edge_ear.setup.standby", tmp_path]
    with subprocess.Popen(command, env=os.environ | {"EDGE_EAR_CONFIG": str(config)}) as process:
        yield process
        process.kill()


def test_it_serves_the_exit_gives_way_to_the_daemon_and_locks_after_it(
    standby, tmp_path, data_dir, monkeypatch
):
    relay, button = (data_dir / "mock-pins" / name for name in ("GPIO17", "GPIO27"))

    def levels():
        return "".join(line[-1] for line in relay.read_text().splitlines())

    until(lambda: button.exists() and levels() == "1")
    time.sleep(0.3)
    monkeypatch.setenv("EDGE_EAR_PINS_LOCK", str(tmp_path))
    turn = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(turn, fcntl.LOCK_EX)
    pins = take_pins(Settings.load(tmp_path / "door.toml").door, "mock", data_dir)
    assert levels() == "1"
    pins.write(True, False, False, False)
    pins.factory.close()  # as when the daemon is killed with the door unlocked
    os.close(turn)
    until(lambda: levels() == "101")

    def pressed_long_enough():
        for level in "10":
            button.write_text(f"{level}\n")
            time.sleep(0.2)
        return levels() == "1010"

    until(pressed_long_enough)
    standby.terminate()
    assert (standby.wait(), levels()) == (0, "10101")

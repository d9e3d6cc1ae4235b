"""The real gpiozero driver, over a stand-in for lgpio that records each call on a line."""

import gc
import sys
import tempfile
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from edge_ear.errors import DeviceFault
from edge_ear.hardware import gpio
from edge_ear.hardware.pin_drivers import open_driver, unusable_pins
from edge_ear.hardware.pins import DoorPins, take_pins
from edge_ear.hardware.wiegand_reader import WiegandReader
from edge_ear.settings.door import DoorSettings

USERS = ("gpiozero.pins.lgpio", "edge_ear.hardware.lgpio_pins")
PI_4 = {0: ("pinctrl-bcm2711", 58), 1: ("raspberrypi-exp-gpio", 8)}
PI_5 = {11: ("gpio-brcmstb@107d508500", 32), 15: ("pinctrl-rp1", 54)}
OTHER = {0: ("gpio0", 32), 1: ("gpio1", 64)}


class LgpioError(Exception):
    pass


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    """It is a Pi 4 until `lgpio.board(chips)` says otherwise. The kernel holds line 9."""
    fake, modes = MagicMock(BOTH_EDGES=3, RISING_EDGE=1, FALLING_EDGE=2, SET_PULL_UP=32), {9: 1}
    present = {}

    def board(chips):
        present.clear()
        present.update(chips)
        monkeypatch.setattr(gpio, "DEVICES", Path(tempfile.mkdtemp(dir=tmp_path)))
        for number in chips:
            (gpio.DEVICES / f"gpiochip{number}").touch()

    def open_chip(number):
        if not present.get(number):
            raise LgpioError("can not open gpiochip")
        return number

    fake.board, fake.error, fake.gpiochip_open.side_effect = board, LgpioError, open_chip
    fake.gpio_get_chip_info.side_effect = lambda n: [
        0,
        present[n][1],
        f"gpiochip{n}",
        present[n][0],
    ]
    fake.gpio_claim_output.side_effect = lambda _, line, *level: modes.update({line: 2})
    fake.gpio_get_mode.side_effect = lambda _, line: modes.get(line, 0)
    fake.gpio_get_line_info.side_effect = lambda _, line: [0, line, modes.get(line, 0), "", "spi"]
    monkeypatch.setitem(sys.modules, "lgpio", fake)
    board(PI_4)
    yield fake
    for name in USERS:
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("active_high", "lock", "locked"),
    [
        (True, "fail_secure", 0),
        (False, "fail_secure", 1),
        (True, "fail_safe", 1),
        (False, "fail_safe", 0),
    ],
)
def test_the_relay_goes_straight_to_its_locked_level_and_never_floats(
    lgpio, active_high, lock, locked
):
    settings = DoorSettings(relay_pin=17, relay_active_high=active_high, lock=lock)
    pins = DoorPins(settings, open_driver("lgpio", Path()))
    for unlocked in (False, True, False):
        pins.write(unlocked, False, False, False)
    del pins
    gc.collect()
    calls = [(n, *a[1:]) for n, a, _ in lgpio.method_calls if n[:5] == "gpio_" and "get" not in n]
    assert calls == [
        ("gpio_claim_output", 17, locked),
        ("gpio_write", 17, 1 - locked),
        ("gpio_write", 17, locked),
    ]


def test_a_cut_wire_reads_as_an_open_door_and_case_but_not_as_a_press(lgpio):
    settings = DoorSettings(relay_pin=17, exit_pin=27, contact_pin=22, tamper_pin=23)
    pins = DoorPins(settings, open_driver("lgpio", Path()))
    lgpio.gpio_read.return_value = 1
    assert pins.read() == [False, True, True]
    pulled_up = {call.args[1] for call in lgpio.gpio_claim_input.mock_calls if 32 in call.args}
    assert pulled_up == {27, 22, 23}


def test_wiegand_comes_through_the_kernels_edge_alerts(lgpio):
    reader = WiegandReader((5, 6), open_driver("lgpio", Path()))
    alerts = {call.args[1]: call.args[2:] for call in lgpio.callback.mock_calls if call.args}
    for count, line in enumerate((5, 6, 6, 5)):
        edge, alert = alerts[line]
        assert edge == lgpio.FALLING_EDGE
        alert(0, line, 0, count * 2_000_000)
    assert reader.poll(0) + reader.poll(1) == [("key", "6")]


@pytest.mark.parametrize(
    ("board", "setting", "line", "chip"),
    [
        (PI_4, None, 17, 0),
        (PI_5, None, 17, 15),
        (OTHER, "gpio1", 40, 1),
        (OTHER, "gpiochip1", 2, 1),
    ],
)
def test_the_chip_is_found_by_its_label_whatever_its_number(lgpio, board, setting, line, chip):
    lgpio.board(board)
    take_pins(DoorSettings(relay_pin=line, gpio_chip=setting), "lgpio", Path())
    lgpio.gpio_claim_output.assert_called_once_with(chip, line, 0)


@pytest.mark.parametrize(
    ("board", "setting", "advice"),
    [
        (OTHER, None, r"no Raspberry Pi header: set door.gpio_chip to one of gpio0 \(gpiochip0"),
        (OTHER, "gpio7", "no GPIO chip is called gpio7"),
        ({0: ("twin", 8), 1: ("twin", 8)}, "twin", "several GPIO chips"),
        ({}, None, "no GPIO chip: set door.pin_driver"),
        ({0: None}, None, "join the group gpio"),
    ],
)
def test_each_trouble_with_the_chip_has_its_own_advice(lgpio, board, setting, advice):
    lgpio.board(board)
    with pytest.raises(DeviceFault, match=advice):
        open_driver("lgpio", Path(), setting)


def test_lgpio_loads_with_no_room_on_disk_and_from_a_folder_out_of_reach(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("import os\nos.mkfifo('.lgd-nfy0')")  # as the real one does
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "cwd", lambda: tmp_path / "out of reach")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "takes no files"))
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / "nor does this"))
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    assert gpio.load_lgpio() is sys.modules.pop("lgpio")


def test_asking_which_pins_are_usable_claims_none(lgpio):
    assert unusable_pins([17, 9, 40], None) == [9, 40]
    assert not any("claim" in call[0] for call in lgpio.method_calls)

"""What `setup` uses to try the wiring."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.readers import ReaderSettings
from edge_ear.terminal.door.trials import click_relay, wait_for_card


def test_the_relay_clicks_once_but_not_in_lockdown(tmp_path):
    settings = Settings(door=DoorSettings(relay_pin=17, lock="fail_safe", pin_driver="mock"))
    click_relay(settings, tmp_path, 0.5)
    (tmp_path / "lockdown").touch()
    with pytest.raises(BadInput, match="lockdown"):
        click_relay(settings, tmp_path)
    assert (tmp_path / "mock-pins" / "GPIO17").read_text().split()[1::2] == ["1", "0", "1"]


def test_a_card_is_learnt_from_what_its_reader_sends(tmp_path, serial_line, wait_for):
    line, port = serial_line()
    settings = Settings(readers=ReaderSettings(serial_card=port))
    assert wait_for_card(settings, tmp_path, 0.05) is None
    with ThreadPoolExecutor() as installer:
        card = installer.submit(wait_for_card, settings, tmp_path, 60)
        wait_for(lambda: os.write(line, b"\r\nReady\r\n077,30211\r\n") and card.done())
    assert card.result() == str(77 << 16 | 30211)


def test_a_reader_that_is_missing_is_named(tmp_path):
    settings = Settings(readers=ReaderSettings(serial_card=tmp_path / "gone"))
    with pytest.raises(DeviceFault, match=r"readers\.serial_card"):
        wait_for_card(settings, tmp_path, 1)

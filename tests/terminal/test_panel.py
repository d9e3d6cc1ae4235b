"""The real daemon as the reader of libosdp's own control panel, over a pty."""

import binascii
import os
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from edge_ear.hardware import panel as reader_side
from edge_ear.hardware.wiegand import decode
from edge_ear.settings.readers import OsdpSettings
from edge_ear.terminal.door import panel_link
from edge_ear.terminal.events import Events

osdp = pytest.importorskip("osdp")
KEY = bytes(range(16))


class Line(osdp.Channel):
    def __init__(self, descriptor):
        os.set_blocking(descriptor, False)
        self._descriptor, self.heard, self.others = descriptor, b"", b""

    def read(self, max_bytes):
        try:
            data = os.read(self._descriptor, max_bytes)
        except BlockingIOError:
            return b""
        self.heard += data
        return data

    def write(self, data):
        return os.write(self._descriptor, self.others + data) - len(self.others)

    def flush(self):
        self.read(4096)


@pytest.fixture
def bus(serial_line, tmp_path):
    (tmp_path / "osdp.key").write_text(KEY.hex().upper() + "\r\n")
    ours, port = serial_line()
    line, panels = Line(ours), []

    def start_panel(key):
        panels.append(osdp.ControlPanel([osdp.PDInfo(0, line, key)], osdp.LogLevel.Emergency))
        panels[-1].start()
        return panels[-1]

    yield line, port, start_panel
    for panel in panels:
        if panel.thread:
            panel.stop()


def test_a_matched_ear_sends_the_card_over_the_secure_channel(site, bus, wait_for):
    line, port, start_panel = bus
    site.drive(23, 0)
    osdp_only = {"door__relay_pin": None, "door__exit_pin": None, "door__tamper_pin": 23}
    site.ready(readers__osdp__port=port, readers__osdp__key_file="osdp.key", **osdp_only)
    assert site.present("ada", card=1001) == "panel_offline"
    panel = start_panel(KEY)
    assert panel.sc_wait(0, timeout=60)
    site.await_frames(3)
    assert site.present("ada", card=1002) == "no_match"
    assert site.present("ada", card=1001) == "ada"
    card = panel.get_event(0, 60)
    assert decode(f"{int.from_bytes(card.data):032b}"[: card.bits]) == ("card", "1001")
    assert card.data not in line.heard
    site.drive(23, 1)
    assert panel.get_event(0, 60).report[0] == 1


def service(reader, until):
    deadline = time.monotonic() + 60
    while not until():
        assert time.monotonic() < deadline
        reader.service()
        time.sleep(0.01)


@pytest.mark.parametrize("key", [None, bytes(16)])
def test_a_panel_without_the_key_gets_no_card(bus, tmp_path, key):
    line, port, start_panel = bus
    reader = reader_side.Panel(OsdpSettings(port, key_file=tmp_path / "osdp.key"), lambda: False)
    panel, end = start_panel(key), time.monotonic() + 1
    service(reader, lambda: line.heard and time.monotonic() > end)
    assert not reader.send_card("0" * 25 + "1")
    assert panel.get_event(0, 0.1) is None
    reader.close()


def test_a_card_that_the_panel_did_not_fetch_in_time_is_dropped(bus, tmp_path, monkeypatch):
    _, port, start_panel = bus
    reader = reader_side.Panel(OsdpSettings(port, key_file=tmp_path / "osdp.key"), lambda: False)
    panel = start_panel(KEY)
    service(reader, lambda: reader.online and panel.is_sc_active(0))
    with monkeypatch.context() as patch:
        patch.setattr(reader_side, "DELIVERY_SECONDS", -1)
        assert reader.send_card(reader_side.card_bits(["1"], 26))
    assert reader.send_card(reader_side.card_bits(["ABC", str(2**40), "2"], 34))
    service(reader, lambda: not panel.event_queue[0].empty())
    assert panel.get_event(0).bits == 34
    reader.close()


def test_a_card_does_not_expire_with_the_one_before_it(bus, tmp_path, monkeypatch):
    _, port, start_panel = bus
    reader = reader_side.Panel(OsdpSettings(port, key_file=tmp_path / "osdp.key"), lambda: False)
    panel, now = start_panel(KEY), [0.0]
    monkeypatch.setattr(reader_side, "time", Mock(monotonic=lambda: now[0]))
    service(reader, lambda: reader.online and panel.is_sc_active(0))
    for now[0] in (0.0, 1.9):
        assert reader.send_card(reader_side.card_bits(["1"], 26))
        now[0] += 0.15
        service(reader, lambda: not panel.event_queue[0].empty())
        assert panel.get_event(0).bits == 26
    reader.close()


def packet(address, code):
    body = bytes([0x53, address, 8, 0, 0x05, code])
    return b"\xff" + body + binascii.crc_hqx(body, 0x1D0F).to_bytes(2, "little")


def test_cards_arrive_on_a_bus_with_seven_other_readers(bus, tmp_path):
    line, port, start_panel = bus
    line.others = b"".join(packet(n, 0x60) + packet(n | 0x80, 0x40) for n in range(1, 8)) * 5
    settings = OsdpSettings(port, 115200, key_file=tmp_path / "osdp.key")
    reader, panel = reader_side.Panel(settings, lambda: False), start_panel(KEY)
    service(reader, lambda: reader.online and panel.is_sc_active(0))
    for number in range(10):
        assert reader.send_card(reader_side.card_bits([str(number)], 37))
        service(reader, lambda: not panel.event_queue[0].empty())
        card = panel.get_event(0)
        assert decode(f"{int.from_bytes(card.data):040b}"[: card.bits]) == ("card", str(number))
    reader.close()


def test_a_missing_adapter_is_a_fault_until_it_is_plugged_in(bus, tmp_path, wait_for, monkeypatch):
    monkeypatch.setattr(panel_link, "RETRY_SECONDS", 0.05)
    _, port, start_panel = bus
    settings = OsdpSettings(tmp_path / "adapter", key_file=tmp_path / "osdp.key")
    with (
        closing(Events()) as events,
        closing(panel_link.PanelLink(settings, events, lambda: False)) as link,
    ):
        assert wait_for(events.faults)["panel"]["reason"] == "port"
        assert link.refusal(["1"]) == "panel_offline"
        settings.port.symlink_to(port)
        start_panel(KEY)
        wait_for(lambda: not (events.faults() or link.refusal(["1"])))

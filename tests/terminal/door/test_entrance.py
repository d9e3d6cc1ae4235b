"""The entrance and the real controller, on pins in memory and a clock that the test moves."""

import time
from math import inf
from pathlib import Path
from unittest.mock import Mock

import pytest

from edge_ear.errors import BadInput, DeviceFault, StorageFault
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.readers import OsdpSettings, ReaderSettings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door import entrance as module
from edge_ear.terminal.door.controller import DoorController
from edge_ear.terminal.door.entrance import CommandExpired, Entrance
from edge_ear.terminal.door.messages import DoorState, Report, Wiring
from edge_ear.terminal.door.panel_link import PanelLink
from edge_ear.terminal.door.site_watch import Orders
from edge_ear.terminal.events import Events

RELAY, GREEN, RED, EXIT, TAMPER = 17, 24, 25, 27, 23
CARDS = ("1001",)
PANEL = ReaderSettings(osdp=OsdpSettings("port", key_file="key"))


class Rig:
    """Stands in for the door's process and the log. `delay` is how long a command travels."""

    def __init__(self, folder, monkeypatch, readers=None, **door):
        pins = {"relay_pin": RELAY, "green_pin": GREEN, "red_pin": RED, "exit_pin": EXIT}
        settings = Settings(door=DoorSettings(**pins | door), readers=readers or ReaderSettings())
        self.now, self.delay, self.ready, self.said, self.orders = 100.0, 0, True, [], Orders(False)
        self.log, self.panel, self.close = Mock(Events), Mock(PanelLink), Mock()
        self.log.emit = self.log.record = lambda kind, **more: self.said.append((kind, more))
        clock = Clock(settings.access)
        clock.now = lambda: self.now
        monkeypatch.setattr(module, "DoorProcess", self._start)
        monkeypatch.setattr(module, "PanelLink", self._connect)
        self.entrance = Entrance(settings, folder, clock, self.log)
        self.entrance.read_orders = lambda: self.orders
        self.entrance.open()

    def _start(self, wiring, lockdown, on_report, _events):
        self.controller = DoorController(wiring._replace(driver="memory"), lockdown)
        self.pin, self.report = self.controller._pins.factory.pin, on_report
        if wiring.door.tamper_pin:
            self.pin(TAMPER).drive_low()  # the case is shut
        self.wait(0)
        self.wait(0.1)
        return self

    def _connect(self, _settings, _events, tampered):
        self.tampered = tampered
        return self.panel

    def send(self, command):
        self.now += self.delay
        self.controller.obey(command, self.now)
        self.wait(0)

    def wait(self, seconds):
        """Gives whether the relay is then unlocked."""
        self.now += seconds
        self.report(self.controller.step(self.now))
        return bool(self.pin(RELAY).state)

    def grant(self, longer=False, within=1):
        self.entrance.admit(CARDS, longer, self.now + within)
        return self.wait(0)

    def follow(self, orders):
        self.orders = orders
        self.entrance.obey(orders)

    def lamps(self):
        return {name for name, n in (("green", GREEN), ("red", RED)) if self.pin(n).state}

    def kinds(self):
        return [kind for kind, _ in self.said]


@pytest.fixture
def build(tmp_path, monkeypatch):
    return lambda **wiring: Rig(tmp_path, monkeypatch, **wiring)


@pytest.fixture
def rig(build):
    return build()


@pytest.fixture
def panel_only(build):
    return build(readers=PANEL, relay_pin=None, exit_pin=None, tamper_pin=TAMPER)


@pytest.mark.parametrize(("longer", "seconds"), [(False, 0.5), (True, 15)])
def test_a_grant_unlocks_for_the_persons_time(build, longer, seconds):
    rig = build(unlock_seconds=0.5)
    assert rig.entrance.refusal(CARDS) is None
    assert rig.grant(longer)
    assert rig.said == [("unlocked", {"reason": "granted", "seconds": seconds})]
    assert (rig.wait(seconds - 0.01), rig.wait(0.02), rig.lamps()) == (
        True,
        False,
        set() if longer else {"green"},
    )


def test_an_unlock_that_reaches_the_door_late_is_dropped(rig):
    assert rig.grant(within=0)
    rig.wait(9)
    rig.said.clear()
    rig.delay = 0.6
    rig.orders = Orders(False, inf)
    assert not rig.grant(within=0.5)
    assert rig.said == [("unlock_dropped", {"reason": "stale"})]


def test_a_late_card_does_not_go_to_the_panel(panel_only):
    rig = panel_only
    rig.grant(within=-0.01)
    rig.panel.send.assert_not_called()
    assert (rig.said, rig.lamps()) == ([("unlock_dropped", {"reason": "stale"})], {"red"})
    rig.said.clear()
    rig.grant(within=0)
    rig.panel.send.assert_called_once_with(CARDS)
    assert (rig.said, rig.lamps()) == ([], {"green"})


def test_a_panel_has_the_last_word_only_where_there_is_no_relay(build, panel_only):
    both = build(readers=PANEL)
    for rig in (panel_only, both):
        rig.panel.refusal.side_effect = lambda cards: cards == CARDS and "panel_offline"
    assert panel_only.entrance.refusal(CARDS) == "panel_offline"
    assert both.entrance.refusal(CARDS) is None
    both.ready = False
    assert both.entrance.refusal(CARDS) == "fault"


def test_the_panel_hears_of_an_open_case(panel_only):
    assert not panel_only.tampered()
    panel_only.pin(TAMPER).drive_high()
    panel_only.wait(0)
    panel_only.wait(0.1)
    assert panel_only.tampered()
    assert panel_only.entrance.state()["alarms"] == ["tamper"]


def test_old_wiegand_reads_are_not_acted_on(rig):
    rig.entrance.on_read = heard = Mock()
    reads = [(rig.now - age, "card", str(age)) for age in (rig.now - 1, 42, 5, 4.9)]
    rig.report(Report(DoorState(False), (), reads))
    heard.assert_called_once_with("card", "4.9")


def test_wiegand_keys_come_through_the_controller(build):
    rig = build(readers=ReaderSettings(5, 6))
    rig.entrance.on_read = heard = Mock()
    for count, bit in enumerate("0111"):
        rig.pin(5 + int(bit)).when_changed(0.002 * count, 0)
    rig.wait(0.1)
    rig.wait(0.1)
    heard.assert_called_once_with("key", "7")


def test_a_manual_unlock_is_logged_before_the_relay_moves(rig):
    rig.entrance.unlock("guard", None, rig.now)
    assert rig.said == [
        ("manual_unlock", {"operator": "guard", "seconds": 5}),
        ("unlocked", {"reason": "manual", "seconds": 5}),
    ]


def test_no_record_no_unlock(rig):
    rig.log.record = Mock(side_effect=StorageFault("disk_full", "full"))
    with pytest.raises(StorageFault):
        rig.entrance.unlock("guard", None, inf)
    assert not rig.wait(0)


@pytest.mark.parametrize("seconds", [0, -1, 3600.5, float("nan")])
def test_a_manual_unlock_has_limits(rig, seconds):
    with pytest.raises(BadInput, match="up to 3600"):
        rig.entrance.unlock("guard", seconds, inf)
    rig.entrance.unlock("guard", 0.5, inf)
    rig.entrance.unlock("guard", 3600, inf)
    assert (rig.wait(3599), rig.wait(2)) == (True, False)


def test_a_manual_unlock_needs_a_relay_and_its_process(rig, panel_only):
    with pytest.raises(BadInput, match="no relay"):
        panel_only.entrance.unlock("guard", None, inf)
    rig.ready = False
    with pytest.raises(DeviceFault, match="not running"):
        rig.entrance.unlock("guard", None, inf)
    assert rig.said == []


def test_a_command_expires_before_during_or_after_its_logging(rig, monkeypatch):
    monkeypatch.setattr(module, "CONFIRM_SECONDS", 0)
    rig.entrance.unlock("guard", 1, inf)
    rig.wait(2)
    rig.said.clear()
    with pytest.raises(CommandExpired):
        rig.entrance.unlock("guard", None, rig.now - 0.01)
    assert rig.said == [("command_refused", {"reason": "stale", "operator": "guard"})]
    rig.delay = 2
    with pytest.raises(DeviceFault, match="did not confirm"):
        rig.entrance.unlock("guard", None, rig.now + 1)
    rig.log.record = lambda *_, **__: rig.wait(2)
    with pytest.raises(CommandExpired):
        rig.entrance.unlock("guard", None, rig.now + 1)
    assert "unlocked" not in rig.kinds()


def test_a_lockdown_locks_lasts_and_outlives_a_late_release(build):
    rig = build(readers=PANEL)
    rig.grant()
    rig.panel.reset_mock()
    rig.entrance.lock_down("guard")
    assert (rig.wait(0), rig.said[-1]) == (False, ("lockdown", {"operator": "guard"}))
    with pytest.raises(CommandExpired):
        rig.entrance.release("guard", rig.now - 1)
    for door in (rig, build(readers=PANEL)):
        assert (door.entrance.refusal(CARDS), door.entrance.state()["lockdown"]) == ("lockdown", 1)
        assert (door.grant(), door.lamps(), door.panel.send.called) == (False, {"red"}, False)
        with pytest.raises(BadInput, match="lockdown"):
            door.entrance.unlock("guard", None, inf)
    rig.entrance.release("guard", inf)
    rig.entrance.release("guard", inf)
    assert rig.said[-1] == ("released", {"operator": "guard"})
    assert rig.grant() and build().grant()


def test_a_lockdown_needs_no_disk_but_its_release_does(rig, tmp_path):
    (tmp_path / "lockdown").symlink_to(tmp_path / "nowhere" / "file")
    rig.grant()
    with pytest.raises(StorageFault, match="is in lockdown"):
        rig.entrance.lock_down("guard")
    assert not rig.wait(0)
    (tmp_path / "lockdown").unlink()
    (tmp_path / "lockdown").mkdir()
    with pytest.raises(StorageFault):
        rig.entrance.release("guard", inf)
    assert not rig.grant()


def test_a_folder_that_cannot_be_read_may_hold_a_lockdown(build, monkeypatch):
    monkeypatch.setattr(Path, "exists", Mock(side_effect=PermissionError))
    locked_down = build().entrance.state()["lockdown"]
    monkeypatch.undo()
    assert locked_down


def test_the_door_is_not_woken_while_the_rules_ask_nothing_of_it(rig):
    rig.send = Mock()
    rig.follow(Orders(False, inf))
    rig.send.assert_not_called()


def test_a_controller_alone_is_not_in_lockdown(tmp_path):
    controller = DoorController(Wiring(DoorSettings(RELAY, red_pin=RED), (), "memory", tmp_path))
    controller.step(1)
    assert not controller._pins.factory.pin(RED).state


def test_the_sites_lockdown_is_lifted_only_by_the_site(rig):
    rig.grant()
    rig.follow(Orders(True))
    rig.follow(Orders(True))
    assert (rig.wait(0), rig.kinds()) == (False, ["unlocked", "locked", "lockdown"])
    with pytest.raises(BadInput, match="at the station"):
        rig.entrance.release("guard", inf)
    rig.follow(Orders(None))
    state = rig.entrance.state()
    assert (state["lockdown"], state["site_lockdown"], rig.grant()) == (True, True, False)
    rig.follow(Orders(False))
    assert (rig.said[-1], rig.grant()) == (("released", {"source": "site"}), True)


def test_the_site_does_not_lift_the_doors_own_lockdown(rig):
    rig.entrance.lock_down("guard")
    rig.follow(Orders(True))
    rig.follow(Orders(False))
    assert (rig.lamps(), rig.grant()) == ({"red"}, False)


def test_a_lockdown_counts_before_it_has_been_noticed(rig):
    rig.orders = Orders(True)
    assert (rig.entrance.refusal(CARDS), rig.grant(), rig.lamps()) == ("lockdown", False, {"red"})


def test_open_hours_begin_with_a_grant_and_end_when_they_are_no_longer_renewed(rig):
    def renew():
        rig.follow(Orders(False, rig.now + 10))
        return rig.wait(8)

    assert not renew()
    rig.entrance.unlock("guard", None, inf)
    assert not renew()
    assert rig.grant() and renew() and renew()
    assert rig.entrance.state()["standing_open"]
    assert not rig.wait(2.1)
    assert not renew()


@pytest.mark.parametrize("orders", [Orders(False), Orders(None), Orders(True)])
def test_open_hours_end_at_once_when_the_rules_change_or_cannot_be_read(rig, orders):
    rig.orders = Orders(False, inf)
    assert rig.grant() and rig.wait(60)
    rig.follow(orders)
    assert not rig.wait(0)


def test_what_the_door_is_known_to_be(build, panel_only):
    rig = build(contact_pin=22, pin_driver=b"mock".decode())  # as read from a file
    assert rig.entrance.state() == {
        "configured": True,
        "pins": "mock",
        "unlocked": False,
        "open": True,
        "standing_open": False,
        "lockdown": False,
        "site_lockdown": False,
        "alarms": [],
    }
    for door in (rig, panel_only):
        door.report(Report(DoorState()))
    assert rig.entrance.state()["unlocked"] is None
    state = panel_only.entrance.state()
    assert (state["configured"], state["pins"], state["unlocked"]) == (False, "real", False)


def test_with_no_pins_there_is_nothing_to_refuse(build):
    entrance = build(relay_pin=None, exit_pin=None, green_pin=None, red_pin=None).entrance
    entrance.admit(CARDS, False, inf)
    assert (entrance.refusal(CARDS), entrance.state()["pins"]) == (None, "none")


def test_the_last_report_locks_and_says_so(build):
    rig = build(readers=PANEL)
    assert rig.controller.lock() == Report(DoorState(False), [], last=True)
    rig.grant()
    assert (rig.controller.lock().events, rig.pin(RELAY).state) == ([("locked", {})], False)
    rig.entrance.close()
    assert rig.close.called and rig.panel.close.called


def test_a_recording_moves_only_pins_in_memory_and_no_panel(tmp_path):
    settings = Settings(door=DoorSettings(relay_pin=RELAY), readers=PANEL)
    entrance = Entrance(settings, tmp_path, Clock(settings.access, live=False), Mock(Events))
    entrance.open()
    with pytest.raises(CommandExpired):
        entrance.unlock("guard", None, time.monotonic() - 1)
    entrance.unlock("guard", None, time.monotonic() + 60)
    assert (entrance.state()["unlocked"], entrance.state()["pins"]) == (True, "mock")
    assert entrance.panel is None

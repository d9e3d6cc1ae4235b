import pytest

from edge_ear.access.clock_trust import ClockTrust
from edge_ear.access.failures import Lockouts, Slowdown
from edge_ear.access.rules import check_photos_cannot_open, door_of, mode_of
from edge_ear.errors import BadInput
from edge_ear.gallery import Gallery
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings

NOW = 1_800_000_000.0
DAY = 86400


@pytest.fixture
def load(tmp_path):
    def settings_from(*lines):
        (tmp_path / "s.toml").write_text("\n".join(lines))
        return Settings.load(tmp_path / "s.toml")

    return settings_from


DOORS = ["door.relay_pin = 17", 'readers.osdp = {port = "p", key_file = "k"}']


@pytest.mark.parametrize("door", DOORS)
def test_a_door_needs_a_second_factor_depth_or_an_admission(load, door):
    ear = 'access.mode = "ear"'
    assert (mode_of(load()), mode_of(load(door))) == ("ear", "card_and_ear")
    check_photos_cannot_open(load(door, ear, 'depth.mode = "required"'))
    check_photos_cannot_open(load(door, ear, "access.ear_alone_photos_will_pass = true"))
    with pytest.raises(BadInput, match="a photo would open"):
        check_photos_cannot_open(load(door, ear, 'depth.mode = "fused"'))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("door.exit_pin = 4", "door.relay_pin"),
        ("door.relay_pin = 40", "door.relay_pin"),
        ("door.relay_pin = true", "door.relay_pin"),
        ("readers.wiegand_d0_pin = 5", "wiegand_d1_pin"),
        ('readers.osdp.port = "p"', "key_file"),
        ('readers = {serial_card = "p", serial_keypad = "p"}', "used twice"),
        ("attempts.min_frames = 9", "max_frames"),
    ],
)
def test_settings_that_cannot_work_are_named(load, line, named):
    with pytest.raises(BadInput, match=named):
        load(line)


def test_a_pi_that_starts_in_the_past_is_trusted_once_network_time_comes():
    trust = ClockTrust()
    assert not trust.update(NOW - 9 * DAY, 5, vouched=False)
    assert trust.update(NOW, 30, vouched=True)
    assert trust.update(NOW + 9 * DAY, 30 + 9 * DAY, vouched=False)
    assert not ClockTrust().update(1000, 5, vouched=True)


def test_a_jump_is_doubted_until_it_is_undone_or_has_been_vouched_for_a_day_later():
    trust = ClockTrust()
    assert trust.update(NOW, 0, True)
    assert not trust.update(NOW + 999 * DAY, 1, True)
    assert trust.update(NOW + 2, 2, False)
    assert not trust.update(NOW - DAY, 3, True)
    assert not trust.update(NOW - 9, DAY - 6, True)
    assert not trust.update(NOW + 9, DAY + 12, False)
    assert trust.update(NOW + 10, DAY + 13, True)


def test_network_time_may_correct_a_battery_clock_but_not_itself():
    trust = ClockTrust()
    assert trust.update(NOW, 0, True)
    assert trust.update(NOW + 900, 1, True, by_network=True)
    assert not trust.update(NOW + 1800, 2, True, by_network=True)


def test_slowing_down_doubles_to_a_limit_and_is_forgotten():
    slowdown, pauses = Slowdown(AccessSettings()), []
    for now in (*range(10), 1000):
        slowdown.failed(now)
        pauses.append(slowdown.not_before - now)
    assert pauses == [0, 0, 0, 0, 2, 4, 8, 16, 30, 30, 0]


@pytest.mark.parametrize(("wall", "left"), [(NOW + 200, 100), (None, 300), (NOW - 999 * DAY, 300)])
def test_a_lock_out_hits_one_credential_and_survives_a_restart(tmp_path, wall, left):
    with Gallery.open(tmp_path) as gallery:
        ada = gallery.add_person("ada").id
        first = Lockouts(gallery.lockouts, AccessSettings(), started=0)
        assert [first.failed("a", ada, 50, NOW) for _ in range(5)] == [False] * 4 + [True]
        assert first.is_locked("a", ada, 349, NOW + 999 * DAY)
        assert not first.is_locked("b", ada, 50, NOW)
        second = Lockouts(gallery.lockouts, AccessSettings(), started=7)
        assert second.is_locked("a", ada, 7, wall)
        assert second.is_locked("a", ada, 6 + left, wall)
        assert not second.is_locked("a", ada, 8 + left, wall)
        assert not second.failed("a", ada, 9 + left, wall)


@pytest.mark.parametrize(
    ("line", "name", "door"),
    [
        ("", None, None),
        ("", "station", None),
        ("", "handheld-1", "handheld-1"),
        ('fleet.name = "lone"', None, "lone"),
        (DOORS[0], None, ""),
        (DOORS[0], "station", "station"),
    ],
)
def test_which_door_a_device_is(load, line, name, door):
    assert door_of(load(line), name) == door

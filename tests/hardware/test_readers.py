import os
import struct

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.hardware import ports, wiegand
from edge_ear.hardware.typed import LONGEST, Entry, card_number
from edge_ear.hardware.wiegand_reader import WiegandReader


def test_a_26_bit_card_worked_out_by_hand():
    bits = "0" + "00000001" + "0001000000000001" + "0"  # facility 1, number 4097
    assert wiegand.decode(bits) == ("card", str(1 << 16 | 4097))


@given(st.integers(0, 2**32 - 1))
def test_35_bit_parity_covers_the_places_that_the_format_names(number):
    bits = " " + wiegand.encode(number, 35)  # the format counts from 1

    def ones(places):
        return sum(int(bits[place]) for place in places)

    assert int(bits[3:35], 2) == number
    assert ones([2, *range(3, 34, 3), *range(4, 35, 3)]) % 2 == 0
    assert ones([35, *range(2, 33, 3), *range(3, 34, 3)]) % 2 == 1
    assert ones(range(1, 36)) % 2 == 1


def test_the_middle_bit_of_37_counts_for_both_parities():
    assert wiegand.decode("1" + "0" * 17 + "1" + "0" * 17 + "0") == ("card", str(1 << 17))


@given(st.sampled_from([26, 34, 35, 37]), st.integers(0, 2**35 - 1))
def test_any_flipped_or_lost_bit_is_noticed(length, number):
    number %= 1 << wiegand.DATA_BITS[length]
    bits = wiegand.encode(number, length)
    assert wiegand.decode(bits) == ("card", str(number))
    for at in range(length):
        flipped = bits[:at] + "10"[int(bits[at])] + bits[at + 1 :]
        assert wiegand.decode(flipped) == ("bad_read", "parity")
        if length != 35:  # that leaves 34 bits, which only their parity can give away
            assert wiegand.decode(bits[:at] + bits[at + 1 :]) == ("bad_read", "length")


@pytest.mark.parametrize(
    ("bits", "text"),
    [("0111", "7"), ("1011", "#"), ("11100001", "1"), ("11110001", "key"), ("1111", "key")],
)
def test_keys(bits, text):
    assert wiegand.decode(bits).text == text


def test_bits_are_ordered_and_split_by_their_stamps_however_late_they_come():
    factory = MockFactory()
    reader = WiegandReader((5, 6), factory)
    card = wiegand.encode(123456, 26)
    edges = [(0.002 * n, bit) for n, bit in enumerate(card)]
    edges += [(0.5 + 0.002 * n, bit) for n, bit in enumerate("0100")]
    for stamp, bit in sorted(edges, key=lambda edge: edge[1]):
        factory.pin(5 + int(bit)).when_changed(stamp, 0)
    assert reader.poll(9.0) == []
    assert reader.poll(9.1) == [("card", "123456"), ("key", "4")]


def test_bits_that_waited_while_we_were_frozen_are_dropped():
    factory = MockFactory()
    reader = WiegandReader((5, 6), factory)

    def press_then_poll(now):
        for count, bit in enumerate("0100"):
            factory.pin(5 + int(bit)).when_changed(now + 0.002 * count, 0)
        return reader.poll(now) + reader.poll(now + 0.1) + reader.poll(now + 0.5)

    assert [press_then_poll(now) for now in (0, 40, 41)] == [[("key", "4")], [], [("key", "4")]]


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("0004711", "4711"),
        ("077,30211", str(77 << 16 | 30211)),
        ("077, 30211", str(77 << 16 | 30211)),
        ("UID: 04A32B1C", "4A32B1C"),
        ("Card UID: 04 a3 2b 1c", "4A32B1C"),
        ("UID Value: 0x04 0xA3 0x2B 0x1C", "4A32B1C"),
        ("CA:FE:00:01", "CAFE0001"),
        ("SAK: 08", None),
        ("No card", None),
        ("1,234,567", None),
    ],
)
def test_the_number_in_a_readers_line(line, number):
    assert card_number(line) == number


def test_half_a_pin_is_not_inherited_and_star_clears():
    entry = Entry(pause=10)
    assert entry.feed("12", 0) + entry.feed("34#", 11) == ["34"]
    assert entry.feed("99*12", 12) + entry.feed("34#\r\n", 13) == ["1234"]
    assert entry.feed("1" * 5000 + "\n\x02AB12\x03", 14) == ["AB12"]


@given(st.lists(st.text("01# *\r\x02\x03é", max_size=90)))
def test_how_the_characters_are_cut_up_does_not_matter(chunks):
    entry = Entry(10)
    pieces = [text for chunk in chunks for text in entry.feed(chunk, 0)]
    assert pieces == Entry(10).feed("".join(chunks), 0)
    assert all(0 < len(text) <= LONGEST for text in pieces)


@pytest.fixture
def keyboard(tmp_path, monkeypatch):
    """The real evdev reads from a pipe. Only its questions to the kernel are answered here."""
    evdev = pytest.importorskip("evdev")
    path, grabs = tmp_path / "event0", []
    os.mkfifo(path)
    with pytest.raises(OSError, match="ioctl"):
        ports.UsbKeys(path, keypad=True)
    answers = {"devinfo": (3, 1, 1, 1, "", "", ""), "capabilities": {}}
    for name in ("devinfo", "capabilities", "EVIOCGVERSION", "EVIOCGEFFECTS"):
        monkeypatch.setattr(evdev._input, f"ioctl_{name}", lambda _, n=name: answers.get(n, 0))
    monkeypatch.setattr(evdev._input, "ioctl_EVIOCGRAB", lambda _, on: grabs.append(on))

    def type_on(keypad, chords):
        device, text = ports.UsbKeys(path, keypad), ""
        assert grabs.pop() == 1
        with path.open("wb", buffering=0) as kernel:
            for chord in chords.split():
                codes = [evdev.ecodes.ecodes[f"KEY_{name}"] for name in chord.split("+")]
                for value in (1, 2, 0):  # pressed, repeated, let go
                    for code in codes:
                        kernel.write(struct.pack("llHHi", 0, 0, evdev.ecodes.EV_MSC, 4, 1))
                        kernel.write(struct.pack("llHHi", 0, 0, evdev.ecodes.EV_KEY, code, value))
                        text += device.read()
        device.close()
        return text

    return type_on


def test_a_usb_reader_is_grabbed_and_only_its_presses_count(keyboard):
    assert keyboard(False, "1 0 LEFTSHIFT+A KP7 LEFTSHIFT+3 KPENTER") == "10A73\n"


def test_a_usb_keypad_has_hash_and_star(keyboard):
    assert keyboard(True, "9 RIGHTSHIFT+8 3 8 LEFTSHIFT+3 3") == "9*38#3"
    assert keyboard(True, "NUMERIC_STAR NUMERIC_0 NUMERIC_9 NUMERIC_POUND BACKSLASH") == "*09##"


def test_readers_are_listed_by_their_lasting_paths(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "DEVICES", tmp_path)
    for name in ("input/by-id/a-event-kbd", "input/by-id/b-event-mouse", "serial/by-id/c"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = [(reader.kind, reader.path.name) for reader in ports.list_readers()]
    assert found == [("usb", "a-event-kbd"), ("serial", "c")]

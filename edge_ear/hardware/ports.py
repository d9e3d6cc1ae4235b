"""Characters from USB and serial readers. A port raises OSError when its device is gone."""

import select
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple, Protocol

from edge_ear.errors import DeviceFault

WAIT = 0.2
DEVICES = Path("/dev")

# The kernel's names for keys, less their KEY_.
_KEYS = {
    **{f"{pad}{digit}": digit for pad in ("", "KP", "NUMERIC_") for digit in "0123456789"},
    **{letter: letter for letter in "ABCDEF"},
    **dict.fromkeys(("ENTER", "KPENTER", "TAB"), "\n"),
    **dict.fromkeys(("ESC", "BACKSPACE", "KPASTERISK", "NUMERIC_STAR"), "*"),
    **dict.fromkeys(("SEMICOLON", "COMMA"), ":"),
    "NUMERIC_POUND": "#",
}
# Not for card readers: one that is set up for a French keyboard holds Shift for every digit.
_KEYPAD_KEYS = {"BACKSLASH": "#"}  # where a British or German keyboard has it
_SHIFTED_KEYPAD_KEYS = {"3": "#", "8": "*"}


class Port(Protocol):
    """A card reader or a keypad."""

    def read(self) -> str:
        """What has arrived, after a short wait at most."""

    def close(self) -> None: ...


class ReaderInfo(NamedTuple):
    """A device that may be a reader or a keypad, by the path that survives replugging."""

    kind: Literal["usb", "serial"]
    path: Path


def list_readers() -> list[ReaderInfo]:
    usb = [ReaderInfo("usb", path) for path in DEVICES.glob("input/by-id/*-event-kbd")]
    serial = [ReaderInfo("serial", path) for path in DEVICES.glob("serial/by-id/*")]
    return sorted(usb) + sorted(serial)


def need_library(name: str, user: str, extra: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise DeviceFault(f"{user} needs: pip install 'edge-ear[{extra}]'") from error


class UsbKeys:
    """A device that acts as a keyboard. It is grabbed, so that PINs never reach a console."""

    def __init__(self, path: Path, keypad: bool) -> None:
        try:
            import evdev
        except ImportError as error:
            raise DeviceFault("a USB reader needs: sudo apt install python3-evdev") from error

        def by_code(keys: dict[str, str]) -> dict[int, str]:
            return {evdev.ecodes.ecodes[f"KEY_{name}"]: text for name, text in keys.items()}

        self._plain = by_code(_KEYS | (_KEYPAD_KEYS if keypad else {}))
        self._shifted = self._plain | by_code(_SHIFTED_KEYPAD_KEYS if keypad else {})
        self._shifts = dict.fromkeys(by_code({"LEFTSHIFT": "", "RIGHTSHIFT": ""}), False)
        self._key_event, self._pressed = evdev.ecodes.EV_KEY, evdev.KeyEvent.key_down
        self._device = evdev.InputDevice(str(path))
        try:
            self._device.grab()
        except OSError:
            self.close()
            raise

    def read(self) -> str:
        if not select.select([self._device], [], [], WAIT)[0]:
            return ""
        text = ""
        for event in self._device.read():
            if event.type != self._key_event:
                continue
            if event.code in self._shifts:
                self._shifts[event.code] = bool(event.value)
            elif event.value == self._pressed:
                keys = self._shifted if any(self._shifts.values()) else self._plain
                text += keys.get(event.code, "")
        return text

    def close(self) -> None:
        self._device.close()


class SerialText:
    """A reader or keypad that sends plain text."""

    def __init__(self, path: Path, baud: int) -> None:
        serial = need_library("serial", "a serial reader", "readers")
        self._port = serial.Serial(str(path), baud, timeout=WAIT, exclusive=True)

    def read(self) -> str:
        # All in one piece: on a busy board, a pause after the first digit would lose that digit.
        return str(self._port.read(1) + self._port.read(self._port.in_waiting), "ascii", "replace")

    def close(self) -> None:
        self._port.close()

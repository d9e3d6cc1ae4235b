"""Finds the GPIO chip by its label. Its number differs between boards, and between kernels."""

import contextlib
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from edge_ear.errors import DeviceFault

DEVICES = Path("/dev")
PI_HEADERS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class ChipInfo(NamedTuple):
    """A GPIO chip as `gpiodetect` shows it, such as `gpiochip0`, `pinctrl-rp1`, 54 lines."""

    name: str
    label: str
    lines: int

    @property
    def number(self) -> int:
        return int(self.name.removeprefix("gpiochip"))

    @property
    def is_pi_header(self) -> bool:
        return self.label in PI_HEADERS


def load_lgpio() -> ModuleType:
    """Importing lgpio makes a pipe in the working folder, and opens it.

    Folders in memory are tried first: a pipe fits there however full they and the disk are.
    """
    if "lgpio" in sys.modules:
        return import_module("lgpio")
    problem = None
    for parent in (os.environ.get("RUNTIME_DIRECTORY", "/dev/shm"), "/dev/shm", None):
        try:
            with tempfile.TemporaryDirectory(dir=parent) as scratch:
                return _import_in(scratch)
        except ImportError as error:
            raise DeviceFault(
                f"no pin driver ({error}): install python3-lgpio with apt, and make the "
                "environment with --system-site-packages"
            ) from error
        except OSError as error:
            problem = error
    raise DeviceFault(f"lgpio has nowhere to make its pipe ({problem}): check /dev/shm")


def _import_in(folder: str) -> ModuleType:
    try:
        before = Path.cwd()
    except OSError:
        before = Path("/")
    os.chdir(folder)
    try:
        return import_module("lgpio")
    finally:
        # Under `sudo -u`, we began in a home folder that we may not enter again.
        os.chdir(before if os.access(before, os.X_OK) else "/")


def list_chips() -> list[ChipInfo]:
    """Those that this user may open. Asking claims no line."""
    lgpio, chips = load_lgpio(), set()
    devices = list(DEVICES.glob("gpiochip[0-9]*"))
    for device in devices:
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(int(device.name.removeprefix("gpiochip")))
            try:
                _, lines, name, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            chips.add(ChipInfo(name, label, lines))  # a Pi 5 links gpiochip4 to its header's chip
    if devices and not chips:
        raise DeviceFault("this user may not open the GPIO chips: join the group gpio")
    return sorted(chips, key=lambda chip: chip.number)


def find_chip(wanted: str | None) -> ChipInfo:
    """The chip with that label or name. With none, a Raspberry Pi's header."""
    chips = list_chips()
    if not chips:
        raise DeviceFault(
            'this machine has no GPIO chip: set door.pin_driver = "mock" to rehearse without one'
        )
    if wanted is None:
        found = [chip for chip in chips if chip.is_pi_header]
        problem = "this board has no Raspberry Pi header"
    else:
        found = [chip for chip in chips if wanted.removeprefix("/dev/") in (chip.name, chip.label)]
        problem = f"{'several GPIO chips are' if found else 'no GPIO chip is'} called {wanted}"
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{chip.label} ({chip.name}, {chip.lines} lines)" for chip in chips)
    raise DeviceFault(f"{problem}: set door.gpio_chip to one of {choices}")

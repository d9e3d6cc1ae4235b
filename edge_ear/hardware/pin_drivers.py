"""Chooses gpiozero's pin factory by name: left alone, it falls back from one to the next."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from gpiozero import Factory
from gpiozero.pins.mock import MockFactory

from edge_ear.errors import DeviceFault
from edge_ear.hardware.file_pins import FileFactory
from edge_ear.hardware.gpio import find_chip


def open_driver(name: str, folder: Path, chip: str | None = None) -> Factory:
    """`lgpio`, `mock` (files in the data folder), or `memory` (for recordings)."""
    if name == "memory":
        return MockFactory()
    if name == "mock":
        try:
            return FileFactory(folder / "mock-pins")
        except OSError as error:
            raise DeviceFault(f"no mock pins ({error}): check the data folder") from error
    found = find_chip(chip)
    from edge_ear.hardware.lgpio_pins import Chip

    return Chip(found)


def unusable_pins(numbers: Iterable[int], chip: str | None) -> list[int]:
    """Those that the chip lacks, or that something else holds. Asking claims none of them."""
    with contextlib.closing(open_driver("lgpio", Path(), chip)) as factory:
        return [number for number in numbers if not factory.is_free(number)]

"""gpiozero's lgpio driver, for any chip, and with outputs that never pass through another level.

gpiozero claims a pin as a floating input, then as a low output, and only then sets it; on closing
it floats the pin again. Each of those steps unlocks some kind of door. It also opens only the
chips 0 and 4, and only on a board that has a Pi's revision code.
"""

import os
from collections.abc import Iterator
from typing import Any

import lgpio
from gpiozero import Factory, PinInfo
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiPin
from gpiozero.pins.pi import PiFactory

from edge_ear.hardware.gpio import ChipInfo
from edge_ear.settings.door import PI_PINS


class GlitchFreePin(LGPIOPin):  # type: ignore[misc]
    """A line that is claimed at its first level, and left at its last."""

    def __init__(self, factory: Factory, info: Any) -> None:
        LocalPiPin.__init__(self, factory, info)
        self._pwm = self._bounce = self._callback = None
        self._edges = lgpio.BOTH_EDGES

    def output_with_state(self, state: bool) -> None:
        lgpio.gpio_claim_output(self.factory._handle, self._number, int(state))

    def close(self) -> None:
        """The kernel frees the line when the chip is closed."""


class NumberedLines:
    """Stands in for gpiozero's table of a Pi's pins."""

    def __init__(self, count: int) -> None:
        self._count = count

    def find_pin(self, name: int | str) -> Iterator[tuple[None, PinInfo]]:
        line = int(str(name).removeprefix("GPIO"))
        if line < self._count:
            yield None, PinInfo(line, f"GPIO{line}", frozenset(), "", 0, 0, frozenset({"gpio"}))


class Chip(LGPIOFactory):  # type: ignore[misc]
    """The pin factory for one GPIO chip."""

    def __init__(self, chip: ChipInfo) -> None:
        PiFactory.__init__(self)
        # A Pi's further lines are not on its header: they run its SD card, radio and lamps.
        self._info = NumberedLines(PI_PINS if chip.is_pi_header else chip.lines)
        self._handle, self._chip = lgpio.gpiochip_open(chip.number), chip.number
        self.pin_class = GlitchFreePin

    def is_free(self, line: int) -> bool:
        if not any(self._info.find_pin(line)):
            return False
        _, _, flags, _, user = lgpio.gpio_get_line_info(self._handle, line)
        # Where there is a stand-by service, that holds the lines, under lgpio's name.
        ours = user == "lg" and "EDGE_EAR_PINS_LOCK" in os.environ
        return ours or not flags & LGPIOPin.GPIO_IS_KERNEL

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from edge_ear.errors import BadInput
from edge_ear.settings.door import pin
from edge_ear.settings.schema import setting


@dataclass(frozen=True)
class OsdpSettings:
    """The line to an access panel that takes this terminal as one of its readers."""

    port: Path | None = setting(
        None, "The RS-485 port of a panel that takes us as its reader.", example="/dev/ttyUSB0"
    )
    baud: Literal[9600, 19200, 38400, 57600, 115200, 230400] = setting(9600, "The bus's speed.")
    address: int = setting(0, "Our address on the bus.", within=(0, 126))
    key_file: Path | None = setting(
        None, "A file with the secure channel's key, as 32 hex digits.", example="osdp.key"
    )
    card_bits: Literal[26, 34, 35, 37] = setting(
        26, "The Wiegand format that the panel expects: 26, 34, 35 or 37 bits."
    )

    def __post_init__(self) -> None:
        if self.port and not self.key_file:
            raise BadInput("readers.osdp.port needs readers.osdp.key_file")


@dataclass(frozen=True)
class ReaderSettings:
    """Where cards and PINs come from."""

    wiegand_d0_pin: int | None = pin("A Wiegand reader's D0, through a level shifter.", 5)
    wiegand_d1_pin: int | None = pin("Its D1.", 6)
    usb_card: Path | None = setting(
        None,
        "A USB card reader that types the number and Enter.",
        example="/dev/input/by-id/usb-reader-event-kbd",
    )
    usb_keypad: Path | None = setting(
        None, "A USB keypad for PINs.", example="/dev/input/by-id/usb-keypad-event-kbd"
    )
    serial_card: Path | None = setting(
        None, "A serial card reader that sends a line for each card.", example="/dev/ttyACM0"
    )
    serial_keypad: Path | None = setting(None, "A serial keypad for PINs.", example="/dev/ttyACM1")
    serial_baud: int = setting(9600, "The speed of both.", within=(300, 921600))
    osdp: OsdpSettings = field(default_factory=OsdpSettings)

    def __post_init__(self) -> None:
        if len(self.pins) == 1:
            raise BadInput("readers.wiegand_d0_pin and readers.wiegand_d1_pin go together")
        ports = [*self.ports.values(), self.osdp.port]
        for port in filter(None, ports):
            if ports.count(port) > 1:
                raise BadInput(f"readers: {port} is used twice")

    @property
    def ports(self) -> dict[str, Path]:
        """The USB and serial readers and keypads in use, by the name of their setting."""
        names = ("usb_card", "usb_keypad", "serial_card", "serial_keypad")
        return {name: path for name in names if (path := getattr(self, name))}

    @property
    def pins(self) -> dict[str, int]:
        """The pins in use, by the name of their setting."""
        named = {"d0": self.wiegand_d0_pin, "d1": self.wiegand_d1_pin}
        return {f"readers.wiegand_{wire}_pin": n for wire, n in named.items() if n is not None}

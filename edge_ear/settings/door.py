from dataclasses import dataclass, fields
from typing import Literal

from edge_ear.errors import BadInput
from edge_ear.settings.schema import setting

PI_PINS = 28


def pin(doc: str, example: int) -> int | None:
    return setting(None, doc, within=(0, 511), example=example)


@dataclass(frozen=True)
class DoorSettings:
    """How the lock, the switches and the lamps are wired, and how long the door waits."""

    relay_pin: int | None = pin("The lock relay's GPIO (BCM) number. With none, no door.", 17)
    relay_active_high: bool = setting(
        True, "Whether a high pin energises the relay. Many relay boards need false."
    )
    lock: Literal["fail_secure", "fail_safe"] = setting(
        "fail_secure",
        "fail_secure: the relay is energised to unlock, so a power cut leaves the door locked. "
        "fail_safe: it is energised to lock, so a power cut frees the door.",
    )
    unlock_seconds: float = setting(5.0, "How long a grant unlocks for.", within=(0.1, 300))
    extended_unlock_seconds: float = setting(
        15.0, "The same, for people marked as needing longer.", within=(0.1, 300)
    )
    exit_pin: int | None = pin("The request-to-exit button, wired to ground.", 27)
    exit_normally_closed: bool = setting(False, "Whether pressing that button opens its circuit.")
    exit_unlocks: bool = setting(
        True, "false if a handle frees the door by itself: the input then only stops the alarm."
    )
    contact_pin: int | None = pin("The door contact, wired to ground.", 22)
    contact_normally_closed: bool = setting(True, "Whether a shut door closes that circuit.")
    held_open_seconds: float = setting(
        30.0, "A door open for longer raises an alarm.", within=(1, 86400)
    )
    tamper_pin: int | None = pin("The case's tamper switch, wired to ground.", 23)
    tamper_normally_closed: bool = setting(True, "Whether a shut case closes that circuit.")
    steady_seconds: float = setting(
        0.05, "How long an input must hold its level to count.", within=(0.02, 1)
    )
    green_pin: int | None = pin("An LED, lit while unlocked.", 24)
    red_pin: int | None = pin("An LED for denials, lockdown and alarms.", 25)
    buzzer_pin: int | None = pin("An active buzzer.", 18)
    pin_driver: Literal["lgpio", "mock"] = setting(
        "lgpio", "lgpio, or mock to rehearse with files in the data folder's mock-pins/."
    )
    gpio_chip: str | None = setting(
        None,
        "On a board that is no Raspberry Pi, the label or name of the GPIO chip. Pins are then "
        "its line numbers.",
        example="gpiochip0",
    )

    def __post_init__(self) -> None:
        for name, number in self.pins.items():
            if number >= PI_PINS and self.gpio_chip is None:
                raise BadInput(f"{name} must be from 0 to {PI_PINS - 1}, not {number}")
        if self.relay_pin is None and (self.exit_pin, self.contact_pin) != (None, None):
            raise BadInput("door.exit_pin and door.contact_pin need door.relay_pin")

    @property
    def pins(self) -> dict[str, int]:
        """The pins in use, by the name of their setting."""
        named = {f"door.{f.name}": getattr(self, f.name) for f in fields(self)}
        return {name: n for name, n in named.items() if name.endswith("_pin") and n is not None}

    @property
    def high_unlocks(self) -> bool:
        return self.relay_active_high == (self.lock == "fail_secure")

"""Which credentials a terminal takes, and which door it is."""

from edge_ear.errors import BadInput
from edge_ear.settings import Settings


def guards_a_door(settings: Settings) -> bool:
    return settings.door.relay_pin is not None or settings.readers.osdp.port is not None


def mode_of(settings: Settings) -> str:
    if settings.access.mode != "auto":
        return settings.access.mode
    return "card_and_ear" if guards_a_door(settings) else "ear"


def check_photos_cannot_open(settings: Settings) -> None:
    """For a live camera: an ear alone needs depth, or the owner's word that photos may pass."""
    real_relay = settings.door.relay_pin is not None and settings.door.pin_driver != "mock"
    excused = settings.depth.mode == "required" or settings.access.ear_alone_photos_will_pass
    if (real_relay or settings.readers.osdp.port) and mode_of(settings) == "ear" and not excused:
        raise BadInput(
            'a photo would open this door: set access.mode = "card_and_ear" or "pin_and_ear", '
            'depth.mode = "required", or access.ear_alone_photos_will_pass = true'
        )


def mode_takes(mode: str, via: str) -> bool:
    """Where an ear alone would do, so does more. A request never opens the door."""
    return mode in ("ear", via) or via in ("card_and_pin", "request")


def door_of(settings: Settings, fleet_name: str | None) -> str | None:
    """What to tell the policy. A station or a lone device that guards nothing is at no door.

    A door with no name is admitted to only by groups that have every door.
    """
    name = fleet_name or settings.fleet.name
    if guards_a_door(settings):
        return name or ""
    return None if name == "station" else name

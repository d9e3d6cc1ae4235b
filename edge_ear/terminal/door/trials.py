"""Tries the wiring for an installer, while no daemon is running."""

import queue
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.events import Kind, Reason
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.readers import OsdpSettings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.control.channel import sole_daemon
from edge_ear.terminal.door.entrance import COMMAND_SECONDS, Entrance
from edge_ear.terminal.door.messages import Unlock
from edge_ear.terminal.door.readers import Readers
from edge_ear.terminal.events import Events


def click_relay(settings: Settings, folder: Path, seconds: float = 1.0) -> None:
    """Unlocks once. The door's own process does it, and so locks again even if we are killed."""
    if settings.door.relay_pin is None:
        raise BadInput("there is no relay to click: set door.relay_pin")
    with ExitStack() as parts:
        entrance, events = _entrance(Settings(door=settings.door), folder, parts)
        if entrance.state()["lockdown"]:
            raise BadInput("the door is in lockdown: release it first")
        locked: queue.SimpleQueue[None] = queue.SimpleQueue()
        events.listen(lambda event: locked.put(None) if event.event == Kind.LOCKED else None)
        assert entrance.link
        entrance.link.send(Unlock(seconds, Reason.MANUAL, time.monotonic() + COMMAND_SECONDS))
        try:
            locked.get(timeout=seconds + COMMAND_SECONDS)
        except queue.Empty:
            raise DeviceFault("the relay did not move: run `edge-ear doctor`") from None


def wait_for_card(settings: Settings, folder: Path, seconds: float = 30.0) -> str | None:
    """The number of the next card at any of the readers, or None if none is shown in time."""
    wired = replace(settings.readers, usb_keypad=None, serial_keypad=None, osdp=OsdpSettings())
    if not (wired.pins or wired.ports):
        raise BadInput("there is no card reader: set one in [readers]")
    cards: queue.SimpleQueue[str] = queue.SimpleQueue()
    with ExitStack() as parts:
        door = settings.door if wired.pins else DoorSettings()
        entrance, events = _entrance(Settings(door=door, readers=wired), folder, parts)
        readers = parts.enter_context(closing(Readers(events, cards.put, lambda _pin: None)))
        entrance.on_read = readers.on_wiegand
        readers.open(wired)
        try:
            return cards.get(timeout=seconds)
        except queue.Empty:
            for fault in events.faults().values():
                raise DeviceFault(fault["message"]) from None
            return None


def _entrance(settings: Settings, folder: Path, parts: ExitStack) -> tuple[Entrance, Events]:
    parts.enter_context(sole_daemon(folder))
    events = parts.enter_context(closing(Events()))
    entrance = Entrance(settings, folder.absolute(), Clock(settings.access), events)
    parts.callback(entrance.close)
    entrance.open()
    return entrance, events

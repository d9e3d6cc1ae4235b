"""The door's state machine, wired to its pins."""

from typing import Any

from edge_ear.access.door import Door, Inputs, Outputs
from edge_ear.hardware.pin_drivers import open_driver
from edge_ear.hardware.pins import DoorPins
from edge_ear.hardware.wiegand import Read, WiegandReader
from edge_ear.terminal.door.messages import Command, DoorState, Report, Wiring


class DoorControl:
    def __init__(self, wiring: Wiring, lockdown: bool) -> None:
        factory = open_driver(wiring.driver, wiring.folder)
        self._pins = DoorPins(wiring.door, factory)
        self._wiegand = WiegandReader(wiring.wiegand, factory) if wiring.wiegand else None
        self._door = Door(wiring.door, lockdown)

    def obey(self, command: Command, now: float) -> None:
        match command:
            case ("unlock", seconds, reason, not_after) if now <= not_after:
                self._door.unlock(now, seconds, reason)
            case ("unlock", *_):
                self._door.events.append({"event": "unlock_dropped", "reason": "stale"})
            case ("lockdown", on):
                self._door.set_lockdown(on)
            case ("signal", signal):
                self._door.signal(now, signal)

    def step(self, now: float) -> Report:
        self._pins.write(*self._door.step(now, Inputs(*self._pins.read())))
        events, self._door.events = self._door.events, []
        reads: list[Read] = self._wiegand.poll(now) if self._wiegand else []
        state = DoorState(self._door.unlocked, self._door.open, sorted(self._door.alarms))
        return Report(state, events, [(now, *read) for read in reads])

    def lock(self) -> Report:
        self._pins.write(*Outputs())
        events: list[dict[str, Any]] = [{"event": "locked"}] if self._door.unlocked else []
        return Report(DoorState(), events, [])

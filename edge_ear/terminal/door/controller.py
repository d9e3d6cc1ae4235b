"""The door's state machine, wired to its pins."""

from edge_ear.access.door import Door, Happening, Inputs, Outputs
from edge_ear.events import Kind, Reason
from edge_ear.hardware.pins import take_pins
from edge_ear.hardware.wiegand_reader import WiegandReader
from edge_ear.terminal.door.messages import (
    Command,
    DoorState,
    KeepOpen,
    Lockdown,
    Report,
    Show,
    Unlock,
    Wiring,
)


class DoorController:
    """Making one locks the door. Call `step` every 10 ms: only that reads and moves the pins."""

    def __init__(self, wiring: Wiring, lockdown: bool = False) -> None:
        self._pins = take_pins(wiring.door, wiring.driver, wiring.folder)
        factory = self._pins.factory
        self._wiegand = WiegandReader(wiring.wiegand, factory) if wiring.wiegand else None
        self._door = Door(wiring.door, lockdown)

    def obey(self, command: Command, now: float) -> None:
        match command:
            case Unlock() if now > command.not_after:
                self._door.events.append((Kind.UNLOCK_DROPPED, {"reason": Reason.STALE}))
            case Unlock():
                self._door.unlock(now, command.seconds, command.reason, command.stand_open_until)
            case KeepOpen(until):
                self._door.keep_open(now, until)
            case Lockdown(on):
                self._door.set_lockdown(on)
            case Show(signal):
                self._door.signal(now, signal)

    def step(self, now: float) -> Report:
        door = self._door
        self._pins.write(*door.step(now, Inputs(*self._pins.read())))
        events, door.events = door.events, []
        reads = self._wiegand.poll(now) if self._wiegand else []
        state = DoorState(door.unlocked, door.open, sorted(door.alarms), door.standing_open)
        return Report(state, events, [(now, *read) for read in reads])

    def lock(self) -> Report:
        """For good: there is no further step."""
        self._pins.write(*Outputs())
        events: list[Happening] = [(Kind.LOCKED, {})] if self._door.unlocked else []
        return Report(DoorState(unlocked=False), events, last=True)

    def release_pins(self) -> None:
        """Lets another process claim them. Their levels stay as they are."""
        self._pins.factory.close()

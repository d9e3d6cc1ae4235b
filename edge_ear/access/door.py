"""The door's state machine. `now` is monotonic seconds."""

from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple

from edge_ear.events import Kind, Reason
from edge_ear.settings.door import DoorSettings

Signal = Literal["granted", "denied", "prompt"]
Happening = tuple[Kind, dict[str, Any]]

RELOCK_DELAY = 0.5  # lets the leaf clear the bolt
BOUNCE = 1.0  # a door that opens this soon after it was free to is not forced
SIGNAL_SECONDS = {"granted": 1.0, "denied": 1.0, "prompt": 0.08}


class Inputs(NamedTuple):
    """Whether the exit button is pressed, the door is open, and the case is open."""

    exit: bool = False
    open: bool = False
    tamper: bool = False


class Outputs(NamedTuple):
    """What the relay, the lamps and the buzzer should do now."""

    unlocked: bool = False
    green: bool = False
    red: bool = False
    buzzer: bool = False


@dataclass
class Steady:
    """A level that counts only once it has been held for `seconds`. None until then."""

    seconds: float
    level: bool | None = None
    _raw: bool | None = None
    _since: float = 0.0

    def update(self, raw: bool, now: float) -> bool | None:
        if raw != self._raw:
            self._raw, self._since = raw, now
        elif now - self._since >= self.seconds:
            self.level = raw
        return self.level


class Door:
    """Commands only set deadlines; `step` turns them into outputs and adds to `events`."""

    def __init__(self, settings: DoorSettings, lockdown: bool = False) -> None:
        self.lockdown = lockdown
        self.unlocked = self.standing_open = False
        self.alarms: set[Reason] = set()
        self.events: list[Happening] = []
        self._settings = settings
        self._exit, self._contact, self._tamper = (
            Steady(settings.steady_seconds) for _ in Inputs._fields
        )
        self._entry_until = self._exit_until = self._free_until = self._stand_until = -inf
        self._held_after = inf
        self._extra_open_time = 0.0
        self._signal: Signal = "prompt"
        self._signalled = -inf

    @property
    def open(self) -> bool | None:
        return None if self._settings.contact_pin is None else self._contact.level

    def unlock(self, now: float, seconds: float, reason: Reason, stand_until: float = -inf) -> None:
        if self.lockdown:
            return
        self._entry_until = max(self._entry_until, now + seconds)
        self._stand_until = max(self._stand_until, stand_until)
        self._allow_passage(now, seconds)
        self._say(Kind.UNLOCKED, reason=reason, seconds=seconds)

    def keep_open(self, now: float, until: float) -> None:
        """A door stands open only while it is told to again and again. Once locked, it stays so."""
        if now < self._stand_until:
            self._stand_until = until

    def set_lockdown(self, on: bool) -> None:
        """Ends an entry at once. Nothing ever stops an exit."""
        self.lockdown = on
        if on:
            self._entry_until = self._stand_until = -inf

    def signal(self, now: float, signal: Signal) -> None:
        self._signal, self._signalled = signal, now

    def step(self, now: float, raw: Inputs) -> Outputs:
        self._watch_exit(now, raw.exit)
        self._watch_open_hours(now)
        unlocked = now < max(self._entry_until, self._exit_until, self._stand_until)
        if unlocked:
            self._free_until = max(self._free_until, now + BOUNCE)
        elif self.unlocked:
            self._say(Kind.LOCKED)
        self.unlocked = unlocked
        self._watch_contact(now, raw.open)
        self._alarm(Reason.TAMPER, bool(self._tamper.update(raw.tamper, now)))
        return self._outputs(now)

    def _watch_exit(self, now: float, raw: bool) -> None:
        # Only a press counts, so that a jammed or shorted button cannot hold the door open.
        was_released = self._exit.level is False
        if not (self._exit.update(raw, now) and was_released):
            return
        seconds = self._settings.unlock_seconds
        self._allow_passage(now, seconds)
        if self._settings.exit_unlocks:
            self._exit_until = now + seconds
            self._say(Kind.UNLOCKED, reason=Reason.EXIT, seconds=seconds)
        else:
            self._free_until = max(self._free_until, now + seconds)
            self._say(Kind.EXIT)

    def _watch_open_hours(self, now: float) -> None:
        was_standing, self.standing_open = self.standing_open, now < self._stand_until
        if self.standing_open and not was_standing:
            self._say(Kind.STANDING_OPEN)
        if self.standing_open and self._contact.level:  # it may be propped open
            self._start_held_timer(now)

    def _allow_passage(self, now: float, seconds: float) -> None:
        self._extra_open_time = max(0.0, seconds - self._settings.unlock_seconds)
        if self._contact.level and Reason.HELD_OPEN not in self.alarms:
            self._start_held_timer(now)

    def _start_held_timer(self, now: float) -> None:
        self._held_after = now + self._settings.held_open_seconds + self._extra_open_time

    def _watch_contact(self, now: float, raw: bool) -> None:
        before, is_open = self._contact.level, self._contact.update(raw, now)
        if is_open and not before:
            self._start_held_timer(now)
            if before is not None:
                self._say(Kind.OPENED)
                self._alarm(Reason.FORCED_OPEN, now > self._free_until)
                self._entry_until = min(self._entry_until, now + RELOCK_DELAY)
                self._exit_until = min(self._exit_until, now + RELOCK_DELAY)
                self._free_until = min(self._free_until, now + BOUNCE)
        elif before and not is_open:
            self._say(Kind.CLOSED)
            if Reason.FORCED_OPEN not in self.alarms:
                self._free_until = max(self._free_until, now + BOUNCE)
            self._alarm(Reason.FORCED_OPEN, False)
            self._held_after = inf
            if not self.unlocked:
                self._extra_open_time = 0.0
        self._alarm(Reason.HELD_OPEN, now >= self._held_after)

    def _alarm(self, name: Reason, on: bool) -> None:
        if on != (name in self.alarms):
            self.alarms ^= {name}
            self._say(Kind.ALARM if on else Kind.ALARM_CLEARED, reason=name)

    def _outputs(self, now: float) -> Outputs:
        age = now - self._signalled
        signal = self._signal if age < SIGNAL_SECONDS[self._signal] else None
        alarm = bool(self.alarms) and now % 1 < 0.5
        beep = signal is not None and (age % 0.34 < 0.17 if signal == "denied" else age < 0.25)
        return Outputs(
            unlocked=self.unlocked,
            green=self.unlocked or signal == "granted",
            red=alarm or signal == "denied" or (self.lockdown and not self.alarms),
            buzzer=alarm or beep,
        )

    def _say(self, kind: Kind, **details: object) -> None:
        self.events.append((kind, details))

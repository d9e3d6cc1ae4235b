"""What the fleet needs of the program that it runs in."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from edge_ear.gallery import Gallery
from edge_ear.terminal.events import Events

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer

_ALWAYS_CHANGING = ("uptime", "counters")


def steady_part(health: dict[str, Any]) -> dict[str, Any]:
    """What is news when it changes."""
    return {name: value for name, value in health.items() if name not in _ALWAYS_CHANGING}


@dataclass(frozen=True)
class Host:
    """With no `terminal_health` there is no camera or door. A command takes its deadline."""

    gallery: Gallery
    events: Events
    recognizer: "Recognizer"
    terminal_health: Callable[[], dict[str, Any]] | None = None
    commands: Mapping[str, Callable[[float], object]] = field(default_factory=dict)

    def health(self) -> dict[str, Any]:
        """Fit for the broker to read: a fault's message may hold a path or a camera's address."""
        faults = {part: fault["reason"] for part, fault in self.events.faults().items()}
        if self.terminal_health is None:
            if trouble := self.gallery.site.get().roster.trouble(time.time()):
                faults["roster_state"] = trouble[0]
            return {"ok": not faults, "faults": faults, "people": self.gallery.people.count()}
        health = self.terminal_health()
        shown = ("ok", "people", "mode", "uptime", "clock_trusted", "door", "counters")
        return {name: health[name] for name in shown} | {"faults": faults}

"""What is left of a terminal that cannot start."""

import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from math import inf
from pathlib import Path

from edge_ear.errors import BadInput, EdgeEarError, StorageFault
from edge_ear.hardware.wiring import note_wiring
from edge_ear.settings import Settings
from edge_ear.settings.door import DoorSettings
from edge_ear.terminal.bare import BareTerminal
from edge_ear.terminal.control.channel import sole_daemon
from edge_ear.terminal.events import reason_and_remedy

RETRY_SECONDS = 60.0


class Standby(BareTerminal):
    """Keeps the door locked and its exit button working, and tells `door status` what is wrong."""

    def __init__(self, door: DoorSettings, folder: Path) -> None:
        # A pin that cannot be claimed may be the very trouble, and lamps can be done without.
        door = replace(door, green_pin=None, red_pin=None, buzzer_pin=None)
        super().__init__(Settings(door=door), folder, live=True)

    def hold(self, error: Exception, config: Path) -> None:
        """Returns when stopped, or when it is time to try again. Raises if it has no pins."""
        edited = _last_edit(config)
        # Python cannot import a broken library twice, so only a restart gets past that.
        retry_at = time.monotonic() + (RETRY_SECONDS if isinstance(error, EdgeEarError) else inf)
        with ExitStack() as parts:
            parts.callback(self.events.close)
            folder_is_ours = False
            with suppress(StorageFault, BadInput):
                parts.enter_context(sole_daemon(self.folder))
                folder_is_ours = True
            self._open_door(parts)
            if folder_is_ours:
                self._listen_for_commands()
                note_wiring(self.settings.door, self.folder)
            reason, message = reason_and_remedy(error)
            self.events.fault("start", reason, message)
            while not self.stopping:
                self._idle(0.5, message)
                due = time.monotonic() > retry_at or (
                    retry_at < inf and _last_edit(config) != edited
                )
                if due and not self.door_state()["unlocked"]:  # somebody may be on their way out
                    return


def _last_edit(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None

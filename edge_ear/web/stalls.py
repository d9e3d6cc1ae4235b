"""When a command was given, which for a server that was frozen is not when it was read."""

import time

STALL_SECONDS = 2.0
BACKLOG_SECONDS = 3.0


class Stalls:
    """Notices when the event loop has stood still. Only that loop may call it.

    What piled up in the sockets meanwhile bears no date, and under TLS is not even sent until the
    handshake ends. So all that is read just after a stall counts as given when the stall began.
    """

    def __init__(self) -> None:
        self._last_turn: float | None = None
        self._began = self._cleared = 0.0

    def turn(self) -> float:
        """Call it several times a second. Gives the time, on `time.monotonic()`."""
        now, last = time.monotonic(), self._last_turn
        if last is not None and now - last > STALL_SECONDS:
            if last >= self._cleared:
                self._began = last
            self._cleared = now + BACKLOG_SECONDS
        self._last_turn = now
        return now

    def given(self) -> float:
        """The earliest that a request which is read now can have been sent."""
        now = self.turn()
        return self._began if now < self._cleared else now

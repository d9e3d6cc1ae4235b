"""`python -m edge_ear.setup.standby FOLDER` holds the door whenever the daemon does not.

It keeps the relay locked and the exit button working through crashes, restarts and upgrades, and
when systemd cannot start the daemon at all. The daemon's door process asks for the pins by
locking FOLDER. We lock FOLDER/held while we have them, so that its stop step leaves us alone.
"""

import fcntl
import logging
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from edge_ear.errors import EdgeEarError
from edge_ear.hardware.gpio import load_lgpio
from edge_ear.hardware.wiring import noted_wiring, recover_door
from edge_ear.terminal.door.controller import DoorController
from edge_ear.terminal.door.messages import Wiring

TICK = 0.01
RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Standby:
    """Takes turns with the daemon at the door's pins."""

    def __init__(self, runtime: Path, config: Path, folder: Path) -> None:
        self._runtime, self._config, self._folder = runtime, config, folder
        self._turn = os.open(runtime, os.O_RDONLY)
        self._held = os.open(runtime / "held", os.O_RDONLY | os.O_CREAT, 0o600)

    def run(self) -> None:
        problem = None
        while True:
            self._is_our_turn(wait=True)
            try:
                self._hold()
                problem = None
            except EdgeEarError as error:
                if problem != str(error):
                    log.error("the door cannot be held: %s", problem := str(error))
                time.sleep(RETRY_SECONDS)

    def _is_our_turn(self, *, wait: bool = False) -> bool:
        try:
            fcntl.flock(self._turn, fcntl.LOCK_SH | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        fcntl.flock(self._turn, fcntl.LOCK_UN)
        return True

    def _hold(self) -> None:
        # The wiring last in use comes first: the settings may be half edited.
        door = noted_wiring(self._runtime) or recover_door(self._config, self._folder)
        if door is None:
            time.sleep(RETRY_SECONDS)
            return
        controller = DoorController(Wiring(door, (), door.pin_driver, self._folder))
        log.info("holding the door: it is locked, and the exit button works")
        try:
            while self._is_our_turn():
                with suppress(BlockingIOError):
                    fcntl.flock(self._held, fcntl.LOCK_SH | fcntl.LOCK_NB)
                for kind, _ in controller.step(time.monotonic()).events:
                    log.info("%s", kind.words)
                time.sleep(TICK)
        finally:
            fcntl.flock(self._held, fcntl.LOCK_UN)
            controller.lock()
            controller.release_pins()


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the locking short
    sys.exit()


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, _leave)
    with suppress(EdgeEarError):  # now, since an upgrade may be replacing it when we need it
        load_lgpio()
    config, folder = (Path(os.environ[f"EDGE_EAR_{name}"]) for name in ("CONFIG", "DATA_DIR"))
    Standby(Path(sys.argv[1]), config, folder).run()


if __name__ == "__main__":
    main()

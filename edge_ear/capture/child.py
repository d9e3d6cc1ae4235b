"""A helper process that talks over a socket on its standard input, and ends when that closes."""

import contextlib
import socket
import subprocess
import sys
from pathlib import Path


class Child:
    """Runs `module`, with our Python or another. A `silent` one's messages are thrown away."""

    def __init__(
        self, module: str, kind: socket.SocketKind, python: Path | None = None, silent: bool = False
    ) -> None:
        command = [sys.executable, "-P", "-m", module]
        if python:
            command = [str(python), "-P", str(Path(__file__).with_name("borrowed.py")), module]
        self.link, theirs = socket.socketpair(socket.AF_UNIX, kind)
        with theirs:
            # In a session of its own, Ctrl-Z cannot freeze it with the door unlocked.
            self.process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if silent else None,
                start_new_session=True,
            )

    def kill(self) -> None:
        self.process.kill()
        self.link.close()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck inside a driver
            self.process.wait(1)

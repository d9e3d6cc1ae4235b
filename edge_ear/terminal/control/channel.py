"""How commands find a running daemon: a lock on its folder, and a private socket in it.

A request is one JSON line, with the monotonic time at which it was `given`. The answer is lines of
`hint`, and then one of `result` or `error`.
"""

import fcntl
import json
import logging
import os
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput, DeviceFault, EdgeEarError, NoUsableEar
from edge_ear.storage.files import file_faults

SOCKET = "control.sock"
LONGEST_ADDRESS = 100
LONGEST_REQUEST = 4096

log = logging.getLogger(__name__)

OnHint = Callable[[str], object]
Handler = Callable[[dict[str, Any], OnHint], Any]


class NoDaemon(DeviceFault):
    """Nothing listens on the folder's socket."""


@contextmanager
def sole_daemon(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a full or read-only disk too."""
    with file_faults(folder):
        if folder.is_file():
            raise BadInput(f"{folder} is a file: the data folder must be a folder")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DeviceFault(f"another edge-ear is already running on {folder}") from None
        yield
    finally:
        os.close(held)


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    """A socket's path is limited to about 100 bytes; the folder's is not."""
    opened = os.open(folder, os.O_RDONLY)
    try:
        short = len(bytes(folder / SOCKET)) <= LONGEST_ADDRESS
        yield str(folder / SOCKET) if short else f"/proc/self/fd/{opened}/{SOCKET}"
    finally:
        os.close(opened)


@contextmanager
def serving(folder: Path, handler: Handler) -> Iterator[None]:
    class Connection(socketserver.StreamRequestHandler):
        timeout = 10

        def handle(self) -> None:
            with suppress(OSError):
                self._send(self._answer(self.rfile.readline(LONGEST_REQUEST)))

        def _answer(self, line: bytes) -> dict[str, Any]:
            try:
                return {"result": handler(json.loads(line), lambda h: self._send({"hint": h}))}
            except EdgeEarError as error:
                reason = getattr(error, "reason", None)
                return {"error": str(error), "code": error.exit_code, "reason": reason}
            except (ValueError, KeyError, TypeError):
                return {"error": "the daemon did not understand that", "code": 2}
            except OSError:  # the caller has gone
                raise
            except Exception as error:
                log.exception("a command failed")
                message = f"the daemon failed with {type(error).__name__}: see the journal"
                return {"error": message, "code": 4}

        def _send(self, message: dict[str, Any]) -> None:
            self.wfile.write(json.dumps(message).encode() + b"\n")

    server = socketserver.ThreadingUnixStreamServer("", Connection, bind_and_activate=False)
    server.daemon_threads = True
    with server:
        (folder / SOCKET).unlink(missing_ok=True)
        with _address(folder) as address:
            server.socket.bind(address)
        (folder / SOCKET).chmod(0o600)  # before anybody can connect
        server.server_activate()
        threading.Thread(
            target=server.serve_forever, args=(0.2,), name="control", daemon=True
        ).start()
        try:
            yield
        finally:
            server.shutdown()
            with suppress(OSError):
                (folder / SOCKET).unlink()


def ask(folder: Path, command: str, on_hint: OnHint = print, **arguments: object) -> Any:
    """Raises NoDaemon if none runs on this folder."""
    request = {"command": command, "given": time.monotonic(), **arguments}
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(10)
        try:
            with _address(folder) as address:
                link.connect(address)
            link.sendall(json.dumps(request).encode() + b"\n")
            with link.makefile("rb") as lines:
                for answer in map(json.loads, lines):
                    if "hint" not in answer:
                        return _result(answer)
                    on_hint(answer["hint"])
        except (FileNotFoundError, ConnectionRefusedError):
            raise NoDaemon(f"no daemon is running on {folder}: start `edge-ear run`") from None
        except PermissionError:
            raise DeviceFault(f"{folder} is another user's: run this as that user") from None
        except (OSError, ValueError) as error:
            raise DeviceFault(f"the daemon did not answer ({error})") from error
    raise DeviceFault("the daemon stopped before it answered")


def _result(answer: dict[str, Any]) -> Any:
    if "error" not in answer:
        return answer["result"]
    if answer["code"] == NoUsableEar.exit_code:
        raise NoUsableEar(answer["reason"], answer["error"])
    error = (BadInput if answer["code"] == BadInput.exit_code else DeviceFault)(answer["error"])
    if answer.get("reason"):
        vars(error)["reason"] = answer["reason"]
    raise error

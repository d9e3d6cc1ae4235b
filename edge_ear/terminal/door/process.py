"""The door's own process. It never waits for the daemon, and locks when the daemon is gone."""

import contextlib
import pickle
import select
import signal
import socket
import time
from collections import deque

from edge_ear.errors import EdgeEarError
from edge_ear.hardware.pins import ask_for_pins
from edge_ear.terminal.door.controller import DoorController
from edge_ear.terminal.door.messages import LARGEST, Report, Signalled

TICK = 0.01
HEARTBEAT = 0.5
UNSENT_KEPT = 256


def serve(link: socket.socket, control: DoorController, signals: list[int]) -> None:
    unsent: deque[Report] = deque(maxlen=UNSENT_KEPT)
    state, reported = None, 0.0
    while not signals:
        if select.select([link], [], [], TICK)[0]:
            if not (message := link.recv(LARGEST)):
                return
            control.obey(pickle.loads(message), time.monotonic())
        now = time.monotonic()
        report = control.step(now)
        heartbeat = now - reported > HEARTBEAT and not unsent
        if report.events or report.reads or report.state != state or heartbeat:
            unsent.append(report)
            state, reported = report.state, now
        with contextlib.suppress(BlockingIOError):
            while unsent:
                link.send(pickle.dumps(unsent[0]))
                unsent.popleft()


def main() -> None:
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: signals.append(received))
    with socket.socket(fileno=0) as link, contextlib.suppress(ConnectionError, EOFError):
        wiring, lockdown = pickle.loads(link.recv(LARGEST))
        link.setblocking(False)
        try:
            ask_for_pins()
            control = DoorController(wiring, lockdown)
        except EdgeEarError as error:
            link.send(pickle.dumps(error))
            return
        try:
            serve(link, control, signals)
        finally:
            last = control.lock()
        with contextlib.suppress(BlockingIOError):
            link.send(pickle.dumps(last))
            if signals:
                link.send(pickle.dumps(Signalled("the door's process was told to stop")))


if __name__ == "__main__":
    main()

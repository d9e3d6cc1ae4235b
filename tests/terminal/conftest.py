"""A site: the real daemon as a process, a fake Pi camera, a serial reader, and pins in files."""

import contextlib
import json
import os
import pty
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
import tty
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from edge_ear import Recognizer
from edge_ear.gallery import Gallery
from edge_ear.simulator import SimulatedPerson, empty_scene
from edge_ear.terminal.control import channel as control

HERE = Path(__file__).parent
UNIT = HERE.parents[1] / "systemd" / "edge-ear.service"
SEEDS = {"ada": 1, "bob": 2, "stranger": 9}
PATIENCE = 60
RELAY = 17


def _wait_for(condition, what="the condition", pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(pause)
    return value


@pytest.fixture(scope="session")
def wait_for():
    return _wait_for


@pytest.fixture(scope="session")
def picture():
    """`picture("ada")`, or `picture(None)` for an empty scene."""

    @cache
    def draw(name, shot=9):
        return SimulatedPerson(SEEDS[name]).photo(shot) if name else empty_scene().image

    return draw


@pytest.fixture(scope="session")
def _gallery_to_copy(tmp_path_factory, picture):
    folder = tmp_path_factory.mktemp("enrolled") / "state"
    with Recognizer.open(folder) as ears:
        for name, card, pin in (("ada", "1001", "4711"), ("bob", "1002", "0815")):
            ears.enroll(name, [picture(name, shot) for shot in range(3)])
            ears.gallery.update(name, cards=(card,), pin=pin)
    return folder


@pytest.fixture
def enrolled(_gallery_to_copy, data_dir):
    """The data folder, with ada (card 1001, PIN 4711) and bob (1002, 0815)."""
    return shutil.copytree(_gallery_to_copy, data_dir)


@pytest.fixture
def serial_line():
    """Makes a pty, and gives our end's descriptor and the other end's path."""
    opened = []

    def make():
        ours, theirs = pty.openpty()
        tty.setraw(theirs)
        opened.extend((ours, theirs))
        return ours, os.ttyname(theirs)

    yield make
    for descriptor in opened:
        with contextlib.suppress(OSError):
            os.close(descriptor)


def _replace(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


class Site:
    def __init__(self, root, folder, picture, serial_line):
        self.root, self.folder, self._picture = root, folder, picture
        self.config = root / "edge-ear.toml"
        self._card_line, card_port = serial_line()
        self._pin_line, pin_port = serial_line()
        self.settings = {
            "camera.source": "picamera",
            "camera.fps": 15,
            "door.pin_driver": "mock",
            "door.relay_pin": RELAY,
            "door.exit_pin": 27,
            "door.unlock_seconds": 0.5,
            "readers.serial_card": card_port,
            "readers.serial_keypad": pin_port,
            "attempts.patience_seconds": 1,
            "access.trust_clock": True,
            "web.enabled": False,
        }
        (root / "run").mkdir()
        self.environment = os.environ | {
            "PYTHONPATH": f"{HERE / 'fakes'}{os.pathsep}{HERE.parents[1]}",
            "FAKE_CAMERA": str(root / "camera"),
            "FAKE_CLOCK": str(root / "clock"),
            "RUNTIME_DIRECTORY": str(root / "run"),
            "EDGE_EAR_CONFIG": str(self.config),
            "EDGE_EAR_DATA_DIR": str(folder),
            "OMP_NUM_THREADS": "1",
        }
        self.process, self.events, self._seen = None, [], 0
        self.show(None)
        self.shift_clock(0)

    def configure(self, **changes):
        """`door__lock="fail_safe"` sets door.lock; None unsets."""
        self.settings |= {name.replace("__", "."): value for name, value in changes.items()}
        chosen = {name: value for name, value in self.settings.items() if value is not None}
        self.config.write_text("".join(f"{n} = {json.dumps(v)}\n" for n, v in chosen.items()))

    def start(self, until="started", wrapper=(), **changes):
        self.configure(**changes)
        self.events, self._seen = [], 0
        command = [*wrapper, sys.executable, "-m", "edge_ear", "run", "--json"]
        self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE)
        self._reader = threading.Thread(target=self._collect, args=(self.process, self.events))
        self._reader.start()
        return until and self.expect(until)

    def ready(self, **changes):
        """Started, and looking through the camera."""
        self.start(**changes)
        self.await_frames(1)

    @staticmethod
    def _collect(process, events):
        with process.stdout:
            for line in process.stdout:
                events.append(json.loads(line))

    def expect(self, *names, **fields):
        """The next event of one of those names and with those fields."""

        def find():
            running = self._reader.is_alive()
            for index, event in enumerate(self.events[self._seen :], self._seen):
                if event.get("event") in names and fields.items() <= event.items():
                    self._seen = index + 1
                    return event
            assert running, f"the daemon ended: {self.events}"
            return None

        return _wait_for(find, f"{names} {fields}")

    def decision(self):
        event = self.expect("granted", "denied")
        return event["person"] or event["reason"]

    def named(self, name):
        return [event for event in self.events if event.get("event") == name]

    def unlock(self, seconds, level=1):
        self.ask("unlock", seconds=seconds, operator="test")
        _wait_for(lambda: self.levels()[-1] == level)

    def ask(self, command, **arguments):
        return control.ask(self.folder, command, **arguments)

    def frames(self):
        return self.ask("status")["counters"]["frames"]

    def await_frames(self, count):
        start = self.frames()
        for goal in (*range(start + 100, start + count, 100), start + count):  # patience for each
            _wait_for(
                lambda goal=goal: self.frames() >= goal, "frames", 0.1 if count > 99 else 0.02
            )

    def gallery(self):
        return Gallery.open(self.folder)

    def show(self, name):
        path = self.root / f"{name}.npy"
        if not path.exists():
            np.save(path, self._picture(name))
        self.camera(str(path))

    def present(self, name, card=None, pin=None):
        self.show(name)
        self.await_frames(3)
        if card:
            self.card(card)
        if pin:
            self.pin(pin)
        return self.decision()

    def camera(self, order):
        _replace(self.root / "camera", order)

    def shift_clock(self, seconds):
        _replace(self.root / "clock", str(seconds))

    def card(self, number):
        # A new count of leading zeros each time, or it would be one card held to the reader.
        self._swipes = getattr(self, "_swipes", 0) % 9 + 1
        os.write(self._card_line, f"\x02{'0' * self._swipes}{number}\r\n\x03".encode())

    def pin(self, digits):
        os.write(self._pin_line, f"{digits}#".encode())

    def drive(self, pin, level):
        (self.folder / "mock-pins").mkdir(exist_ok=True)
        with (self.folder / "mock-pins" / f"GPIO{pin}").open("a") as file:
            file.write(f"{level}\n")

    def history(self, pin=RELAY):
        """Every (time, level) that the pin was ever driven to."""
        path = self.folder / "mock-pins" / f"GPIO{pin}"
        lines = path.read_text().splitlines() if path.exists() else []
        return [(float(when), int(level)) for when, level in map(str.split, lines)]

    def levels(self, pin=RELAY):
        return [level for _, level in self.history(pin)]

    def pulse(self):
        """Waits for the newest unlock to end, and gives its length."""
        _wait_for(lambda: len(self.history()) > 1 and len(self.history()) % 2, "a whole pulse")
        (start, _), (end, _) = self.history()[-2:]
        return end - start

    def press_exit(self):
        changes = len(self.history())
        time.sleep(0.2)  # it must be seen released first
        self.drive(27, 0)
        _wait_for(lambda: len(self.history()) > changes, "the exit button to unlock")
        self.drive(27, 1)

    def children(self, module=""):
        found = []
        for status in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                parent = int(status.read_text().rpartition(")")[2].split()[1])
                if parent == self.process.pid and module in (status.parent / "cmdline").read_text():
                    found.append(int(status.parent.name))
        return found

    def kill_everything(self):
        """As `systemctl kill -s KILL` would: no process gets to tidy up."""
        self.process.send_signal(signal.SIGSTOP)
        for pid in (*self.children(), self.process.pid):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.wait()

    def run_stop_step(self, *python_options):
        lines = UNIT.read_text().replace("\\\n", "").splitlines()
        (line,) = (line for line in lines if line.startswith("ExecStopPost"))
        arguments = shlex.split(line.partition("/bin/python ")[2])
        command = [sys.executable, *python_options, *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def wait(self):
        code = self.process.wait(PATIENCE)
        self._reader.join()
        return code

    def stop(self):
        self.process.terminate()
        return self.wait()


@pytest.fixture
def site(tmp_path, enrolled, picture, serial_line):
    site = Site(tmp_path, enrolled, picture, serial_line)
    yield site
    if site.process and site.process.poll() is None:
        site.kill_everything()

"""A real terminal and server on loopback, with a camera that shows whom a test chooses."""

import json
import shutil
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial

import httpx
import pytest

from edge_ear import Recognizer
from edge_ear.capture.live import CameraFault
from edge_ear.cli.services import services, services_without_camera
from edge_ear.settings import Settings
from edge_ear.simulator import SimulatedPerson, empty_scene
from edge_ear.terminal import Terminal
from edge_ear.terminal.headless import Headless
from edge_ear.web.auth.accounts import Accounts
from edge_ear.web.service import Web

SEEDS = {"ada": 1, "bob": 7, "stranger": 9}
PATIENCE = 60
# Nothing may time out merely because the machine is busy.
DEFAULTS = {
    "web.enabled": True,
    "web.port": 0,
    "web.phone_port": 0,
    "access.trust_clock": True,
    "attempts.walk_up": False,
    "attempts.max_frames": 2,
    "attempts.patience_seconds": 0.5,
    "attempts.timeout_seconds": 100,
    "attempts.stale_seconds": 30,
    "depth.timeout_seconds": 60,
}
DOOR = {"door.relay_pin": 17, "door.pin_driver": "mock", "door.unlock_seconds": 0.2}


@cache
def frame_of(name, shot=9, **how):
    return SimulatedPerson(SEEDS[name]).frame(shot, **how) if name else empty_scene()


def _wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def _toml(value):
    return json.dumps(value, default=str)


class Camera:
    live = True

    def __init__(self):
        self.frame = frame_of(None)

    def read(self):
        time.sleep(0.1)
        if (frame := self.frame) is None:
            raise CameraFault("gone", "the camera is unplugged")
        return replace(frame, time=time.monotonic())

    def close(self):
        pass


class Served(ExitStack):
    """As `edge-ear run` puts it together, or with no `camera` as `serve` does.

    `web__port=0` sets web.port. `admin` is the token of an earlier run on that folder.
    """

    def __init__(self, folder, door=False, camera=True, admin=None, **changes):
        super().__init__()
        chosen = DEFAULTS | (DOOR if door else {})
        chosen |= {name.replace("__", "."): value for name, value in changes.items()}
        config = folder.with_suffix(".toml")
        config.write_text("".join(f"{name} = {_toml(v)}\n" for name, v in chosen.items()))
        self.folder, self.camera, self._tokens = (
            folder,
            Camera() if camera else None,
            {"admin": admin} if admin else {},
        )
        self.config, settings = config, Settings.load(config)
        if camera:
            self.terminal = Terminal(settings, folder, self.camera)
        else:
            opener = partial(Recognizer.open, folder, settings=settings)
            self.terminal = Headless(settings, folder, opener)

    def start(self):
        self.gallery = self.enter_context(self.terminal).recognizer.gallery
        self.accounts = Accounts(self.gallery)
        for service in (services if self.camera else services_without_camera)(self.terminal):
            if isinstance(self.enter_context(service), Web):
                self.url = service.url
        loop = threading.Thread(target=self.terminal.run)
        loop.start()
        self.callback(loop.join)
        self.callback(self.terminal.stop)
        self._transport = self.enter_context(httpx.HTTPTransport(verify=False))
        self.anonymous, self.admin = self.holding(None), self.client("admin")
        if self.camera:
            _wait_for(self.terminal.preview)
        return self

    def token(self, *rights, name=None):
        name = name or " ".join(rights)
        if name not in self._tokens:
            self._tokens[name] = self.accounts.add_token(name, rights, "test")[1]
        return self._tokens[name]

    def holding(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/v1", headers=headers, timeout=PATIENCE, transport=self._transport
        )

    def client(self, *rights, name=None):
        return self.holding(self.token(*rights, name=name))

    def show(self, name, **how):
        """Returns once the terminal is looking at them."""
        frame = self.camera.frame = frame_of(name, **how)
        _wait_for(lambda: (seen := self.terminal.preview()) and seen.frame.image is frame.image)

    def unplug(self):
        self.camera.frame = None
        _wait_for(lambda: "camera" in self.terminal.health()["faults"])

    def attempt(self, client, **start):
        started = client.post("/attempts", json=start).raise_for_status().json()
        status = client.get(f"/attempts/{started['id']}", params={"wait": 30}).json()
        assert status["finished"]
        return status

    def unlocks(self):
        """How often the relay's pin has been driven high."""
        return (self.folder / "mock-pins" / "GPIO17").read_text().split()[1::2].count("1")


@pytest.fixture(scope="session")
def wait_for():
    return _wait_for


@pytest.fixture(scope="session")
def frame():
    return frame_of


@pytest.fixture(scope="session")
def enrolled_folder(tmp_path_factory):
    """Makes a copy of a gallery with ada (card 1001, PIN 4711) and bob (1002, 0815)."""
    original = tmp_path_factory.mktemp("original") / "state"
    with Recognizer.open(original) as ears:
        for name, card, pin in (("ada", "1001", "4711"), ("bob", "1002", "0815")):
            ears.enroll(name, [frame_of(name, shot) for shot in range(3)])
            ears.gallery.update(name, cards=(card,), pin=pin)
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("web") / "state")


def _serving(enrolled_folder):
    with ExitStack() as running:

        def serve(folder=None, **how):
            return running.enter_context(Served(folder or enrolled_folder(), **how)).start()

        yield serve


@pytest.fixture
def serve(enrolled_folder):
    yield from _serving(enrolled_folder)


@pytest.fixture(scope="module")
def serve_for_module(enrolled_folder):
    yield from _serving(enrolled_folder)


def _left_idle(served):
    yield served
    if attempt := served.terminal.current_attempt():
        attempt.cancel()
    served.terminal.release("test")
    served.camera.frame = frame_of(None)
    _wait_for(lambda: not served.terminal.health()["faults"])


@pytest.fixture(scope="module")
def _counter(serve_for_module):
    return serve_for_module()


@pytest.fixture(scope="module")
def _door(serve_for_module):
    return serve_for_module(door=True, access__mode="pin_and_ear")


@pytest.fixture(scope="module")
def station(serve_for_module):
    """A server with no camera, shared by the module."""
    return serve_for_module(camera=False)


@pytest.fixture
def counter(_counter):
    """A terminal with no door, shared by the module."""
    yield from _left_idle(_counter)


@pytest.fixture
def door(_door):
    """A door that takes a PIN and an ear, shared by the module."""
    yield from _left_idle(_door)

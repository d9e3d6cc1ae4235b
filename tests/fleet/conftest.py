"""A station and its terminals, as galleries in this process, and a real broker."""

import json
import ssl
import threading
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from benchmarks.fleet_broker import HOST, MOSQUITTO, Broker
from edge_ear.backup.restore import restore_backup
from edge_ear.backup.writing import write_backup
from edge_ear.fleet import follower, keys, service, station
from edge_ear.fleet.host import Host
from edge_ear.fleet.replica import Replica
from edge_ear.fleet.roster import Roster
from edge_ear.gallery import Gallery
from edge_ear.storage import sealing
from edge_ear.terminal.events import Events
from edge_ear.types import Sample

PATIENCE = 60


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(sealing, "SCRYPT_COST", {"n": 16, "r": 1, "p": 1})
    monkeypatch.setattr(service, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(service, "FIRST_RETRY_SECONDS", 0.1)
    monkeypatch.setattr(service, "LAST_RETRY_SECONDS", 0.4)
    monkeypatch.setattr(service, "COMMAND_SECONDS", PATIENCE)
    monkeypatch.setattr(station, "HEAD_SECONDS", 0.0)
    monkeypatch.setattr(follower, "PATIENCE_SECONDS", 2 * PATIENCE)  # nothing may need a time-out


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.03)
        return value

    return wait


class Site:
    def __init__(self, root, stack):
        self.root, self._stack = root, stack
        self.station = self.open("station")
        keys.found(self.station)

    def open(self, name):
        return self._stack.enter_context(Gallery.open(self.root / name))

    def terminal(self, name):
        path, gallery = self.root / f"{name}.invitation", self.open(name)
        keys.invite(self.station, name, path)
        keys.join(gallery, keys.read_invitation(path))
        return gallery

    def enrol(self, name):
        crop = np.random.default_rng(list(name.encode())).integers(0, 256, (16, 12), np.uint8)
        return self.station.add_samples(name, [Sample("left", 1.0, crop)], {})

    def back_up(self):
        write_backup(self.station, self.root / "backup", "a long phrase")

    def restore(self):
        """The station's disk dies, and the backup goes onto a new one."""
        restore_backup(self.root / "backup", "a long phrase", self.root / "new-station")
        self.station = self.open("new-station")

    def sync(self, gallery, pages=100):
        """What a request and its reply do, with no broker."""
        roster, replica = Roster(self.station, keys.station_keys(self.station)), Replica(gallery)
        for _ in range(pages):
            position = replica.position()
            roster.remove_again(replica.receipts_owed())
            page = roster.page(position.sequence if roster.knows(position.edition) else None)
            if replica.apply(page, position) == position:
                return

    def agrees(self, gallery):
        return gallery.people() == self.station.people()


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


@pytest.fixture(scope="session")
def _broker(tmp_path_factory):
    if not MOSQUITTO:
        pytest.skip("needs a broker: apt-get install mosquitto")
    logins = ("station", "front", "back", "homeassistant")
    return Broker(tmp_path_factory.mktemp("broker"), logins)


@pytest.fixture
def broker(_broker):
    _broker.start()
    yield _broker
    _broker.kill()


class Running(ExitStack):
    faults = None


@pytest.fixture
def run(site, broker):
    """`run(gallery)` starts its node, and `.close()` stops it."""

    def start(gallery, login=None, **changes):
        running = everything.enter_context(Running())
        events = running.enter_context(closing(Events()))
        events.gallery = gallery
        running.faults = lambda: {part: one["reason"] for part, one in events.faults().items()}
        settings = broker.settings(login or keys.keys_of(gallery).name, **changes)
        running.enter_context(service.Node(settings, Host(gallery, events)))
        return running

    with ExitStack() as everything:
        yield start


class Client:
    """Another program on the broker. `heard` is every (topic, payload) that it is allowed."""

    def __init__(self, broker, login):
        from paho.mqtt import client as mqtt

        self.heard, self._codes, self._ready = [], {}, threading.Event()
        self._client = client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
        client.username_pw_set(login, (broker.folder / f"{login}.password").read_text().strip())
        client.tls_set_context(ssl.create_default_context(cafile=broker.folder / "ca.crt"))
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: self._ready.set()
        client.on_message = lambda _c, _d, one: self.heard.append((one.topic, one.payload))
        client.on_publish = lambda _c, _d, mid, code, _p: self._codes.update({mid: code})
        client.connect(HOST, broker.port)
        client.loop_start()
        assert self._ready.wait(PATIENCE)

    def publish(self, topic, payload, retain=False):
        """Whether the broker allowed it."""
        sent = self._client.publish(topic, payload, 1, retain)
        sent.wait_for_publish(PATIENCE)
        return not self._codes[sent.mid].is_failure

    def payloads(self, ending):
        return [payload for topic, payload in self.heard if topic.endswith(ending) and payload]

    def records(self, ending):
        return [json.loads(payload) for payload in self.payloads(ending)]

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()


@pytest.fixture
def client(broker):
    with ExitStack() as clients:
        yield lambda login: clients.enter_context(closing(Client(broker, login)))

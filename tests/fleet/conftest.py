"""A station and its terminals, as galleries in this process, and a real broker."""

import json
import ssl
import threading
import time
from contextlib import ExitStack, closing

import pytest

from benchmarks.fleet_broker import HOST, MOSQUITTO, Broker
from edge_ear.fleet import keys, service
from edge_ear.fleet.host import Host
from edge_ear.fleet.mqtt import follower, leader
from edge_ear.storage import sealing
from edge_ear.terminal.events import Events
from tests.fleet.sites import PlainEars, Site

PATIENCE = 60


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(sealing, "SCRYPT_COST", {"n": 16, "r": 1, "p": 1})
    monkeypatch.setattr(service, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(service, "FIRST_RETRY_SECONDS", 0.1)
    monkeypatch.setattr(service, "LAST_RETRY_SECONDS", 0.4)
    monkeypatch.setattr(service, "COMMAND_SECONDS", PATIENCE)
    monkeypatch.setattr(leader, "ANNOUNCE_SECONDS", 0.0)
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


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


@pytest.fixture(params=["broker", "stick"])
def exchange(request, site):
    """Both ways in which changes travel."""
    return site.sync if request.param == "broker" else site.carry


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
        running.enter_context(service.Node(settings, Host(gallery, events, PlainEars(gallery))))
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

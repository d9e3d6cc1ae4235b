"""One connection to the broker, used by one thread. Nothing is carried over to the next."""

import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from edge_ear.errors import BadInput
from edge_ear.fleet.messages import MAX_MESSAGE_BYTES
from edge_ear.fleet.mqtt.topics import Topics
from edge_ear.settings.fleet import FleetSettings
from edge_ear.storage.keyring import read_passphrase

KEEPALIVE_SECONDS = 60
CONNECT_SECONDS = 20


class LinkDown(Exception):
    """The connection cannot be had or kept. `reason` is the fault's code."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Message(NamedTuple):
    """As it arrived."""

    topic: str
    payload: bytes
    retained: bool


def tls_context(settings: FleetSettings) -> ssl.SSLContext | None:
    try:
        return ssl.create_default_context(cafile=settings.ca_file) if settings.tls else None
    except OSError as error:
        raise BadInput(f"fleet.ca_file, {settings.ca_file}: {error.strerror}") from error


def password(settings: FleetSettings) -> str | None:
    return read_passphrase(settings.password_file) if settings.password_file else None


class Link:
    """The session is clean, so the broker keeps no roster page or command for later."""

    def __init__(self, settings: FleetSettings, topics: Topics) -> None:
        self.topics = topics
        self._settings, self._where = settings, f"{settings.broker}:{settings.port}"
        self._inbox: list[Message] = []
        self._unacknowledged: dict[int, str] = {}
        self._refusal: LinkDown | None = None
        self._client = client = mqtt.Client(
            CallbackAPIVersion.VERSION2,
            f"{topics.prefix}/{topics.name}",
            protocol=mqtt.MQTTv5,
            reconnect_on_failure=False,
        )
        client.username_pw_set(topics.name, password(settings))
        if context := tls_context(settings):
            client.tls_set_context(context)
        client.will_set(topics.own("status"), "offline", qos=1, retain=True)
        client.on_connect, client.on_publish = self._on_connect, self._on_publish
        client.on_message = self._on_message

    def connect(self, stopping: Callable[[], bool]) -> None:
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = MAX_MESSAGE_BYTES
        host, port = str(self._settings.broker), self._settings.port
        try:
            self._client.connect(host, port, KEEPALIVE_SECONDS, clean_start=True, properties=limits)
        except ssl.SSLCertVerificationError as error:
            advice = "check fleet.ca_file, fleet.broker and the date"
            raise LinkDown(
                "certificate", f"{self._where}: {error.verify_message} ({advice})"
            ) from None
        except OSError as error:
            raise LinkDown("no_broker", f"{self._where}: {error.strerror or error}") from None
        deadline = time.monotonic() + CONNECT_SECONDS
        while not self._client.is_connected():
            if stopping() or time.monotonic() > deadline:
                raise LinkDown("no_broker", f"{self._where} does not answer")
            self.turn(0.25)

    def close(self) -> None:
        """The broker then publishes the will."""
        with suppress(OSError):
            goodbye = ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message")
            self._client.disconnect(goodbye)
        if socket := self._client.socket():
            socket.close()
        # These point back at us: without the cycle, the client's own sockets close at once.
        self._client.on_connect = self._client.on_publish = self._client.on_message = None

    @property
    def backed_up(self) -> bool:
        return self._client.want_write()

    @property
    def acknowledged(self) -> bool:
        """Whether the broker has taken everything that was sent with `confirm`."""
        return not self._unacknowledged

    def subscribe(self, topic: str) -> None:
        self._client.subscribe(
            topic, options=SubscribeOptions(noLocal=True, retainAsPublished=True)
        )

    def publish(
        self, topic: str, payload: bytes | str, *, retain: bool = False, confirm: bool = False
    ) -> None:
        sent = self._client.publish(topic, payload, int(confirm), retain)
        if confirm:
            self._unacknowledged[sent.mid] = topic

    def turn(self, wait: float) -> list[Message]:
        """Sends and receives what it can, waiting no longer than that for something to do."""
        code = self._client.loop(wait)
        if self._refusal:
            raise self._refusal
        if code:
            raise LinkDown("no_broker", f"{self._where} closed the connection")
        arrived, self._inbox = self._inbox, []
        return arrived

    def _on_connect(self, _client: Any, _data: Any, _flags: Any, code: ReasonCode, _: Any) -> None:
        if code.is_failure:
            message = f"{self._where} refused the login {self.topics.name}: {code}"
            self._refusal = LinkDown("login_refused", message)

    def _on_publish(self, _client: Any, _data: Any, mid: int, code: ReasonCode, _: Any) -> None:
        if code.is_failure:
            message = f"{self._where} refused {self._unacknowledged.get(mid)}: {code} (see its ACL)"
            self._refusal = LinkDown("topic_refused", message)
        else:
            self._unacknowledged.pop(mid, None)

    def _on_message(self, _client: Any, _data: Any, message: mqtt.MQTTMessage) -> None:
        self._inbox.append(Message(message.topic, bytes(message.payload), bool(message.retain)))

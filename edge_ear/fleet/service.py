"""The fleet's one thread. The door never waits for it, and goes on alone without it."""

import logging
import random
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from edge_ear.errors import BadInput, DeviceFault, EdgeEarError
from edge_ear.events import Kind, Reason
from edge_ear.fleet.host import Host
from edge_ear.fleet.keys import StationKeys, TerminalKeys, keys_of
from edge_ear.fleet.mqtt.bulletin import Bulletin
from edge_ear.fleet.mqtt.follower import Follower
from edge_ear.fleet.mqtt.leader import Leader
from edge_ear.fleet.mqtt.topics import Topics
from edge_ear.settings.fleet import FleetSettings
from edge_ear.terminal.door import entrance

if TYPE_CHECKING:
    from edge_ear.fleet.mqtt.link import Link, Message
    from edge_ear.terminal import Terminal

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
FAREWELL_SECONDS = 3.0
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 1.0, 30.0
COMMAND_SECONDS = 2.0
_OPERATOR = "mqtt"


def _say_farewell(link: "Link", leader: Leader) -> None:
    """A restriction that was made just before the station stopped must still be left behind."""
    leader.announce()
    deadline = time.monotonic() + FAREWELL_SECONDS
    while not link.acknowledged and time.monotonic() < deadline:
        link.turn(TICK_SECONDS)


class Node:
    """Keeps a connection to the broker for as long as it is entered."""

    def __init__(self, settings: FleetSettings, host: Host) -> None:
        self._settings, self._host = settings, host
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="fleet", daemon=True)

    def __enter__(self) -> Self:
        if not self._settings.broker:
            raise BadInput("no broker is set: see fleet.broker in the settings")
        if find_spec("paho") is None:
            raise DeviceFault("fleet.broker needs MQTT: pip install 'edge-ear[fleet]'")
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(5)

    def _serve(self) -> None:
        from edge_ear.fleet.mqtt.link import LinkDown

        delay = FIRST_RETRY_SECONDS
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                self._connect_and_talk()
                continue
            except Exception as error:
                if self._stopping.is_set():
                    return
                if not isinstance(error, LinkDown | EdgeEarError):
                    log.exception("the fleet's thread failed, and will start again")
                reason = "settings" if isinstance(error, BadInput) else "error"
                self._host.events.fault("fleet", getattr(error, "reason", reason), str(error))
            if time.monotonic() - began > LAST_RETRY_SECONDS:
                delay = FIRST_RETRY_SECONDS
            self._stopping.wait(delay * random.uniform(0.5, 1))  # or all would come back at once
            delay = min(2 * delay, LAST_RETRY_SECONDS)

    def _connect_and_talk(self) -> None:
        """Returns when told to stop, or when this device's place in the fleet changes."""
        from edge_ear.fleet.mqtt.link import Link

        host, settings, keys = self._host, self._settings, keys_of(self._host.gallery)
        with closing(Link(settings, Topics(settings.topic_prefix, self._name(keys)))) as link:
            link.connect(self._stopping.is_set)
            role: Leader | Follower | None = None
            if isinstance(keys, StationKeys):
                role = Leader(host, keys, link)
            elif keys:
                role = Follower(host, keys, link, settings.health_seconds)
            if settings.commands:
                link.subscribe(link.topics.own("command"))
            bulletin = Bulletin(host, settings, link, role.health if role else None)
            try:
                self._talk(link, keys, role, bulletin)
                if isinstance(role, Leader):
                    _say_farewell(link, role)
            finally:
                with suppress(EdgeEarError):
                    bulletin.save()

    def _talk(
        self,
        link: "Link",
        keys: StationKeys | TerminalKeys | None,
        role: Leader | Follower | None,
        bulletin: Bulletin,
    ) -> None:
        tick_at, greeted, settled = 0.0, False, True
        deaf_until, listened = 0.0, time.monotonic()
        while not self._stopping.is_set():
            now = time.monotonic()
            if now - listened > COMMAND_SECONDS:  # whatever has piled up meanwhile is stale
                deaf_until = now + COMMAND_SECONDS
            given, listened = listened, now  # a command may have waited since we last listened
            wait = 0 if role and role.busy else min(max(tick_at - now, 0), TICK_SECONDS)
            messages = link.turn(wait)
            for message in messages:
                if message.topic == link.topics.own("command"):
                    self._obey(message, given, stale=time.monotonic() < deaf_until)
                elif role:
                    role.receive(message)
            if tick := time.monotonic() >= tick_at:
                tick_at = time.monotonic() + TICK_SECONDS
                if keys_of(self._host.gallery) != keys:
                    return
            if role and (tick or messages or role.busy):
                role.work()
            if link.acknowledged and (tick or not settled):
                if greeted:  # the broker has accepted what we publish, not just the login
                    self._host.events.recovered("fleet")
                bulletin.work()
                greeted = True
            settled = link.acknowledged

    def _name(self, keys: StationKeys | TerminalKeys | None) -> str:
        chosen = self._settings.name
        if keys and chosen not in (None, keys.name):
            raise BadInput(f"fleet.name is {chosen}, but the fleet knows this as {keys.name}")
        if name := keys.name if keys else chosen:
            return name
        raise BadInput("this has no name: run `edge-ear fleet init` or `join`, or set fleet.name")

    def _obey(self, message: "Message", given: float, stale: bool) -> None:
        command = message.payload[:20].decode(errors="replace")
        if not command:
            return  # someone is clearing a retained one
        reason = None
        if command not in self._settings.commands or command not in self._host.commands:
            reason = Reason.NOT_ALLOWED
        elif message.retained:  # it would come again with every connection
            reason = Reason.RETAINED
        elif stale and command != "lockdown":
            reason = Reason.STALE
        else:
            try:
                self._host.commands[command](given + entrance.COMMAND_SECONDS)
            except entrance.CommandExpired:
                reason = Reason.STALE
            except EdgeEarError:
                reason = Reason.DOOR_REFUSED
        if reason:
            self._host.events.emit(Kind.COMMAND_REFUSED, reason=reason)


class Fleet(Node):
    """The node of a running terminal."""

    def __init__(self, terminal: "Terminal") -> None:
        commands: dict[str, Callable[[float], object]] = {
            "unlock": lambda deadline: terminal.unlock(_OPERATOR, deadline=deadline),
            "lockdown": lambda _: terminal.lockdown(_OPERATOR),
            "release": lambda deadline: terminal.release(_OPERATOR, deadline),
        }
        recognizer = terminal.recognizer
        host = Host(recognizer.gallery, terminal.events, recognizer, terminal.health, commands)
        super().__init__(terminal.settings.fleet, host)

"""What the broker and its other clients may read: health, and events with nobody named."""

import json
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from edge_ear.events import Event, Kind, iso_time
from edge_ear.fleet import logs
from edge_ear.fleet.host import Host, steady_part
from edge_ear.fleet.mqtt import home_assistant
from edge_ear.settings.fleet import FleetSettings

if TYPE_CHECKING:
    from edge_ear.fleet.mqtt.link import Link

SHOWN = ("reason", "via", "part", "accepted", "happened")
SAVE_SECONDS = 10.0
NOTICE_SECONDS = 30.0
_PUBLISHED = "fleet/published"


class Bulletin:
    """Publishes this device's health and its own log."""

    def __init__(
        self,
        host: Host,
        settings: FleetSettings,
        link: "Link",
        roster_health: Callable[[], dict[str, Any]] | None,
    ) -> None:
        self._host, self._gallery, self._settings, self._link = host, host.gallery, settings, link
        self._roster_health = roster_health
        self._backlog_end = self._gallery.audit.last_seq()
        log, seq = self._gallery.state.get(_PUBLISHED, ("", 0))
        self._sent = self._taken = self._saved = seq if log == self._gallery.id else 0
        self._steady: dict[str, Any] = {}
        self._discovery: dict[str, str] = {}
        self._health_at = self._save_at = 0.0

    def work(self) -> None:
        if not self._link.acknowledged:
            return
        self._taken = self._sent
        self._publish_health()
        for event in self._gallery.events(
            self._sent, limit=logs.BATCH, personal=self._settings.share_names
        ):
            if event.event != Kind.IMPORTED and not event.remote:
                self._publish_event(event)
            self._sent = event.seq
        if time.monotonic() >= self._save_at:
            self.save()

    def save(self) -> None:
        if self._taken != self._saved:
            self._save_at = time.monotonic() + SAVE_SECONDS
            self._gallery.state.put(_PUBLISHED, [self._gallery.id, self._taken])
            self._saved = self._taken

    def _publish_health(self) -> None:
        link, health = self._link, self._host.health()
        if self._roster_health:
            health["roster"] = self._roster_health()
        steady = steady_part(health)
        if steady == self._steady and time.monotonic() < self._health_at:
            return
        if self._settings.home_assistant:
            prefix, commands = self._settings.discovery_prefix, self._settings.commands
            for topic, config in home_assistant.discovery(
                prefix, link.topics, health.get("door"), commands
            ):
                if self._discovery.get(topic) != config:
                    self._discovery[topic] = config
                    link.publish(topic, config, retain=True)
        link.publish(link.topics.own("health"), json.dumps(health), retain=True)
        if not self._steady:
            link.publish(link.topics.own("status"), "online", retain=True, confirm=True)
        self._steady, self._health_at = steady, time.monotonic() + self._settings.health_seconds

    def _publish_event(self, event: Event) -> None:
        link = self._link
        shown = {name: event.details[name] for name in SHOWN if name in event.details}
        if self._settings.share_names and event.person:
            shown["person"] = event.person
        place = {"log": self._gallery.id, "seq": event.seq, "time": iso_time(event.time)}
        record = {"event": event.event, "terminal": link.topics.name, **place, **shown}
        link.publish(link.topics.own("event"), json.dumps(record), confirm=True)
        # Automations act on a notice at once, so one from the queue would act hours late.
        fresh = event.seq > self._backlog_end and time.time() - event.time < NOTICE_SECONDS
        if fresh and event.event in home_assistant.NOTICES:
            link.publish(
                link.topics.own("notice"), json.dumps({"event_type": event.event, **shown})
            )

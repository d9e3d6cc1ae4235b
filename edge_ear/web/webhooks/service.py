"""Keeps a thread going for each webhook, so that a slow receiver holds up nobody else."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from edge_ear.errors import EdgeEarError
from edge_ear.web.host import Device
from edge_ear.web.service import MISSING, installed
from edge_ear.web.webhooks.register import Webhook, Webhooks

if TYPE_CHECKING:
    from edge_ear.web.webhooks.delivery import Delivery

ROUND_SECONDS = 0.5


class Sender:
    """Delivers while it is entered. A webhook that fails is a fault in the device's health."""

    def __init__(self, device: Device) -> None:
        self._events, self._gallery = device.events, device.recognizer.gallery
        self._running: dict[str, tuple[Delivery, threading.Thread]] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="webhooks", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(5)
        for _delivery, thread in self._running.values():
            thread.join(1)

    def _supervise(self) -> None:
        while not self._stopping.wait(ROUND_SECONDS):
            with suppress(EdgeEarError):  # the daemon reports a gallery that fails
                wanted = Webhooks(self._gallery).all()
                failures = [
                    f"webhook {one.name}: {why}" for one in wanted if (why := self._failure(one))
                ]
                self._running = {key: r for key, r in self._running.items() if r[1].is_alive()}
                if failures:
                    self._events.fault("webhooks", "undelivered", failures[0])
                else:
                    self._events.recovered("webhooks")

    def _failure(self, webhook: Webhook) -> str | None:
        """Starts its delivery if that is not under way."""
        if webhook.id not in self._running:
            if not installed():
                return f"it needs {MISSING}"
            from edge_ear.web.webhooks.delivery import Delivery

            delivery = Delivery(self._gallery, webhook, self._stopping)
            thread = threading.Thread(target=delivery.run, name="webhook", daemon=True)
            self._running[webhook.id] = delivery, thread
            thread.start()
        return self._running[webhook.id][0].failing

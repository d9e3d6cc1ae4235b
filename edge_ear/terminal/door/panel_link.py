"""Keeps the line to an OSDP panel serviced, and opens its port again when it fails."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from edge_ear.errors import EdgeEarError
from edge_ear.settings.readers import OsdpSettings
from edge_ear.terminal.events import Events

SERVICE_SECONDS = 0.02
RETRY_SECONDS = 2.0
CONNECT_TURNS = 500  # ten seconds for the panel to find us


class PanelLink:
    def __init__(
        self, settings: OsdpSettings, events: Events, tampered: Callable[[], bool]
    ) -> None:
        from edge_ear.hardware import panel

        self._open = partial(panel.Panel, settings, tampered)
        self._bits = partial(panel.card_bits, length=settings.card_bits)
        self._panel = self._open()
        self._working = True
        self._events = events
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="panel", daemon=True)
        self._thread.start()

    def refusal(self, cards: Sequence[str]) -> str | None:
        if self._bits(cards) is None:
            return "no_card"
        return None if self._working and self._panel.online else "panel_offline"

    def send(self, cards: Sequence[str]) -> None:
        if self._working and (bits := self._bits(cards)):
            self._panel.send_card(bits)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._panel.close()

    def _serve(self) -> None:
        offline_turns = 0
        while not self._closed.wait(SERVICE_SECONDS if self._working else RETRY_SECONDS):
            try:
                if not self._working:
                    self._panel, self._working = self._open(), True
                self._panel.service()
            except (OSError, EdgeEarError) as error:
                self._working = False
                self._panel.close()
                self._events.fault("panel", "port", f"the panel's port failed: {error}")
                continue
            offline_turns = 0 if self._panel.online else offline_turns + 1
            if not offline_turns:
                self._events.recovered("panel")
            elif offline_turns > CONNECT_TURNS:
                message = "no secure channel: check the bus, address, baud and key"
                self._events.fault("panel", "offline", message)

"""Keeps the line to an OSDP panel serviced, and opens its port again when it fails."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from edge_ear.errors import EdgeEarError
from edge_ear.events import Reason
from edge_ear.hardware.panel import Panel, card_bits
from edge_ear.settings.readers import OsdpSettings
from edge_ear.terminal.events import Events

SERVICE_SECONDS = 0.02
RETRY_SECONDS = 2.0
CONNECT_TURNS = 500  # ten seconds for the panel to find us


class PanelLink:
    """A missing adapter, key or library is a fault that is tried again, also at the start."""

    def __init__(
        self, settings: OsdpSettings, events: Events, tampered: Callable[[], bool]
    ) -> None:
        self._open = partial(Panel, settings, tampered)
        self._bits = partial(card_bits, length=settings.card_bits)
        self._panel: Panel | None = None
        self._events = events
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="panel", daemon=True)
        self._thread.start()

    def refusal(self, cards: Sequence[str]) -> Reason | None:
        if self._bits(cards) is None:
            return Reason.NO_CARD
        return None if (panel := self._panel) and panel.online else Reason.PANEL_OFFLINE

    def send(self, cards: Sequence[str]) -> None:
        if (panel := self._panel) and (bits := self._bits(cards)):
            panel.send_card(bits)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _serve(self) -> None:
        while not self._closed.is_set():
            try:
                with closing(self._open()) as self._panel:
                    self._keep_serviced(self._panel)
            except (OSError, EdgeEarError) as error:
                self._events.fault("panel", "port", f"the line to the panel is down: {error}")
            finally:
                self._panel = None
            self._closed.wait(RETRY_SECONDS)

    def _keep_serviced(self, panel: Panel) -> None:
        offline_turns = 0
        while not self._closed.wait(SERVICE_SECONDS):
            panel.service()
            offline_turns = 0 if panel.online else offline_turns + 1
            if not offline_turns:
                self._events.recovered("panel")
            elif offline_turns > CONNECT_TURNS:
                message = "no secure channel: check the bus, address, baud and key"
                self._events.fault("panel", "offline", message)

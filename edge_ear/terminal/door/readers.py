"""Listens to card readers and keypads, and finds them again after they are unplugged."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import inf

from edge_ear.errors import DeviceFault
from edge_ear.hardware.ports import Port, SerialText, UsbKeys
from edge_ear.hardware.typed import CARD_PAUSE, PIN_PAUSE, Entry
from edge_ear.settings.readers import ReaderSettings
from edge_ear.terminal.events import Events

RETRY_SECONDS = 1.0
REPEAT_SECONDS = 1.0  # some readers repeat a card for as long as it is held
BAD_READ_SECONDS = 10.0  # a noisy line must not fill the log

Submit = Callable[[str], object]


class Readers:
    def __init__(self, events: Events, on_card: Submit, on_pin: Submit) -> None:
        self._events, self._on_card, self._on_pin = events, on_card, on_pin
        self._wiegand_keys = Entry(PIN_PAUSE)
        self._last_card = ("", -inf)
        self._last_bad_read = -inf
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    def open(self, settings: ReaderSettings) -> None:
        serial = partial(SerialText, baud=settings.serial_baud)
        for name in ("usb_card", "usb_keypad", "serial_card", "serial_keypad"):
            if path := getattr(settings, name):
                connect = partial(UsbKeys if name.startswith("usb") else serial, path)
                thread = threading.Thread(target=self._listen, args=(name, connect), daemon=True)
                self._threads.append(thread)
                thread.start()

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            thread.join()

    def on_wiegand(self, kind: str, text: str) -> None:
        now = time.monotonic()
        if kind == "card":
            self._wiegand_keys.feed("*", now)
            self._card(text)
        elif kind == "key":
            for pin in self._wiegand_keys.feed(text, now):
                self._on_pin(pin)
        elif now - self._last_bad_read > BAD_READ_SECONDS:
            self._last_bad_read = now
            self._events.emit("bad_read", reason=text)

    def _card(self, card: str) -> None:
        (last, when), now = self._last_card, time.monotonic()
        self._last_card = (card, now)
        if card != last or now - when > REPEAT_SECONDS:
            self._on_card(card)

    def _listen(self, name: str, connect: Callable[[], Port]) -> None:
        pause, submit = (CARD_PAUSE, self._card) if "card" in name else (PIN_PAUSE, self._on_pin)
        while not self._closed.is_set():
            try:
                with closing(connect()) as port:
                    self._events.recovered(name)
                    entry = Entry(pause)
                    while not self._closed.is_set():
                        for text in entry.feed(port.read(), time.monotonic()):
                            submit(text)
            except (OSError, DeviceFault) as error:
                message = f"{error}: check its cable, and readers.{name}"
                self._events.fault(name, "unplugged", message)
                self._closed.wait(RETRY_SECONDS)

"""Listens to card readers and keypads, and finds them again after they are unplugged."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from math import inf
from pathlib import Path

from edge_ear.errors import DeviceFault
from edge_ear.events import Kind, Reason
from edge_ear.hardware.ports import Port, SerialText, UsbKeys
from edge_ear.hardware.typed import CARD_PAUSE, PIN_PAUSE, Entry, card_number
from edge_ear.settings.readers import ReaderSettings
from edge_ear.terminal.events import Events

RETRY_SECONDS = 1.0
REPEAT_SECONDS = 1.0  # some readers repeat a card for as long as it is held
BAD_READ_SECONDS = 10.0  # a noisy line must not fill the log
OLDEST_READ = 5.0  # a card or PIN that waited longer would open the door for whoever comes next

Submit = Callable[[str], object]


class Readers:
    """Hands on each whole card number and PIN, from a thread for each port."""

    def __init__(self, events: Events, on_card: Submit, on_pin: Submit) -> None:
        self._events, self._on_card, self._on_pin = events, on_card, on_pin
        self._wiegand_keys = Entry(PIN_PAUSE)
        self._last_card = ("", -inf)
        self._last_bad_read = -inf
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    def open(self, settings: ReaderSettings) -> None:
        for name, path in settings.ports.items():
            arguments = (name, path, settings.serial_baud)
            thread = threading.Thread(target=self._listen, args=arguments, name=name, daemon=True)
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
        else:
            self._bad_read(text)

    def _bad_read(self, reason: str) -> None:
        if (now := time.monotonic()) - self._last_bad_read > BAD_READ_SECONDS:
            self._last_bad_read = now
            self._events.emit(Kind.BAD_READ, reason=reason)

    def _card(self, line: str) -> None:
        if (card := card_number(line)) is None:
            self._bad_read("format")
            return
        (last, when), now = self._last_card, time.monotonic()
        self._last_card = (line, now)
        if line != last or now - when > REPEAT_SECONDS:
            self._on_card(card)

    def _listen(self, name: str, path: Path, baud: int) -> None:
        keypad = name.endswith("keypad")
        while not self._closed.is_set():
            try:
                port = UsbKeys(path, keypad) if name.startswith("usb") else SerialText(path, baud)
                with closing(port):
                    self._events.recovered(name)
                    self._follow(port, keypad)
            except DeviceFault as error:
                self._events.fault(name, "no_library", str(error))
            except OSError as error:
                message = f"{error}: check its cable, and readers.{name}"
                self._events.fault(name, "unplugged", message)
            self._closed.wait(RETRY_SECONDS)

    def _follow(self, port: Port, keypad: bool) -> None:
        pause, submit = (PIN_PAUSE, self._on_pin) if keypad else (CARD_PAUSE, self._card)
        entry, listened = Entry(pause), time.monotonic()
        deaf_until = -inf
        while not self._closed.is_set():
            characters, now = port.read(), time.monotonic()
            if now - listened > OLDEST_READ:  # we were frozen, and the kernel kept what came
                entry, deaf_until = Entry(pause), now + REPEAT_SECONDS
            listened = now
            if now >= deaf_until:
                for text in entry.feed(characters, now):
                    submit(text)
            elif characters:
                self._bad_read(Reason.STALE)

"""Acts as an OSDP reader for an existing access panel, over the secure channel only."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.hardware.ports import need_library
from edge_ear.hardware.wiegand import DATA_BITS, encode
from edge_ear.settings.readers import OsdpSettings

DELIVERY_SECONDS = 2.0  # after that, a card would open the door for whoever comes next
SHORTEST_PACKET = 7
ANSWER_SECONDS = 0.2  # after that, the panel has moved on to another reader


def read_key(path: Path) -> bytes:
    try:
        key = bytes.fromhex(path.read_text("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except ValueError:
        key = b""
    if len(key) != 16:
        raise BadInput(f"{path}: an OSDP key is 32 hex digits")
    return key


def card_bits(cards: Iterable[str], length: int) -> str | None:
    """The first of the cards that the panel's format can carry."""
    numbers = (int(card) for card in cards if card.isdecimal())
    return next((encode(n, length) for n in numbers if n < 1 << DATA_BITS[length]), None)


class Bus:
    """libosdp's channel to the port, which hands it at most one packet's end at a time.

    libosdp handles one packet for each refresh, and every reader on the bus hears all of them.
    Given everything at once, it would fall behind until its own buffer overflowed.
    """

    def __init__(self, port: Any) -> None:
        self.port = port
        self.unread = bytearray()
        self._listened = inf

    def listen(self) -> None:
        """Raises OSError when the port is gone, which libosdp would swallow."""
        self.unread += self.port.read(self.port.in_waiting)
        now = time.monotonic()
        if now - self._listened > ANSWER_SECONDS:  # a late answer would talk over another reader
            self.unread.clear()
        self._listened = now

    def read(self, max_bytes: int) -> bytes:
        piece = bytes(self.unread[: min(max_bytes, SHORTEST_PACKET)])
        del self.unread[: len(piece)]
        return piece

    def write(self, packet: bytes) -> int:
        return int(self.port.write(packet))

    def flush(self) -> None:
        """Nothing is thrown away: the next packet may be for us."""


class Panel:
    """Our end of the line. Call `service` every 20 ms: the protocol wants an answer within 200."""

    def __init__(self, settings: OsdpSettings, tampered: Callable[[], bool]) -> None:
        osdp, serial = (need_library(name, "OSDP", "osdp") for name in ("osdp", "serial"))
        assert settings.key_file is not None
        key = read_key(settings.key_file)
        try:
            port = serial.Serial(str(settings.port), settings.baud, timeout=0, write_timeout=0.2)
        except serial.SerialException as error:
            raise DeviceFault(f"the panel's port: {error}; check readers.osdp.port") from error
        osdp.Channel.register(Bus)
        self._bus = Bus(port)
        self._osdp, self._tampered = osdp, tampered
        self._tamper_told = False
        self._expiries: deque[float] = deque()  # of the cards that the panel has yet to fetch
        self._lock = threading.Lock()
        info = osdp.PDInfo(
            settings.address,
            self._bus,
            scbk=key,
            flags=[osdp.LibFlag.EnforceSecure],
            baud_rate=settings.baud,
        )
        can = osdp.Capability
        abilities: list[Any] = [
            (can.CardDataFormat, 1, 0),
            (can.LEDControl, 1, 1),
            (can.AudibleControl, 1, 1),
        ]
        self._reader = osdp.PeripheralDevice(
            info,
            osdp.PDCapabilities(abilities),
            osdp.LogLevel.Emergency,
            self._answer,
            self._settled,
        )

    @property
    def online(self) -> bool:
        return bool(self._reader.is_online() and self._reader.is_sc_active())

    def send_card(self, bits: str) -> bool:
        size = -(-len(bits) // 8)
        data = int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")
        with self._lock:
            self._expire()
            card = self._osdp.events.CardRead(data=data, bits=len(bits))
            if not (self.online and self._reader.submit_event(card)):
                return False
            self._expiries.append(time.monotonic() + DELIVERY_SECONDS)
            return True

    def service(self) -> None:
        """Raises OSError when the port is gone."""
        self._bus.listen()
        with self._lock:
            self._expire()
            for _ in range(len(self._bus.unread) // SHORTEST_PACKET + 1):
                self._reader.ctx.refresh()
            if self.online and self._tampered() != self._tamper_told:
                self._tamper_told = not self._tamper_told
                self._reader.submit_event(self._local_status(self._osdp.events.Status))
        while not self._reader.command_queue.empty():  # libosdp keeps a copy of every command
            self._reader.command_queue.get()

    def close(self) -> None:
        self._bus.port.close()

    def _expire(self) -> None:
        if self._expiries and time.monotonic() > self._expiries[0]:
            self._reader.flush_events()
            self._expiries.clear()
            self._tamper_told = False

    def _settled(self, event: Any, _status: Any) -> None:
        if isinstance(event, self._osdp.events.CardRead) and self._expiries:
            self._expiries.popleft()

    def _local_status(self, message: type) -> Any:
        return message(type=self._osdp.StatusReportType.Local, report=bytes([self._tampered(), 0]))

    def _answer(self, command: Any) -> Any:
        commands, local = self._osdp.commands, self._osdp.StatusReportType.Local
        if isinstance(command, commands.Status) and command.type == local:
            return self._local_status(commands.Status)
        if isinstance(command, (commands.LED, commands.Buzzer)):
            return None
        # A new key or address would be lost at the next start; both are settings.
        raise self._osdp.NakError(self._osdp.NakCode.Record)

"""Collects a Wiegand reader's pulses into messages."""

from collections import deque
from collections.abc import Sequence
from math import inf

from gpiozero import Factory, InputDevice

from edge_ear.hardware.pins import claim
from edge_ear.hardware.wiegand import Read, decode

GAP = 0.025  # of silence between messages; bits are 1 to 20 ms apart
SETTLE = 0.05  # for the last edges to reach us
STALL = 2.0  # bits that waited while we did not run for this long are too old to act on


class WiegandReader:
    """Python cannot time 50 microsecond pulses, so bits are ordered by the kernel's stamps."""

    def __init__(self, pins: Sequence[int], factory: Factory) -> None:
        self._edges: deque[tuple[float, str]] = deque(maxlen=512)
        self._newest: tuple[float, str] | None = None
        self._quiet_since = 0.0
        self._polled, self._deaf_until = inf, -inf
        self._wires = [claim(InputDevice, number, factory, pull_up=True) for number in pins]
        for wire, on_edge in zip(self._wires, (self._zero, self._one), strict=True):
            wire.pin.edges = "falling"
            wire.pin.when_changed = on_edge

    def _zero(self, ticks: float, _level: int) -> None:
        self._edges.append((ticks, "0"))

    def _one(self, ticks: float, _level: int) -> None:
        self._edges.append((ticks, "1"))

    def poll(self, now: float) -> list[Read]:
        """The messages that are complete."""
        if now - self._polled > STALL:
            self._deaf_until = now + 4 * SETTLE
        self._polled = now
        if now < self._deaf_until:
            self._edges.clear()
        if not self._edges:
            return []
        if self._edges[-1] is not self._newest:
            self._newest, self._quiet_since = self._edges[-1], now
        if now - self._quiet_since < SETTLE:
            return []
        messages: list[str] = []
        previous = None
        for ticks, bit in sorted(self._edges.popleft() for _ in range(len(self._edges))):
            if previous is None or ticks - previous > GAP:
                messages.append("")
            messages[-1] += bit
            previous = ticks
        return [decode(bits) for bits in messages]

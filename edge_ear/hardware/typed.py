"""Turns single characters from a reader or keypad into whole cards and PINs."""

import re
from contextlib import suppress
from math import inf

from edge_ear.errors import BadInput
from edge_ear.people import clean_card

LONGEST = 64
CARD_PAUSE = 1.0
PIN_PAUSE = 10.0
ENTER = "#\r\n\x03"  # 3 and 2 are ETX and STX, with which serial readers frame a card
CLEAR = "*\x02\x1b\b"
# Only words for the card itself: a line such as `SAK: 08` is the same for every card.
_LABEL = re.compile(r"((card|tag|rfid|n?uid|id|csn|serial|number|no|value)[ .:=]*)+", re.IGNORECASE)


def card_number(line: str) -> str | None:
    """The number in a reader's line, such as `0004A3`, `077,30211` or `Card UID: 04 A3 2B 1C`."""
    if label := _LABEL.match(line):
        line = line[label.end() :]
    with suppress(BadInput):
        return clean_card(re.sub(r"\b0[xX]", "", line).replace(",", ":"))
    return None


class Entry:
    """What is half typed is forgotten after `pause`, so the next person does not inherit it."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._text = ""
        self._last = -inf

    def feed(self, characters: str, now: float) -> list[str]:
        if not characters:
            return []
        if now - self._last > self._pause:
            self._text = ""
        self._last = now
        finished = []
        for character in characters:
            if character in ENTER and self._text.strip() and len(self._text) <= LONGEST:
                finished.append(self._text.strip())
            ended = character in ENTER or character in CLEAR
            self._text = "" if ended else (self._text + character)[: LONGEST + 1]
        return finished

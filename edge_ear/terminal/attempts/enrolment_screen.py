"""Keeps the camera waiting while an ear could be checked, but not enrolled."""

from dataclasses import replace
from math import inf

from edge_ear.terminal.attempts.frames import Looks
from edge_ear.terminal.attempts.watcher import Sight

LINGERS = 0.5
"""Seconds. An ear near the limit flickers across it, and would get in on its luckiest frames."""


class Flaws:
    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        self._flaw: str | None = None
        self._until = -inf

    def screen(self, sight: Sight) -> Sight:
        """The same sight, or one with the flaw as its hint in place of its sample."""
        if sight.sample is None:
            return sight
        if sight.sample.flaw:
            self._flaw, self._until = sight.sample.flaw, sight.time + LINGERS
            self._looks.drop_newest(if_after=sight.time - LINGERS)
        return replace(sight, sample=None, hint=self._flaw) if sight.time < self._until else sight

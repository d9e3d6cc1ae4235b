"""Everyone's vectors in memory, to shortlist a large gallery by one product."""

from collections.abc import Iterable

import numpy as np

from edge_ear.recognizer.templates import BySide
from edge_ear.types import SIDES, Side

LEADING = 64
"""Vectors put their strongest directions first, so a search reads only these for most rows."""
RECHECKED, SAMPLED_EVERY = 512, 16


class _Rows:
    """The vectors of one side. A freed row is zeroed and used again."""

    def __init__(self) -> None:
        self.leading = np.empty((0, 0), np.float32)
        self.rest = np.empty((0, 0), np.float16)
        self.owners: list[str | None] = []
        self.rows_of: dict[str, list[int]] = {}
        self.free: list[int] = []

    def add(self, person_id: str, vector: np.ndarray) -> None:
        if not self.free:
            self._grow(len(vector))
        row = self.free.pop()
        self.leading[row], self.rest[row] = vector[:LEADING], vector[LEADING:]
        self.owners[row] = person_id
        self.rows_of.setdefault(person_id, []).append(row)

    def remove(self, person_id: str) -> None:
        for row in self.rows_of.pop(person_id, []):
            self.leading[row], self.rest[row], self.owners[row] = 0, 0, None
            self.free.append(row)

    def _grow(self, width: int) -> None:
        old, more = len(self.owners), len(self.owners) // 8 + 32
        leading = np.zeros((old + more, min(width, LEADING)), np.float32)
        rest = np.zeros((old + more, max(width - LEADING, 0)), np.float16)
        if old:
            leading[:old], rest[:old] = self.leading, self.rest
        self.leading, self.rest = leading, rest
        self.owners += [None] * more
        self.free = list(range(old + more - 1, old - 1, -1))

    def nearest(self, probe: np.ndarray, people: int) -> list[str]:
        if not self.rows_of:
            return []
        rough = self.leading @ probe[:LEADING]
        rough[self.free] = -np.inf
        rechecked, found = RECHECKED, self._best(probe, rough, RECHECKED, people)
        # One person's many samples can fill every row that was rechecked.
        while len(found) < min(people, len(self.rows_of)) and rechecked < len(rough):
            rechecked *= 8
            found = self._best(probe, rough, rechecked, people)
        return found

    def _best(self, probe: np.ndarray, rough: np.ndarray, rechecked: int, people: int) -> list[str]:
        # About that many rows pass a bar that is read off a sample, which spares ranking them all.
        sampled, rank = rough[::SAMPLED_EVERY], rechecked // SAMPLED_EVERY
        bar = np.partition(sampled, -rank)[-rank] if len(sampled) > rank else -np.inf
        rows = np.flatnonzero(rough >= bar)
        exact = rough[rows] + self.rest[rows].astype(np.float32) @ probe[LEADING:]
        found: list[str] = []
        for row in rows[np.argsort(-exact)].tolist():
            if (owner := self.owners[row]) and owner not in found:
                found.append(owner)
                if len(found) == people:
                    break
        return found


class Index:
    def __init__(self) -> None:
        self._sides = {side: _Rows() for side in SIDES}

    def put(self, person_id: str, vectors: BySide) -> None:
        self.remove([person_id])
        for side, theirs in vectors.items():
            for vector in theirs.values():
                self._sides[side].add(person_id, vector)

    def remove(self, person_ids: Iterable[str]) -> None:
        for person_id in person_ids:
            for rows in self._sides.values():
                rows.remove(person_id)

    def nearest(self, probe: np.ndarray, side: Side, people: int) -> list[str]:
        return self._sides[side].nearest(probe, people)

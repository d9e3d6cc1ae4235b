"""One matcher's similarities on one protocol: sample by sample, then person by person."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from edge_ear.scoring.similarities import Similarities, agreement_of
from edge_ear.types import SIDES
from training.data import dev

MOST_POOLED = 5


@dataclass(frozen=True)
class Table:
    """Probes, or pooled attempts, by people. `own` marks each one's owner."""

    name: str
    source: str
    found: Similarities
    own: np.ndarray

    @property
    def strangers(self) -> np.ndarray:
        return (self.found.samples > 0) & ~self.own


@dataclass(frozen=True)
class Trial:
    """`raw` is probes by enrolled samples, and `terms` their shared conditions.

    `vector` gives a sample's unit vector, for a matcher that has them.
    """

    protocol: dev.Protocol
    raw: np.ndarray
    terms: np.ndarray
    vector: dev.Template | None
    whole_records: bool = True

    def one_photo(self) -> "Trial":
        """As if each had enrolled only the view that the probe's owner fits best.

        Where everyone has the same views, that is a stranger's best chance for one sample.
        """
        (starts, own), single = self.protocol.people(), np.full_like(self.raw, np.nan)
        for row, similarities in enumerate(self.raw):
            known = np.flatnonzero(np.isfinite(similarities))
            theirs = np.split(known, np.searchsorted(known, starts[1:]))
            views = [similarities[c].argmax() for c in compress(theirs, own[row]) if c.size] or [0]
            kept = [columns[views[0] % columns.size] for columns in theirs if columns.size]
            single[row, kept] = similarities[kept]
        protocol = replace(self.protocol, name=f"{self.protocol.name}, one photo")
        return replace(self, protocol=protocol, raw=single, whole_records=False)

    @cached_property
    def _people(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each person's number of samples; then, by probe, their agreement and who owns it."""
        protocol, (starts, own) = self.protocol, self.protocol.people()
        agreement = np.ones(own.shape)
        for side in SIDES if self.vector and self.whole_records else ():
            shown = [sample.side == side for _, _, sample in protocol.enrolled]
            vectors = np.array([self.vector(e[2]) for e in compress(protocol.enrolled, shown)])
            rows = [sample.side == side for _, _, sample in protocol.probes]
            agreement[rows] = agreement_of(vectors, np.add.reduceat(shown, starts, dtype=int))
        return np.diff(starts, append=len(protocol.enrolled)), agreement, own

    def table(self, weights: np.ndarray) -> Table:
        """With the shared conditions taken off, by these weights."""
        samples, agreement, own = self._people
        found = Similarities.of(self.raw - np.tensordot(weights, self.terms, 1), samples, agreement)
        return Table(self.protocol.name, self.protocol.source, found, own)

    def pooled(self, table: Table, typical: float, both_ears: bool) -> Table | None:
        """Its table, with each person's probes taken a few at a time."""
        probes, groups = [sample for _, _, sample in self.protocol.probes], defaultdict(list)
        for row, (_, person, sample) in enumerate(self.protocol.probes):
            groups[person, both_ears or sample.side].append(row)
        attempts = []
        for rows in groups.values():
            count = -(-len(rows) // MOST_POOLED)
            if len(rows) > 1 and len({probes[row].side for row in rows}) == 1 + both_ears:
                attempts += [rows[start::count] for start in range(count)]
        if not (attempts and self.vector):
            return None
        found = [
            table.found.rows(rows).pooled(
                np.array([self.vector(probes[row]) for row in rows]), np.ones(len(rows)), typical
            )
            for rows in attempts
        ]
        name = f"{table.name}, {'both ears ' * both_ears}pooled"
        own = table.own[[rows[0] for rows in attempts]]
        return Table(name, table.source, Similarities.stacked(found), own)

"""Made-up sites of any size, drawn from a protocol's similarities."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from edge_ear.scoring.site import SiteModel
from training.data.dev import Protocol


@dataclass
class Table:
    """Probes by people. `others` is each probe's mean similarity with those it is judged against.

    In a mixed site those are another camera's people, and so are not the table's own columns.
    """

    name: str
    source: str
    best: np.ndarray
    mean: np.ndarray
    samples: np.ndarray
    own: np.ndarray
    others: np.ndarray
    agreement: np.ndarray | float
    mixed: bool = False

    @classmethod
    def of(cls, protocol: Protocol, raw: np.ndarray, agreement: np.ndarray | float) -> "Table":
        starts, own = protocol.people()
        samples = np.add.reduceat(np.isfinite(raw).astype(int), starts, axis=1)
        total = np.add.reduceat(np.where(np.isfinite(raw), raw, 0), starts, axis=1)
        mean = np.where(samples > 0, total / samples.clip(1), np.nan)
        # The probe's owner is never among the others: they would only help to refuse it.
        others = np.where(own, np.nan, mean)
        best = np.fmax.reduceat(raw, starts, axis=1)
        return cls(protocol.name, protocol.source, best, mean, samples, own, others, agreement)

    def one_photo(self, protocol: Protocol, raw: np.ndarray) -> "Table":
        """As if each had enrolled only the view that the probe's owner fits best.

        Where everyone has the same views, that is a stranger's best chance for one sample.
        """
        starts, single = protocol.people()[0], np.full(self.best.shape, np.nan)
        for row, similarities in enumerate(raw):
            theirs = [own[np.isfinite(own)] for own in np.split(similarities, starts[1:])]
            views = [own.argmax() for own in compress(theirs, self.own[row]) if own.size] or [0]
            single[row] = [own[views[0] % own.size] if own.size else np.nan for own in theirs]
        changes = {"best": single, "mean": single, "others": np.where(self.own, np.nan, single)}
        return replace(
            self,
            name=f"{self.name}, one photo",
            samples=self.samples.clip(0, 1),
            agreement=1.0,
            **changes,
        )

    def at_site(self, model: SiteModel, size: int, rng: np.random.Generator) -> list[tuple]:
        """For strangers, then owners: normalised similarities and tries, with `size`
        others enrolled, or as many as there are."""
        joined = model.joined(self.best, self.mean, self.agreement)
        raw = np.full(joined.shape, np.nan)
        for row, others in enumerate(self.others):
            known = np.flatnonzero(np.isfinite(others))
            if len(known) > 1:
                luck = rng.random((raw.shape[1], len(known)))
                if not self.mixed:
                    luck[known, np.arange(len(known))] = 2
                chosen = others[known][np.argsort(luck, axis=1)[:, : min(size, len(known) - 1)]]
                raw[row] = joined[row] - model.level(chosen.sum(axis=1), chosen.shape[1])
        groups = (np.isfinite(raw) & (self.own == own) for own in (False, True))
        return [(raw[these], model.tries(self.samples[these])) for these in groups]

"""The loss that tells identities apart, with no help from the camera that they came from."""

import argparse

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.data.identities import Identities
from training.data.tensors import standardise
from training.networks import loop

DIMENSIONS = 256
SCALE, MARGIN = 40, 0.3
DRIFT_WEIGHT, DRIFT_MEMORY = 8, 0.9


class CosFace(nn.Module):
    """A learnt centre for each identity, which its pictures must be nearest to by a margin."""

    def __init__(self, identities: Identities, dimensions: int) -> None:
        super().__init__()
        self.centres = nn.Parameter(0.02 * torch.randn(len(identities), dimensions))
        self.members, self.other_sides = identities.kinds(), identities.other_sides()
        # A batch holds too few of a kind to show its mean embedding, so that is kept over many.
        self.register_buffer("sums", torch.zeros(self.members.shape[1], dimensions))
        self.register_buffer("counts", torch.full((self.members.shape[1], 1), 20.0))

    def _centred(self) -> Tensor:
        """Unit centres, less the mean of their own kind, so that the camera is no clue to who."""
        unit, members = functional.normalize(self.centres), self.members
        return functional.normalize(unit - members @ (members.T @ unit / members.sum(0)[:, None]))

    def _drift(self, vectors: Tensor, members: Tensor) -> Tensor:
        """How far embeddings lean towards their kind's mean, which makes its strangers alike."""
        lean = (vectors * (members @ (self.sums / self.counts))).sum(dim=1).mean()
        self.sums = DRIFT_MEMORY * self.sums + members.T @ vectors.detach()
        self.counts = DRIFT_MEMORY * self.counts + members.sum(dim=0)[:, None]
        return lean

    def forward(self, embeddings: Tensor, who: Tensor) -> dict[str, Tensor]:
        vectors, centres = functional.normalize(embeddings.float()), self._centred()
        own = (vectors * centres[who]).sum(dim=1, keepdim=True) - MARGIN
        logits = (SCALE * vectors) @ centres.T
        logits.scatter_(1, self.other_sides[who, None], -SCALE)
        logits.scatter_(1, who[:, None], SCALE * own)
        return {
            "cosface": functional.cross_entropy(logits, who),
            "drift": DRIFT_WEIGHT * self._drift(vectors, self.members[who]),
        }


def identity_losses(
    embedder: nn.Module, cosface: CosFace, identities: Identities, args: argparse.Namespace
) -> dict[str, Tensor]:
    pictures, who = identities.draw(args.batch)
    seen = standardise(identities.degrade(pictures, who))
    with loop.low_precision(args):
        embeddings = embedder(seen)
    return cosface(embeddings, who)

"""Teach the embedder in the models folder to tell your own people apart, with CosFace."""

import argparse
from functools import partial

import torch
from torch import nn
from torch.nn import functional

from edge_ear.model_files import fingerprint, model_path
from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from training.data.identities import Identities, Mix
from training.data.tensors import standardise
from training.networks import loop
from training.networks.cosface import DIMENSIONS, CosFace, identity_losses
from training.networks.recovered import Recovered

PEOPLE = Mix(variants=8, unchanged=0.4, rendered=0.4, most_rendered=2000)
RATE, PICTURES_A_CENTRE = 1e-3, 4


@torch.no_grad()
def place_centres(
    cosface: CosFace, embedder: nn.Module, identities: Identities, batch: int
) -> None:
    """Where the embedder puts each identity now. Random centres would undo what it has learnt."""
    sums = cosface.centres / 10  # for those that happen not to come up
    for _ in range(PICTURES_A_CENTRE * len(identities) // batch + 1):
        pictures, who = identities.draw(batch)
        sums.index_add_(0, who, functional.normalize(embedder(standardise(pictures))))
    cosface.centres.copy_(functional.normalize(sums))


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed)
    identities, embedder = (
        Identities(args.work, VIEW, PEOPLE),
        Recovered(model_path("embedder.onnx")),
    )
    cosface = CosFace(identities, DIMENSIONS)
    model = loop.on_device(nn.ModuleDict({"embedder": embedder, "cosface": cosface}))
    place_centres(cosface, embedder, identities, args.batch)

    losses = partial(identity_losses, embedder, cosface, identities, args)
    start = (fingerprint("embedder.onnx"), identities.photos.keys, identities.people)
    return loop.Trainer(args, "adapted", model, losses, RATE, 0, made_from=start, relative=True)


def main() -> None:
    options = loop.parser_for_network(__doc__, steps=1000, batch=48).parse_args()
    training = trainer(options)
    training.fit(options.steps)
    loop.export(training.model["embedder"], options.work, "embedder", VIEW.size, ["embedding"])

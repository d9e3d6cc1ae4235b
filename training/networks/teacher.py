"""Train a network for the embedder to learn from, with CosFace. Each seed gives another."""

import argparse
from functools import partial

import timm
import torch
from torch import Tensor, nn

from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from training.data.identities import Identities, Mix
from training.networks import loop
from training.networks.cosface import DIMENSIONS, CosFace, identity_losses

CHANNELS = 48


class Embedder(nn.Module):
    """The first three stages of ResNet-18. The ear is aligned, so the head keeps places apart."""

    def __init__(self, pretrained: bool = False, dropout: float = 0.2) -> None:
        super().__init__()
        net = timm.create_model("resnet18.a1_in1k", pretrained=pretrained, in_chans=1)
        stem = (net.conv1, net.bn1, net.act1, net.maxpool)
        self.trunk = nn.Sequential(*stem, net.layer1, net.layer2, net.layer3)
        self.head = nn.Sequential(
            nn.Conv2d(256, CHANNELS, 1, bias=False),
            nn.BatchNorm2d(CHANNELS),
            nn.Flatten(),
            nn.Dropout(dropout),
            nn.Linear(CHANNELS * VIEW.size[0] * VIEW.size[1] // 256, DIMENSIONS, bias=False),
            nn.BatchNorm1d(DIMENSIONS, affine=False),
        )

    def forward(self, image: Tensor) -> Tensor:
        return self.head(self.trunk(image))


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed)
    identities = Identities(args.work, VIEW, Mix())
    embedder, cosface = Embedder(pretrained=True), CosFace(identities, DIMENSIONS)
    model = loop.on_device(nn.ModuleDict({"embedder": embedder, "cosface": cosface}))

    losses = partial(identity_losses, embedder, cosface, identities, args)
    return loop.Trainer(
        args,
        f"teacher-{args.seed}",
        model,
        losses,
        rate=2.5e-3,
        decay=0.1,
        made_from=(identities.photos.keys, identities.people),
    )


def main() -> None:
    options = loop.parser_for_network(__doc__, steps=5900, batch=512).parse_args()
    trainer(options).fit(options.steps)

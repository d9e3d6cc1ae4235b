"""Train the network that places 55 landmarks, and says whether it sees an ear and how well.

The labels are noisy, so each ear is shown twice, differently warped and lit, and the two answers
must agree. Mirroring is exact by construction: a right ear is only ever measured flipped.
"""

import argparse
from functools import partial

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from edge_ear.vision.frames import LANDMARK_VIEW as VIEW
from training.data import augment
from training.data.tensors import put, standardise, transform
from training.networks import loop
from training.networks.sightings import Sightings

POINTS, STRIDE, WIDTH = 55, 8, 64
SOFTENED = 0.15
NOTHING, LEFT, RIGHT = range(3)


def _block(inputs: int, kernel: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, WIDTH, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(WIDTH), nn.ReLU())


class Landmarker(nn.Module):
    """Gives landmarks in pixels, and five numbers: three class logits, cover and log error."""

    def __init__(self) -> None:
        super().__init__()
        net = timm.create_model("mobilenetv4_conv_small.e2400_r224_in1k", True, in_chans=1)
        self.fine = nn.Sequential(net.conv_stem, net.bn1, net.blocks[0], net.blocks[1])
        self.middle, self.coarse = net.blocks[2], net.blocks[3]
        self.lateral = nn.ModuleList([_block(64, 1), _block(96, 1), _block(128, 1)])
        self.mix_middle, self.mix_fine = _block(WIDTH, 3), _block(WIDTH, 3)
        self.votes = nn.Conv2d(WIDTH, 3 * POINTS, 1)
        self.verdict = nn.Sequential(
            nn.Flatten(), nn.Linear(128 * 6, 96), nn.ReLU(), nn.Linear(96, 5)
        )
        rows, columns = torch.meshgrid(
            *(torch.arange(side // STRIDE) for side in VIEW.size[::-1]), indexing="ij"
        )
        cells = torch.stack([columns, rows]).flatten(1)[:, None] * STRIDE + (STRIDE - 1) / 2
        self.register_buffer("cells", cells)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(image)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        mixed = functional.interpolate(self.lateral[2](coarse), scale_factor=2)
        mixed = self.mix_middle(mixed + self.lateral[1](middle))
        mixed = self.mix_fine(functional.interpolate(mixed, scale_factor=2) + self.lateral[0](fine))
        # Each cell votes for each landmark, with a weight and an offset from itself.
        votes = self.votes(mixed).reshape(-1, 3, POINTS, self.cells.shape[-1])
        places = self.cells + STRIDE * votes[:, 1:]
        landmarks = (places * votes[:, :1].softmax(-1)).sum(-1).transpose(1, 2)
        return landmarks, self.verdict(coarse)


def among_others(
    sightings: Sightings, ears: Tensor, mirrored: int, nothing: int
) -> tuple[Tensor, Tensor]:
    """A batch and its classes: these left ears, then so many right ones and so many of no ear."""
    groups = {
        LEFT: ears,
        RIGHT: sightings.show(sightings.pick(mirrored), rough=1)[0].flip(2),
        NOTHING: sightings.nothing(nothing),
    }
    classes = put([kind for kind, group in groups.items() for _ in range(len(group))], torch.long)
    return standardise(augment.relight(torch.cat([*groups.values()]), SOFTENED)), classes


def losses(model: Landmarker, sightings: Sightings, args: argparse.Namespace) -> dict[str, Tensor]:
    pairs, mirrored = args.batch // 3, args.batch // 16
    ears = sightings.pick(pairs)
    shown = zip(sightings.show(ears, rough=0.8), sightings.show(ears, rough=0), strict=True)
    images, wobbles, hidden = map(torch.cat, shown)
    seen, classes = among_others(sightings, images, mirrored, args.batch - 2 * pairs - mirrored)
    landmarks, verdict = model(seen)

    # Compare in each ear's own upright view, in hundredths of its length.
    found = transform(wobbles, landmarks[: 2 * pairs, None])[:, 0] * 100 / VIEW.length
    labels, trust = sightings.labels[ears.repeat(2)], sightings.trust[ears.repeat(2)]
    error = (found - labels * 100 / VIEW.length).norm(dim=-1).mean(-1)
    on_ears = verdict[: 2 * pairs]
    return {
        "labels": (error * trust).sum() / trust.sum(),
        "agreement": 0.5 * (found[:pairs] - found[pairs:] + 1e-6).norm(dim=-1).mean(),
        "class": 2 * functional.cross_entropy(verdict[:, :3], classes),
        "cover": 2 * functional.binary_cross_entropy_with_logits(on_ears[:, 3], hidden),
        "error": 0.5 * functional.smooth_l1_loss(on_ears[:, 4], error.detach().log()),
    }


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed)
    model = loop.on_device(Landmarker())
    step = partial(losses, model, Sightings(args.work), args)
    return loop.Trainer(args, "landmarker", model, step, rate=2.5e-3, decay=0.05)


def main() -> None:
    parser = loop.parser_for_network(__doc__, steps=4500, batch=768, bfloat16=False)
    parser.add_argument("--pause-at", type=int, help="export at this step, to mine lookalikes")
    options = parser.parse_args()
    training = trainer(options)
    training.fit(options.steps, options.pause_at)
    loop.export(training.model, options.work, "landmarker", VIEW.size, ["landmarks", "verdict"])

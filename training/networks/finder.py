"""Train the small network that proposes ears: where, how long, how tilted, and of which side."""

import argparse

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from edge_ear.vision.finder import ACROSS, EAR, LENGTH, RIGHT, SHEET, TILT
from training.data import collages
from training.data.tensors import put
from training.networks import loop
from training.networks.cells import cell_network

FOOLED = -1.5  # a logit


def losses(cells: Tensor, answers: Tensor) -> dict[str, Tensor]:
    cells, answers = cells.movedim(1, -1), answers.movedim(1, -1)
    on_ear, known = answers[..., EAR] == 1, answers[..., EAR] != collages.UNSURE
    logits, truth = cells[..., EAR][known], answers[..., EAR][known]
    focus = (logits.sigmoid() - truth).abs()  # most cells are easy, and would drown the rest
    mistakes = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    ours, theirs = cells[on_ear], answers[on_ear]
    errors = (ours - theirs).abs().mean(dim=0)
    return {
        "ear": 2 * (focus * mistakes).sum() / on_ear.sum(),
        "side": 0.5 * functional.binary_cross_entropy_with_logits(ours[:, RIGHT], theirs[:, RIGHT]),
        "place": errors[ACROSS:LENGTH].sum(),
        "length": 2 * errors[LENGTH],
        "tilt": errors[TILT],
    }


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed)
    model, source = (
        loop.on_device(cell_network(TILT + 1)),
        collages.Collages(args.work, np.random.default_rng()),
    )
    a_sheet = collages.ACROSS**2

    def step() -> dict[str, Tensor]:
        tiles, answers = source.draw(max(args.batch // a_sheet, 1) * a_sheet)
        with loop.low_precision(args):
            cells = model(put(source.as_seen(tiles)))
        highest = functional.max_pool2d(cells[:, EAR].detach().float(), collages.CELLS).flatten()
        empty = ~answers[:, EAR].any(axis=(1, 2))
        source.remember(tiles[empty & (highest.cpu().numpy() > FOOLED)])
        return losses(cells.float(), put(collages.as_sheets(answers)))

    return loop.Trainer(args, "finder", model, step, rate=6e-3, decay=0.03)


def main() -> None:
    options = loop.parser_for_network(__doc__, steps=14000, batch=96).parse_args()
    training = trainer(options)
    training.fit(options.steps)
    loop.export(training.model, options.work, "finder", (SHEET, SHEET), ["cells"])

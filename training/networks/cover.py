"""Train the network that marks what lies on an ear, unless that is hair.

The hard things are drawn. Hair is drawn, or pulled down from above real ears, or real: photos that
the landmarker calls covered come up often, and it is nearly always hair that covers them.
"""

import argparse

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from edge_ear.vision import geometry, landmarker
from edge_ear.vision.cover import NOTICEABLE, STRIDE, VIEW
from training.data import augment, worn
from training.data.occluders import HAIR, Occluders
from training.data.tensors import below, grid, put, standardise
from training.networks import loop
from training.networks.cells import cell_network
from training.workspace import LabelledEar

THINGS = [*worn.WORN, "earbud", "scribble", "scratches", "flicker", "shadows"]
DRAWN_HAIR, HAT, THING = 0.5, 0.2, 0.35  # chances
REAL_HAIR_WEIGHT = 6
ABOVE = np.array([-0.05, 0.85])  # ear lengths
CHANGED = 0.12  # of a pixel's level


def hair_above(ears: list[LabelledEar]) -> list[np.ndarray]:
    """Pictures in `VIEW` of what lies above each ear whose photo reaches that far."""
    middle = VIEW.placement[:, 2]
    shifted = geometry.similarity(1, 0, ABOVE * VIEW.length - middle)
    above = [geometry.compose(geometry.similarity(1.4, a, middle), shifted) for a in (-40, 0, 40)]
    return [
        geometry.warp(ear.image, geometry.compose(move, VIEW.rigid(ear.landmarks)), VIEW.size)
        for ear in ears
        if ear.landmarks[:, 1].min() > 0.5 * geometry.ear_length(ear.landmarks)
        for move in above
    ]


def ears_in(everyone: list[LabelledEar]) -> tuple[np.ndarray, Tensor]:
    """Aligned pictures, and how often each is to come up."""
    ears = [ear for ear in everyone if ear.spread <= 0.06 and ear.ear_px >= 50]
    fits = [(ear, landmarker.look(ear.image, ear.landmarks, "left")) for ear in ears]
    fits = [(ear, fit) for ear, fit in fits if fit.presence > 0.9]
    # The covered ears of calibration people are kept out, to check the result on.
    fits = [(ear, fit) for ear, fit in fits if ear.split == "train" or fit.covered < NOTICEABLE / 2]
    _, source, sizes = np.unique([ear.source for ear, _ in fits], False, True, True)
    hairy = np.array([fit.covered > NOTICEABLE for _, fit in fits])
    sharp = np.array([min(ear.ear_px, 130) ** 2 for ear, _ in fits])
    chances = sizes[source] ** -0.4 * sharp * np.where(hairy, REAL_HAIR_WEIGHT, 1)
    return np.array([VIEW.aligned(ear.image, fit.landmarks) for ear, fit in fits]), put(chances)


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed)
    model, everyone = loop.on_device(cell_network(1)), args.work.ears()
    (ears, chances), real_hair = ears_in(everyone), hair_above(everyone)
    hair = Occluders(VIEW, real_hair, 0.5, HAIR | {"locks": 1.0 * bool(real_hair)})
    hats = Occluders(VIEW, args.work.load("scenes"), 0.5, {"cover": 1})
    places = grid(VIEW.size).expand(args.batch, -1, -1, -1)

    def step() -> dict[str, Tensor]:
        rng = np.random.default_rng(below(2**31, 1).item())
        bare = put(ears[chances.multinomial(args.batch, replacement=True).cpu()])
        bare = hair(bare, places, DRAWN_HAIR)[0].round()
        greys = hats(bare, places, HAT)[0].round().byte().cpu().numpy()
        for grey in greys:
            if rng.random() < THING:
                place = geometry.transform(
                    geometry.similarity(1, 0, rng.normal(0, 2, 2)), VIEW.shape
                )
                grey[:] = worn.with_thing(grey, place, rng.choice(THINGS), rng.integers(2**31))
        dressed = put(greys)
        changed = ((dressed - bare).abs() / (CHANGED * (bare + 20))).clamp(max=1)
        half = args.batch // 2
        seen = torch.cat([augment.relight(dressed[:half], softened=0.4), dressed[half:]])
        with loop.low_precision(args):
            logits = model(standardise(seen))
        hard = functional.avg_pool2d(changed[:, None], STRIDE)
        return {"hard": 10 * functional.binary_cross_entropy_with_logits(logits.float(), hard)}

    return loop.Trainer(args, "cover", model, step, rate=5e-3, decay=0.03)


def main() -> None:
    options = loop.parser_for_network(__doc__, steps=7500, batch=48).parse_args()
    training = trainer(options)
    training.fit(options.steps)
    loop.export(training.model, options.work, "cover", VIEW.size, ["cells"])

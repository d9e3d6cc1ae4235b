"""Go on training the embedder in the models folder, so that only the ear counts.

The embedder as it is sees clean pictures, and teaches a copy that sees them spoilt. Groups of
strangers share one worn thing or one fault of the camera, and must come out no more alike than
their clean pictures are.
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from edge_ear import runtime
from edge_ear.model_files import fingerprint, model_path
from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from training.data import worn
from training.data.identities import Identities, Mix
from training.data.tensors import below, put, sometimes, standardise
from training.networks import leans, loop
from training.networks.recovered import Recovered
from training.workspace import Workspace

PEOPLE = Mix(variants=1000, unchanged=0.15, rendered=0.45, roughness=0.7)
GROUP = 6  # strangers who share a thing
CHANCES = dict.fromkeys(worn.WORN | worn.OF_THE_CAMERA, 1.0) | {
    "tube": 2.0,
    "scribble": 2.5,
    "shadows": 2.0,
    "poor camera": 2.0,
    "studs": 0.5,
    "glasses": 0.5,
    "motion blur": 1.5,
    "scratches": 1.5,
    "": 4.0,
}
RELIT = 0.5
MOST_EARS = 3500
ALIKE_WEIGHT, SHARED_WEIGHT, LEAN_WEIGHT = 20, 20, 2


def spoilt(clean: Tensor, rng: np.random.Generator) -> Tensor:
    """Each `GROUP` pictures in a row get the same thing, a little differently placed."""
    greys, chances = clean.byte().cpu().numpy(), np.array([*CHANCES.values()])
    for group in greys.reshape(-1, GROUP, *greys.shape[1:]):
        kind, style = rng.choice([*CHANCES], p=chances / chances.sum()), rng.integers(2**31)
        for grey in group if kind else ():
            place = VIEW.shape + rng.normal(0, 1.5, 2) + rng.normal(0, 1, VIEW.shape.shape)
            grey[:] = worn.with_thing(grey, place, kind, style)
    return put(greys)


def losses(answers: Tensor, lessons: Tensor) -> dict[str, Tensor]:
    answers, lessons = functional.normalize(answers.float()), functional.normalize(lessons)
    excess = answers @ answers.T - lessons @ lessons.T
    groups = put(np.arange(len(answers)) // GROUP)
    together = (groups[:, None] == groups).fill_diagonal_(False)
    # What a thing adds to every ear, apart from what it takes away from each.
    agreement = (answers * lessons).sum(dim=1, keepdim=True)
    added = answers - agreement.detach() * lessons
    return {
        "lesson": 1 - agreement.mean(),
        "alike": ALIKE_WEIGHT * excess.square().mean(),
        "shared": SHARED_WEIGHT * excess[together].square().mean(),
        "lean": LEAN_WEIGHT * (added @ added.T)[together].mean(),
    }


def trainer(args: argparse.Namespace) -> loop.Trainer:
    torch.manual_seed(args.seed + 2000)
    identities, path = Identities(args.work, VIEW, PEOPLE), model_path("embedder.onnx")
    teacher, student = runtime.open_network(path), loop.on_device(Recovered(path))
    count = max(args.batch // GROUP, 1) * GROUP

    def step() -> dict[str, Tensor]:
        clean, who = identities.draw(count)
        clean = torch.where(sometimes(RELIT, count, 1, 1), identities.degrade(clean, who), clean)
        clean = clean[torch.randperm(count)].round()
        lessons = put([teacher(picture[0])[0] for picture in standardise(clean).cpu().numpy()])
        seen = spoilt(clean, np.random.default_rng(below(2**31, 1).item()))
        with loop.low_precision(args):
            answers = student(standardise(seen))
        return losses(answers, lessons)

    start = fingerprint("embedder.onnx")
    return loop.Trainer(args, "tuned", student, step, args.rate, 0, made_from=start, relative=True)


@torch.no_grad()
def damp_leans(model: Recovered, work: Workspace) -> None:
    def embed(picture: np.ndarray) -> np.ndarray:
        return model(standardise(put(picture[None])))[0].cpu().numpy()

    ears = work.people()
    damping = put(leans.damping(leans.moves(embed, ears[:: len(ears) // MOST_EARS + 1])))
    *_, last = (layer for layer in model.modules() if isinstance(layer, nn.Linear))
    last.weight.copy_(damping @ last.weight)
    last.bias.copy_(damping @ last.bias)


def main() -> None:
    parser = loop.parser_for_network(__doc__, steps=2500, batch=48)
    parser.add_argument("--rate", type=float, default=1.5e-3)
    options = parser.parse_args()
    tuning = trainer(options)
    tuning.fit(options.steps)
    damp_leans(tuning.model, options.work)
    loop.export(tuning.model, options.work, "embedder", VIEW.size, ["embedding"])

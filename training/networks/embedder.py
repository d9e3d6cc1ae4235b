"""Distil the teachers into the one network behind the `neural` matcher.

It learns to find any two pictures as alike as the teachers do on average. That needs no labels, so
it can be shown ears that no teacher has seen, which is where they disagree.
"""

import argparse

import torch
from torch import Tensor
from torch.fx.experimental.optimization import fuse
from torch.nn import functional

from edge_ear.vision.frames import EMBEDDING_VIEW as VIEW
from training.data.identities import Identities, Mix
from training.data.tensors import (
    DEVICE,
    normal,
    sometimes,
    spread_out,
    standardise,
    toned_like,
    uniform,
)
from training.networks import loop
from training.networks.teacher import Embedder
from training.workspace import Workspace

STRANGERS = Mix(variants=1000, unchanged=0.1, rendered=0.45)
BLENDED, TEACHER_SEES_BETTER = 0.4, 0.5


def teachers_in(work: Workspace) -> list[dict[str, Tensor]]:
    weights = []
    for path in sorted(work.folder.glob(work.checkpoint("teacher-*").name)):
        saved = torch.load(path, DEVICE)
        if saved["step"] < saved["steps"]:
            raise SystemExit(f"{path} is unfinished: run the step `teacher` again, or delete it")
        own = (key for key in saved["model"] if key.startswith("embedder."))
        weights.append({key.removeprefix("embedder."): saved["model"][key] for key in own})
    if not weights:
        raise SystemExit(f"{work.folder} holds no teacher: run the step `teacher` first")
    return weights


def restored(weights: dict[str, Tensor]) -> Embedder:
    network = Embedder(dropout=0).eval()
    network.load_state_dict(weights)
    return network


def blended(pictures: Tensor) -> Tensor:
    """Some fade into another of the batch here and there. Aligned ears make a new ear that way."""
    each, others = (len(pictures), 1, 1), pictures[torch.randperm(len(pictures), device=DEVICE)]
    knots = normal(len(pictures), 3, 2) * uniform(0, 5, *each)
    weight = spread_out(knots, VIEW.size).sigmoid() * sometimes(BLENDED, *each)
    return torch.lerp(pictures, toned_like(others, pictures), weight)


def similarities(embeddings: Tensor) -> Tensor:
    unit = functional.normalize(embeddings.float())
    return unit @ unit.T


def trainer(args: argparse.Namespace) -> loop.Trainer:
    states = teachers_in(args.work)
    torch.manual_seed(args.seed + 1000)  # other made-up people than any teacher's
    identities = Identities(args.work, VIEW, STRANGERS)
    student, teachers = loop.on_device(restored(states[-1])), [restored(s) for s in states]
    for teacher in teachers:
        teacher.trunk = fuse(teacher.trunk)  # batch norms folded in, for speed
        loop.on_device(teacher)

    def losses() -> dict[str, Tensor]:
        clean, who = identities.draw(args.batch)
        clean = blended(clean)
        seen = standardise(identities.degrade(clean, who))
        better = sometimes(TEACHER_SEES_BETTER, args.batch, 1, 1, 1)
        shown = torch.where(better, standardise(clean), seen)
        with loop.low_precision(args):
            answer = student(seen)
            with torch.no_grad():
                lessons = [teacher(shown) for teacher in teachers]
        target = sum(map(similarities, lessons)) / len(lessons)
        return {"disagreement": 1000 * functional.mse_loss(similarities(answer), target)}

    # A few weights of each tell one set of teachers from another.
    marks = [state["head.0.weight"].flatten()[:4].tolist() for state in states]
    return loop.Trainer(args, "embedder", student, losses, rate=1.5e-3, decay=0.02, made_from=marks)


def main() -> None:
    options = loop.parser_for_network(__doc__, steps=5000, batch=1024).parse_args()
    distilling = trainer(options)
    distilling.fit(options.steps)
    loop.export(distilling.model, options.work, "embedder", VIEW.size, ["embedding"])

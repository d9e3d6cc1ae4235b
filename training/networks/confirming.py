"""Teach the newest landmarker to confirm ears of unusual shapes.

It has met few people, and doubts an ear that is unlike all of theirs. Only its verdict's own two
layers learn, so the landmarks stay exactly as they are.
"""

import argparse
from zlib import crc32

import onnx
import torch
from onnx.numpy_helper import from_array, to_array
from torch import Tensor, nn
from torch.nn import functional

from edge_ear.vision.landmarker import CONFIRMED, WORTH_ANOTHER_LOOK
from training.data.tensors import put
from training.export import onnx_graph
from training.networks import loop
from training.networks.landmarker import LEFT, NOTHING, among_others
from training.networks.recovered import filled
from training.networks.sightings import Sightings
from training.networks.trial import newest_network

RATE, KEPT_WEIGHT = 0.02, 2
FEWEST_STEPS = 400  # a verdict that has not learnt its chances anew would confirm too much
DOUBTFUL, LIKELY = 0.05, 0.45  # the chances at which it is to look again, and to confirm


class Verdict(nn.Sequential):
    """The landmarker's last two layers, whose answers are three class logits, cover and error."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        products = [node for node in graph.node if node.op_type == "Gemm"]
        tensors = {tensor.name: tensor for tensor in graph.initializer}
        stored = [tensors[name] for node in products for name in node.input[1:]]
        first, second = (
            filled(nn.Linear(*weights.dims[::-1]), to_array(weights), to_array(bias))
            for weights, bias in (stored[:2], stored[2:])
        )
        super().__init__(first, nn.ReLU(), second)
        self.source, self._stored = products[0].input[0], stored

    @torch.no_grad()
    def suit_gates(self) -> None:
        """Half its batches were hard negatives, so its chances are far below a door's."""
        last, chances = self[-1], [(DOUBTFUL, LIKELY), (WORTH_ANOTHER_LOOK, CONFIRMED)]
        ours, gates = last.bias.new_tensor(chances).logit()
        stretch = gates.diff() / ours.diff()
        last.weight[:3] *= stretch
        last.bias[:3] *= stretch
        last.bias[NOTHING] -= (gates - stretch * ours)[0]

    def write_back(self) -> None:
        """Into the graph that it was read from."""
        for tensor, values in zip(self._stored, self.parameters(), strict=True):
            tensor.CopyFrom(from_array(values.detach().cpu().numpy(), tensor.name))


def _batch(sightings: Sightings, count: int) -> tuple[Tensor, Tensor]:
    """Pictures, and their classes."""
    eighth = max(count // 8, 1)
    plain = sightings.show(sightings.pick(eighth), rough=0.5)[0]
    ears = torch.cat([plain, sightings.unusual(2 * eighth)])
    return among_others(sightings, ears, eighth // 2 + 1, 4 * eighth)


def trainer(args: argparse.Namespace, network: onnx.ModelProto) -> loop.Trainer:
    torch.manual_seed(args.seed)
    sightings = Sightings(args.work)
    if not sightings.lookalikes:
        raise SystemExit(f"{args.work.folder} holds no lookalikes: run the step `lookalikes` first")
    verdict, before = (loop.on_device(Verdict(network.graph)) for _ in range(2))

    def losses() -> dict[str, Tensor]:
        seen, classes = _batch(sightings, args.batch)
        features = onnx_graph.outputs(network, seen[:, 0].cpu().numpy(), [verdict.source])
        features = put([row[0] for (row,) in features])
        answers, ears = verdict(features), classes == LEFT
        # The quality check's limits were set on the cover and the error as they are.
        kept = functional.mse_loss(answers[ears, 3:], before(features)[ears, 3:].detach())
        return {
            "class": functional.cross_entropy(answers[:, :3], classes),
            "kept": KEPT_WEIGHT * kept,
        }

    start = crc32(network.SerializeToString())
    return loop.Trainer(args, "confirmed", verdict, losses, RATE, 0, made_from=start, relative=True)


def main() -> None:
    parser = loop.parser_for_network(__doc__, steps=FEWEST_STEPS, batch=512, bfloat16=False)
    options = parser.parse_args()
    if options.steps < FEWEST_STEPS:
        parser.error(f"--steps must be {FEWEST_STEPS} or more")
    network = onnx_graph.tidy(onnx.load(newest_network(options.work, "landmarker")))
    training = trainer(options, network)
    training.fit(options.steps)
    training.model.suit_gates()
    training.model.write_back()
    onnx.save(network, options.work.folder / "landmarker.onnx")

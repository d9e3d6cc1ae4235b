"""A shipped ONNX network as a PyTorch module again, so that training can start from it."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional


class Recovered(nn.Module):
    """Runs the graph in floats. It has a method for each ONNX operator that our networks use.

    Batch norms were folded in on export, so it suits small learning rates only.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        graph = onnx.load(path).graph
        self.constants = {t.name: onnx.numpy_helper.to_array(t) for t in graph.initializer}
        self.layers, self.steps = nn.ModuleDict(), []
        self.outputs = [output.name for output in graph.output]
        for node in graph.node:
            attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
            constants = [self.constants.get(name) for name in node.input]
            step = getattr(self, node.op_type)(*constants, **attributes)
            if isinstance(step, nn.Module):
                self.layers[str(len(self.steps))] = step
            sources = [name for name in node.input if name and name not in self.constants]
            self.steps.append((step, sources, node.output[0]))

    def forward(self, image: Tensor) -> Tensor:
        values = {"image": image}
        for step, sources, result in self.steps:
            values[result] = step(*(values[name] for name in sources))
        return values[self.outputs[0]]

    def Conv(self, _x, weights, bias, *, strides, pads, group, **_):
        outputs, inputs, *kernel = weights.shape
        layer = nn.Conv2d(inputs * group, outputs, kernel, strides, pads[:2], groups=group)
        return filled(layer, weights, bias)

    def QLinearConv(self, _x, scale, _z, weights, scales, _zs, _s, zero, bias, **attributes):
        layer = self.Conv(
            None, weights * scales[:, None, None, None], bias * scales * scale, **attributes
        )
        return nn.Sequential(layer, _activation(zero))

    def QGemm(self, _x, scale, _z, weights, scales, _zs, bias, _s, _zero, *, transB=0, **_):
        weights = (weights if transB else weights.T) * scales[:, None]
        return filled(nn.Linear(*weights.shape[::-1]), weights, bias * scales * scale)

    def QLinearAdd(self, _a, _as, _az, _b, _bs, _bz, _s, zero):
        activation = _activation(zero)
        return lambda a, b: activation(a + b)

    def Relu(self, _x):
        return functional.relu

    def MaxPool(self, _x, *, kernel_shape, strides, pads, **_):
        return nn.MaxPool2d(kernel_shape, strides, pads[:2])

    def Flatten(self, _x, **_):
        return nn.Flatten()

    def QuantizeLinear(self, *_, **__):
        return nn.Identity()

    DequantizeLinear = QuantizeLinear


def _activation(zero_point: np.ndarray) -> nn.Module:
    """The quantiser drops a ReLU, and lets the range of the integers start at zero instead."""
    return nn.ReLU(inplace=True) if zero_point == 0 else nn.Identity()


def filled(layer: nn.Module, weights: np.ndarray, bias: np.ndarray) -> nn.Module:
    state = {"weight": weights, "bias": bias}
    layer.load_state_dict({name: torch.tensor(np.float32(value)) for name, value in state.items()})
    return layer

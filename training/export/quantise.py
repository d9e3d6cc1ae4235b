"""Turn a float ONNX network into an int8 one that computes the same on every processor."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
from onnx.numpy_helper import from_array, to_array

from training.export import onnx_graph, rounding

# isort: split
from onnxruntime import quantization  # after onnx_graph, which turns its telemetry off
from onnxruntime.quantization.quant_utils import add_pre_process_metadata

INTEGER_OPERATORS = {"Conv", "Gemm", "Add", "Relu", "MaxPool", "Resize", "Flatten"}
LARGEST_WEIGHT = 64  # with `reduce_range`


class _Pictures(quantization.CalibrationDataReader):
    def __init__(self, pictures: Iterable[np.ndarray]) -> None:
        self._feeds = ({"image": picture[None, None]} for picture in pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def _kept_in_float(model: onnx.ModelProto) -> list[str]:
    """The first layer, where rounding does most harm, and the sums that give places in pixels."""
    nodes = model.graph.node
    second_layer = [n for n, node in enumerate(nodes) if node.op_type == "Conv"][1]
    constants = {tensor.name for tensor in model.graph.initializer}
    sums = [node for node in nodes if node.op_type == "Add" and constants & set(node.input)]
    return [node.name for node in [*nodes[:second_layer], *sums]]


def _round_again(
    exact: onnx.ModelProto, rounded: onnx.ModelProto, pictures: list[np.ndarray]
) -> None:
    """Keep the quantiser's scales, and choose each convolution's integers with more care."""
    floats, integers = ({t.name: t for t in m.graph.initializer} for m in (exact, rounded))
    layers = [n.input for n in exact.graph.node if n.op_type == "Conv"]
    layers = [(source, name) for source, name, *_ in layers if f"{name}_quantized" in integers]
    rng, met = np.random.default_rng(0), [[] for _ in layers]
    for values in onnx_graph.outputs(exact, pictures, [source for source, _ in layers]):
        for own, maps, (_, name) in zip(met, values, layers, strict=True):
            own.append(rounding.patches(maps[0], floats[name].dims[-1], rng))
    for own, (_, name) in zip(met, layers, strict=True):
        weights, stored = to_array(floats[name]), integers[f"{name}_quantized"]
        steps = weights.reshape(len(weights), -1) / to_array(integers[f"{name}_scale"])[:, None]
        whole = rounding.round_together(steps, np.vstack(own), LARGEST_WEIGHT)
        stored.CopyFrom(from_array(whole.reshape(weights.shape).astype(np.int8), stored.name))


def quantise(model: onnx.ModelProto, pictures: list[np.ndarray]) -> onnx.ModelProto:
    """Of a tidy model. `pictures` set the range of each activation."""
    with TemporaryDirectory() as folder:
        source, target = Path(folder) / "float.onnx", Path(folder) / "int8.onnx"
        add_pre_process_metadata(model)  # `tidy` has done it
        onnx.save(model, source)
        quantization.quantize_static(
            source,
            target,
            _Pictures(pictures),
            # Integer operators as such: the other format is fused into them anew at every start.
            quant_format=quantization.QuantFormat.QOperator,
            op_types_to_quantize=sorted(INTEGER_OPERATORS),
            nodes_to_exclude=_kept_in_float(model),
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            per_channel=True,
            # An x86 without VNNI adds two products in 16 bits, which full-range weights overflow.
            reduce_range=True,
        )
        rounded = onnx.load(target)
    _round_again(model, rounded, pictures)
    return onnx_graph.tidy(rounded)

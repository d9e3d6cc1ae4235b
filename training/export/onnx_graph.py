"""Run and tidy ONNX graphs that take one grey picture."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it must be set before the import

import onnxruntime


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Higher levels rewrite the graph for this one processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.add_session_config_entry("session.disable_quant_qdq", "1")  # as edge_ear.runtime does
    return options


def outputs(
    model: onnx.ModelProto, pictures: Iterable[np.ndarray], names: list[str]
) -> Iterator[list[np.ndarray]]:
    """For each picture, the tensors of those names, wherever in the model they are."""
    opened = onnx.ModelProto()
    opened.CopyFrom(model)
    del opened.graph.output[:]
    opened.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, set(names)))
    session = onnxruntime.InferenceSession(opened.SerializeToString(), _options())
    return (session.run(names, {"image": picture[None, None]}) for picture in pictures)


def input_shape(model: onnx.ModelProto) -> tuple[int, ...]:
    return tuple(side.dim_value for side in model.graph.input[0].type.tensor_type.shape.dim)


def shapes(model: onnx.ModelProto) -> dict[str, tuple[int, ...]]:
    """Of every tensor, from one run: ONNX cannot infer past onnxruntime's own integer operators."""
    size = input_shape(model)
    names = [node.output[0] for node in model.graph.node]
    [values] = outputs(model, [np.zeros(size[2:], np.float32)], names)
    return {"image": size} | {name: value.shape for name, value in zip(names, values, strict=True)}


def tidy(model: onnx.ModelProto) -> onnx.ModelProto:
    """With constants and batch norms folded, and without what only costs time to load."""
    options = _options()
    with TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(Path(folder) / "folded.onnx")
        onnxruntime.InferenceSession(model.SerializeToString(), options)
        folded = onnx.load(options.optimized_model_filepath)
    del folded.graph.value_info[:]
    # It lists every operator set that it knows, and an older onnxruntime refuses the new ones.
    domains = {node.domain for node in folded.graph.node}
    used = [opset for opset in folded.opset_import if opset.domain in domains]
    del folded.opset_import[:]
    folded.opset_import.extend(used)
    return folded

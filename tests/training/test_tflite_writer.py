"""A translated network must give on LiteRT what its source gives on onnxruntime."""

import numpy as np
import pytest

onnx = pytest.importorskip("onnx")
pytest.importorskip("ai_edge_litert")

from onnx import helper, numpy_helper  # noqa: E402

from edge_ear import runtime  # noqa: E402
from edge_ear.model_files import model_path  # noqa: E402
from training.export import onnx_graph  # noqa: E402
from training.export.quantise import quantise  # noqa: E402
from training.export.ship import NETWORKS  # noqa: E402
from training.export.to_tflite import translate  # noqa: E402

SHAPE = (14, 10)


def model_of(*layers):
    """A chain of (operator, shapes of its random constants, attributes)."""
    rng, nodes, constants, last = np.random.default_rng(0), [], [], "image"
    for n, (operator, shapes, attributes) in enumerate(layers):
        names = [f"constant {n} {m}" for m in range(len(shapes))]
        values = (rng.normal(0, 0.3, shape).astype("f4") for shape in shapes)
        constants += map(numpy_helper.from_array, values, names)
        inputs, last = [last, *names], f"result {n}"
        nodes.append(helper.make_node(operator, inputs, [last], f"node {n}", **attributes))
    image = helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, (1, 1, *SHAPE))
    result = helper.make_tensor_value_info(last, onnx.TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "chain", [image], [result], constants)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    return onnx_graph.tidy(onnx.shape_inference.infer_shapes(model))


def conv(outputs, inputs, side, stride=1, group=1):
    attributes = {"pads": [side // 2] * 4, "strides": [stride] * 2, "group": group}
    return "Conv", [(outputs, inputs // group, side, side), (outputs,)], attributes


RELU, FLATTEN = ("Relu", [], {}), ("Flatten", [], {})
POOL = "MaxPool", [], {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1] * 4}
CHAINS = {
    "a convolution": [conv(4, 1, 3)],
    "a stride, whose padding LiteRT would make lopsided": [conv(4, 1, 5, stride=2)],
    "depthwise": [conv(4, 1, 3), RELU, conv(4, 4, 3, stride=2, group=4)],
    "pooling": [conv(4, 1, 3), RELU, POOL],
    "channels first when flattened": [
        conv(3, 1, 3, stride=2),
        RELU,
        conv(2, 3, 3),
        FLATTEN,
        ("Gemm", [(6, 70), (6,)], {"transB": 1}),
    ],
}


def answers(model, folder, picture):
    onnx.save(model, folder / "model.onnx")
    (folder / "model.tflite").write_bytes(translate(model))
    return [runtime.open_network(folder / f"model{s}")(picture) for s in (".onnx", ".tflite")]


def pictures(count, shape=SHAPE):
    return list(np.random.default_rng(1).standard_normal((count, *shape), np.float32))


@pytest.mark.parametrize("chain", CHAINS)
def test_floats_come_out_the_same(tmp_path, chain):
    (theirs,), (ours,) = answers(model_of(*CHAINS[chain]), tmp_path, *pictures(1))
    assert ours.shape == theirs.shape and np.ptp(theirs) > 0.1
    assert ours == pytest.approx(theirs, abs=1e-4)


def test_integers_come_out_within_a_step(tmp_path):
    model = quantise(model_of(*CHAINS["channels first when flattened"]), pictures(20))
    assert {"QLinearConv", "QGemm"} <= {node.op_type for node in model.graph.node}
    (theirs,), (ours,) = answers(model, tmp_path, *pictures(1))
    assert ours == pytest.approx(theirs, abs=0.02 * float(np.ptp(theirs)))


@pytest.mark.parametrize("name", NETWORKS)
def test_each_shipped_tflite_file_is_its_onnx_file_translated(tmp_path, name):
    model = onnx.load(model_path(f"{name}.onnx"))
    (picture,) = pictures(1, onnx_graph.input_shape(model)[2:])
    shipped = runtime.open_network(model_path(f"{name}.tflite"))(picture)
    for fresh, kept in zip(answers(model, tmp_path, picture)[1], shipped, strict=True):
        assert fresh == pytest.approx(kept, abs=1e-5)


def test_an_unknown_operator_is_named():
    with pytest.raises(SystemExit, match="Tanh"):
        translate(model_of(conv(2, 1, 3), ("Tanh", [], {})))

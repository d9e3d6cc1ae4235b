"""Translate an ONNX network, float or int8, for LiteRT.

The usual converters quantise afresh, which would ship two different networks. Here both files
hold the same weights and the same scales. Only the operators of our networks are known, in the
forms that they use; `training.export.ship` compares the two files' answers before it keeps them.
"""

from dataclasses import dataclass, replace

import numpy as np
import onnx
from ai_edge_litert.schema_py_generated import Padding

from training.export import onnx_graph
from training.export.tflite_file import Quantisation, TfliteFile

TO_LAST, TO_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


@dataclass(frozen=True)
class Value:
    """A tensor of the new file. ONNX keeps a picture's channels first, and LiteRT last."""

    index: int
    shape: tuple[int, ...]  # as ONNX has it
    channels_last: bool = False
    quantisation: Quantisation | None = None


class Translator:
    """A method for each ONNX operator, under its name: attributes by keyword, inputs in order."""

    def __init__(self) -> None:
        self.file = TfliteFile()
        self.shape: tuple[int, ...] = ()  # of the result of the node in hand

    def emit(self, name: str, inputs: list[int], like: Value, *options: str, **fields) -> Value:
        """Add an operator whose result has the shape, layout and scale of `like`."""
        shape = [like.shape[axis] for axis in TO_LAST] if like.channels_last else like.shape
        dtype = "int8" if like.quantisation else "float32"
        result = replace(like, index=self.file.tensor(shape, dtype, like.quantisation))
        self.file.operator(name, inputs, result.index, *options, **fields)
        return result

    def step(self, name: str, x: Value, constants: list, *options: str, **fields) -> Value:
        """Add an operator that keeps the layout and scale of `x`."""
        inputs = [x.index, *map(self.file.integers, constants)]
        return self.emit(name, inputs, replace(x, shape=self.shape), *options, **fields)

    def laid_out(self, x: Value | np.ndarray, channels_last: bool) -> Value:
        if isinstance(x, np.ndarray):
            x = Value(self.file.constant(x), x.shape)
        if x.channels_last == channels_last:
            return x
        order = self.file.integers(TO_LAST if channels_last else TO_FIRST)
        return self.emit("TRANSPOSE", [x.index, order], replace(x, channels_last=channels_last))

    def reshaped(self, x: Value, shape: tuple[int, ...]) -> Value:
        x = self.laid_out(x, False)
        return self.emit("RESHAPE", [x.index, self.file.integers(shape)], replace(x, shape=shape))

    def window(self, x: Value, pads: list[int], strides: list[int]) -> tuple[Value, dict]:
        """The input and options of a sliding window. With a stride, LiteRT's SAME is lopsided."""
        x, same = self.laid_out(x, True), any(pads) and max(strides) == 1
        if any(pads) and not same:
            top, left, bottom, right = pads
            margins = self.file.integers([[0, 0], [top, bottom], [left, right], [0, 0]])
            shape = (*x.shape[:2], x.shape[2] + top + bottom, x.shape[3] + left + right)
            x = self.emit("PAD", [x.index, margins], replace(x, shape=shape))
        padding = Padding.SAME if same else Padding.VALID
        return x, {"padding": padding, "strideH": strides[0], "strideW": strides[1]}

    def convolve(self, x, weights, bias, shape, scales=None, result=None, **attributes) -> Value:
        """With `scales`, of the weights, it is in integers, and `result` is the output's scale."""
        x, options = self.window(
            x, attributes.get("pads", [0] * 4), attributes.get("strides", [1, 1])
        )
        depthwise = attributes.get("group", 1) > 1
        if bias is None:
            bias = np.zeros(len(weights), np.int32 if result else np.float32)
        of_weights = of_bias = None
        if result:
            zeros = np.zeros(len(weights), int)
            of_weights, of_bias = (scales, zeros), (scales * x.quantisation[0], zeros)
        weights = weights.transpose((1, 2, 3, 0) if depthwise else TO_LAST)
        inputs = [
            x.index,
            self.file.constant(weights, of_weights, axis=3 if depthwise else 0),
            self.file.constant(bias, of_bias),
        ]
        like = replace(x, shape=shape, quantisation=result)
        if not depthwise:
            return self.emit("CONV_2D", inputs, like, "Conv2DOptions", **options)
        options["depthMultiplier"] = 1
        return self.emit("DEPTHWISE_CONV_2D", inputs, like, "DepthwiseConv2DOptions", **options)

    def combine(self, name: str, a, b, result: Quantisation | None = None) -> Value:
        last = all(isinstance(x, Value) and x.channels_last for x in (a, b))
        a, b = (self.laid_out(x, last) for x in (a, b))
        like = replace(a, shape=self.shape, quantisation=result)
        return self.emit(name.upper(), [a.index, b.index], like, f"{name}Options")

    def Conv(self, x, weights, bias=None, **attributes):
        return self.convolve(x, weights, bias, self.shape, **attributes)

    def QLinearConv(self, x, _s, _z, weights, scales, _zeros, scale, zero, bias=None, **attributes):
        return self.convolve(
            x, weights, bias, self.shape, scales, _signed(scale, zero), **attributes
        )

    def Gemm(self, x, weights, bias=None, scales=None, result=None, *, transB=0, **_):
        """As a 1x1 convolution, for which every LiteRT has a fast kernel with a scale a channel."""
        weights = (weights if transB else weights.T)[..., None, None]
        x = self.reshaped(x, (*x.shape, 1, 1))
        y = self.convolve(x, weights, bias, (*self.shape, 1, 1), scales, result)
        return self.reshaped(y, self.shape)

    def QGemm(self, x, _s, _z, weights, scales, _zeros, bias, scale, zero, **attributes):
        return self.Gemm(x, weights, bias, scales, _signed(scale, zero), **attributes)

    def Add(self, a, b):
        return self.combine("Add", a, b)

    def QLinearAdd(self, a, _a_scale, _a_zero, b, _b_scale, _b_zero, scale, zero):
        return self.combine("Add", a, b, _signed(scale, zero))

    def Mul(self, a, b):
        return self.combine("Mul", a, b)

    def QuantizeLinear(self, x, scale, zero, **_):
        return self.emit("QUANTIZE", [x.index], replace(x, quantisation=_signed(scale, zero)))

    def DequantizeLinear(self, x, _scale, _zero, **_):
        return self.emit("DEQUANTIZE", [x.index], replace(x, quantisation=None))

    def Relu(self, x):
        return self.step("RELU", x, [])

    def MaxPool(self, x, *, pads, strides, kernel_shape, **_):
        """It pads with zeros, which is right after a ReLU."""
        x, options = self.window(x, pads, strides)
        options["filterHeight"], options["filterWidth"] = kernel_shape
        return self.step("MAX_POOL_2D", x, [], "Pool2DOptions", **options)

    def Resize(self, x, *_scales, **_):
        x, size = self.laid_out(x, True), self.shape[2:]
        return self.step("RESIZE_NEAREST_NEIGHBOR", x, [size], "ResizeNearestNeighborOptions")

    def Reshape(self, x, *_shape, **_):
        return self.reshaped(x, self.shape)

    Flatten = Reshape

    def Slice(self, x, starts, _ends, axes, _steps):
        corner = np.zeros(len(self.shape), int)
        corner[axes] = starts
        return self.step("SLICE", self.laid_out(x, False), [corner, self.shape])

    def Softmax(self, x, **_):
        return self.step("SOFTMAX", self.laid_out(x, False), [], "SoftmaxOptions", beta=1.0)

    def ReduceSum(self, x, axes, *, keepdims, **_):
        x = self.laid_out(x, False)
        return self.step("SUM", x, [axes], "ReducerOptions", keepDims=bool(keepdims))

    def Transpose(self, x, *, perm):
        return self.step("TRANSPOSE", self.laid_out(x, False), [perm])


def _signed(scale: np.ndarray, zero_point: np.ndarray) -> Quantisation:
    """ONNX holds our activations as uint8, and LiteRT as int8."""
    return scale, zero_point.astype(int) - 128


def translate(model: onnx.ModelProto) -> bytes:
    graph, shapes, translator = model.graph, onnx_graph.shapes(model), Translator()
    image = Value(translator.file.tensor(shapes["image"], "float32"), shapes["image"])
    values = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    values |= {"image": image, "": None}  # an input that is left out has no name
    for node in graph.node:
        if not hasattr(translator, node.op_type):
            raise SystemExit(f"{__name__} does not know the operator {node.op_type}")
        attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        translator.shape = shapes[node.output[0]]
        inputs = [values[name] for name in node.input]
        values[node.output[0]] = getattr(translator, node.op_type)(*inputs, **attributes)
    outputs = [translator.laid_out(values[output.name], False).index for output in graph.output]
    return translator.file.finish([image.index], outputs)

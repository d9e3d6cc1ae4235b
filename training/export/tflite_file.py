"""Build a .tflite file, tensor by tensor and operator by operator."""

from collections.abc import Sequence

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

Quantisation = tuple[np.ndarray, np.ndarray]  # scales and zero points: one, or one a channel
SCHEMA_VERSION = 3
ALIGNMENT = 16  # the kernels read weights in place


class _AlignedBuffer(schema.BufferT):
    def Pack(self, builder: flatbuffers.Builder) -> int:
        builder.Prep(ALIGNMENT, len(self.data))
        return super().Pack(builder)


def _filled(table, **fields):
    for name, value in fields.items():
        getattr(table, name)  # a misspelt field would be dropped in silence
        setattr(table, name, value)
    return table


class TfliteFile:
    def __init__(self) -> None:
        self._tensors: list[schema.TensorT] = []
        self._operators: list[schema.OperatorT] = []
        self._buffers = [schema.BufferT()]  # the first stands for "no data"
        self._codes: dict[int, int] = {}

    def tensor(
        self,
        shape: Sequence[int],
        dtype: str,
        quantisation: Quantisation | None = None,
        axis: int = 0,
    ) -> int:
        tensor = _filled(
            schema.TensorT(),
            name=str(len(self._tensors)),
            shape=list(shape),
            type=getattr(schema.TensorType, dtype.upper()),
        )
        if quantisation:
            tensor.quantization = _filled(
                schema.QuantizationParametersT(),
                scale=np.ravel(quantisation[0]).tolist(),
                zeroPoint=np.ravel(quantisation[1]).tolist(),
                quantizedDimension=axis,
            )
        self._tensors.append(tensor)
        return len(self._tensors) - 1

    def constant(
        self, values: np.ndarray, quantisation: Quantisation | None = None, axis: int = 0
    ) -> int:
        index = self.tensor(values.shape, values.dtype.name, quantisation, axis)
        self._tensors[index].buffer = len(self._buffers)
        self._buffers.append(_filled(_AlignedBuffer(), data=np.frombuffer(values.tobytes(), "u1")))
        return index

    def integers(self, values: Sequence) -> int:
        return self.constant(np.array(values, np.int32))

    def operator(
        self, name: str, inputs: list[int], output: int, options: str | None = None, **fields
    ) -> None:
        """`name` and `options` are spelt as in LiteRT's schema: CONV_2D, Conv2DOptions."""
        code = self._codes.setdefault(getattr(schema.BuiltinOperator, name), len(self._codes))
        operator = _filled(schema.OperatorT(), opcodeIndex=code, inputs=inputs, outputs=[output])
        if options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, options)
            operator.builtinOptions = _filled(getattr(schema, f"{options}T")(), **fields)
        self._operators.append(operator)

    def finish(self, inputs: list[int], outputs: list[int]) -> bytes:
        graph = _filled(
            schema.SubGraphT(),
            tensors=self._tensors,
            operators=self._operators,
            inputs=inputs,
            outputs=outputs,
        )
        codes = [
            _filled(schema.OperatorCodeT(), builtinCode=code, deprecatedBuiltinCode=code)
            for code in self._codes
        ]
        model = _filled(
            schema.ModelT(),
            version=SCHEMA_VERSION,
            operatorCodes=codes,
            subgraphs=[graph],
            buffers=self._buffers,
        )
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

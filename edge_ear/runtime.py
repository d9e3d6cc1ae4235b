"""Runs a network that takes one grey picture, on onnxruntime or LiteRT."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from edge_ear.errors import DeviceFault
from edge_ear.model_files import damaged, model_path, models_dir

Network = Callable[[np.ndarray], list[np.ndarray]]

SUFFIXES = {"onnxruntime": ".onnx", "litert": ".tflite"}


@cache
def _import_onnxruntime() -> Any:
    # From 1.29 it uploads telemetry unless this is set before the import.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise DeviceFault(f"onnxruntime cannot be loaded ({error}): reinstall edge-ear") from error
    onnxruntime.disable_telemetry_events()  # in case the host program imported it first
    return onnxruntime


@cache
def _import_litert() -> Any:
    try:
        from ai_edge_litert import interpreter
    except ImportError:
        try:
            from tflite_runtime import interpreter
        except ImportError as error:
            raise DeviceFault("LiteRT is not installed: install edge-ear's litert extra") from error
    return interpreter


def _open_onnx(library: Any, path: Path) -> Network:
    options = library.SessionOptions()
    options.intra_op_num_threads = 1  # the networks are too small to gain from more
    options.log_severity_level = 4  # what it would log as an error, it also raises
    # Else it moves the embedder's pooling into integers, where it takes as long as all the rest.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    session = library.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    return lambda image: [out[0] for out in session.run(None, {"image": image[None, None]})]


def _open_tflite(library: Any, path: Path) -> Network:
    # Given a path it would map the file, and crash if an upgrade overwrote that.
    interpreter = library.Interpreter(model_content=path.read_bytes(), num_threads=1)
    interpreter.allocate_tensors()
    [entrance] = (tensor["index"] for tensor in interpreter.get_input_details())
    exits = [tensor["index"] for tensor in interpreter.get_output_details()]
    lock = threading.Lock()  # an interpreter has one set of tensors

    def network(image: np.ndarray) -> list[np.ndarray]:
        with lock:
            interpreter.set_tensor(entrance, image[None, None])
            interpreter.invoke()
            return [interpreter.get_tensor(index)[0] for index in exits]

    return network


def open_network(path: Path) -> Network:
    """With the runtime that its suffix calls for."""
    if path.suffix == SUFFIXES["litert"]:
        opener, library = _open_tflite, _import_litert()
    else:
        opener, library = _open_onnx, _import_onnxruntime()
    try:
        return opener(library, path)
    except Exception as error:  # their errors share no base class
        raise damaged(path) from error


def networks() -> list[str]:
    """The names of the shipped networks."""
    return sorted(
        {path.stem for path in models_dir().glob("*") if path.suffix in SUFFIXES.values()}
    )


@cache
def load(name: str, runtime: str) -> Network:
    return open_network(model_path(name + SUFFIXES[runtime]))


@dataclass(frozen=True)
class Runtime:
    """What runs the shipped networks. Each gives the same decisions on the same gallery."""

    name: str = "onnxruntime"

    def run(self, network: str, image: np.ndarray) -> list[np.ndarray]:
        """The outputs of a network for one float32 picture."""
        loaded = load(network, self.name)
        try:
            return loaded(image)
        except Exception as error:
            cause = " ".join(str(error).split())
            remedy = "reinstall edge-ear, or train your own models again with this release"
            raise DeviceFault(f"the {network} model fails ({cause}): {remedy}") from error


DEFAULT_RUNTIME = Runtime()

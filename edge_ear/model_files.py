"""Where the shipped models are, and which ones they are."""

import io
import os
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from edge_ear.errors import DeviceFault


def models_dir() -> Path:
    """`EDGE_EAR_MODELS`, else the wheel's own folder, else the checkout's."""
    if chosen := os.environ.get("EDGE_EAR_MODELS"):
        return Path(chosen)
    package = Path(__file__).parent
    return package / "models" if (package / "models").is_dir() else package.parent / "models"


def model_path(name: str) -> Path:
    path = models_dir() / name
    if not path.is_file():
        raise DeviceFault(f"the model {path} is missing: reinstall edge-ear")
    return path


def damaged(path: Path) -> DeviceFault:
    return DeviceFault(f"the model {path} is damaged: reinstall edge-ear")


def _read(name: str) -> bytes:
    path = model_path(name)
    try:
        return path.read_bytes()
    except OSError as error:
        raise DeviceFault(f"the model {path} cannot be read: {error.strerror}") from error


class _Arrays(dict[str, np.ndarray]):
    """The arrays of one file. One that it lacks is a fault of the file."""

    path: Path

    def __missing__(self, key: str) -> np.ndarray:
        raise damaged(self.path)


@cache
def load_arrays(name: str) -> dict[str, np.ndarray]:
    content, arrays = _read(name), _Arrays()
    arrays.path = model_path(name)
    try:
        with np.load(io.BytesIO(content)) as archive:
            arrays.update(archive)
    except Exception as error:  # zipfile, zlib and numpy's errors share no base class
        raise damaged(arrays.path) from error
    return arrays


@cache
def fingerprint(*names: str) -> str:
    """Changes when any of these model files does."""
    checksum = 0
    for name in names:
        checksum = zlib.crc32(_read(name), checksum)
    return f"{checksum:08x}"

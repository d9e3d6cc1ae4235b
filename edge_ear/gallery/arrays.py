"""Samples and templates as bytes that read the same on every machine, with no pickle.

numpy is loaded on first use, since most commands that open a gallery read no ear.
"""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from edge_ear.errors import BadInput
from edge_ear.types import SIDES, Sample

if TYPE_CHECKING:
    import numpy as np

MAX_SAMPLE_BYTES = 32 << 20
_PARTS = ("crop", "landmarks", "cloud")


def pack_sample(sample: Sample) -> bytes:
    """A compressed .npz file."""
    import numpy as np

    parts = {name: part for name in _PARTS if (part := getattr(sample, name)) is not None}
    if sample.side not in SIDES or any(part.dtype.hasobject for part in parts.values()):
        raise BadInput("a sample needs a side, left or right, and plain numeric arrays")
    if sum(part.nbytes for part in parts.values()) > MAX_SAMPLE_BYTES:
        raise BadInput(f"a sample holds at most {MAX_SAMPLE_BYTES >> 20} MB")
    file = io.BytesIO()
    np.savez_compressed(file, quality=float(sample.quality), **parts)
    return file.getvalue()


def unpack_sample(side: str, packed: bytes) -> Sample:
    """It may come from a device that is not believed, so its size and shapes are checked."""
    import numpy as np

    try:
        with np.load(io.BytesIO(packed), allow_pickle=False) as parts:
            if sum(part.file_size for part in parts.zip.infolist()) > MAX_SAMPLE_BYTES + 4096:
                raise ValueError("size")
            crop, landmarks, cloud = (parts.get(name) for name in _PARTS)
            quality = float(parts["quality"])
        for points, width in ((landmarks, 2), (cloud, 3)):
            if points is not None and (
                points.shape[1:] != (width,) or points.dtype.kind not in "fiu"
            ):
                raise ValueError("points")
        if crop is not None and (crop.ndim != 2 or crop.dtype != np.uint8):
            raise ValueError("crop")
    except Exception as error:  # zip, zlib and numpy share no base class for it
        raise BadInput("a sample is damaged, or too large") from error
    return Sample(SIDES[SIDES.index(side)], quality, crop, landmarks, cloud)


def pack_template(template: "np.ndarray") -> bytes:
    """The data, a line like `<f4 2 128`, and that line's length: far quicker to read than .npy."""
    if template.dtype.kind not in "biufc":
        raise BadInput(f"a template must be numeric, not {template.dtype}")
    layout = " ".join([template.dtype.str, *map(str, template.shape)]).encode()
    return template.tobytes() + layout + bytes([len(layout)])


@lru_cache(maxsize=1024)
def _reader(layout: bytes) -> Callable[[bytes], "np.ndarray"]:
    import numpy as np

    name, *sizes = layout.decode().split()
    shape, dtype = tuple(map(int, sizes)), np.dtype(name)
    return lambda packed: np.ndarray(shape, dtype, packed)


def unpack_template(packed: bytes) -> "np.ndarray":
    return _reader(packed[-1 - packed[-1] : -1])(packed)

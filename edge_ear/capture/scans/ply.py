"""Reads the vertices and faces of a PLY file, text or binary.

No library serves: see docs/architecture.md.
"""

import io
import re
from array import array
from dataclasses import dataclass, field

import numpy as np

from edge_ear.capture.files import File, open_file, read_limited
from edge_ear.capture.scans import limits
from edge_ear.capture.scans.limits import check_count
from edge_ear.errors import BadInput

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?ply\s(.{0,65536}?)\nend_header[ \t]*\r?\n", re.DOTALL)
_BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPES = {
    **{"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"},
    **{"float": "f4", "double": "f8"},
    **{name: name for name in ("int8", "uint8", "int16", "uint16", "int32", "uint32")},
    **{name: name for name in ("int64", "uint64", "float32", "float64")},
}
_MAX_LIST = 255
_MAX_ELEMENTS = 8
_CUT_OFF = "the file is cut off: it holds less than its header promises"


@dataclass(frozen=True)
class _Property:
    name: str
    kind: np.dtype
    length_kind: np.dtype | None
    """Set for a list, which is stored as its length and then its items."""


@dataclass(frozen=True)
class _Element:
    name: str
    count: int
    properties: list[_Property] = field(default_factory=list)


def read_ply(file: File) -> tuple[np.ndarray, np.ndarray | None]:
    """N x 3 vertices in the file's own units, and M x 3 triangles if it is a mesh."""
    with open_file(file) as stream:
        return parse_ply(read_limited(stream))


def parse_ply(data: bytes) -> tuple[np.ndarray, np.ndarray | None]:
    header = _HEADER.match(data)
    if header is None:
        raise BadInput("not a PLY file, or cut off in its header")
    is_text, elements = _parse_header(header[1].decode("latin-1"))
    body = memoryview(data)[header.end() :]
    if is_text:
        body = parse_numbers(data, header.end()).view(np.uint8).data
    offset, runs = 0, {}
    needed = [place for place, item in enumerate(elements, 1) if item.name in ("vertex", "face")]
    if max(needed, default=0) > _MAX_ELEMENTS:
        raise BadInput(f"the PLY header lists over {_MAX_ELEMENTS} kinds of element")
    for element in elements[: max(needed, default=0)]:
        runs[element.name], offset = _read_element(body, offset, element)
    vertices = _vertices(runs.get("vertex", []))
    return vertices, _triangles(runs.get("face", []), len(vertices))


def parse_numbers(text: bytes, start: int = 0) -> np.ndarray:
    """Every number in a text that holds only numbers and white space, as float64."""
    words = re.compile(rb"\S*")
    stream, numbers = io.BytesIO(text), array("d")
    stream.seek(start)
    # A block at a time: a list of every word would take ten times the file's size.
    while block := stream.read(1 << 20):
        rest = words.match(text, stream.tell())
        block += stream.read(len(rest[0]) if rest else 0)
        try:
            numbers.extend(map(float, block.split()))
        except ValueError as error:
            raise BadInput(f"the scan holds something that is no number ({error!s:.80})") from error
        check_count(len(numbers), "numbers", limits.MAX_NUMBERS)
    return np.frombuffer(numbers)


def _parse_header(text: str) -> tuple[bool, list[_Element]]:
    order: str | None = None
    elements: list[_Element] = []

    def kind(name: str) -> np.dtype:
        # Text is turned into float64 first, and then read like a binary file.
        return np.dtype(_TYPES[name]).newbyteorder(order) if order else np.dtype("f8")  # type: ignore[arg-type]

    for line in text.split("\n"):
        match line.split():
            case [] | ["comment" | "obj_info", *_]:
                pass
            case ["format", name, _] if name in _BYTE_ORDERS and order is None:
                order = _BYTE_ORDERS[name]
            case ["element", name, count] if order is not None and re.fullmatch(
                "[0-9]{1,18}", count
            ):
                check_count(int(count), f"{name} entries")
                elements.append(_Element(name, int(count)))
            case ["property", "list", length, item, name] if elements and {length, item} <= set(
                _TYPES
            ):
                elements[-1].properties.append(_Property(name, kind(item), kind(length)))
            case ["property", item, name] if elements and item in _TYPES:
                elements[-1].properties.append(_Property(name, kind(item), None))
            case _:
                raise BadInput(f"the PLY header has a line that makes no sense: {line[:60]!r}")
    for element in elements:
        if len({item.name for item in element.properties}) < len(element.properties):
            raise BadInput(f"the PLY header names a property of {element.name!r} twice")
    return not order, elements


def _row_layout(body: memoryview, offset: int, element: _Element) -> np.dtype:
    """The layout of the row at `offset`, which depends on how long its lists are."""
    fields: list[tuple] = []
    for item in element.properties:
        if item.length_kind is None:
            fields.append((item.name, item.kind))
            offset += item.kind.itemsize
            continue
        if offset + item.length_kind.itemsize > len(body):
            raise BadInput(_CUT_OFF)
        length = np.frombuffer(body, item.length_kind, 1, offset)[0]
        if not 0 <= length <= _MAX_LIST:
            raise BadInput(f"the file is damaged: a list of length {length}")
        fields += [
            (f"{item.name} length", item.length_kind),
            (item.name, item.kind, (int(length),)),
        ]
        offset += item.length_kind.itemsize + int(length) * item.kind.itemsize
    return np.dtype(fields)


def _read_element(body: memoryview, offset: int, element: _Element) -> tuple[list[np.ndarray], int]:
    """Its rows, as one array for each layout (triangles, quads, ...), and where they end."""
    lengths = [f"{item.name} length" for item in element.properties if item.length_kind is not None]
    runs: dict[np.dtype, list[memoryview]] = {}
    left, window, changes = element.count if element.properties else 0, 64, 0
    while left:
        changes += len(element.properties)  # each costs a turn of a loop in Python
        check_count(changes, "changes in the shape of its faces", limits.MAX_SHAPE_CHANGES)
        layout = _row_layout(body, offset, element)
        count = min(left, window, (len(body) - offset) // layout.itemsize)
        if count == 0:
            raise BadInput(_CUT_OFF)
        rows = np.frombuffer(body, layout, count, offset)
        for name in lengths:
            count = min(count, int((rows[name] != rows[name][0]).argmax()) or count)
        end = offset + count * layout.itemsize
        runs.setdefault(layout, []).append(body[offset:end])
        offset, left, window = end, left - count, 2 * count + 64
    return [np.frombuffer(b"".join(parts), layout) for layout, parts in runs.items()], offset


def _vertices(runs: list[np.ndarray]) -> np.ndarray:
    parts = [np.empty((0, 3))]
    for rows in runs:
        if any(axis not in (rows.dtype.names or ()) or rows[axis].ndim > 1 for axis in "xyz"):
            raise BadInput("its vertices have no x, y and z")
        with np.errstate(invalid="ignore"):  # widening a signalling NaN
            parts.append(np.column_stack([rows[axis].astype(np.float64) for axis in "xyz"]))
    return np.concatenate(parts)


def _triangles(runs: list[np.ndarray], vertex_count: int) -> np.ndarray | None:
    triangles, count = [], 0
    for rows in runs:
        for name in {"vertex_indices", "vertex_index"} & set(rows.dtype.names or ()):
            corners = rows[name].reshape(len(rows), -1) if rows[name].size else np.empty((0, 0))
            count += len(corners) * max(corners.shape[1] - 2, 0)
            check_count(count, "triangles", limits.MAX_TRIANGLES)
            if not ((corners >= 0) & (corners < vertex_count)).all():
                raise BadInput("the file is damaged: a face uses a vertex that is not there")
            triangles += [corners[:, [0, i - 1, i]] for i in range(2, corners.shape[1])]
    return np.concatenate(triangles).astype(np.intp) if triangles else None

"""Frames between two processes. numpy's own pickles do not pass between all of its versions."""

from dataclasses import dataclass

import numpy as np

from edge_ear.types import Frame

_Packed = tuple[tuple[int, ...], str, bytearray]


def _packed(array: np.ndarray) -> _Packed:
    return array.shape, array.dtype.str, bytearray(np.ascontiguousarray(array).data)


def _unpacked(shape: tuple[int, ...], kind: str, data: bytearray) -> np.ndarray:
    return np.frombuffer(data, kind).reshape(shape)


@dataclass(frozen=True)
class Parcel:
    """A frame in Python's own types."""

    image: _Packed
    time: float
    points: _Packed | None

    @classmethod
    def of(cls, frame: Frame) -> "Parcel":
        points = None if frame.points is None else _packed(frame.points)
        return cls(_packed(frame.image), frame.time, points)

    def frame(self) -> Frame:
        points = None if self.points is None else _unpacked(*self.points)
        return Frame(_unpacked(*self.image), self.time, points)

"""From whatever a caller hands over, to ears and samples."""

import io
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from edge_ear.capture.files import File, FileLike, MemoryFile, as_file, naming
from edge_ear.capture.images import as_grey, image_size, read_grey
from edge_ear.capture.scans import is_scan, read_scan
from edge_ear.errors import BadInput, NoUsableEar
from edge_ear.runtime import Runtime
from edge_ear.settings.recognition import RecognitionSettings
from edge_ear.types import SIDES, Ear, Frame, Sample, Side
from edge_ear.vision.extractor import Extractor, usable
from edge_ear.vision.frames import CROP
from edge_ear.vision.tracker import EarTracker

if TYPE_CHECKING:
    from PIL.Image import Image

Input: TypeAlias = "FileLike | Image | np.ndarray | Frame | Sample"
Inputs: TypeAlias = "Input | Iterable[Input]"

SEARCHED_SIDE = 1400
"""A large photo is decoded smaller, but no smaller than this on its short side."""


def as_list(inputs: Inputs) -> list[Input]:
    single = isinstance(inputs, str | bytes | np.ndarray) or hasattr(inputs, "read")
    return list(inputs) if isinstance(inputs, Iterable) and not single else [inputs]  # type: ignore[arg-type, list-item]


def describe(source: Input, position: int) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return source.name if isinstance(source, MemoryFile) else f"input {position + 1}"


def _file_of(source: Input) -> File:
    if isinstance(source, str | os.PathLike | bytes | MemoryFile) or hasattr(source, "read"):
        return as_file(source)  # type: ignore[arg-type]
    from PIL import Image, ImageOps

    if not isinstance(source, Image.Image):
        kinds = "a path, bytes, a binary file, a Pillow image, an array or a sample"
        raise BadInput(f"an input is {kinds}, not {type(source).__name__}")
    # As a file, it gets the same limits and the same handling of depth and transparency.
    with naming("the image"), io.BytesIO() as buffer:
        try:
            ImageOps.exif_transpose(source).save(buffer, "TIFF", compression="raw")
        except ValueError as error:  # it has been closed
            raise BadInput(str(error)) from error
        return as_file(buffer.getvalue())


def _reduction(file: File) -> int:
    # By size alone, so that a photo gives the same sample under any name, or none.
    side = min(image_size(file))
    return next(factor for factor in (8, 4, 2, 1) if factor == 1 or side >= factor * SEARCHED_SIDE)


def _enlarged(ear: Ear, factor: int) -> Ear:
    x, y, width, height = (value * factor for value in ear.box)
    return replace(ear, box=(x, y, width, height), landmarks=(ear.landmarks + 0.5) * factor - 0.5)


def _checked(sample: Sample) -> Sample:
    """A sample may be a caller's own work."""
    crop, landmarks = sample.crop, sample.landmarks
    if sample.side not in SIDES:
        raise BadInput(f"a sample's side is left or right, not {sample.side!r}")
    if crop is not None and (
        crop.shape[::-1] != CROP.size
        or crop.dtype != np.uint8
        or landmarks is None
        or landmarks.shape != CROP.shape.shape
        or not np.abs(landmarks - CROP.shape).max() < CROP.length
    ):
        raise BadInput("this sample was not made by `extract`")
    if sample.cloud is None and (crop is None or not np.ptp(crop)):
        raise NoUsableEar()
    return sample


class Reader:
    """Opens an input of any kind, and finds the ears in it."""

    def __init__(self, extractor: Extractor | None = None) -> None:
        self.extractor = extractor or Extractor()

    @classmethod
    def of(cls, settings: RecognitionSettings) -> "Reader":
        return cls(Extractor(Runtime(settings.runtime), settings.finder))

    def detect(self, source: Input) -> list[Ear]:
        if isinstance(source, Sample):
            return [source.ear] if source.ear else []
        opened, factor = self._open(source)
        if not isinstance(opened, Frame):
            raise BadInput("a bare point cloud has no picture to find an ear in")
        return [_enlarged(ear, factor) for ear in self.extractor.detect(as_grey(opened.image))]

    def extract(self, source: Input, side: Side | None = None) -> Sample:
        """`side` names the side of a bare point cloud; in a picture the ear itself shows it."""
        if side not in (None, *SIDES):
            raise BadInput(f"side must be left or right, not {side!r}")
        if isinstance(source, Sample):
            return _checked(source)
        opened, factor = self._open(source)
        if not isinstance(opened, Frame):
            from edge_ear.vision.depth import mirrored

            return Sample(
                side or "left", 1.0, cloud=mirrored(opened) if side == "right" else opened
            )
        grey = as_grey(opened.image)
        ear = usable(self.extractor.detect(grey))
        return replace(self.sample(opened, grey, ear), ear=_enlarged(ear, factor))

    def sample(self, frame: Frame, grey: np.ndarray, ear: Ear) -> Sample:
        sample = self.extractor.sample(grey, ear)
        if frame.points is None:
            return sample
        from edge_ear.vision.depth import ear_region

        # A sensor that saw nothing where the ear is has failed the depth check, not skipped it.
        cloud = ear_region(frame.points, ear)
        return replace(sample, cloud=np.empty((0, 3), np.float32) if cloud is None else cloud)

    def _open(self, source: Input) -> tuple[Frame | np.ndarray, int]:
        """A frame or a bare cloud, and by how much it was reduced."""
        if isinstance(source, Frame):
            if not isinstance(source.image, np.ndarray):
                raise BadInput("a frame's image must be an array")
            aligned = (*source.image.shape[:2], 3)
            if source.points is not None and np.shape(source.points) != aligned:
                raise BadInput("a frame's points must be H x W x 3, as large as its image")
            return source, 1
        if isinstance(source, np.ndarray):
            return Frame(source), 1
        file = _file_of(source)
        if is_scan(file):
            return read_scan(file), 1
        factor = _reduction(file)
        return Frame(read_grey(file, factor)), factor


class Tracker:
    """Samples from consecutive frames of one camera. For one thread."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tracker = EarTracker(reader.extractor)

    @property
    def ear(self) -> Ear | None:
        """The ear in the last frame, usable or not."""
        return self._tracker.ear

    def look(self, frame: Frame) -> Sample:
        if not isinstance(frame, Frame):
            raise BadInput(f"a tracker looks at a Frame, not at {type(frame).__name__}")
        grey = as_grey(frame.image)
        ear = self._tracker.update(grey)
        return self._reader.sample(frame, grey, usable([ear] if ear else []))

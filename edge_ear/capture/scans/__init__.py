"""Range scans from files: PLY, UND `.abs`, and 16-bit depth PNG with intrinsics."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from edge_ear.capture.files import FileLike, MemoryFile, as_file, naming
from edge_ear.capture.images import read_colour
from edge_ear.capture.scans.depth_png import is_depth_png, photo_of_depth, read_depth_png
from edge_ear.capture.scans.ear_cloud import as_ear_cloud
from edge_ear.capture.scans.photos import photos_by_stem
from edge_ear.capture.scans.ply import read_ply
from edge_ear.capture.scans.und import photo_of_abs, read_abs
from edge_ear.errors import BadInput
from edge_ear.types import Frame

SCAN_SUFFIXES = (".ply", ".abs", ".abs.gz")
"""A depth PNG is known by its name and content instead: see `is_depth_png`."""


def is_scan(source: FileLike) -> bool:
    file = as_file(source)
    by_name = file.name.lower().endswith(SCAN_SUFFIXES)
    return by_name or (isinstance(file, Path) and is_depth_png(file))


def without_companions(paths: Sequence[Path]) -> list[Path]:
    """Less the photos and intrinsics that are read as part of a scan among them."""
    listing = cache(photos_by_stem)
    ranges = [path for path in paths if path.suffix.lower() != ".ply" and is_scan(path)]
    folders = {scan.parent for scan in ranges}
    companions = {
        (photo_of_depth if scan.suffix.lower() == ".png" else photo_of_abs)(scan, listing)
        for scan in ranges
    } | {path for path in paths if path.suffix.lower() == ".json" and path.parent in folders}
    return [path for path in paths if path not in companions]


def read_scan(source: FileLike) -> Frame | np.ndarray:
    """A range image with its photo as a Frame; else the ear region, as N x 3 millimetres."""
    path = as_file(source)
    with naming(path):
        if path.name.lower().endswith(".ply"):
            return as_ear_cloud(*read_ply(path))
        if isinstance(path, MemoryFile):  # which has no photo beside it
            return as_ear_cloud(read_abs(path).reshape(-1, 3))
        if path.suffix.lower() == ".png":
            points, photo = read_depth_png(path), photo_of_depth(path)
        else:
            points, photo = read_abs(path), photo_of_abs(path)
        if photo is None or np.isnan(points).all():
            return as_ear_cloud(points.reshape(-1, 3))
    return with_photo(points, photo)


def with_photo(points: np.ndarray, photo: Path, time: float = 0.0) -> Frame:
    image = read_colour(photo)
    if image.shape[:2] != points.shape[:2]:
        sizes = ("{1}x{0}".format(*array.shape) for array in (image, points))
        raise BadInput("{}: the photo is {} but its depth is {}: align them".format(photo, *sizes))
    return Frame(image, time, points)

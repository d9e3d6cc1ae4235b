"""The University of Notre Dame's range images: a text header, then flags, X, Y and Z."""

import gzip
import re
import zlib
from pathlib import Path

import numpy as np

from edge_ear.capture.files import File, open_file, read_limited
from edge_ear.capture.scans.limits import check_count
from edge_ear.capture.scans.photos import Listing, first_named, photos_by_stem
from edge_ear.capture.scans.ply import parse_numbers
from edge_ear.errors import BadInput

_HEADER = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(\d{1,9})\s+rows\s+(\d{1,9})\s+columns\s+pixels \(flag X Y Z\):",
    re.IGNORECASE,
)


def read_abs(file: File) -> np.ndarray:
    """The H x W x 3 points, as in `Frame.points`."""
    try:
        with open_file(file) as stream:
            packed = file.name.lower().endswith(".gz")
            return parse_abs(read_limited(gzip.GzipFile(fileobj=stream) if packed else stream))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BadInput(f"the file is cut off or damaged ({error})") from error


def parse_abs(data: bytes) -> np.ndarray:
    header = _HEADER.match(data)
    if header is None:
        raise BadInput("not a UND range image: it does not begin with its rows and columns")
    rows, columns = int(header[1]), int(header[2])
    check_count(rows * columns)
    numbers = parse_numbers(data, header.end())
    if numbers.size != 4 * rows * columns or numbers.size == 0:
        raise BadInput(
            f"the file is cut off or damaged: {numbers.size:,} numbers for {columns}x{rows} pixels"
        )
    flags, *axes = numbers.reshape(4, rows, columns)
    points = np.stack(axes, axis=-1)
    seen = (flags != 0) & (np.abs(points) < 1e5).all(axis=-1)
    points[~seen] = np.nan
    if seen.any() and np.median(points[seen, 2]) < 0:
        points *= (1, -1, -1)  # the Minolta scanner has y up, and looks down -z
    return points.astype(np.float32)


def photo_of_abs(path: Path, listing: Listing = photos_by_stem) -> Path | None:
    """The photo has the scan's name or, as in the UND collections, the next number."""
    stem = path.name[: path.name.lower().rfind(".abs")]
    stems = [stem]
    if numbered := re.fullmatch(r"(\d+d)(\d+)", stem):
        stems.append(f"{numbered[1]}{int(numbered[2]) + 1:0{len(numbered[2])}}")
    return first_named(listing(path.parent), stems)

"""16-bit depth PNGs, with their intrinsics and photos beside them."""

import re
from pathlib import Path

import numpy as np

from edge_ear.capture.images import opened_image
from edge_ear.capture.scans.intrinsics import read_intrinsics
from edge_ear.capture.scans.limits import check_count
from edge_ear.capture.scans.photos import Listing, first_named, photos_by_stem
from edge_ear.errors import BadInput

_DEPTH_WORD = re.compile(r"(?<![a-z])depth(?![a-z])", re.IGNORECASE)
_PHOTO_WORDS = ("color", "colour", "rgb", "image")
_SIXTEEN_BIT_GREY = "I;16"


def named_as_depth(path: Path) -> bool:
    """`0001.depth.png`, `depth_0001.png`, `depth/0001.png` and the like."""
    in_name = _DEPTH_WORD.search(path.stem) is not None
    return path.suffix.lower() == ".png" and (in_name or path.parent.name.lower() == "depth")


def is_depth_png(path: Path) -> bool:
    """A photo can be a 16-bit grey PNG too, so the name must say `depth`."""
    try:
        if not (named_as_depth(path) and path.is_file()):
            return False
        with opened_image(path) as image:
            return image.mode == _SIXTEEN_BIT_GREY
    except (OSError, BadInput):
        return False  # whoever reads it next says why


def read_depth_png(path: Path) -> np.ndarray:
    """The H x W x 3 points, as in `Frame.points`."""
    with opened_image(path) as image:
        if image.mode != _SIXTEEN_BIT_GREY:
            raise BadInput("a depth image must be a 16-bit grey PNG")
        check_count(image.width * image.height)
        size, depth = image.size, np.asarray(image)
    return read_intrinsics(_intrinsics_of(path), size).points(depth)


def _intrinsics_of(path: Path) -> Path:
    places = [path.with_suffix(".json"), path.with_name("intrinsics.json")]
    if path.parent.name.lower() == "depth":
        places.append(path.parent.parent / "intrinsics.json")
    for place in places:
        if place.is_file():
            return place
    raise BadInput("a depth image needs intrinsics.json beside it, with fx, fy, cx and cy")


def photo_stems(path: Path) -> list[str]:
    """What the photo of this depth image may be called."""
    if not _DEPTH_WORD.search(path.stem):
        return [path.stem]
    without = re.sub(r"([._ -])[._ -]", r"\1", _DEPTH_WORD.sub("", path.stem)).strip("._ -")
    return [without, *(_DEPTH_WORD.sub(word, path.stem) for word in _PHOTO_WORDS)]


def photo_folder(depth_folder: Path) -> Path | None:
    """The `color` or `rgb` folder beside a folder called `depth`."""
    if depth_folder.name.lower() != "depth":
        return None
    siblings = sorted(depth_folder.parent.iterdir())
    return next((s for s in siblings if s.name.lower() in _PHOTO_WORDS and s.is_dir()), None)


def photo_of_depth(path: Path, listing: Listing = photos_by_stem) -> Path | None:
    photos = listing(photo_folder(path.parent) or path.parent)
    photo = first_named(photos, photo_stems(path))
    return None if photo == path else photo

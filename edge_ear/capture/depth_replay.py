"""Plays a folder of photos with their depth images."""

from collections.abc import Iterator
from pathlib import Path

from edge_ear.capture.files import naming
from edge_ear.capture.images import read_colour
from edge_ear.capture.recordings import counting_order
from edge_ear.capture.scans import with_photo
from edge_ear.capture.scans.depth_png import (
    named_as_depth,
    photo_folder,
    photo_stems,
    read_depth_png,
)
from edge_ear.capture.scans.photos import first_named, photos_by_stem
from edge_ear.errors import BadInput
from edge_ear.types import Frame


def _depth_images(folder: Path) -> list[Path]:
    return [
        path
        for place in (folder, folder / "depth")
        for path in place.glob("[!.]*")
        if named_as_depth(path)
    ]


def is_depth_folder(folder: Path) -> bool:
    return bool(_depth_images(folder))


def depth_frames(folder: Path, fps: float) -> Iterator[Frame]:
    """In the order of the photos' numbers. A photo with no depth image is a frame with no depth."""
    depths = _depth_images(folder)
    everything = photos_by_stem(photo_folder(folder / "depth") or folder)
    photos = {stem: path for stem, path in everything.items() if not named_as_depth(path)}
    depth_of = {first_named(photos, photo_stems(depth)): depth for depth in depths}
    if None in depth_of:
        raise BadInput(f"{depth_of[None]}: no photo of the same name is beside it")
    for number, photo in enumerate(sorted(photos.values(), key=counting_order)):
        if photo not in depth_of:
            yield Frame(read_colour(photo), number / fps)
            continue
        with naming(depth_of[photo]):
            points = read_depth_png(depth_of[photo])
        yield with_photo(points, photo, number / fps)

"""Finds the photo that belongs to a range image."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from edge_ear.capture.images import IMAGE_SUFFIXES

Listing = Callable[[Path], Mapping[str, Path]]
"""`photos_by_stem`, which a caller with many scans in one folder can cache."""


def photos_by_stem(folder: Path) -> dict[str, Path]:
    """Keyed in lower case, as cameras and people mix cases."""
    return {
        path.stem.lower(): path
        for path in sorted(folder.glob("[!.]*"))
        if path.suffix.lower() in IMAGE_SUFFIXES
    }


def first_named(photos: Mapping[str, Path], stems: Sequence[str]) -> Path | None:
    return next((photos[stem.lower()] for stem in stems if stem.lower() in photos), None)

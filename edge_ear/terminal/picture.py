"""What the camera shows, for aiming it with nobody in front of it."""

from dataclasses import asdict
from typing import Any

from edge_ear.capture.images import as_grey
from edge_ear.types import Frame
from edge_ear.vision.picture import judge_picture


def measure_picture(frame: Frame, hint: str | None) -> dict[str, Any]:
    """`hint` is the tracker's word on the ear in view: None if it is usable."""
    grey = as_grey(frame.image)
    height, width = grey.shape
    seen = {"size": [width, height], "depth": frame.points is not None, "ear": hint}
    return seen | asdict(judge_picture(grey, hint))

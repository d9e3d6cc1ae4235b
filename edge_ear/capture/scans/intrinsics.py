"""A pinhole camera, which turns a depth image into points."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from edge_ear.errors import BadInput

_MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Intrinsics:
    """Focal lengths and principal point in pixels, and the millimetres in one step of depth."""

    fx: float
    fy: float
    cx: float
    cy: float
    unit_mm: float = 1.0

    def points(self, depth: np.ndarray) -> np.ndarray:
        """As in `Frame.points`. Sensors write 0 or 65535 where they saw nothing."""
        rows, columns = depth.shape
        z = depth.astype(np.float32) * np.float32(self.unit_mm)
        z[(depth == 0) | (depth == 65535)] = np.nan
        across = ((np.arange(columns) - self.cx) / self.fx).astype(np.float32)
        down = ((np.arange(rows) - self.cy) / self.fy).astype(np.float32)
        return np.stack([z * across, z * down[:, None], z], axis=-1)


def read_intrinsics(path: Path, size: tuple[int, int]) -> Intrinsics:
    """From JSON in our names, RealSense's or Open3D's, for a depth image of (width, height)."""
    if path.stat().st_size > _MAX_BYTES:
        raise BadInput(f"{path.name} is too large to be a camera's intrinsics")
    try:
        table = dict(json.loads(path.read_bytes()))
        if matrix := table.get("intrinsic_matrix"):  # column by column
            table.update(fx=matrix[0], fy=matrix[4], cx=matrix[6], cy=matrix[7])
        table = {"cx": table.get("ppx"), "cy": table.get("ppy"), "depth_scale": 0.001} | table
        fx, fy, cx, cy, scale = (
            float(table[key]) for key in ("fx", "fy", "cx", "cy", "depth_scale")
        )
        stated = int(table.get("width", size[0])), int(table.get("height", size[1]))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path.name} is not JSON: {error}") from error
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise BadInput(f"{path.name} must give the numbers fx, fy, cx and cy") from error
    if not (1 <= fx < 1e6 and 1 <= fy < 1e6 and math.hypot(cx, cy) < 1e6):
        raise BadInput(f"{path.name}: fx, fy, cx and cy must be in pixels")
    if stated != size:
        raise BadInput("{} is for {}x{} pixels, not {}x{}".format(path.name, *stated, *size))
    # RealSense states metres a step, and Open3D steps a metre. No real value could be either.
    metres = 1 / scale if scale >= 100 else scale
    if not 1e-6 <= metres <= 0.01:
        raise BadInput(f"{path.name}: depth_scale is metres a step, such as 0.001, not {scale:g}")
    return Intrinsics(fx, fy, cx, cy, metres * 1000)

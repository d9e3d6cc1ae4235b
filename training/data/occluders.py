"""Things in the way of an ear: hair, an earbud, an earring, glasses or a hat."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from edge_ear.vision.frames import View
from training.data.tensors import below, put, sometimes

STOCK = 3000
HAIR = {"wisps": 0.22, "strands": 0.1, "hair": 0.2}
CHANCES = HAIR | {"earbud": 0.1, "earring": 0.14, "glasses": 0.06, "cover": 0.18}


def _draw_hair(rng: Generator, mask: np.ndarray, paint: np.ndarray, strands: int) -> None:
    height, width = mask.shape
    along = np.linspace(0, 1, 8)[:, None]
    root = np.array([rng.uniform(-0.1, 1.1) * width, -0.05 * height])
    fall = np.array([rng.normal(0, 0.35) * width, rng.uniform(0.25, 1.1) * height])
    curl = np.array([rng.normal(0, 0.3) * width, 0])
    spread = rng.uniform(0.04, 0.3) * width
    tone = rng.choice([25, 50, 90, 160])
    for offset, reach, stray, shade in rng.standard_normal((strands, 4)):
        line = root + (offset * spread, 0) + along * fall * (1 + 0.15 * reach)
        points = [((line + along**2 * (curl + np.array([stray * 4, 0]))) * 8).astype(np.int32)]
        cv2.polylines(mask, points, False, 255 if strands > 20 else 150, 1, cv2.LINE_AA, 3)
        cv2.polylines(paint, points, False, float(tone * np.exp(0.35 * shade)), 2, cv2.LINE_8, 3)


def _draw_wisps(rng: Generator, mask: np.ndarray) -> None:
    """Fine, curling hairs that cross the ear from one side."""
    size, heading = np.array(mask.shape[::-1]), rng.uniform(-0.5, 2.2)
    fine = np.zeros(3 * size[::-1], np.uint8)
    origin = size * (0.5 - 0.55 * np.array([np.cos(heading), np.sin(heading)]))
    for _ in range(rng.integers(5, 70)):
        angles = heading + rng.normal(0, 0.4) + rng.normal(rng.normal(0, 0.1), 0.15, 12).cumsum()
        steps = (
            np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.02, 0.08) * size[1]
        )
        line = origin + rng.normal(0, 0.17, 2) * size + steps.cumsum(axis=0)
        cv2.polylines(fine, [(3 * line).astype(np.int32)], False, 255, int(rng.choice([1, 1, 2])))
    mask[:] = cv2.resize(fine, size, interpolation=cv2.INTER_AREA)


def _draw_locks(rng: Generator, mask: np.ndarray) -> None:
    """A fringe that falls over the ear from one side, and ends in locks of uneven length."""
    side = 2 * max(mask.shape)
    ragged = rng.random() ** 2  # hair that is swept back has a smooth edge
    lengths = ragged * sum(
        cv2.resize(rng.normal(0, rng.uniform(0, reach), (1, knots)), (side, 1)) * side
        for knots, reach in ((6, 0.05), (30, 0.08), (side, 0.06))
    )
    lengths += rng.normal(0, 0.25) * side * np.linspace(-1, 1, side) ** 2
    depth = lengths + rng.uniform(0.3, 0.52) * side - np.arange(side)[:, None]
    fringe = (0.5 + depth / rng.uniform(4, 20)).clip(0, 1).astype(np.float32)
    if rng.random() < 0.5:  # locks that lie across the ear, beyond the fringe's edge
        rows = cv2.resize(
            rng.normal(0, 1, (rng.integers(40, 160), 4)),
            (side, side),
            interpolation=cv2.INTER_CUBIC,
        )
        fringe = np.maximum(
            fringe, (1.5 * rows - 0.3 + (depth - lengths) / 20).clip(0, 1).astype(np.float32)
        )
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(15, 50), 1)
    turn[:, 2] -= (side - np.array(mask.shape[::-1])) / 2
    mask[:] = 255 * cv2.warpAffine(fringe, turn, mask.shape[::-1])


def _draw(
    rng: Generator, view: View, scenes: list[np.ndarray], kind: str
) -> tuple[np.ndarray, np.ndarray]:
    """One thing's paint, and its opacity."""
    (width, height), landmarks, length = view.size, view.shape, view.length
    mask = np.zeros((height, width), np.uint8)
    paint = np.full_like(mask, rng.integers(256))
    if kind == "wisps":
        _draw_wisps(rng, mask)
        paint[:] = rng.choice([15, 30, 60, 170])
    elif kind == "locks":  # here the scenes are photos of hair
        _draw_locks(rng, mask)
        paint = scenes[rng.integers(len(scenes))]
    elif kind in ("strands", "hair"):
        _draw_hair(
            rng,
            mask,
            paint,
            int(rng.integers(3, 15) if kind == "strands" else rng.integers(30, 90)),
        )
    elif kind in ("earbud", "earring"):
        bud = kind == "earbud"
        centre = landmarks[35:50].mean(axis=0) if bud else landmarks[15:19].mean(axis=0)
        radius = length * (rng.uniform(0.08, 0.19) if bud else rng.uniform(0.02, 0.06))
        cv2.circle(mask, centre.astype(int), int(radius), 255, -1, cv2.LINE_AA)
        end = centre + np.array([rng.normal(0, 0.08), rng.uniform(0, 0.4)]) * length
        cv2.line(mask, centre.astype(int), end.astype(int), 255, max(1, int(radius / 2)))
    elif kind == "glasses":
        tip = landmarks[1].astype(int)
        front = (0, int(tip[1] + rng.normal(0, 0.08) * length))
        cv2.line(mask, front, tip, 255, max(1, int(length * rng.uniform(0.03, 0.08))))
    else:
        scene = scenes[rng.integers(len(scenes))]
        top, left = (rng.integers(side - 24) for side in scene.shape)
        reach = int(rng.integers(16, 120))
        paint = cv2.resize(scene[top : top + reach, left : left + reach], (width, height))
        direction = rng.normal(0, 1.4) - np.pi / 2
        depth = (landmarks @ (np.cos(direction), np.sin(direction))).astype(np.float32)
        ramp = np.arange(width) * np.cos(direction) + np.arange(height)[:, None] * np.sin(direction)
        edge = depth.max() - rng.uniform(0, 0.65) * np.ptp(depth)
        ramp = ramp + cv2.resize(rng.normal(0, 0.05 * length, (4, 4)), view.size)
        mask = ((ramp - edge) * 160).clip(0, 255).astype(np.uint8)
    return paint, mask


class Occluders:
    """A stock of them, drawn over the mean ear in `view`. None hides more than `most` of it."""

    def __init__(
        self, view: View, scenes: list[np.ndarray], most: float, chances: dict[str, float] = CHANCES
    ) -> None:
        rng, ear = np.random.default_rng(0), np.zeros(view.size[::-1], np.uint8)
        cv2.fillConvexPoly(ear, cv2.convexHull(view.shape.astype(np.int32)), 1)
        kinds = rng.choice(
            [*chances], STOCK, p=np.array([*chances.values()]) / sum(chances.values())
        )
        drawn = np.array([_draw(rng, view, scenes, kind) for kind in kinds])
        hidden = drawn[:, 1, ear > 0].mean(axis=1) / 255
        self.layers, self.hidden = (
            put(drawn[hidden < most], torch.uint8),
            put(hidden[hidden < most]),
        )
        self.size = put(view.size)

    def __call__(self, images: Tensor, places: Tensor, chance: float) -> tuple[Tensor, Tensor]:
        """Also gives the share of each ear that is hidden. `places` are the pixels' in the view."""
        chosen, used = below(len(self.layers), len(images)), sometimes(chance, len(images))
        paint, opacity = functional.grid_sample(
            self.layers[chosen].float(),
            (2 * places + 1) / self.size - 1,
            padding_mode="border",
            align_corners=False,
        ).unbind(1)
        covered = torch.lerp(images, paint, opacity * (used / 255)[:, None, None])
        return covered, self.hidden[chosen] * used

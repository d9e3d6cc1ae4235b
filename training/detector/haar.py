"""Haar features in the detector's window, and the file format in which OpenCV reads a cascade."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from edge_ear.vision.cascade import WINDOW

WIDTH, HEIGHT = WINDOW
Rectangle = tuple[int, int, int, int, int]  # x, y, width, height, weight
Feature = tuple[Rectangle, ...]

# Columns and rows of cells, then the dark cells. The whole area counts -1, so OpenCV's limit
# of three rectangles is enough for all eight types.
TYPES: list[tuple[int, int, list[Rectangle]]] = [
    (2, 1, [(1, 0, 1, 1, 2)]),
    (1, 2, [(0, 1, 1, 1, 2)]),
    (3, 1, [(1, 0, 1, 1, 3)]),
    (1, 3, [(0, 1, 1, 1, 3)]),
    (2, 2, [(0, 0, 1, 1, 2), (1, 1, 1, 1, 2)]),
    (3, 3, [(1, 1, 1, 1, 9)]),
    (4, 1, [(1, 0, 2, 1, 2)]),
    (1, 4, [(0, 1, 1, 2, 2)]),
]


@dataclass(frozen=True)
class Stump:
    feature: Feature
    threshold: float
    below: float
    above: float


@dataclass(frozen=True)
class Stage:
    stumps: list[Stump]
    threshold: float


def all_features() -> list[Feature]:
    features = []
    for columns, rows, dark in TYPES:
        for w, h in product(range(1, WIDTH // columns + 1), range(1, HEIGHT // rows + 1)):
            for x, y in product(range(WIDTH - w * columns + 1), range(HEIGHT - h * rows + 1)):
                cells = [(x + a * w, y + b * h, c * w, d * h, k) for a, b, c, d, k in dark]
                features.append(((x, y, w * columns, h * rows, -1), *cells))
    return features


def values(features: list[Feature], windows: np.ndarray) -> np.ndarray:
    """Features by windows, scaled as OpenCV does: by the deviation inside a one-pixel rim."""
    masks = np.zeros((len(features), HEIGHT, WIDTH), np.float32)
    for mask, feature in zip(masks, features, strict=True):
        for x, y, w, h, weight in feature:
            mask[y : y + h, x : x + w] += weight
    inner = windows[:, 1:-1, 1:-1].astype(np.float32)
    scale = inner[0].size * inner.std(axis=(1, 2)).clip(1e-3)
    return masks.reshape(len(masks), -1) @ (windows.reshape(len(windows), -1) / scale[:, None]).T


def to_xml(stages: list[Stage], mirrored: bool = False) -> str:
    features, stage_lines = [], []
    for stage in stages:
        stumps = []
        for stump in stage.stumps:
            stumps.append(
                f"<_><internalNodes>0 -1 {len(features)} {stump.threshold:.7e}</internalNodes>"
                f"<leafValues>{stump.below:.6e} {stump.above:.6e}</leafValues></_>"
            )
            rectangles = "".join(
                f"<_>{WIDTH - x - w if mirrored else x} {y} {w} {h} {weight}.</_>"
                for x, y, w, h, weight in stump.feature
            )
            features.append(f"<_><rects>{rectangles}</rects></_>")
        stage_lines += [
            f"<_><stageThreshold>{stage.threshold:.6e}</stageThreshold><weakClassifiers>",
            *stumps,
            "</weakClassifiers></_>",
        ]
    return "\n".join(
        [
            '<?xml version="1.0"?>',
            '<opencv_storage><cascade type_id="opencv-cascade-classifier">',
            "<stageType>BOOST</stageType><featureType>HAAR</featureType>",
            f"<height>{HEIGHT}</height><width>{WIDTH}</width>",
            "<featureParams><maxCatCount>0</maxCatCount></featureParams>",
            "<stages>",
            *stage_lines,
            "</stages><features>",
            *features,
            "</features></cascade></opencv_storage>\n",
        ]
    )

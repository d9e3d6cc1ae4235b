"""A panel for each stage of detection and of each matcher."""

from pathlib import Path

import cv2
import numpy as np

from edge_ear.capture.images import as_grey, read_grey
from edge_ear.capture.scans import is_scan, read_scan
from edge_ear.evaluation.drawing import BLUE, GREEN, ORANGE, Panel, levels, relief
from edge_ear.matchers import gabor, geometric, hull, sift
from edge_ear.matchers.parts.hull_measures import convex_hull
from edge_ear.matchers.parts.measured import CONTOURS
from edge_ear.matchers.parts.outline import facing
from edge_ear.types import Frame
from edge_ear.vision import geometry
from edge_ear.vision.depth import ear_region
from edge_ear.vision.extractor import Extractor, Findings, starting_shape
from edge_ear.vision.frames import EMBEDDING_VIEW


def _corners(points: np.ndarray) -> np.ndarray:
    box = geometry.bounding_box(points)
    return box[:2] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * box[2:]


def _finding(grey: np.ndarray, found: Findings) -> list[Panel]:
    whole = Panel("candidates (orange), the ear (green)", grey)
    for candidate in found.candidates:
        whole.line(_corners(starting_shape(candidate)), ORANGE, closed=True)
    if (steps := found.foremost) is None:
        return [whole]
    landmarks = steps.ear.landmarks
    whole.line(_corners(landmarks), GREEN, closed=True, width=2)
    scale = 190 / geometry.ear_length(landmarks)
    middle = _corners(landmarks).mean(axis=0)
    zoom = geometry.similarity(scale, 0, tuple((100, 130) - scale * middle))
    near = geometry.warp(grey, zoom, (200, 260))
    fits = [
        ("mean shape in the box", steps.mean_shape, ORANGE),
        ("active shape model", steps.asm, BLUE),
        ("refined by the network", landmarks, GREEN),
    ]
    return [whole] + [
        Panel(caption, near).landmarks(geometry.transform(zoom, points), colour)
        for caption, points, colour in fits
        if points is not None
    ]


def _shape_matchers(crop: np.ndarray, landmarks: np.ndarray) -> list[Panel]:
    crop, landmarks = facing(crop, landmarks)
    edges = hull.edges(crop, landmarks)
    region = hull.region(edges)
    steps = geometric.stages(crop, landmarks)
    contours = Panel("hull: the contours' hulls", crop)
    for contour in CONTOURS:
        contours.line(cv2.convexHull(landmarks[contour].astype(np.float32))[:, 0], GREEN, True)
    return [
        Panel("hull: Canny edges", edges),
        Panel("hull: region and its hull", region).line(convex_hull(region), GREEN, True, 2),
        contours,
        Panel("geometric: snake", crop).line(steps.snake, GREEN, True),
        Panel("geometric: median filter", steps.ear),
        Panel("geometric: threshold", steps.binary),
        Panel("geometric: largest boundary", steps.edges).line(steps.boundary, GREEN, True, 2),
    ]


def _texture_matchers(crop: np.ndarray, landmarks: np.ndarray) -> list[Panel]:
    prepared = sift.prepared(crop, landmarks)
    masked = np.where(sift.mask(), prepared, prepared // 3)
    maps = gabor.magnitudes(gabor.VIEW.aligned(crop, landmarks))
    by_scale = maps.reshape(len(gabor.WAVELENGTHS), -1, *maps.shape[1:])
    return [
        Panel("aligned, for neural", EMBEDDING_VIEW.aligned(crop, landmarks)),
        Panel("gabor: scales by orientations", np.vstack([levels(np.hstack(m)) for m in by_scale])),
        Panel("sift: mask and keypoints", masked).dots(sift.keypoints(prepared), GREEN),
    ]


def of_file(path: Path, extractor: Extractor) -> list[Panel]:
    """As far as the pipeline gets. An ear that fails the quality check is drawn all the same."""
    opened = read_scan(path) if is_scan(path) else Frame(read_grey(path))
    if not isinstance(opened, Frame):
        return [Panel("surface: nearer is brighter", relief(opened))]
    grey = as_grey(opened.image)
    found = extractor.find(grey)
    panels = _finding(grey, found)
    if (steps := found.foremost) is None:
        return panels
    sample = extractor.sample(grey, steps.ear)
    crop, landmarks = sample.crop, sample.landmarks
    assert crop is not None and landmarks is not None
    panels.append(Panel("the crop that would be stored", crop))
    if opened.points is not None and (cloud := ear_region(opened.points, steps.ear)) is not None:
        panels.append(Panel("surface: nearer is brighter", relief(cloud)))
    return panels + _texture_matchers(crop, landmarks) + _shape_matchers(crop, landmarks)

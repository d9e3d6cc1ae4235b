"""Gather the listed training and calibration ears, and ear-free scenes, into a work folder."""

import csv
from pathlib import Path

import cv2
import numpy as np

from edge_ear.capture.images import read_grey
from edge_ear.vision import geometry
from training.workspace import LabelledEar, parser_for

STORED_LENGTH = 128
CONTEXT = 1.2  # ear lengths kept on each side of the centre


def cut_out(image: np.ndarray, landmarks: np.ndarray, side: str) -> tuple[np.ndarray, np.ndarray]:
    """The surroundings of the ear, at a size that is cheap to warp, showing a left ear."""
    length = geometry.ear_length(landmarks)
    centre = landmarks.mean(axis=0)
    left, top = np.maximum(centre - CONTEXT * length, 0).astype(int)
    right, bottom = (centre + CONTEXT * length).astype(int)
    image, landmarks = image[top:bottom, left:right], landmarks - (left, top)
    if length > STORED_LENGTH:
        scale = STORED_LENGTH / length
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        landmarks = (landmarks + 0.5) * scale - 0.5
    if side == "right":
        image = image[:, ::-1]
        landmarks = geometry.transform(geometry.mirror(image.shape[1]), landmarks)
    return image.copy(), landmarks


def without_ear(frame: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """A head with its ear painted out: the hair, eyes and necks that a detector must refuse."""
    scale = 640 / frame.shape[1]
    frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    mask = np.zeros_like(frame)
    cv2.fillConvexPoly(mask, cv2.convexHull((landmarks * scale).astype(np.int32)), 255)
    return cv2.inpaint(frame, cv2.dilate(mask, np.ones((15, 15))), 2, cv2.INPAINT_TELEA)


def listed(labels: Path, images: Path) -> tuple[list[LabelledEar], list[np.ndarray]]:
    """Every labelled ear but the test people's, and the heads without theirs."""
    with (labels / "images.csv").open() as manifest:
        rows = list(csv.DictReader(manifest))
    ears, heads = [], []
    for row, landmarks in zip(rows, np.load(labels / "landmarks.npy"), strict=True):
        if row["split"] == "test" or np.isnan(landmarks).any():
            continue
        image = cv2.imread(str(images / row["file"]), cv2.IMREAD_GRAYSCALE)
        measures = (float(row[column]) for column in ("ear_px", "aspect", "spread"))
        names = (row[column] for column in ("file", "person", "split", "side"))
        ears.append(LabelledEar(*names, *cut_out(image, landmarks, row["side"]), *measures))
        if ears[-1].source == "london" and ears[-1].clear:
            heads.append(without_ear(image, landmarks))
    return ears, heads


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scenes", type=Path, required=True, help="ear-free photos")
    parser.add_argument("--labels", type=Path, help="holds images.csv and landmarks.npy")
    parser.add_argument("--images", type=Path, default=Path(), help="where its paths start")
    args = parser.parse_args()
    ears, heads = listed(args.labels, args.images) if args.labels else ([], [])
    # Every fifth scene is kept out, to count false detections on.
    scenes = [read_grey(path) for n, path in enumerate(sorted(args.scenes.iterdir())) if n % 5]
    args.work.save("ears-public", ears)
    args.work.save("heads", heads or scenes)
    args.work.save("scenes", scenes)
    print(f"{len(ears)} ears, {len(heads)} heads, {len(scenes)} scenes")

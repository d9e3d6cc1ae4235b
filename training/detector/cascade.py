"""Train the Haar cascade on left ears, and mirror its features for right ones."""

import cv2
import numpy as np
import torch

from edge_ear.model_files import load_arrays, models_dir
from edge_ear.vision import cascade, geometry
from edge_ear.vision.frames import LANDMARK_VIEW, View
from training.data import augment
from training.detector import haar
from training.detector.boosting import train_stage
from training.workspace import LabelledEar, Workspace, parser_for

EARS, NEGATIVES, FEATURE_POOL = 9000, 6000, 5000
TILT, SCALE_RANGE = 20, 1.2
DOUBLE_WINDOW = View((2 * haar.WIDTH, 2 * haar.HEIGHT), 2 * cascade.EAR_IN_WINDOW)


def ear_windows(rng: np.random.Generator, ears: list[LabelledEar]) -> np.ndarray:
    """Ears as the scan meets them: tilted, up to a pixel off, and a little large or small."""
    ears = [ear for ear in ears if ear.clear and ear.aspect >= 0.38]
    weights = np.array([1.0 if ear.source == "earvn" else 12.0 for ear in ears])
    centre = DOUBLE_WINDOW.placement[:, 2]
    windows = []
    for index in rng.choice(len(ears), EARS, p=weights / weights.sum()):
        ear = ears[index]
        pose = geometry.similarity(
            SCALE_RANGE ** rng.uniform(-0.5, 0.5),
            load_arrays("shape.npz")["lean"] + rng.triangular(-TILT, 0, TILT),
            centre + rng.uniform(-1.8, 1.8, 2),
        )
        pose = geometry.compose(pose, geometry.similarity(shift=-centre))
        matrix = geometry.compose(pose, DOUBLE_WINDOW.rigid(ear.landmarks))
        image = geometry.warp(ear.image, matrix, DOUBLE_WINDOW.size)
        if rng.random() < 0.5:
            image = augment.relight_one(image)
        windows.append(cv2.resize(image, cascade.WINDOW, interpolation=cv2.INTER_AREA))
    return np.array(windows)


def classifier_of(stages: list[haar.Stage]) -> cv2.CascadeClassifier:
    flags = cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY
    storage = cv2.FileStorage(haar.to_xml(stages), flags)
    classifier = cv2.CascadeClassifier()
    classifier.read(storage.getFirstTopLevelNode())
    return classifier


def false_alarms(rng: np.random.Generator, work: Workspace, stages: list[haar.Stage]):
    """Yield (picture, level, corner) for ear-free windows that the stages so far let through."""
    pools = work.load("scenes"), work.load("heads")
    # Before the first stage, a stump that passes everything.
    open_stage = haar.Stage([haar.Stump(((0, 0, 2, 2, -1), (0, 0, 1, 2, 2)), 0, 1, 1)], 0)
    classifier = classifier_of(stages or [open_stage])
    while True:
        pool = pools[int(rng.random() < 0.4)]
        picture = pool[rng.integers(len(pool))]
        picture = cv2.flip(picture, 1) if rng.random() < 0.5 else picture
        levels = cascade.pyramid(picture, rng.uniform(45, 75))
        hits = [(level, c) for level in levels for c in cascade.scan(classifier, level)]
        for index in rng.permutation(len(hits))[:15]:
            yield picture, *hits[index]


def lookalike(picture: np.ndarray, level: np.ndarray, corner: np.ndarray) -> np.ndarray:
    """A false alarm with its surroundings, as the landmarker would be shown it."""
    scale = picture.shape[0] / (level.shape[0] - 2 * cascade.PADDING)
    centre = (corner - cascade.PADDING + np.array(cascade.WINDOW) / 2) * scale
    zoom = LANDMARK_VIEW.length / (cascade.EAR_IN_WINDOW * scale)
    pose = geometry.similarity(zoom, -load_arrays("shape.npz")["lean"], (48, 64))
    return geometry.warp(
        picture, geometry.compose(pose, geometry.similarity(shift=-centre)), (96, 128)
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--stages", type=int, default=15)
    args = parser.parse_args()
    work = args.work
    rng = np.random.default_rng(args.seed)
    torch.manual_seed(args.seed)
    stages, ears = (
        work.load("cascade") if work.has("cascade") else ([], ear_windows(rng, work.ears()))
    )
    features = haar.all_features()
    while len(stages) < args.stages:
        rng = np.random.default_rng([args.seed, len(stages)])
        alarms = false_alarms(rng, work, stages)
        mined = [next(alarms) for _ in range(NEGATIVES)]
        others = np.array(
            [level[y : y + haar.HEIGHT, x : x + haar.WIDTH] for _, level, (x, y) in mined]
        )
        pool = [features[n] for n in rng.choice(len(features), FEATURE_POOL, replace=False)]
        # Every window meets the first stages, so they are kept short.
        rates = (0.99, 0.6) if len(stages) < 4 else (0.992, 0.45)
        stage, passed, alarm_rate = train_stage(pool, ears, others, *rates)
        stages, ears = [*stages, stage], ears[passed]
        work.save("cascade", (stages, ears))
        print(
            f"stage {len(stages)}: {len(stage.stumps)} stumps, {alarm_rate:.2f} of negatives pass"
        )
        if len(stages) > 7:
            earlier = work.load("lookalikes") if work.has("lookalikes") else []
            work.save("lookalikes", earlier + [lookalike(*alarm) for alarm in mined[::2]])
    for side in ("left", "right"):
        (models_dir() / f"cascade-{side}.xml").write_text(haar.to_xml(stages, side == "right"))

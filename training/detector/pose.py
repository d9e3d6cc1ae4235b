"""Learn the head's yaw from an ear's landmarks, on photos whose names give the pose."""

import numpy as np

from edge_ear.capture.images import as_grey
from edge_ear.model_files import models_dir
from edge_ear.simulator import SimulatedPerson
from edge_ear.vision import landmarker, pose
from edge_ear.vision.extractor import Extractor
from training.workspace import parser_for

YAWS = {"_profile_": 0.0, "_3quarter_": 45.0}
SIMULATED, SIMULATED_YAWS = range(1000, 1020), (-15, 0, 15, 30, 45)
RIDGE, FOLDS = 0.005, 5


def fit(shapes: np.ndarray, yaws: np.ndarray) -> tuple[np.ndarray, float]:
    """Ridge regression, stretched so that each pose comes out right on average."""
    centred = shapes - shapes.mean(axis=0)
    weights = np.linalg.solve(
        centred.T @ centred + RIDGE * np.eye(len(centred.T)), centred.T @ yaws
    )
    weights /= np.polyfit(yaws, centred @ weights, 1)[0]
    return weights, yaws.mean() - shapes.mean(axis=0) @ weights


def simulated() -> list[tuple[np.ndarray, float]]:
    """Made-up heads add the yaws between, and let the demo's people turn too."""
    extractor, seen = Extractor(), []
    for person in map(SimulatedPerson, SIMULATED):
        for shot, yaw in enumerate(SIMULATED_YAWS):
            ears = extractor.detect(as_grey(person.frame(shot, yaw=yaw).image))
            seen += [(pose.departures(ear.landmarks), yaw) for ear in ears[:1]]
    return seen


def main() -> None:
    seen = [
        (pose.departures(found.landmarks), yaw, ear.person)
        for ear in parser_for(__doc__).parse_args().work.ears()
        for word, yaw in YAWS.items()
        if word in ear.file and ear.clear
        if (found := landmarker.refine(ear.image, ear.landmarks, "left"))
    ]
    if len({yaw for _, yaw, _ in seen}) < len(YAWS):
        raise SystemExit(f"this needs photos named with each of {', '.join(YAWS)}")
    real = len(seen)
    seen += [(shape, yaw, "") for shape, yaw in simulated()]
    shapes, yaws, people = map(np.array, zip(*seen, strict=True))
    folds, errors = np.unique(people, return_inverse=True)[1] % FOLDS, []
    for out in ((folds == fold) & (people != "") for fold in range(FOLDS)):
        weights, offset = fit(shapes[~out], yaws[~out])
        errors += [*(shapes[out] @ weights + offset - yaws[out])]
    weights, offset = fit(shapes, yaws)
    np.savez(models_dir() / "pose.npz", weights=weights.astype("f4"), offset=np.float32(offset))
    print(f"{real} photos; on people left out it is off by {np.std(errors):.1f} degrees")

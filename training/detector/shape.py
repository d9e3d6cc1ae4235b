"""Learn the point distribution model: the mean ear and the ways in which ears differ from it.

Every other model is trained in views of this mean shape, so retrain them all after this one.
"""

import numpy as np

from edge_ear.model_files import models_dir
from edge_ear.vision import geometry
from training.workspace import parser_for

MODES = 20


def upright(shape: np.ndarray) -> np.ndarray:
    """One unit long, long axis vertical, centred on its box."""
    outline = shape[geometry.OUTLINE]
    axis = np.linalg.svd(outline - outline.mean(axis=0))[2][0]
    turn = geometry.similarity(1, np.degrees(np.arctan(axis[0] / axis[1])))
    shape = geometry.transform(turn, shape) / geometry.ear_length(shape)
    return shape - (shape.min(axis=0) + shape.max(axis=0)) / 2


def main() -> None:
    args = parser_for(__doc__).parse_args()
    shapes = [ear.landmarks for ear in args.work.ears() if ear.clear and ear.aspect >= 0.42]
    mean = upright(shapes[0])
    for _ in range(4):
        poses = [geometry.fit_similarity(mean, shape) for shape in shapes]
        aligned = np.array(
            [geometry.transform(geometry.invert(p), s) for p, s in zip(poses, shapes, strict=True)]
        )
        mean = upright(aligned.mean(axis=0))
    flat = (aligned - aligned.mean(axis=0)).reshape(len(aligned), -1)
    _, singular, modes = np.linalg.svd(flat, full_matrices=False)
    lean = np.median([np.degrees(np.arctan2(pose[1, 0], pose[0, 0])) for pose in poses])
    np.savez(
        models_dir() / "shape.npz",
        mean=mean.astype(np.float32),
        modes=modes[:MODES].astype(np.float32),
        deviations=(singular[:MODES] / len(flat) ** 0.5).astype(np.float32),
        lean=np.float32(lean),
    )
    explained = (singular[:MODES] ** 2).sum() / (singular**2).sum()
    print(f"{len(shapes)} shapes, {explained:.1%} of their variance, leaning {lean:.1f} degrees")

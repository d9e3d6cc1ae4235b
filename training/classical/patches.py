"""Learn the patch matcher's descriptor: what differs between ears, and not between their photos."""

from collections import defaultdict

import cv2
import numpy as np
import torch

from edge_ear.matchers import patches
from edge_ear.model_files import models_dir
from training.data import augment
from training.workspace import RENDERED_VIEW, LabelledEar, parser_for

DIMENSIONS, PER_EAR = 32, 6
MODES, MODE_EARS = 16, 500  # from each source
RIDGE = 0.03


def on_the_ear(rows: int, columns: int) -> np.ndarray:
    """A weight for each stored patch: hair and cheek count for nothing."""
    mask = np.zeros(patches.VIEW.size[::-1], np.float32)
    cv2.fillConvexPoly(mask, cv2.convexHull(patches.VIEW.shape.astype(np.int32)), 1)
    margin = (patches.CELLS - 1) * patches.CELL // 2
    places = cv2.GaussianBlur(mask, (0, 0), 4)[:: patches.STEP, :: patches.STEP]
    weights = patches.patches_of(places[margin : margin + rows, margin : margin + columns])
    return weights / weights.sum()


def modes(
    rng: np.random.Generator, model: dict, ears: list[LabelledEar], rendered: np.ndarray
) -> np.ndarray:
    """The strongest directions of whole templates, from each source alike and in many lights."""
    sources = defaultdict(list)
    for ear in ears:
        sources[ear.source].append((ear.image, ear.landmarks))
    for views in rendered[:MODE_EARS]:
        sources["rendered"].append((rng.choice(views), RENDERED_VIEW.shape))
    chosen = [own[n] for own in sources.values() for n in rng.choice(len(own), MODE_EARS)]
    dense = (patches.gradients(augment.relight_one(image), points) for image, points in chosen)
    rows = np.array([patches.described(model, each).ravel() for each in dense])
    strongest = np.linalg.eigh(rows @ rows.T)[1][:, -MODES:].T @ rows
    return patches.unit(strongest).astype(np.float16)


def main() -> None:
    args = parser_for(__doc__).parse_args()
    rng = np.random.default_rng(args.seed)
    torch.manual_seed(args.seed)
    groups = defaultdict(list)
    ears = [ear for ear in args.work.people() if ear.clear]
    for ear in ears:
        if ear.ear_px >= 110 and ear.aspect >= 0.42:
            groups[ear.person, ear.side].append(ear)
    total, count, changes = 0.0, 0, []
    stored = []
    for group in groups.values():
        for ear in sorted(group, key=lambda ear: ear.spread)[:PER_EAR]:
            dense = patches.gradients(ear.image, ear.landmarks)
            relit = patches.gradients(
                augment.relight_one(ear.image), ear.landmarks + rng.normal(0, 0.7, 2)
            )
            total, count = total + dense, count + 1
            stored.append(patches.patches_of(dense))
            changes.append(patches.patches_of(dense - relit))
    common = total / count
    weights = on_the_ear(*common.shape[:2])

    def scatter(differences: np.ndarray) -> np.ndarray:
        flat = (differences * np.sqrt(weights)[..., None]).reshape(-1, common.shape[-1])
        return flat.T @ flat

    variances, axes = np.linalg.eigh(scatter(np.array(changes)))
    whitening = axes / np.sqrt(variances + RIDGE * variances.mean())
    between = whitening.T @ scatter(np.array(stored) - patches.patches_of(common)) @ whitening
    projection = whitening @ np.linalg.eigh(between)[1][:, ::-1][:, :DIMENSIONS]
    projection *= 1 / np.abs(projection).max()
    arrays = {"projection": projection, "common": common @ projection, "weights": weights}
    model = {name: array.astype(np.float32) for name, array in arrays.items()}
    np.savez(
        models_dir() / "patches.npz", **model, modes=modes(rng, model, ears, args.work.rendered())
    )


if __name__ == "__main__":
    main()

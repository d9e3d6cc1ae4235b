"""Collect what the whole detector takes for ears in ear-free pictures, for the landmarker's next
round. Refinement walks towards whatever looks most like an ear, so random negatives are too easy.
"""

import shutil

import cv2
import numpy as np

from edge_ear.runtime import DEFAULT_RUNTIME
from edge_ear.vision import geometry, landmarker
from edge_ear.vision.extractor import starting_shape
from edge_ear.vision.frames import LANDMARK_VIEW, View
from edge_ear.vision.search import WITH_CASCADE, with_network
from training.networks.trial import newest_network, trial_models
from training.workspace import parser_for

ROOMY_VIEW = View((96, 128), LANDMARK_VIEW.length)
SUSPICIOUS = 0.15


def mine(pictures: list[np.ndarray], count: int, rng: np.random.Generator) -> list[np.ndarray]:
    found, searches = [], WITH_CASCADE.for_photo[1:] + 2 * with_network(DEFAULT_RUNTIME).for_photo
    for index in rng.permutation(len(pictures))[:count]:
        grey = cv2.flip(pictures[index], 1) if rng.random() < 0.5 else pictures[index]
        grey = np.ascontiguousarray(np.rot90(grey, rng.choice([0, 0, 1, 2, 3])))
        for candidate in searches[rng.integers(len(searches))](grey)[:8]:
            guess = starting_shape(candidate)
            for _ in range(3):
                fit = landmarker.look(grey, guess, candidate.side)
                if fit.presence < SUSPICIOUS:
                    break
                matrix = ROOMY_VIEW.rigid(guess, candidate.side == "right")
                found.append(geometry.warp(grey, matrix, ROOMY_VIEW.size))
                guess = fit.landmarks
    return found


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--pictures", type=int, default=2800)
    args = parser.parse_args()
    found = args.work.load("mined") if args.work.has("mined") else []
    rng = np.random.default_rng([args.seed, len(found)])
    network = newest_network(args.work, "landmarker")
    with trial_models() as models:
        shutil.copy(network, models)
        found += mine(args.work.load("scenes") + args.work.load("heads"), args.pictures, rng)
    args.work.save("mined", found)
    print(f"{len(found)} lookalikes")

"""Round a convolution's weights so that their errors cancel on real pictures.

This is the method of GPTQ. Rounding each to its nearest step is far worse
where neighbouring inputs are nearly equal, as in the first layers.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

PATCHES_A_PICTURE, DAMPING = 64, 0.01


def patches(maps: np.ndarray, side: int, rng: np.random.Generator) -> np.ndarray:
    """Some of what a square kernel meets in one picture's channels x rows x columns, a row each."""
    padded = np.pad(maps, [(0, 0), *[(side // 2, side // 2)] * 2])
    rows, columns = (rng.integers(length, size=PATCHES_A_PICTURE) for length in maps.shape[1:])
    windows = sliding_window_view(padded, (side, side), axis=(1, 2))
    return windows[:, rows, columns].swapaxes(0, 1).reshape(PATCHES_A_PICTURE, -1)


def round_together(steps: np.ndarray, inputs: np.ndarray, limit: int) -> np.ndarray:
    """Whole numbers near `steps` (outputs x inputs). Each one's error moves those after it."""
    moments = (inputs.T @ inputs).astype(float)
    moments += DAMPING * moments.diagonal().mean() * np.eye(len(moments))
    passing_on = np.linalg.cholesky(np.linalg.inv(moments)).T
    whole, errors = np.empty(steps.shape[::-1]), np.empty(steps.shape[::-1])
    for n, wanted in enumerate(steps.T):
        moved = wanted - passing_on[:n, n] @ errors[:n]
        whole[n] = np.rint(moved).clip(-limit, limit)
        errors[n] = (moved - whole[n]) / passing_on[n, n]
    return whole.T

"""Small tools for whole batches, on a graphics card if there is one and on the processor if not."""

from functools import cache

import cv2
import numpy as np
import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BLUR_STEP, WIDEST_BLUR = 0.05, 10.0


def put(values: object, dtype: torch.dtype = torch.float32) -> Tensor:
    return torch.as_tensor(np.asarray(values), dtype=dtype).to(DEVICE, non_blocking=True)


def normal(*shape: int) -> Tensor:
    return torch.randn(shape, device=DEVICE)


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape, device=DEVICE).uniform_(low, high)


def sometimes(chance: float, *shape: int) -> Tensor:
    return uniform(0, 1, *shape) < chance


def below(limit: int, *shape: int) -> Tensor:
    return torch.randint(limit, shape, device=DEVICE)


@cache
def grid(size: tuple[int, int]) -> Tensor:
    """Rows x columns x 2: the x and y of each pixel in a picture of `size` (width, height)."""
    return put(np.dstack(np.meshgrid(*(np.arange(side) for side in size))))


def transform(matrices: Tensor, places: Tensor) -> Tensor:
    """Each picture's `places` (any rows x columns x 2) by its own 2x3 matrix."""
    across, down, shift = matrices[:, None, None].unbind(-1)
    return torch.addcmul(torch.addcmul(shift, across, places[..., :1]), down, places[..., 1:])


@cache
def _enlarging(knots: int, pixels: int) -> Tensor:
    return put(cv2.resize(np.eye(knots), (knots, pixels), interpolation=cv2.INTER_CUBIC))


def spread_out(knots: Tensor, size: tuple[int, int]) -> Tensor:
    """Smooth pictures of `size` through the values in the last two axes."""
    rows, columns = knots.shape[-2:]
    return _enlarging(rows, size[1]) @ knots @ _enlarging(columns, size[0]).T


@cache
def _blurs(pixels: int) -> Tensor:
    sigmas = np.arange(0, WIDEST_BLUR, BLUR_STEP).clip(0.01)[:, None, None]
    weights = np.exp(-0.5 * ((np.arange(pixels)[:, None] - np.arange(pixels)) / sigmas) ** 2)
    weights[weights < 1e-6] = 0  # denormal numbers are slow on a processor
    return put(weights / weights.sum(axis=-1, keepdims=True))


def blur(images: Tensor, across: Tensor, down: Tensor | None = None) -> Tensor:
    """Each picture by a Gaussian of its own, which one convolution cannot do."""
    rows, columns = (
        _blurs(pixels)[(sigma.flatten() / BLUR_STEP).long()]
        for pixels, sigma in zip(
            images.shape[1:], (across if down is None else down, across), strict=True
        )
    )
    return rows @ images @ columns.mT


def toned_like(images: Tensor, models: Tensor) -> Tensor:
    """With the brightness and contrast of `models`."""
    deviation, mean = torch.std_mean(models, (1, 2), keepdim=True)
    return (standardise(images)[:, 0] * deviation + mean).clamp(0, 255)


def standardise(images: Tensor) -> Tensor:
    """A network's input, as `geometry.standardise` makes it for one picture."""
    deviation, mean = torch.std_mean(images, (1, 2), keepdim=True)
    return ((images - mean) / (deviation + 1))[:, None]

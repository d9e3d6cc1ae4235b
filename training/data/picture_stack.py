"""Pictures of any sizes in one tensor, so that a batch of warps of them is a few operations."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from training.data.tensors import put, uniform


class PictureStack:
    """Many grey pictures, from which any places can be read at once."""

    def __init__(self, pictures: Sequence[np.ndarray] | np.ndarray) -> None:
        sizes = np.array([picture.shape[::-1] for picture in pictures])
        stacked = isinstance(pictures, np.ndarray)
        pixels = pictures.ravel() if stacked else np.concatenate([p.ravel() for p in pictures])
        self.pixels, self.sizes = put(pixels, torch.uint8), put(sizes, torch.long)
        self.starts = put(sizes.prod(axis=1).cumsum() - sizes.prod(axis=1), torch.long)

    def __len__(self) -> int:
        return len(self.sizes)

    def read(self, chosen: Tensor, places: Tensor) -> Tensor:
        """The grey levels at `places` (pictures x rows x columns x 2) of each chosen picture.

        Tight crops have no surroundings, so what lies beyond the edge varies and is no cue.
        """
        sizes = self.sizes[chosen][:, None, None]
        last, border = sizes - 1.001, uniform(0, 1, len(chosen), 1, 1, 1)
        inside = torch.minimum(places.relu(), last)
        beyond = inside - places
        inside = torch.minimum(torch.addcmul(inside, beyond, border < 0.25).relu_(), last)
        (x, y), (right, down) = inside.long().unbind(-1), inside.frac_().unbind(-1)
        corner = torch.addcmul(x + self.starts[chosen, None, None], y, sizes[..., 0])
        upper, lower = (
            torch.lerp(self.pixels.take(row).float(), self.pixels.take(row + 1).float(), right)
            for row in (corner, corner + sizes[..., 0])
        )
        blacked = (beyond[..., 0].abs() + beyond[..., 1].abs() > 0.5) & (border[..., 0] > 0.8)
        return torch.lerp(upper, lower, down).masked_fill_(blacked, 0)

"""Places where an ear may be. A search proposes them, and the landmarker confirms."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from edge_ear.types import Side


@dataclass(frozen=True)
class Candidate:
    """A rough ear, in the picture's pixels. `votes` counts the windows or cells that saw it."""

    centre: tuple[float, float]
    length: float
    side: Side
    tilt: float = 0.0
    votes: float = 0


Search = Callable[[np.ndarray], list[Candidate]]

"""What the landmarker is shown: ears in a rough view, and things that are no ear."""

import cv2
import numpy as np
import torch
from torch import Tensor

from edge_ear.vision import geometry
from edge_ear.vision.frames import LANDMARK_VIEW as VIEW
from training.data import augment
from training.data.occluders import Occluders
from training.data.picture_stack import PictureStack
from training.data.tensors import (
    below,
    blur,
    grid,
    normal,
    put,
    sometimes,
    spread_out,
    transform,
    uniform,
)
from training.workspace import RENDERED_VIEW, Workspace

ROUGH, FINE, LOOKALIKE = (17, 0.15, 0.08, 0.1), (5, 0.05, 0.025, 0.08), (7, 0.08, 0.04, 0)
LONGEST, SCENE_SCALE = 84, 0.4  # a stack does not smooth what it shrinks
OCCLUDED = 0.35
MOST_BEND, MOST_RENDERED = 3.5, 4000  # pixels, and people


def _shrunk(image: np.ndarray, scale: float) -> np.ndarray:
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _flipped(images: Tensor, chance: float) -> Tensor:
    return torch.where(sometimes(chance, len(images), 1, 1), images.flip(2), images)


class Sightings:
    """Draws the landmarker's pictures, with their labels."""

    def __init__(self, work: Workspace) -> None:
        ears = [e for e in work.ears() if e.spread <= 0.04 and e.ear_px >= 36 and e.aspect >= 0.22]
        scales = [min(1.0, LONGEST / geometry.ear_length(ear.landmarks)) for ear in ears]
        shapes = [(e.landmarks + 0.5) * scale - 0.5 for e, scale in zip(ears, scales, strict=True)]
        self.ears = PictureStack(
            [_shrunk(e.image, scale) for e, scale in zip(ears, scales, strict=True)]
        )
        self.back = put([geometry.invert(VIEW.rigid(shape)) for shape in shapes])
        self.labels = put([geometry.transform(VIEW.rigid(shape), shape) for shape in shapes])
        self.trust = put([min(1.0, 0.016 / ear.spread) ** 1.5 for ear in ears])
        # Heads and close-ups are few, and are what a terminal sees.
        self.chances = put(
            [(1 if e.source == "earvn" else 6) * (1 if e.clear else 0.3) for e in ears]
        )
        self._rendered = work.rendered()[:MOST_RENDERED]
        scenes = work.load("scenes")
        self.occluders = Occluders(VIEW, scenes, most=0.65)
        self.backdrops = [
            PictureStack([_shrunk(picture, SCENE_SCALE) for picture in pictures])
            for pictures in (scenes, work.load("heads"))
        ]
        collected = (work.load(name) for name in ("lookalikes", "mined") if work.has(name))
        self.lookalikes = [PictureStack(pictures) for pictures in collected if pictures]

    def pick(self, count: int) -> Tensor:
        return self.chances.multinomial(count, replacement=True)

    def _read(self, chosen: Tensor, places: Tensor) -> Tensor:
        return self.ears.read(chosen, transform(self.back[chosen], places))

    def show(self, chosen: Tensor, rough: float) -> tuple[Tensor, Tensor, Tensor]:
        """Pictures, the transforms from them to each ear's own view, and the shares hidden."""
        deviations = torch.where(sometimes(rough, len(chosen), 1), put(ROUGH), put(FINE))
        wobbles = augment.jitter(VIEW, deviations)
        places = transform(wobbles, grid(VIEW.size))
        images, hidden = self.occluders(self._read(chosen, places), places, OCCLUDED)
        return images, wobbles, hidden

    def _made_up(self, places: Tensor) -> Tensor:
        people, views = (below(side, len(places)).tolist() for side in self._rendered.shape[:2])
        placed = geometry.compose(RENDERED_VIEW.placement, geometry.invert(VIEW.placement))
        stack = PictureStack(self._rendered[people, views])
        chosen = put(range(len(places)), torch.long)
        return blur(
            stack.read(chosen, transform(put([placed]), places)), uniform(0, 0.6, len(places))
        )

    def unusual(self, count: int) -> Tensor:
        """Real ears that are bent out of shape. Half are rendered people's, if there are any."""
        places = transform(augment.jitter(VIEW, put(FINE).expand(count, -1)), grid(VIEW.size))
        bends = normal(count, 2, 5, 4) * uniform(0, MOST_BEND, count, 1, 1, 1)
        places = places + spread_out(bends, VIEW.size).movedim(1, -1)
        real = count // 2 if len(self._rendered) else count
        images = self._read(self.pick(real), places[:real])
        if real < count:
            images = torch.cat([images, self._made_up(places[real:])])
        return self.occluders(images, places, OCCLUDED / 2)[0]

    def _misframed(self, count: int) -> Tensor:
        """Part of an ear, or one upside down, must not pass for the whole."""
        part = sometimes(0.7, count)
        scale = torch.where(part, 1 / uniform(2.1, 3.5, count), 1)
        turn = torch.where(part, 0, uniform(110, 250, count))
        wrong = augment.about_middle(
            VIEW, scale, turn, normal(count, 2) * (14 - 10 * scale[:, None])
        )
        return self._read(self.pick(count), transform(wrong, grid(VIEW.size)))

    def _around(self, stack: PictureStack, wobbles: Tensor, reach: float) -> Tensor:
        """Views near the middle of some of a stack's pictures, by `reach` of their size."""
        chosen = below(len(stack), len(wobbles))
        middles = stack.sizes[chosen] * (0.5 + uniform(-reach, reach, len(chosen), 2))
        places = transform(wobbles, grid(VIEW.size)) - put(VIEW.size) / 2
        return stack.read(chosen, places + middles[:, None, None])

    def nothing(self, count: int) -> Tensor:
        """Misframed ears, noise, scenes and heads; lookalikes make up the rest of `count`."""
        eighth, few = max(count // 8, 1), max(count // 40, 1)
        knots = normal(few, *torch.randint(2, 60, (2,)).tolist()) * uniform(0, 60, few, 1, 1)
        parts = [self._misframed(eighth), (128 + spread_out(knots, VIEW.size)).clamp(0, 255)]
        for stack in self.backdrops:
            scale, turn = uniform(-1.2, 0.6, eighth).exp(), 20 * normal(eighth)
            zooms = augment.about_middle(VIEW, scale, turn, normal(eighth, 2))
            parts.append(self._around(stack, zooms, 0.3))
        for stack in self.lookalikes:
            each = max((count - 3 * eighth - few) // len(self.lookalikes), 1)
            wobbles = augment.jitter(VIEW, put(LOOKALIKE).expand(each, -1))
            parts.append(self._around(stack, wobbles, 0))
        return _flipped(torch.cat(parts), 0.2)

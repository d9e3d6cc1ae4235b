"""People are scarce, so each training ear also stands for made-up ones, beside the rendered."""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor

from edge_ear.vision import geometry
from edge_ear.vision.frames import View
from training.data import augment
from training.data.occluders import Occluders
from training.data.picture_stack import PictureStack
from training.data.tensors import (
    DEVICE,
    below,
    grid,
    normal,
    put,
    sometimes,
    spread_out,
    toned_like,
    transform,
    uniform,
)
from training.workspace import RENDERED_VIEW, LabelledEar, Workspace

FRAME = View((80, 112), 102, widen=1.25)  # lengths here are in its pixels, whatever is drawn
MISALIGNMENT = (2.5, 0.03, 0.016, 0.05)
BENDS = {(5, 4): 1.3, (8, 6): 0.5}  # knots, and pixels
JOINED_SHARE, OCCLUDED = 0.33, 0.38


@dataclass(frozen=True)
class Mix:
    """What a batch is made of."""

    variants: int = 48  # identities for each real ear, itself included
    unchanged: float = 0.15  # the share of photos that stand for their real owner
    rendered: float = 0.6
    most_rendered: int | None = None  # people
    roughness: float = 1.0  # scales the misalignment and the occlusion


def _between(source: View, target: View) -> np.ndarray:
    return geometry.compose(target.placement, geometry.invert(source.placement))


def _bends(places: Tensor) -> Tensor:
    """Smooth displacements with no affine part, since alignment would take that out again."""
    design = torch.cat([places, torch.ones_like(places[..., :1])], dim=-1).flatten(0, 1)
    affine = put(np.linalg.qr(design.cpu().numpy())[0])
    fields = []
    for knots, pixels in BENDS.items():
        each = spread_out(
            put(np.eye(np.prod(knots))).view(-1, *knots), places.shape[1::-1]
        ).flatten(1)
        each -= each @ affine @ affine.T
        fields.append(each * pixels / each.square().sum(dim=0).mean().sqrt())
    return torch.cat(fields)


def _relief(places: Tensor) -> Tensor:
    """A rough height map: the concha is deep and the rim stands out. It gives parallax."""
    concha = put(FRAME.shape[35:50].mean(axis=0))
    bowl = (-((places - concha) / put((13, 17))).square().sum(dim=-1)).exp()
    return (0.5 * (places[..., 0] / FRAME.size[0]) ** 2 - bowl)[..., None]


def _detail(ear: LabelledEar) -> float:
    inner = FRAME.aligned(ear.image, ear.landmarks)[16:-16, 16:-16].astype(np.float32)
    fine = cv2.GaussianBlur(inner, (0, 0), 0.8) - cv2.GaussianBlur(inner, (0, 0), 1.6)
    return float(np.abs(fine).mean() / (inner.std() + 10) / max(ear.spread, 0.015) ** 0.5)


class Photos:
    """Real ears. Identity `n * variants` is ear n; those after it are bent, some also joined."""

    def __init__(self, ears: list[LabelledEar], places: Tensor, mix: Mix) -> None:
        groups = defaultdict(list)
        for ear in ears:
            groups[ear.person, ear.side].append(ear)
        self.keys = sorted(key for key, group in groups.items() if len(group) > 1)
        if not self.keys:
            raise SystemExit(f"none of the {len(groups)} training ears has two usable photos")
        self.sources = [groups[key][0].source for key in self.keys]
        ears = [ear for key in self.keys for ear in sorted(groups[key], key=_detail)]
        self.stack = PictureStack([ear.image for ear in ears])
        self.back = put([geometry.invert(FRAME.affine(ear.landmarks)) for ear in ears])
        self.counts = put([len(groups[key]) for key in self.keys], torch.long)
        self.starts = self.counts.cumsum(0) - self.counts
        self.chances = self.counts.clamp(max=40) ** 0.4
        self.mix, self.places = mix, places
        self.relief, self.bends = _relief(places), _bends(places)
        made_up = torch.arange(len(self), device=DEVICE) % mix.variants > 0
        self.bend_of = normal(len(self), 2, len(self.bends)) * made_up[:, None, None]
        self.joined = sometimes(JOINED_SHARE, len(self)) & made_up
        self.donor_of = self.chances.multinomial(len(self), replacement=True)
        self.seam_of = np.pi / 2 + 0.6 * normal(len(self))

    def __len__(self) -> int:
        return len(self.keys) * self.mix.variants

    def _read(self, groups: Tensor, places: Tensor) -> Tensor:
        counts = self.counts[groups]
        # Sharp photos come up more often: a terminal sees more detail than most web photos hold.
        rank = uniform(0, 0.9999, len(groups)) ** torch.where(counts > 8, 0.55, 1)
        chosen = self.starts[groups] + (counts * rank).long()
        return self.stack.read(chosen, transform(self.back[chosen], places))

    def draw(self, places: Tensor) -> tuple[Tensor, Tensor]:
        count, variants = len(places), self.mix.variants
        groups = self.chances.multinomial(count, replacement=True)
        variant = (1 + below(variants - 1, count)) * ~sometimes(self.mix.unchanged, count)
        who = groups * variants + variant
        bent = (self.bend_of[who] @ self.bends).mT.view_as(places) + places
        bent = torch.addcmul(bent, self.relief, normal(count, 1, 1, 2) * put((2.5, 1.2)))
        own, donor = self._read(groups, bent), self._read(self.donor_of[who], bent)
        seam = self.seam_of[who, None, None]
        x, y = (self.places - put(FRAME.placement[:, 2])).unbind(-1)
        weight = (0.5 - (x * seam.cos() + y * seam.sin()) / 16).clamp(0, 1)
        return torch.lerp(own, toned_like(donor, own), weight * self.joined[who, None, None]), who


class Identities:
    """Pictures in `view`, and whose they are: first the photos' identities, then the rendered."""

    def __init__(self, work: Workspace, view: View, mix: Mix) -> None:
        self.mix, self.size = mix, view.size
        self.places = transform(put([_between(view, FRAME)]), grid(view.size))[0]
        self.photos = Photos(work.people(), self.places, mix)
        rendered = work.rendered()[: mix.most_rendered]
        self.people, self.views = rendered.shape[:2]
        self.rendered = (
            PictureStack(rendered.reshape(-1, *rendered.shape[2:])) if self.people else None
        )
        self.to_rendered = put([_between(FRAME, RENDERED_VIEW)])
        self.occluders = Occluders(FRAME, work.load("scenes"), most=0.4)

    def __len__(self) -> int:
        return len(self.photos) + self.people

    def kinds(self) -> Tensor:
        """Identities by kinds, one-hot. A kind is a source's real ears, or its made-up ones."""
        kinds = [f"{s} {n == 0}" for s in self.photos.sources for n in range(self.mix.variants)]
        kinds += ["rendered"] * self.people
        return put(np.array(kinds)[:, None] == np.unique(kinds))

    def other_sides(self) -> Tensor:
        """For each identity, the same person's other ear, too alike to push away; else itself."""
        keys, variants, others = self.photos.keys, self.mix.variants, np.arange(len(self))
        for n in range(1, len(keys)):
            if keys[n][0] == keys[n - 1][0]:
                others[[n * variants, (n - 1) * variants]] = (n - 1) * variants, n * variants
        return put(others, torch.long)

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        deviations = (put(MISALIGNMENT) * self.mix.roughness).expand(count, -1)
        places = transform(augment.jitter(FRAME, deviations), self.places)
        places += spread_out(0.7 * normal(count, 2, 3, 3), self.size).movedim(1, -1)
        real = count - round(count * self.mix.rendered) if self.rendered else count
        images, who = self.photos.draw(places[:real])
        if real < count:
            chosen = below(len(self.rendered), count - real)
            theirs = self.rendered.read(chosen, transform(self.to_rendered, places[real:]))
            images = torch.cat([images, theirs])
            who = torch.cat([who, len(self.photos) + chosen // self.views])
        return images, who

    def degrade(self, images: Tensor, who: Tensor) -> Tensor:
        """With things in the way, in another light and through another camera."""
        places = self.places.expand(len(images), -1, -1, -1)
        images = self.occluders(images, places, OCCLUDED * self.mix.roughness)[0]
        # Most photos are soft already, and no rendering is.
        softened = torch.where(who < len(self.photos), 0.15, 0.45)
        return augment.relight(images, softened[:, None, None])

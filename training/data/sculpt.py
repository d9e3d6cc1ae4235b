"""Made-up people's ears in 3D: the ICT head model, with the folds that it smooths away put back."""

from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from edge_ear.vision import geometry
from edge_ear.vision.frames import mean_shape
from training.data.tensors import normal, put, uniform

# All places are millimetres from the middle of the mean left ear: x back, y down, z out.
MIDDLE = (-2.0, -10.1, 75.8)
SURROUNDINGS = (52, 54)
SPECKS_APART = 0.36
LANDMARKS_AT = {2: (5, -25), 7: (18, -5), 12: (8, 18), 17: (-11, 28), 36: (-8, 2)}
DABS = 12
ODDNESS = (0.45, 0.9)  # the plainer that people are, the finer what tells them apart
FOLDS = {  # a curve's three control points; its width; the usual push; how far that varies
    "triangular fossa": ((-2, -14.5), (2, -14), (5, -12), 2.3, (0, 0, -2.6), 1.0),
    "upper crus": ((10, -3), (9, -12), (4, -19), 2.2, (0, 0, 1.0), 0.8),
    "lower crus": ((7, -3), (2, -8.5), (-4, -9.5), 1.3, (0, 0.5, 1.6), 0.7),
    "upper scapha": ((5, -19), (13, -17), (13.5, -5), 1.6, (0, 0, -1.8), 0.7),
    "lower scapha": ((13.5, -5), (13.5, 7), (6, 17), 1.3, (0, 0, -1.5), 0.7),
    "antihelix": ((9, -4), (10, 5), (4, 12), 2.4, (0, 0, 0.8), 1.1),
    "root of the helix": ((-6, -7), (-3, 0), (4, 1), 1.6, (0, 0, 1.5), 0.9),
    "cymba": ((-1, -6), (3, -4), (4.5, -1), 1.6, (0, 0, -1.8), 0.8),
    "cavum": ((-6, 5), (-2, 6), (2, 6), 3.0, (0, 0, -1.5), 1.2),
    "canal": ((-7.5, 3), (-8, 5), (-8, 6), 1.9, (-1.5, 0, -6), 1.2),
    "tragus": ((-9.5, 2), (-10.5, 5), (-11.5, 7), 2.0, (1.8, 0.5, 1.0), 1.0),
    "antitragus": ((-5, 13), (-2.5, 12.5), (0, 12), 2.1, (-0.6, -2.5, 1.2), 1.2),
    "notch": ((-11, 12), (-10, 13), (-9, 14), 2.0, (0, 1.3, -0.8), 1.0),
    "lobe": ((-8, 25), (-3, 24), (1, 21), 4.5, (1.5, 0.5, 0.8), 1.5),
    "root of the lobe": ((-16, 26), (-15, 28), (-13, 29), 4.0, (0.5, -2.0, 0), 1.6),
    "groove of the lobe": ((-8, 17), (-1, 18), (6, 16), 1.5, (0, 0, -0.5), 0.5),
    "top of the rim": ((-3, -19.5), (4, -24), (12, -20), 1.7, (0, 0.6, 0), 0.6),
    "back of the rim": ((14, -18), (17, -10), (16, 2), 1.6, (-0.5, 0, 0), 0.6),
    "tubercle": ((14.5, -16), (15, -14), (15.5, -12), 1.5, (-0.3, 0, 0), 0.6),
}
WAVES = ((0.05, 0.4), (0.13, 0.22), (0.3, 0.05))  # radians a millimetre, and millimetres


def loop_subdivision(faces: np.ndarray) -> tuple[sparse.csr_matrix, np.ndarray]:
    """The matrix that gives a smoother mesh's vertices from this one's, and that mesh's faces."""
    count = faces.max() + 1
    ends = np.sort(faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    edges, edge_of = np.unique(ends, axis=0, return_inverse=True)
    edge_of = edge_of.ravel()
    corners = np.column_stack([ends, faces[:, [2, 0, 1]].ravel()])
    weights = np.tile([1.5, 1.5, 1.0], len(ends))
    new = sparse.csr_matrix((weights, (edge_of.repeat(3), corners.ravel())))
    links = sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(count, count))
    links = links + links.T
    old = links + sparse.diags(np.asarray(links.sum(axis=1)).ravel() * 5 / 3)
    mix = sparse.vstack([old, new]).tocsr()
    mix = sparse.diags(1 / np.asarray(mix.sum(axis=1)).ravel()) @ mix
    (a, b, c), (ab, bc, ca) = faces.T, edge_of.reshape(-1, 3).T + count
    finer = np.array([(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)])
    return mix, finer.transpose(0, 2, 1).reshape(-1, 3)


def _specks(points: np.ndarray, faces: np.ndarray) -> tuple[Tensor, Tensor]:
    """Corners and weights of points that cover the mesh evenly, closer together than pixels."""
    a, b, c = points[faces.T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2
    owners = np.arange(len(faces)).repeat(np.ceil(areas / SPECKS_APART**2).astype(int))
    # Steps by the plastic number leave no clumps and no gaps, as random ones would.
    spots = np.arange(len(owners))[:, None] * (0.7548776662, 0.5698402910) % 1
    spots = np.where(spots.sum(axis=1, keepdims=True) > 1, 1 - spots, spots)
    return put(faces[owners], torch.long), put(np.column_stack([spots, 1 - spots.sum(axis=1)]))


class HeadModel:
    def __init__(self, path: Path) -> None:
        with np.load(path) as model:
            axes = np.array([[0, 0, 1], [0, -1, 0], [-1, 0, 0]], np.float32)
            mean, basis, faces = (
                model["mean"] @ axes - MIDDLE,
                model["basis"] @ axes,
                model["faces"],
            )
        around = (mean[:, 2] > -50) & (abs(mean[:, :2]) < SURROUNDINGS).all(axis=1)
        used, faces = np.unique(faces[around[faces].all(axis=1)], return_inverse=True)
        first, faces = loop_subdivision(faces.reshape(-1, 3))
        second, faces = loop_subdivision(faces)
        mean = second @ first @ mean[used]
        self.mean, self.faces = put(mean), put(faces, torch.long)
        self.basis = put([second @ (first @ mode[used]) for mode in basis])
        self.corners, self.weights = _specks(mean, faces)
        self.reach = (self.mean[:, :2] / put((27, 36))).norm(dim=1)  # 1 is just clear of the ear
        self.ear = torch.where(self.reach < 1)[0]
        known = mean_shape()[list(LANDMARKS_AT)], np.array([*LANDMARKS_AT.values()])
        self.landmarks = self._foremost(
            put(geometry.transform(geometry.fit_affine(*known), mean_shape()))
        )
        along = np.linspace(0, 1, DABS)[:, None]
        self.curve = put(np.hstack([(1 - along) ** 2, 2 * along * (1 - along), along**2]))
        self.controls = put([fold[:3] for fold in FOLDS.values()])
        self.widths, self.pushes, self.freedom = (
            put([fold[n] for fold in FOLDS.values()]) for n in (3, 4, 5)
        )
        # A fold moves the skin behind it too, but neither the rim above it nor the head below.
        skin = self.mean[self._foremost((self.curve @ self.controls).flatten(0, 1), 0.8), 2]
        above = self.mean[self.ear, 2:] - skin
        self.depth_fade = -0.5 * (above / torch.where(above > 0, 2.0, 7.0)) ** 2

    def _foremost(self, places: Tensor, within: float = 2.0) -> Tensor:
        """The vertex that a camera at the side sees at each x and y."""
        apart = torch.cdist(places, self.mean[:, :2])
        return (self.mean[:, 2] - 2 * apart - 100 * (apart - within).relu()).argmax(dim=1)

    def _folds(self, oddness: Tensor) -> Tensor:
        people, folds, oddness = len(oddness), len(FOLDS), oddness[..., None]
        strays = normal(people, folds, 3, 2) + normal(people, folds, 1, 2)
        dabs = self.curve @ (self.controls + 0.7 * oddness * strays)
        widths = self.widths[:, None] * (0.15 * normal(people, folds, 1)).exp()
        pushes = self.pushes[:, None] * uniform(0.4, 1.4, people, folds, 3, 1)
        strays = oddness * self.freedom[:, None, None] * normal(people, folds, 3, 3)
        pushes = self.curve @ (pushes + strays)
        crowding = (-0.5 * (torch.cdist(dabs, dabs) / widths[..., None]) ** 2).exp().sum(dim=-1)
        pushes = pushes / crowding.amax(dim=-1)[..., None, None]
        apart = torch.cdist(self.mean[None, self.ear, :2], dabs.flatten(1, 2))
        sharpness = (-0.5 / widths**2).expand(-1, -1, DABS).reshape(people, 1, -1)
        fade = torch.addcmul(self.depth_fade, apart.square_(), sharpness)
        return fade.clamp_(min=-30).exp_() @ pushes.flatten(1, 2)

    def draw(self, people: int) -> Tensor:
        """People x vertices x 3."""
        oddness = uniform(*ODDNESS, people, 1, 1)
        heads = torch.tensordot(normal(people, len(self.basis)), self.basis, 1)
        points = self.mean + oddness**0.5 * heads
        points[:, self.ear] += self._folds(oddness)
        for frequency, height in WAVES:
            phases = self.mean @ (frequency * normal(people, 3, 12))
            waves = (phases + uniform(0, 2 * np.pi, people, 1, 12)).sin()
            points += waves @ (oddness * height * normal(people, 12, 3))
        return points - points[:, self.landmarks].mean(dim=1, keepdim=True)

    def normals(self, points: Tensor) -> Tensor:
        a, b, c = (points[:, corner] for corner in self.faces.T)
        outward, sums = torch.linalg.cross(c - a, b - a), torch.zeros_like(points)
        for corner in self.faces.T:
            sums.index_add_(1, corner, outward)
        return functional.normalize(sums, dim=-1)

    def at_specks(self, values: Tensor) -> Tensor:
        """From vertices x numbers to specks x numbers."""
        return functional.embedding_bag(
            self.corners, values, per_sample_weights=self.weights, mode="sum"
        )

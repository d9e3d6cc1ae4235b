"""What the finder is shown: sheets of small tiles, of which some hold an ear."""

import cv2
import numpy as np
import torch

from edge_ear.model_files import load_arrays
from edge_ear.vision import finder, geometry
from edge_ear.vision.frames import mean_shape
from training.data import augment, worn
from training.data.tensors import put
from training.workspace import LabelledEar, Workspace

TILE, ACROSS = 64, 4  # pixels, and tiles to a sheet's side
CELLS = TILE // finder.STRIDE
LENGTHS, TOO_LONG, STORED_LENGTH = (11.5, 42), (70, 130), 56
WITH_EAR, WITH_PART, PATCHED, REPLAYED = 0.4, 0.03, 0.08, 0.15
DRESSED, RELIT = 0.15, 0.35
MOST_REMEMBERED = 20_000
UNSURE = -1  # a cell near an ear's middle, which may answer either way
_PLACES = np.dstack(np.meshgrid(*[np.arange(CELLS)] * 2)).astype(np.float32)


def _small(ear: LabelledEar) -> tuple[np.ndarray, np.ndarray]:
    scale = min(1.0, STORED_LENGTH / geometry.ear_length(ear.landmarks))
    image = cv2.resize(ear.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return image, (ear.landmarks + 0.5) * scale - 0.5


def as_sheets(tiles: np.ndarray) -> np.ndarray:
    """From tiles x channels x rows x columns to sheets, so that tiles have neighbours."""
    _, channels, side, _ = tiles.shape
    grid = tiles.reshape(-1, ACROSS, ACROSS, channels, side, side).transpose(0, 3, 1, 4, 2, 5)
    return grid.reshape(-1, channels, ACROSS * side, ACROSS * side)


class Collages:
    """Draws tiles with their answers, and shows again those that fooled the finder."""

    def __init__(self, work: Workspace, rng: np.random.Generator) -> None:
        ears = [e for e in work.ears() if e.spread <= 0.04 and e.ear_px >= 36 and e.aspect >= 0.25]
        self.ears, self.rng, self.fooling = [_small(ear) for ear in ears], rng, []
        # A large source counts for little more: whole heads are few, and a door sees those.
        _, source, sizes = np.unique([e.source for e in ears], False, True, True)
        self.cumulative = np.cumsum(sizes[source] ** -0.75)
        self.backdrops = [
            [[geometry.shrink(picture, factor) for factor in (1.5, 3, 6)] for picture in pictures]
            for pictures in (work.load("scenes"), work.load("heads"))
        ]

    def _backdrop(self) -> np.ndarray:
        rng, pictures = self.rng, self.backdrops[self.rng.random() < 0.25]
        picture = pictures[rng.integers(len(pictures))][rng.choice([0, 1, 1, 2])]
        turn = geometry.similarity(rng.uniform(0.75, 1.5), rng.normal(0, 12), (TILE / 2,) * 2)
        turn[:, 0] *= rng.choice([-1, 1])
        turn[:, 2] -= turn[:, :2] @ (rng.uniform(0.15, 0.85, 2) * picture.shape[::-1])
        return cv2.warpAffine(picture, turn, (TILE, TILE), borderValue=int(rng.integers(256)))

    def _ear(self, lengths: tuple[float, float]) -> tuple[np.ndarray, np.ndarray, bool]:
        """A tile, its ear's landmarks, and whether that is a right ear."""
        rng, right = self.rng, self.rng.random() < 0.5
        image, points = self.ears[self.cumulative.searchsorted(rng.random() * self.cumulative[-1])]
        if rng.random() < DRESSED:
            image = worn.with_thing(image, points, rng.choice([*worn.WORN]), rng.integers(2**31))
        length = np.exp(rng.uniform(*np.log(lengths)))
        degrees = rng.normal(0, 10) if rng.random() < 0.6 else rng.uniform(-42, 42)
        middle = TILE / 2 + rng.uniform(-1, 1, 2) * max(TILE / 2 - 0.55 * length - 6, 5)
        matrix = geometry.similarity(length / geometry.ear_length(points), degrees, middle)
        matrix[:, 0] *= rng.uniform(0.85, 1.15) * (-1 if right else 1)
        matrix[:, 2] -= matrix[:, :2] @ points.mean(axis=0)
        tile = geometry.warp(image, matrix, (TILE, TILE)).astype(np.float32)
        # Most training ears are tight crops, so what lies beyond a picture's edge varies.
        if (surroundings := rng.random()) < 0.8:
            inside = cv2.warpAffine(np.ones(image.shape, np.float32), matrix, (TILE, TILE))
            if surroundings < 0.4:
                inside = (2 * cv2.blur(inside, (7, 7))).clip(0, 1)
            beyond = self._backdrop() if surroundings < 0.6 else np.float32(rng.integers(256))
            if surroundings < 0.3:
                beyond = (beyond - np.float32(beyond.mean())) * rng.random() + tile.mean()
            tile = beyond + inside * (tile - beyond)
        return tile.clip(0, 255), geometry.transform(matrix, points), right

    def _patched(self) -> np.ndarray:
        """A pasted rectangle, so that one is no sign of an ear."""
        tile, (top, left) = self._backdrop(), self.rng.integers(4, 28, 2)
        if self.rng.random() < 0.5:
            tile[:] = self.rng.integers(256)
        height = self.rng.integers(14, 44)
        patch = np.s_[top : top + height, left : left + int(height * self.rng.uniform(0.5, 1))]
        tile[patch] = self._backdrop()[patch]
        return tile

    def _answers(self, landmarks: np.ndarray, right: bool) -> np.ndarray:
        sign = -1 if right else 1
        pose = geometry.fit_similarity(mean_shape() * (sign, 1), landmarks)
        length, offsets = geometry.scale_of(pose), pose[:, 2] / finder.STRIDE - _PLACES
        tilt = (
            np.degrees(np.arctan2(pose[1, 0], pose[0, 0])) - sign * load_arrays("shape.npz")["lean"]
        )
        distance, answers = np.hypot(*offsets.T).T, np.empty((6, CELLS, CELLS), np.float32)
        answers[finder.EAR] = np.where(distance < 0.85, 1, UNSURE * (distance < 1.3 + length / 50))
        answers[finder.RIGHT] = right
        answers[finder.ACROSS : finder.LENGTH] = offsets.transpose(2, 0, 1)
        answers[finder.LENGTH] = np.log(length / finder.TYPICAL_LENGTH)
        answers[finder.TILT] = tilt / finder.TYPICAL_TILT
        return answers

    def draw(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Tiles, and for each the answers of its cells."""
        tiles = np.empty((count, TILE, TILE), np.uint8)
        answers = np.zeros((count, 6, CELLS, CELLS), np.float32)
        for n, choice in enumerate(self.rng.random(count)):
            if choice < WITH_EAR:
                tiles[n], *ear = self._ear(LENGTHS)
                answers[n] = self._answers(*ear)
            elif choice < WITH_EAR + WITH_PART:
                tiles[n] = self._ear(TOO_LONG)[0]
            elif choice < WITH_EAR + WITH_PART + PATCHED:
                tiles[n] = self._patched()
            elif choice > 1 - REPLAYED and len(self.fooling) > count:
                tile = self.fooling[self.rng.integers(len(self.fooling))]
                tiles[n] = np.roll(
                    tile[:, :: self.rng.choice([-1, 1])], self.rng.integers(-3, 4, 2), (0, 1)
                )
            else:
                tiles[n] = self._backdrop()
        return tiles, answers

    def remember(self, tiles: np.ndarray) -> None:
        self.fooling = [*self.fooling[-MOST_REMEMBERED:], *tiles]

    def as_seen(self, tiles: np.ndarray) -> np.ndarray:
        """Sheets for the network: in other lights, and some of them flat, dim and noisy."""
        light, relit = tiles.astype(np.float32), self.rng.random(len(tiles)) < RELIT
        with torch.no_grad():
            light[relit] = augment.relight(put(light[relit]), softened=0.0).cpu().numpy()
        each = (len(tiles), 1, 1)
        contrast = np.exp(-np.abs(self.rng.normal(0, 1.0, each))).clip(0.07).astype(np.float32)
        floor = ((1 - contrast) * 200 * self.rng.random(each) ** 3).astype(np.float32)
        noise = self.rng.standard_normal(tiles.shape[1:], np.float32) * self.rng.random(
            each, np.float32
        )
        seen = (light * contrast + floor + noise).clip(0, 255).astype(np.uint8)
        return np.array([[finder.local_contrast(sheet)] for (sheet,) in as_sheets(seen[:, None])])

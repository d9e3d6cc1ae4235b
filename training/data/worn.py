"""Things that two strangers can share in a picture: what they wear, and what the camera adds.

One `style` number gives the same thing on every ear. Training, calibration and the benchmarks all
draw them from here, and none of it needs PyTorch.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from edge_ear.vision import geometry
from edge_ear.vision.frames import mean_shape

FRACTION_BITS = 3
CONCHA, LOBE = slice(35, 50), slice(15, 19)


class Canvas:
    """A picture to draw on in one ear's own measures: x backwards, y down, in ear lengths."""

    def __init__(self, grey: np.ndarray, landmarks: np.ndarray, rng: Generator) -> None:
        self.image, self.rng = grey.copy(), rng
        self.matrix = geometry.fit_affine(mean_shape(), landmarks)
        self.points = geometry.transform(geometry.invert(self.matrix), landmarks)
        self.length = float(np.linalg.norm(self.matrix[:, 1]))
        low, high = [(205, 256), (5, 50), (50, 205)][rng.choice(3, p=[0.45, 0.35, 0.2])]
        self.tone, self.glossy = int(rng.integers(low, high)), rng.random() < 0.5

    def near(self, points: np.ndarray, deviation: float) -> np.ndarray:
        return points + self.rng.normal(0, deviation, np.shape(points))

    def line(self, points: np.ndarray, width: float, smooth: bool = True) -> None:
        points = np.asarray(points, float)
        for _ in range(3 * smooth):  # Chaikin's corner cutting
            cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
            points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
        pixels = [(geometry.transform(self.matrix, points) * 2**FRACTION_BITS).astype(np.int32)]
        coats = [(1, 0.65 * self.tone), (0.6, self.tone), (0.15, min(self.tone + 60, 255))]
        for share, tone in coats if self.glossy else [(1, self.tone)]:
            thickness = max(1, round(share * width * self.length))
            cv2.polylines(self.image, pixels, False, tone, thickness, cv2.LINE_AA, FRACTION_BITS)

    def disc(self, centre: np.ndarray, radius: float) -> None:
        self.line([centre, self.near(centre, radius / 5)], 2 * radius, smooth=False)

    def ring(self, centre: np.ndarray, radii: tuple[float, float], width: float) -> None:
        angles = np.linspace(0, 2 * np.pi, 25)
        self.line(centre + np.column_stack([np.cos(angles), np.sin(angles)]) * radii, width, False)

    def along(self, degrees: float) -> np.ndarray:
        """Each pixel's distance from the ear's middle in that direction, in ear lengths."""
        rows, columns = (np.arange(side, dtype=np.float32) for side in self.image.shape)
        (x, y), angle = self.matrix[:, 2], np.radians(degrees)
        return ((columns - x) * np.cos(angle) + (rows - y)[:, None] * np.sin(angle)) / self.length

    def develop(self, light: np.ndarray) -> None:
        self.image = light.clip(0, 255).round().astype(np.uint8)


def _tube(ear: Canvas) -> None:
    """A hearing aid's: over the top of the ear, and down into the canal."""
    route = [[2, 1, 22, 20, 36], [3, 1, 0, 36], [4, 2, 21, 37], [2, 0, 35, 38]][ear.rng.integers(4)]
    path = ear.near(ear.points[route], 0.015)
    ear.line(path, ear.rng.uniform(0.012, 0.055), smooth=ear.rng.random() < 0.6)
    if ear.rng.random() < 0.7:
        ear.disc(ear.near(path[-1] + (0.05, 0.03), 0.02), ear.rng.uniform(0.03, 0.1))
    if ear.rng.random() < 0.3:
        ear.line(ear.points[3:9] + np.array([0.04, -0.02]), ear.rng.uniform(0.05, 0.1))


def _wire(ear: Canvas) -> None:
    start = ear.points[CONCHA].mean(axis=0)
    downwards = np.array([(0, 0), (-0.05, 0.2), (0, 0.45), (0, 0.9)])
    upwards = np.array([(0, 0), (-0.15, -0.2), (-0.1, -0.6), (0.35, -0.5), (0.35, 0.6)])
    path = ear.near(start + (downwards if ear.rng.random() < 0.6 else upwards), 0.05)
    ear.line(path, ear.rng.uniform(0.01, 0.035))
    ear.disc(path[0], ear.rng.uniform(0.03, 0.09))


def _hoop(ear: Canvas) -> None:
    radius = ear.rng.uniform(0.06, 0.24)
    centre = ear.near(ear.points[LOBE].mean(axis=0) + np.array([0, 0.8 * radius - 0.07]), 0.03)
    ear.ring(centre, (radius * ear.rng.uniform(0.4, 1.1), radius), ear.rng.uniform(0.012, 0.045))


def _studs(ear: Canvas) -> None:
    lobe = ear.near(ear.points[LOBE].mean(axis=0) - np.array([0, 0.06]), 0.02)
    ear.disc(lobe, ear.rng.uniform(0.02, 0.07))
    if ear.rng.random() < 0.4:
        ear.line([lobe, ear.near(lobe + np.array([0, 0.3]), 0.03)], ear.rng.uniform(0.02, 0.1))
    for point in ear.rng.choice(np.arange(4, 15), ear.rng.integers(4)):
        ear.disc(0.9 * ear.points[point], ear.rng.uniform(0.015, 0.03))


def _glasses(ear: Canvas) -> None:
    rest = ear.near(ear.points[ear.rng.integers(3)], 0.025)
    front = ear.near(rest - np.array([1.2, 0]), 0.2)
    ear.line(
        [front, rest, rest + (rest - front) * ear.rng.uniform(0, 0.4)], ear.rng.uniform(0.02, 0.1)
    )


def _mask_loop(ear: Canvas) -> None:
    width = ear.rng.uniform(0.015, 0.05)
    for point, towards in ((ear.rng.integers(3), (-1, 0.5)), (ear.rng.integers(16, 20), (-1, 0.2))):
        ear.line([ear.points[point], ear.near(ear.points[point] + towards, 0.15)], width)
    if ear.rng.random() < 0.5:
        ear.line(ear.points[1:19] * ear.rng.uniform(0.95, 1.08), width)


def _earbud(ear: Canvas) -> None:
    centre, radius = ear.near(ear.points[CONCHA].mean(axis=0), 0.02), ear.rng.uniform(0.07, 0.16)
    if ear.rng.random() < 0.6:
        ear.line([centre, ear.near(centre + np.array([-0.07, 0.35]), 0.05)], radius / 2)
    ear.disc(centre, radius)


def _scribble(ear: Canvas) -> None:
    """No real thing. It stands for all those that nobody thought of."""
    for _ in range(ear.rng.integers(1, 4)):
        centre = ear.rng.uniform(-1, 1, 2) * (0.25, 0.45)
        points = ear.near(np.tile(centre, (ear.rng.integers(2, 6), 1)), ear.rng.uniform(0.03, 0.3))
        width = (
            0.01 * 12 ** ear.rng.random() if np.ptp(points) < 0.5 else ear.rng.uniform(0.01, 0.04)
        )
        ear.line(points, width, smooth=ear.rng.random() < 0.5)
        ear.tone = int(ear.rng.choice([ear.tone, ear.rng.integers(256)]))


def _scratches(ear: Canvas) -> None:
    before, ear.glossy = ear.image.astype(np.float32), False
    for _ in range(ear.rng.integers(2, 12)):
        middle, reach = ear.rng.uniform(-0.45, 0.45, 2), ear.rng.normal(0, 0.4, 2)
        path = [middle - reach, ear.near(middle, 0.05), middle + reach]
        ear.line(path, ear.rng.uniform(0.005, 0.02))
    marks = cv2.GaussianBlur(ear.image - before, (0, 0), ear.rng.uniform(0.003, 0.012) * ear.length)
    ear.develop(before + ear.rng.uniform(0.4, 1) * marks)


def _bands(ear: Canvas, degrees: float, hardness: float) -> None:
    period = 0.07 * 9 ** ear.rng.random()
    wave = np.sin(2 * np.pi * (ear.along(degrees) / period + ear.rng.random()))
    shade = 0.5 + 0.5 * np.tanh(hardness * (wave + ear.rng.uniform(-0.4, 0.4))) / np.tanh(hardness)
    ear.develop(ear.image * (1 - ear.rng.uniform(0.2, 0.65) * shade.clip(0, 1)))


def _flicker(ear: Canvas) -> None:
    """A lamp on the mains, seen through a rolling shutter."""
    _bands(ear, ear.rng.normal(90, 10), 0.5)


def _shadows(ear: Canvas) -> None:
    """The sun through a blind or a fence."""
    _bands(ear, ear.rng.uniform(0, 180), ear.rng.uniform(2, 10))


def _motion(ear: Canvas) -> None:
    reach = ear.rng.uniform(0.015, 0.055) * ear.length
    angle = ear.rng.normal(0, 0.3) if ear.rng.random() < 0.6 else ear.rng.uniform(0, np.pi)
    middle = int(reach) + 1
    kernel = np.zeros((2 * middle + 1,) * 2, np.uint8)
    ends = middle + np.outer((-reach, reach), (np.cos(angle), np.sin(angle)))
    cv2.line(kernel, *(ends * 2**FRACTION_BITS).astype(int), 255, 1, cv2.LINE_AA, FRACTION_BITS)
    ear.image = cv2.filter2D(ear.image, -1, kernel / kernel.sum())


def _poor_camera(ear: Canvas) -> None:
    """Few pixels on the ear, flat light, noise and compression."""
    scale = min(ear.rng.uniform(40, 100) / ear.length, 1)
    small = cv2.resize(ear.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small / np.float32(255), (0, 0), ear.rng.uniform(0.3, 0.9))
    small = small ** ear.rng.uniform(0.55, 1.2) * ear.rng.uniform(80, 255)
    quality, noise = int(ear.rng.integers(50, 95)), ear.rng.uniform(0, 3)
    grain = np.random.default_rng(int(ear.image.sum())).normal(0, noise, small.shape)  # its own
    noisy = (small + grain).clip(0, 255).astype(np.uint8)
    data = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    ear.image = cv2.resize(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), ear.image.shape[::-1])


def _plaster(ear: Canvas) -> None:
    middle = ear.points[ear.rng.integers(4, 14)]
    ear.line([middle * 0.65, middle * 1.05], ear.rng.uniform(0.1, 0.16), smooth=False)


def _lettering(ear: Canvas) -> None:
    """A camera's time stamp, or a watermark."""
    x, y = ear.matrix[:, 2] + ear.length * np.array([-0.5, ear.rng.uniform(-0.3, 0.4)])
    text, size = str(ear.rng.integers(10**9, 10**10)), ear.length / ear.rng.uniform(150, 250)
    thickness = max(1, round(2 * size))
    cv2.putText(ear.image, text, (int(x), int(y)), 0, size, ear.tone, thickness, cv2.LINE_AA)


def _mesh(ear: Canvas) -> None:
    """A hair net, or wired glass before the lens."""
    pitch, angle, ear.glossy = ear.rng.uniform(0.15, 0.3), ear.rng.uniform(0, 90), False
    for place in np.arange(-0.9, 0.9, pitch):
        for degrees in (angle, angle + 90):
            ends = np.array([(place, -1), (place, 1)])
            ear.line(geometry.transform(geometry.similarity(1, degrees), ends), 0.008, False)


Thing = Callable[[Canvas], None]
WORN: dict[str, Thing] = {
    "tube": _tube,
    "wire": _wire,
    "hoop": _hoop,
    "studs": _studs,
    "glasses": _glasses,
    "mask loop": _mask_loop,
    "earbud": _earbud,
    "scribble": _scribble,
}
OF_THE_CAMERA: dict[str, Thing] = {
    "scratches": _scratches,
    "flicker": _flicker,
    "shadows": _shadows,
    "motion blur": _motion,
    "poor camera": _poor_camera,
}
NEVER_TRAINED_ON: dict[str, Thing] = {"plaster": _plaster, "lettering": _lettering, "mesh": _mesh}
THINGS = WORN | OF_THE_CAMERA | NEVER_TRAINED_ON


def with_thing(grey: np.ndarray, landmarks: np.ndarray, kind: str, style: int) -> np.ndarray:
    """A copy of the picture with one of `THINGS` on the ear that has those landmarks."""
    canvas = Canvas(grey, landmarks, np.random.default_rng([style, *kind.encode()]))
    THINGS[kind](canvas)
    return canvas.image

"""Stills made into video of people who walk up and turn, through a real H.264 encoder."""

import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from benchmarks.pictures import FRAME

RATE = 10
EXPOSURE = 0.25  # of the time between frames
EMPTY = np.full((*FRAME[::-1], 3), 215, np.uint8)


def still(path: Path) -> np.ndarray:
    return cv2.resize(cv2.imread(str(path)), FRAME, interpolation=cv2.INTER_AREA)


def _placed(picture: np.ndarray, zoom: float, shift: np.ndarray, tilt: float) -> np.ndarray:
    move = cv2.getRotationMatrix2D((FRAME[0] / 2, FRAME[1] / 2), tilt, zoom)
    move[:, 2] += shift
    return cv2.warpAffine(picture, move, FRAME, borderMode=cv2.BORDER_REPLICATE)


def standing(picture: np.ndarray, seconds: float, rng: np.random.Generator) -> Iterator[np.ndarray]:
    for _ in range(round(seconds * RATE)):
        yield _placed(picture, rng.normal(1, 0.01), rng.normal(0, 3, 2), rng.normal(0, 1))


def approaching(picture: np.ndarray, seconds: float) -> Iterator[np.ndarray]:
    """From twice as far and from one side, slowing down, with the blur that this motion gives."""

    def at(progress: float) -> np.ndarray:
        left = (1 - progress) ** 1.5
        bob = 8 * np.sin(4 * np.pi * progress * seconds)
        return _placed(picture, 1 / (1 + left), left * np.array([-200, bob]), 0)

    count = round(seconds * RATE)
    for frame in range(count):
        moments = [at((frame + part) / count) for part in np.linspace(0, EXPOSURE, 4)]
        yield np.mean(moments, axis=0, dtype=np.float32).astype(np.uint8)


def fidgeting(
    pictures: Sequence[np.ndarray], seconds: float, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Someone who tries every pose, distance, tilt and light that they can: three a second."""
    for _ in range(round(3 * seconds)):
        picture = pictures[rng.integers(len(pictures))]
        light = np.linspace(*rng.uniform(0.5, 1.1, 2), FRAME[0], dtype=np.float32)[:, None]
        lit = (picture * light).clip(0, 255).astype(np.uint8)
        yield _placed(lit, rng.uniform(0.7, 1.2), rng.normal(0, 10, 2), rng.normal(0, 8))


def encode(path: Path, frames: Iterable[np.ndarray]) -> None:
    """At 500 kbit/s, as a network camera's second stream is."""
    if not shutil.which("ffmpeg"):
        raise SystemExit("this benchmark needs ffmpeg, with libx264")
    source = f"-f rawvideo -pix_fmt bgr24 -s {FRAME[0]}x{FRAME[1]} -r {RATE} -i -"
    output = "-c:v libx264 -preset veryfast -tune zerolatency -b:v 500k -threads 1 -pix_fmt yuv420p"
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *output.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for frame in frames:
            encoder.stdin.write(frame.tobytes())
    if encoder.returncode:
        raise SystemExit("ffmpeg failed")

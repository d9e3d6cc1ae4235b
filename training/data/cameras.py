"""The dev protocols again, through worse cameras. Strangers look more alike in a poor picture."""

from collections.abc import Callable

import cv2
import numpy as np

from edge_ear.types import Sample
from edge_ear.vision import landmarker
from edge_ear.vision.extractor import Extractor, assess
from edge_ear.vision.frames import CROP
from training.data.dev import Entry, Protocol

Camera = Callable[[np.random.Generator, np.ndarray], np.ndarray]


def _compressed(image: np.ndarray, quality: int) -> np.ndarray:
    data = cv2.imencode(
        ".jpg", image.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality]
    )[1]
    return cv2.imdecode(data, cv2.IMREAD_GRAYSCALE)


def _shrunk(crop: np.ndarray, length: float) -> np.ndarray:
    scale = length / CROP.length
    return cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def far(rng: np.random.Generator, crop: np.ndarray) -> np.ndarray:
    """A webcam at the limit of its reach."""
    small = cv2.GaussianBlur(_shrunk(crop, 48), (0, 0), 0.6)
    return _compressed(small + rng.normal(0, 1.5, small.shape), 75)


def night(rng: np.random.Generator, crop: np.ndarray) -> np.ndarray:
    """Infrared from one lamp: flat, soft skin, a falling light and much noise."""
    small = cv2.GaussianBlur(_shrunk(crop, 100), (0, 0), 0.9) / 255.0
    light = small**0.6 * np.linspace(150, 70, small.shape[1])
    return _compressed(light + rng.normal(0, 3, small.shape), 85)


def through(protocol: Protocol, camera: Camera, seed: int) -> Protocol:
    rng, extractor = np.random.default_rng(seed), Extractor()

    def again(sample: Sample) -> Sample | None:
        image = camera(rng, sample.crop)
        fit = landmarker.refine(image, sample.landmarks * len(image) / len(sample.crop), "left")
        ear = fit and assess(image, fit)
        if not ear or ear.problem:
            return None
        seen = extractor.sample(image, ear)
        return Sample(sample.side, seen.quality, seen.crop, seen.landmarks)

    def kept(entries: list[Entry]) -> list[Entry]:
        return [(file, person, new) for file, person, old in entries if (new := again(old))]

    probes = kept(protocol.probes)
    refused = protocol.refused + len(protocol.probes) - len(probes)
    return Protocol(f"{protocol.name}, {camera.__name__}", kept(protocol.enrolled), probes, refused)

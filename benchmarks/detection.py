"""How well ears are found and landmarked by each finder, beside the public cascade pair."""

import argparse
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from benchmarks.peer import Peer
from benchmarks.pictures import FRAME, Picture, parser_for, pictures
from edge_ear.capture.images import as_grey, read_grey
from edge_ear.vision import geometry
from edge_ear.vision.extractor import Extractor

FOUND = 0.5
FINDERS = {name: Extractor(finder=name) for name in ("network", "cascade")}
View = tuple[np.ndarray, np.ndarray]  # a grey picture and its ear's landmarks
Tally = dict[str, dict[str, list[float]]]  # by row, then by detector


def hits(boxes: list, landmarks: np.ndarray) -> np.ndarray:
    return geometry.overlap(geometry.bounding_box(landmarks), np.reshape(boxes, (-1, 4))) >= FOUND


def found_with_side(extractor: Extractor, view: View, side: str) -> bool:
    grey, landmarks = view
    ears = extractor.detect(grey)
    return bool(hits([ear.box for ear in ears[:1] if ear.side == side], landmarks).any())


def harder(rng: np.random.Generator, grey: np.ndarray, landmarks: np.ndarray) -> dict[str, View]:
    """One 640x480 frame as a worse camera would see it."""

    def noisy(light: np.ndarray, deviation: float) -> np.ndarray:
        return (light + rng.normal(0, deviation, light.shape)).clip(0, 255).astype(np.uint8)

    turn = cv2.getRotationMatrix2D((320, 240), rng.choice((-30.0, 30.0)), 1)
    far = cv2.getRotationMatrix2D((320, 240), 0, 45 / geometry.ear_length(landmarks))
    small = cv2.GaussianBlur(
        cv2.resize(grey, (352, 264), interpolation=cv2.INTER_AREA), (0, 0), 0.8
    )
    webcam = cv2.imencode(".jpg", noisy(small * 0.5 + 20, 2), [cv2.IMWRITE_JPEG_QUALITY, 60])[1]
    return {
        "at 12% of the light": (noisy(grey * 0.12, 1), landmarks),
        "at 12% of the contrast": (noisy(grey * 0.12 + 110, 1.5), landmarks),
        "tilted 30 degrees": (
            geometry.warp(grey, turn, FRAME),
            geometry.transform(turn, landmarks),
        ),
        "45 pixels long": (geometry.warp(grey, far, FRAME), geometry.transform(far, landmarks)),
        "on a poor webcam": (cv2.imdecode(webcam, cv2.IMREAD_GRAYSCALE), landmarks * 0.55),
    }


def london(args: argparse.Namespace, peer: Peer, seen: Tally) -> None:
    rng = np.random.default_rng(0)
    for picture in pictures(args, "london"):
        frame, landmarks = picture.frame()
        grey = as_grey(frame)
        findings = {name: extractor.find(grey) for name, extractor in FINDERS.items()}
        ears = {name: found.ears for name, found in findings.items()} | {"peer": peer.detect(grey)}
        for name, found in ears.items():
            right = hits([ear.box for ear in found], landmarks)
            seen["london found"][name].append(right.any())
            seen["london false a frame"][name].append(len(right) - right.any())
        for name, found in findings.items():
            if steps := found.foremost:
                fits = {"start": steps.mean_shape, "ASM": steps.asm, "end": steps.ear.landmarks}
                for stage, fit in fits.items():
                    if fit is not None:
                        error = np.linalg.norm(fit - landmarks, axis=1).mean()
                        share = error / geometry.ear_length(landmarks)
                        seen[f"london landmark error, {stage}"][name].append(share)
        for condition, view in harder(rng, grey, landmarks).items():
            by_each(seen[f"london found, {condition}"], view, picture.side)


def by_each(row: dict[str, list[float]], view: View, side: str) -> None:
    for name, extractor in FINDERS.items():
        row[name].append(found_with_side(extractor, view, side))


def padded(rng: np.random.Generator, picture: Picture) -> View:
    """Scaled to 250-700 px high, with up to 60% more on each side, so that it is off centre."""
    reduce = 4 if picture.landmarks.max() > 1500 else 1
    grey = read_grey(picture.path, reduce)
    scale = rng.uniform(250, 700) / len(grey)
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    top, bottom, left, right = (rng.uniform(0, 0.6, 4) * np.repeat(grey.shape, 2)).astype(int)
    border = rng.choice([cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT])
    grey = cv2.copyMakeBorder(grey, top, bottom, left, right, border, value=int(rng.integers(256)))
    return grey, picture.landmarks * scale / reduce + (left, top)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scenes", type=Path, required=True, help="ear-free photos")
    args = parser.parse_args()
    peer, rng = Peer(args.data / "peer"), np.random.default_rng(0)
    seen: Tally = defaultdict(lambda: defaultdict(list))
    london(args, peer, seen)
    for source in ("ami", "bu"):
        for picture in pictures(args, source):
            by_each(seen[f"{source} found, padded"], padded(rng, picture), picture.side)
    for source in ("earvn", "pointing04"):
        for picture in list(pictures(args, source))[:: 4 if source == "earvn" else 1]:
            view = read_grey(picture.path), picture.landmarks
            by_each(seen[f"{source} found"], view, picture.side)
    scenes = sorted(args.scenes.iterdir())
    for grey in map(read_grey, scenes[1::20] if args.dev else scenes[::5]):
        for name, detector in (FINDERS | {"peer": peer}).items():
            seen["scenes false a frame"][name].append(len(detector.detect(grey)))
    for label, row in seen.items():
        figures = ", ".join(f"{name} {np.mean(values):.4f}" for name, values in row.items())
        print(f"{label}: {figures}, over {max(map(len, row.values()))}")


if __name__ == "__main__":
    main()

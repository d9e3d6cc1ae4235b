"""From the float networks in the work folder, write models/NAME.onnx and models/NAME.tflite."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx

from edge_ear import runtime
from edge_ear.model_files import models_dir
from edge_ear.vision import cover, finder, geometry
from edge_ear.vision.frames import EMBEDDING_VIEW, LANDMARK_VIEW
from training.export import onnx_graph
from training.export.quantise import quantise
from training.export.to_tflite import translate
from training.networks.trial import float_network
from training.workspace import Workspace, parser_for

NETWORKS = ("finder", "landmarker", "cover", "embedder")
INT8 = ("embedder",)  # docs/runtimes.md says why
ALIGNED = {"embedder": EMBEDDING_VIEW, "cover": cover.VIEW}
CALIBRATION_PICTURES, CHECK_PICTURES = 256, 64
# The greatest mean error of an output, as a share of its size.
FROM_FLOAT, BETWEEN_RUNTIMES = 0.15, 0.03


def views(work: Workspace, name: str, seed: int) -> list[np.ndarray]:
    """Training ears as the network meets them; the landmarker's first look is a rough one."""
    rng, ears, pictures = np.random.default_rng(seed), work.people(), []
    for index in rng.choice(len(ears), CALIBRATION_PICTURES + CHECK_PICTURES):
        ear = ears[index]
        if name == "finder":
            pictures.append(finder.local_contrast(finder.as_sheet(ear.image)[0]))
            continue
        if name in ALIGNED:
            picture = ALIGNED[name].aligned(ear.image, ear.landmarks)
        else:
            size, turn, *shift = rng.random() * rng.uniform(-1, 1, 4) * (0.3, 30, 0.3, 0.3)
            middle, length = ear.landmarks.mean(axis=0), geometry.ear_length(ear.landmarks)
            wobble = geometry.similarity(1 + size, turn, middle + length * np.array(shift))
            guess = geometry.transform(wobble, ear.landmarks - middle)
            picture = geometry.warp(ear.image, LANDMARK_VIEW.rigid(guess), LANDMARK_VIEW.size)
        pictures.append(geometry.standardise(picture))
    return pictures


def _answers(network: Callable, pictures: list[np.ndarray]) -> list[np.ndarray]:
    """Each output, with a row for each picture."""
    rows = zip(*map(network, pictures), strict=True)
    return [np.reshape(output, (len(pictures), -1)) for output in rows]


def _check(what: str, answers: list[np.ndarray], expected: list[np.ndarray], limit: float) -> None:
    errors = [
        np.mean(np.linalg.norm(ours - theirs, axis=1) / np.linalg.norm(theirs, axis=1))
        for ours, theirs in zip(answers, expected, strict=True)
    ]
    print(f"{what}: mean relative error {np.max(errors):.2g}")
    if not np.max(errors) <= limit:
        raise SystemExit(f"that is over {limit}, so this network was not written: train it longer")


def ship(work: Workspace, name: str, int8: bool, target: Path, seed: int = 0) -> None:
    """Both files are tried as the product runs them before either replaces the old one."""
    source = float_network(work, name)
    pictures = views(work, name, seed)
    calibration, unseen = pictures[:CALIBRATION_PICTURES], pictures[CALIBRATION_PICTURES:]
    model = onnx_graph.tidy(onnx.load(source))
    if onnx_graph.input_shape(model)[2:] != pictures[0].shape:
        raise SystemExit(f"{source} takes another size of picture: train it again")
    if int8:
        model = quantise(model, calibration)
    with TemporaryDirectory(dir=target, prefix=".") as folder:
        files = [Path(folder) / f"{name}.{suffix}" for suffix in ("onnx", "tflite")]
        onnx.save(model, files[0])
        files[1].write_bytes(translate(model))
        exact = _answers(runtime.open_network(source), unseen)
        shipped, twin = (_answers(runtime.open_network(file), unseen) for file in files)
        _check(f"{name}.onnx against float", shipped, exact, FROM_FLOAT)
        _check(f"{name}.tflite against {name}.onnx", twin, shipped, BETWEEN_RUNTIMES)
        for file in files:
            written = file.replace(target / file.name)
            print(f"wrote {written}, {written.stat().st_size / 1e6:.1f} MB")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"of {', '.join(NETWORKS)}; default: those in WORK"
    )
    args = parser.parse_args()
    trained = [name for name in NETWORKS if (args.work.folder / f"{name}.onnx").is_file()]
    if unknown := set(args.names) - set(NETWORKS):
        parser.error(f"there is no network {unknown.pop()}")
    for name in args.names or trained or NETWORKS:
        ship(args.work, name, name in INT8, models_dir(), args.seed)

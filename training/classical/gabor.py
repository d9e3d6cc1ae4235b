"""Learn the Gabor matcher's projection with each kernel, and ship the best on the dev protocols."""

import cv2
import numpy as np
import torch

from edge_ear.matchers import gabor
from edge_ear.model_files import models_dir
from training.classical.fisher import full_space_fisher
from training.data import dev
from training.data.identities import Identities, Mix
from training.workspace import Workspace, parser_for

PICTURES, COMPONENTS, DIMENSIONS = 30000, 400, 200
MIX = Mix(variants=8, unchanged=0.25, rendered=0.35, most_rendered=1000, roughness=0.4)
CENTRES, FEWEST_IN_CENTRE = 1100, 8


def draw(work: Workspace, seed: int) -> tuple[np.ndarray, np.ndarray]:
    torch.manual_seed(seed)
    identities, vectors, labels = Identities(work, gabor.VIEW, MIX), [], []
    while len(labels) < PICTURES:
        pictures, who = identities.draw(100)
        vectors += map(gabor.features, identities.degrade(pictures, who).byte().cpu().numpy())
        labels += who.tolist()
    return np.array(vectors), np.array(labels)


def reduction(vectors: np.ndarray, labels: np.ndarray) -> dict[str, np.ndarray]:
    """Principal components, and centres that each average pictures of many identities."""
    mean = vectors.mean(axis=0)
    some = vectors[:12000] - mean
    variances, axes = (part[..., ::-1][..., :COMPONENTS] for part in np.linalg.eigh(some.T @ some))
    components = axes / variances**0.25
    components /= np.sqrt(((some @ components) ** 2).sum(axis=1).mean())
    reduced = (vectors - mean) @ components
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 3, 0)
    _, members, centres = cv2.kmeans(reduced, CENTRES, None, stop, 1, cv2.KMEANS_RANDOM_CENTERS)
    mixed = [len(set(labels[members[:, 0] == n])) >= FEWEST_IN_CENTRE for n in range(CENTRES)]
    centres = centres[mixed] / np.linalg.norm(centres[mixed], axis=1, keepdims=True)
    return {"mean": mean, "components": components.astype("f2"), "centres": centres.astype("f2")}


def learn(shared: dict, kernel: str, vectors: np.ndarray, labels: np.ndarray) -> dict:
    model = {**shared, "kernel": np.array(kernel)}
    wide = {**model, **{key: model[key].astype("f4") for key in ("components", "centres")}}
    values = gabor.kernel_values(wide, vectors)
    origin = values.mean(axis=0)
    # Nystrom: coordinates in which products are the kernel's.
    centres = wide["centres"].astype(float)
    lengths = (centres**2).sum(axis=1)
    gram = gabor.KERNELS[kernel](centres @ centres.T, lengths[:, None], lengths)
    weights, axes = np.linalg.eigh(gram)
    kept = weights > 1e-6 * weights.max()
    basis = (axes[:, kept] / np.sqrt(weights[kept])).astype("f4")
    projection = basis @ full_space_fisher((values - origin) @ basis, labels, DIMENSIONS, 0.3)
    return {**model, "origin": origin, "projection": projection.astype("f4")}


def main() -> None:
    args = parser_for(__doc__).parse_args()
    vectors, labels = draw(args.work, args.seed)
    shared = reduction(vectors, labels)
    protocols = dev.protocols(args.work)
    errors = {}
    for kernel in gabor.KERNELS:
        model = learn(shared, kernel, vectors, labels)
        np.savez(args.work.folder / f"gabor-{kernel}.npz", **model)
        matcher = gabor.Gabor(model)
        rates = [
            dev.equal_error(p, p.similarities(matcher, matcher.unit_vector)) for p in protocols
        ]
        errors[kernel] = np.mean(rates)
        print(kernel, *(f"{p.name} {rate:.1%}" for p, rate in zip(protocols, rates, strict=True)))
    best = args.work.folder / f"gabor-{min(errors, key=errors.get)}.npz"
    (models_dir() / "gabor.npz").write_bytes(best.read_bytes())

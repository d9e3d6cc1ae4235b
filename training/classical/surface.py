"""Learn models/surface.npz: the basis that compresses local surfaces, and the mean ear.

    make_scans SCANS --people 50 --seed 2
    python -m training.classical.surface SCANS
    python -m training.calibration.surface SCANS

Only the `model-*` people are read: the real ears in that folder are test data.
"""

import argparse
from pathlib import Path

import numpy as np

from edge_ear.capture.scans import read_scan
from edge_ear.matchers.surface import MODEL, icp
from edge_ear.matchers.surface.features import DESCRIPTOR_SIZE, local_surfaces
from edge_ear.matchers.surface.pose import MeanEar
from edge_ear.matchers.surface.sampling import Surface, sample_surface
from edge_ear.model_files import models_dir
from edge_ear.vision.depth_image import RangeImage, range_image


def learn_basis(surfaces: list[Surface]) -> dict[str, np.ndarray]:
    patches = np.vstack([local_surfaces(surface)[2] for surface in surfaces])
    odd_parts = patches - patches[:, ::-1]
    odd = np.linalg.eigh(odd_parts.T @ odd_parts)[1][:, -1]
    patches = np.where((patches @ odd < 0)[:, None], patches[:, ::-1], patches)
    variances, axes = np.linalg.eigh(np.cov(patches.T))
    kept = variances[-DESCRIPTOR_SIZE:].sum() / variances.sum()
    print(f"{len(patches)} local surfaces, {kept:.1%} of their variance")
    return {"odd": odd, "mean": patches.mean(axis=0), "axes": axes.T[::-1][:DESCRIPTOR_SIZE]}


def learn_mean_ear(images: list[RangeImage], surfaces: list[Surface]) -> dict[str, np.ndarray]:
    """Start from the first ear, and move each point to the middle of all the others."""
    mean = images[0]
    for _ in range(3):
        ear = MeanEar(mean)
        gaps = [
            icp.residuals(image, ear.points[None], ear.pose_in(image, surface)[None])[0][0]
            for image, surface in zip(images, surfaces, strict=True)
        ]
        shift = np.ma.median(np.ma.masked_invalid(gaps), axis=0).filled(0).clip(-2, 2)
        mean = range_image((ear.points[:3] + shift * ear.points[3:]).T)
    return {"ear_depth": mean.depth, "ear_view": np.array([mean.distance, *mean.centre])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", type=Path)
    paths = sorted(parser.parse_args().scans.glob("model-*/enroll.ply"))
    images = [range_image(read_scan(path)) for path in paths]
    surfaces = [sample_surface(image) for image in images]
    model = learn_basis(surfaces) | learn_mean_ear(images, surfaces)
    np.savez_compressed(
        models_dir() / MODEL, **{name: a.astype(np.float32) for name, a in model.items()}
    )

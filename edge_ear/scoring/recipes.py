"""What each 2D matcher name stands for: matchers, with their weights in one similarity."""

from edge_ear.model_files import fingerprint

Recipe = dict[str, float]

RECIPES: dict[str, Recipe] = {
    "auto": {"neural": 0.8, "patches": 0.2},
    **{name: {name: 1.0} for name in ("gabor", "hull", "geometric", "sift", "neural")},
}
"""The first of a recipe draws up the shortlist."""

_LEARNT_FILES = {
    "neural": ("embedder.onnx", "cohort-neural.npz"),
    "gabor": ("gabor.npz", "cohort-gabor.npz"),
    "patches": ("patches.npz",),
    "sift": ("sift.npz",),
    "hull": ("measures.npz",),
    "geometric": ("measures.npz",),
}


def stamp_of(name: str) -> str:
    """Changes with any model that a calibration of this recipe depends on."""
    return " ".join(fingerprint(*_LEARNT_FILES[part], "shape.npz") for part in RECIPES[name])

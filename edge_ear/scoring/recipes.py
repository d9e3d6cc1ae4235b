"""What each 2D matcher name stands for: matchers, with their weights in one similarity."""

Recipe = dict[str, float]

RECIPES: dict[str, Recipe] = {
    "auto": {"neural": 0.8, "patches": 0.2},
    **{name: {name: 1.0} for name in ("gabor", "hull", "geometric", "sift", "neural")},
}
"""The first of a recipe draws up the shortlist."""

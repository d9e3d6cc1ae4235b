"""Whether strangers at a site score higher than the calibration says that they should."""

import numpy as np

FEWEST_PAIRS, FEWEST_HIGH = 28, 4
"""Eight people, and enough high scores that one pair of twins does not decide it."""
TAIL = 2.0
DOUBLE = 8.0
"""Above this it is one ear enrolled twice, which no threshold would tell apart."""
MOST_EXCESS = 2.0
DEVIATIONS = 1.3  # chance alone leaves a count this far above its mean one time in ten


def excess_score(strangers: np.ndarray) -> float:
    """What must be added to a threshold for these scores to keep its promise.

    Only what chance would not explain counts: a site whose people fit the calibration gets 0.
    """
    ranked = -np.sort(-strangers[strangers < DOUBLE])
    if len(ranked) < FEWEST_PAIRS:
        return 0.0
    counts = np.arange(1, len(ranked) + 1)
    # The least mean that could have given each count, by Wilson and Hilferty's cube root.
    least = counts * (1 - 1 / (9 * counts) - DEVIATIONS / (3 * np.sqrt(counts))) ** 3
    excess = ranked + np.log10(least / len(ranked))
    telling = (counts >= FEWEST_HIGH) & (ranked >= TAIL)
    return float(min(excess[telling].max(initial=0), MOST_EXCESS))

"""One cascade stage by AdaBoost, with the three changes of the Gabor and KFDA paper."""

import numba
import numpy as np

from training.detector import haar

SEGMENTS = 32
FALSE_ACCEPT_WEIGHT = 0.018
OUTLIER_WEIGHT = 60  # times an ear's starting weight
MOST_STUMPS = 120


@numba.njit(fastmath=True)
def _best_segment(segments, weights, ears):
    """The feature and the cut between its segments that separate the classes best."""
    best, where = np.inf, (0, 0)
    totals = weights[:ears].sum(), weights[ears:].sum()
    for feature in range(len(segments)):
        counts = np.zeros((2, SEGMENTS))
        for n in range(ears):
            counts[0, segments[feature, n]] += weights[n]
        for n in range(ears, len(weights)):
            counts[1, segments[feature, n]] += weights[n]
        positive = negative = 0.0
        for cut in range(SEGMENTS - 1):
            positive += counts[0, cut]
            negative += counts[1, cut]
            above = abs((totals[0] - positive) * (totals[1] - negative))
            cost = np.sqrt(positive * negative) + np.sqrt(above)
            if cost < best:
                best, where = cost, (feature, cut)
    return where


def _refine(values, segments, cut, weights, is_ear) -> float:
    """The exact threshold, searched only in the two segments beside the coarse cut."""
    order = np.argsort(values)
    positive, negative = ((weights * mask)[order].cumsum() for mask in (is_ear, ~is_ear))
    cost = np.sqrt(positive * negative)
    cost += np.sqrt((positive[-1] - positive) * (negative[-1] - negative))
    cost[~np.isin(segments[order], (cut, cut + 1))] = np.inf
    best = int(cost[:-1].argmin())
    return float(values[order[best : best + 2]].mean())


def train_stage(
    features: list[haar.Feature],
    ears: np.ndarray,
    others: np.ndarray,
    detection_rate: float,
    false_alarm_rate: float,
) -> tuple[haar.Stage, np.ndarray, float]:
    """The stage, which ears pass it, and the share of the other windows that does."""
    values = haar.values(features, np.concatenate([ears, others]))
    low, high = (values.mean(1) + sign * 2.5 * values.std(1) for sign in (-1, 1))
    segments = (values - low[:, None]) * (SEGMENTS / (high - low))[:, None]
    segments = segments.clip(0, SEGMENTS - 1).astype(np.uint8)
    is_ear = np.arange(values.shape[1]) < len(ears)
    weights = np.where(is_ear, 0.5 / len(ears), 0.5 / len(others))
    sums = np.zeros(len(weights))
    stumps = []
    while True:
        feature, cut = _best_segment(segments, weights, len(ears))
        threshold = _refine(values[feature], segments[feature], cut, weights, is_ear)
        above = values[feature] >= threshold
        mass = np.bincount(2 * above + is_ear, weights, 4).reshape(2, 2) + 1e-4
        votes = 0.5 * np.log(mass[:, 1] / mass[:, 0])
        # A stump that refuses more of the negatives gets a louder vote.
        refused = mass[votes < 0, 0].sum()
        votes += np.sign(votes) * FALSE_ACCEPT_WEIGHT * np.exp(refused)
        stumps.append(haar.Stump(features[feature], threshold, *votes.tolist()))
        vote = votes[above.astype(int)]
        sums += vote
        weights *= np.exp(np.where(is_ear, -vote, vote))
        # An ear that stays wrong is odd or mislabelled: chasing it would overfit.
        weights[is_ear & (weights / weights.sum() > OUTLIER_WEIGHT * 0.5 / len(ears))] = 0
        weights /= weights.sum()
        bar = float(np.quantile(sums[is_ear], 1 - detection_rate, method="lower")) - 1e-4
        alarms = float((sums[~is_ear] >= bar).mean())
        if alarms <= false_alarm_rate or len(stumps) == MOST_STUMPS:
            return haar.Stage(stumps, bar), sums[is_ear] >= bar, alarms

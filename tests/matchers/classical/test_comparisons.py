import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal, norm

from edge_ear.matchers.parts import comparisons


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("euclidean", -np.log(3**0.5)),
        ("absolute", -np.log(3)),
        ("cosine", 2 / 12**0.5),
        ("jaccard", 2 / 5),
        ("dice", 4 / 7),
        ("overlap", 2 / 3),
    ],
)
def test_on_sets_of_three_and_four_that_share_two(name, expected):
    probe, gallery = np.array([1.0, 1, 1, 0, 0]), np.array([[0.0, 1, 1, 1, 1]])
    assert getattr(comparisons, name)(probe, gallery) == approx([expected], 1e-4)


def test_naive_bayes_is_the_log_odds_of_one_person():
    probe, template, between = np.array([0.5, -2.0]), np.array([1.5, -1.0]), np.array([2.0, 0.7])
    expected = 0
    for pair, shared in zip(np.column_stack([probe, template]), between**2, strict=True):
        expected += multivariate_normal(cov=np.eye(2) + shared).logpdf(pair)
        expected -= norm(0, (1 + shared) ** 0.5).logpdf(pair).sum()
    assert comparisons.naive_bayes(probe, template[None], between) == approx([expected])

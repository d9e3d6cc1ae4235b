import cv2
import numpy as np
import pytest

from edge_ear.simulator import SimulatedPerson
from edge_ear.vision.picture import judge_picture

HEAD = SimulatedPerson(1).frame().image[..., 1].copy()


def faults(grey, hint):
    verdict = judge_picture(grey, hint)
    return {name for name in ("dark", "washed_out", "soft") if getattr(verdict, name)}


@pytest.mark.parametrize(
    ("grey", "hint", "expected"),
    [
        (HEAD, "no_ear", set()),
        (HEAD // 10, "no_ear", {"dark"}),
        (HEAD // 10, None, set()),
        (HEAD, "too_dark", {"dark"}),
        (np.full_like(HEAD, 255), "no_ear", {"washed_out"}),
        (cv2.GaussianBlur(HEAD, (0, 0), 4), "no_ear", {"soft"}),
        (HEAD, "blurred", {"soft"}),
    ],
)
def test_the_picture_and_the_ear_both_count(grey, hint, expected):
    assert faults(grey, hint) == expected

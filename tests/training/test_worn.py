import numpy as np
import pytest

from edge_ear.vision.frames import CROP
from training.data.worn import THINGS, with_thing


@pytest.mark.parametrize("kind", THINGS)
def test_a_style_is_one_thing_and_another_style_is_another(kind):
    grey = np.random.default_rng(0).integers(90, 160, CROP.size[::-1], np.uint8)
    before = grey.copy()
    first, again, other = (with_thing(grey, CROP.shape, kind, style) for style in (1, 1, 2))
    assert (grey == before).all() and (first == again).all()
    assert (first != grey).any() and (first != other).any()

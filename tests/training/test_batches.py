"""The batch tools must do what the product does to one picture."""

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from edge_ear.vision import geometry  # noqa: E402
from training.data import tensors  # noqa: E402
from training.data.picture_stack import PictureStack  # noqa: E402


def noise(seed, shape):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def test_a_stack_warps_each_picture_as_opencv_does():
    pictures = [noise(0, (50, 70)), noise(1, (90, 60))]
    back = geometry.similarity(1.1, 10, (12, 8))
    places = tensors.transform(tensors.put([back, back]), tensors.grid((20, 24)))
    read = PictureStack(pictures).read(tensors.put([1, 0], torch.long), places).cpu().numpy()
    for ours, picture in zip(read, pictures[::-1], strict=True):
        theirs = cv2.warpAffine(picture.astype("f4"), geometry.invert(back), (20, 24))
        assert np.abs(ours - theirs).mean() < 2  # OpenCV interpolates in steps of 1/32


def test_a_batch_is_standardised_as_one_picture_is():
    picture = noise(0, (160, 112))
    ours = tensors.standardise(tensors.put([picture]))[0, 0].cpu().numpy()
    assert ours == pytest.approx(geometry.standardise(picture), abs=1e-3)


def test_each_picture_gets_its_own_blur():
    picture = noise(0, (40, 30)).astype("f4")
    sharp, soft = tensors.blur(tensors.put([picture] * 2), tensors.put([0, 1.51])).cpu().numpy()
    assert sharp == pytest.approx(picture)
    inner = np.s_[8:-8, 8:-8]
    assert soft[inner] == pytest.approx(cv2.GaussianBlur(picture, (0, 0), 1.5)[inner], abs=0.1)

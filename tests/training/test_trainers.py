"""The parts of training that need no PyTorch."""

import cv2
import numpy as np
import pytest

from edge_ear.matchers.gabor import ORIENTATIONS, VIEW, WAVELENGTHS, magnitudes
from training.classical.fisher import full_space_fisher
from training.data import dev, label
from training.detector import haar
from training.export import rounding
from training.workspace import Workspace


@pytest.mark.parametrize("mirrored", [False, True])
def test_opencv_judges_windows_as_the_trainer_does(tmp_path, mirrored):
    rng, features = np.random.default_rng(0), haar.all_features()
    windows = rng.integers(0, 256, (20, haar.HEIGHT, haar.WIDTH), np.uint8)
    for feature in (features[n] for n in rng.choice(len(features), 30)):
        (values,) = haar.values([feature], windows)
        cut = float(np.median(values))
        path = tmp_path / "cascade.xml"
        path.write_text(haar.to_xml([haar.Stage([haar.Stump(feature, cut, -1, 1)], 0)], mirrored))
        cascade = cv2.CascadeClassifier(str(path))
        shown = windows[..., ::-1].copy() if mirrored else windows
        passed = [len(cascade.detectMultiScale(window, 2, 0)) > 0 for window in shown]
        assert passed == (values >= cut).tolist()


def test_fisher_finds_the_direction_that_only_identity_moves():
    rng, labels = np.random.default_rng(0), np.repeat(np.arange(30), 5)
    vectors = rng.normal(0, 5, (150, 6))
    vectors[:, 2] = rng.normal(0, 1, 30)[labels]
    direction = full_space_fisher(vectors - vectors.mean(axis=0), labels, 1, 1e-3)[:, 0]
    assert abs(direction[2]) > 0.99 * np.linalg.norm(direction)


@pytest.mark.parametrize("bank", range(12))
def test_each_gabor_filter_answers_most_to_its_own_stripes(bank):
    length, angle = WAVELENGTHS[bank // 4], ORIENTATIONS[bank % 4]
    y, x = np.indices(VIEW.size[::-1])
    stripes = 128 + 100 * np.sin(2 * np.pi * (x * np.cos(angle) + y * np.sin(angle)) / length)
    assert magnitudes(stripes.astype(np.uint8)).mean(axis=(1, 2)).argmax() == bank


def test_a_folder_of_ones_own_is_labelled_for_training(tmp_path, photo, empty_photo):
    files = {"a/1.JPG": photo(1), "a/2.jpg": photo(1, 1, "right"), "b/none.jpg": empty_photo}
    for name, source in files.items():
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / name).write_bytes(source.read_bytes())
    work = Workspace(tmp_path / "work")
    label.add_folder(work, tmp_path / "mine")
    assert [(ear.person, ear.side) for ear in work.people()] == [
        ("mine-a", "left"),
        ("mine-a", "right"),
    ]


def test_weights_rounded_together_err_less_on_inputs_that_move_together():
    rng = np.random.default_rng(0)
    steps = rng.normal(0, 15, (8, 27))
    seen, unseen = (rng.normal(size=(500, 1)) + rng.normal(0, 0.1, (500, 27)) for _ in range(2))
    whole = rounding.round_together(steps, seen, 64)
    together, nearest = (np.std(unseen @ (w - steps).T) for w in (whole, np.rint(steps)))
    assert (whole == np.rint(whole)).all() and abs(whole).max() <= 64
    assert together < nearest / 2


@pytest.mark.parametrize("name", ["hall", "hall, far", "hall-north", "hall-north, night"])
def test_a_made_up_camera_does_not_count_as_another_set(name):
    assert dev.Protocol(name, [], [], 0).source == "hall"

import cv2
import numpy as np
import pytest

from edge_ear import Recognizer
from edge_ear.recognizer.inputs import Reader
from edge_ear.simulator import SimulatedPerson, camera, empty_scene, printed
from edge_ear.simulator.drawing import Grid
from edge_ear.vision.depth import depth_problem, ear_region
from edge_ear.vision.geometry import ear_length


@pytest.fixture(scope="module")
def reader():
    return Reader()


def difference(a, b):
    return cv2.absdiff(a, b).mean()


def test_pictures_follow_from_their_seeds():
    first = SimulatedPerson(1).frame(2)
    assert (first.image.shape, first.image.dtype, first.points) == ((480, 640, 3), np.uint8, None)
    assert np.array_equal(first.image, SimulatedPerson(1).frame(2, depth=True).image)
    next_moment = difference(first.image, SimulatedPerson(1).frame(2, moment=1).image)
    assert 0 < next_moment < difference(first.image, SimulatedPerson(1).photo(3))


def test_empty_scenes_differ_by_noise_and_hold_no_ear(reader):
    assert 0 < difference(empty_scene(0).image, empty_scene(1).image) < 3
    assert reader.detect(empty_scene().image) == []


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("seed", range(6))
def test_the_real_detector_finds_a_life_size_ear(reader, seed, side):
    frame = SimulatedPerson(seed).frame(seed, side, depth=True)
    ear = reader.detect(frame.image)[0]
    assert (ear.side, ear.problem) == (side, None)
    cloud = ear_region(frame.points, ear)
    assert depth_problem(cloud) is None
    assert 48 < ear_length(ear.landmarks) * np.median(cloud[:, 2]) / camera.FOCAL_PX < 82


def test_the_real_matcher_tells_people_apart(tmp_path):
    people = {f"p{seed}": SimulatedPerson(seed) for seed in range(6)}
    with Recognizer.open(tmp_path) as ears:
        for name, person in people.items():
            ears.enroll(name, [person.photo(0), person.photo(1)])
        for name, person in people.items():
            scores = ears.scores(person.photo(2))
            assert scores.pop(name) >= ears.threshold() > max(scores.values())
        assert not any(ears.identify(SimulatedPerson(n).photo()).accepted for n in range(6, 10))


@pytest.mark.parametrize("bend", [0, 15, -15])
def test_a_print_shows_the_ear_but_is_flat(reader, bend):
    paper = printed(SimulatedPerson(1).frame(depth=True), bend)
    assert depth_problem(ear_region(paper.points, reader.detect(paper.image)[0])) == "flat"
    left, middle, right = paper.points[235:245, [170, 320, 470], 2].mean(axis=0)
    assert (left + right) / 2 - middle == pytest.approx(bend / 1000 * 57.5**2 / 2, rel=0.4, abs=0.5)


@pytest.mark.parametrize(("yaw", "pitch", "tilt"), [(0, 0, 0), (30, 5, 10), (-20, -5, -25)])
def test_the_camera_is_a_true_pinhole(yaw, pitch, tilt):
    grid, pose = Grid(-60, -60, 60, 60, 0.5), camera.Pose(yaw, pitch, tilt, 230, (5, -3))
    height = 12 * grid.spot(np.array([10, -20]), 20, 20)
    places, _ = camera.project(grid, height, pose)
    x, y, z = pose.rotation @ (10, -20, 12)
    pixel = complex(x + 5, y - 3) * np.exp(1j * np.radians(tilt)) * camera.FOCAL_PX / (230 - z)
    u, v = np.rint(np.add(camera.CENTRE, (pixel.real, pixel.imag))).astype(int)
    assert [axis[v, u] * 0.5 - 60 for axis in places] == pytest.approx((10, -20), abs=0.4)

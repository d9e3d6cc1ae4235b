"""Detection, landmarks, quality and tracking, on simulated people."""

import cv2
import numpy as np
import pytest

from edge_ear.errors import DeviceFault
from edge_ear.model_files import model_path
from edge_ear.runtime import Runtime
from edge_ear.simulator import SimulatedPerson, empty_scene
from edge_ear.vision import finder, geometry
from edge_ear.vision.cascade import Cascade
from edge_ear.vision.extractor import Extractor
from edge_ear.vision.tracker import EarTracker
from training.data.worn import with_thing


def grey_of(image):
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


@pytest.fixture(scope="module")
def head():
    return grey_of(SimulatedPerson(1).frame(tilt=0).image)


@pytest.fixture(params=["network", "cascade"])
def extractor(request):
    return Extractor(finder=request.param)


@pytest.fixture(scope="module")
def ear(head):
    (found,) = Extractor().detect(head)
    return found


def error(found, landmarks):
    distances = np.linalg.norm(found.landmarks - landmarks, axis=1)
    return distances.mean() / geometry.ear_length(landmarks)


def moved(head, ear, scale=1.0, degrees=0.0, size=(640, 480)):
    """The picture and its landmarks, with the ear in the middle."""
    matrix = geometry.similarity(scale, degrees)
    box = geometry.bounding_box(geometry.transform(matrix, ear.landmarks))
    matrix[:, 2] = np.array(size) / 2 - box[:2] - box[2:] / 2
    return geometry.warp(head, matrix, size), geometry.transform(matrix, ear.landmarks)


def test_a_mirrored_ear_is_the_other_side_with_the_same_crop(extractor, head, ear):
    mirrored = cv2.flip(head, 1)
    (other,) = extractor.detect(mirrored)
    assert (ear.side, other.side) == ("left", "right")
    crops = [extractor.sample(*seen).crop.ravel() for seen in ((head, ear), (mirrored, other))]
    assert np.corrcoef(crops)[0, 1] > 0.95


@pytest.mark.parametrize(
    ("length", "degrees", "size"),
    [
        (120, 30, (640, 480)),
        (120, -30, (640, 480)),
        (420, 0, (640, 480)),
        (50, 0, (640, 480)),
        (120, 0, (84, 126)),
        (125, 0, (2016, 1512)),
        (1100, 0, (1512, 2016)),
    ],
    ids=["tilted", "tilted back", "close", "far", "tight", "small in a photo", "fills a photo"],
)
def test_an_ear_is_found_at_any_size_and_tilt(extractor, head, ear, length, degrees, size):
    image, landmarks = moved(head, ear, length / geometry.ear_length(ear.landmarks), degrees, size)
    found = extractor.detect(image)[0]
    assert found.side == "left"
    assert error(found, landmarks) < 0.04


@pytest.mark.parametrize("wall", [None, 240], ids=["dim frame", "dark before a bright wall"])
def test_a_dark_ear_is_found(extractor, head, ear, wall):
    dark = head // 7
    if wall:
        x, _, width, _ = ear.box
        dark = np.full_like(head, wall)
        dark[:, x - 40 : x + width + 40] = head[:, x - 40 : x + width + 40] // 4
    assert error(extractor.detect(dark)[0], ear.landmarks) < 0.04


def test_the_nearer_of_two_people_comes_first(extractor, head, ear):
    far, near = (moved(head, ear, scale, size=(320, 480))[0] for scale in (0.8, 1.3))
    first, second = extractor.detect(np.hstack([far, near]))
    assert second.box[0] < 320 < first.box[0]


def test_each_fault_of_a_picture_is_named(extractor, head, ear):
    length = geometry.ear_length(ear.landmarks)
    x, y, width, height = ear.box
    hat = cv2.rectangle(head.copy(), (x - 40, 0), (x + width + 40, y + int(0.48 * height)), 30, -1)
    pictures = {
        "too_far": moved(head, ear, 34 / length)[0],
        "blurred": cv2.GaussianBlur(head, (0, 0), length / 25),
        "too_dark": head // 20,
        "covered": hat,
    }
    assert {name: extractor.detect(p)[0].problem for name, p in pictures.items()} == {
        name: name for name in pictures
    }


@pytest.mark.parametrize("shape", [(480, 640), (1, 1), (3, 4000), (4000, 13), (30, 20)])
def test_blank_and_noise_hold_no_usable_ear(extractor, shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for image in (noise, np.zeros(shape, np.uint8), np.full(shape, 255, np.uint8)):
        assert all(found.problem for found in extractor.detect(image))


def test_a_tracker_follows_an_ear_and_lets_it_go(extractor, head, ear):
    follower = EarTracker(extractor)
    for step in range(12):
        found = follower.update(np.roll(head, 4 * step, axis=1))
        assert error(found, ear.landmarks + np.array([4 * step, 0])) < 0.03
    assert follower.update(grey_of(empty_scene().image)) is None


def test_a_tracker_rests_on_a_still_scene_and_wakes_for_an_ear(head, monkeypatch):
    rng, room = np.random.default_rng(0), grey_of(empty_scene().image)
    extractor, searched = Extractor(), []
    follower, search = EarTracker(extractor), extractor.usual_search
    monkeypatch.setattr(extractor, "usual_search", lambda grey: searched.append(1) or search(grey))
    for _ in range(20):
        noisy = (room + rng.normal(0, 3, room.shape)).clip(0, 255).astype(np.uint8)
        assert follower.update(noisy) is None
    assert len(searched) == 1
    assert follower.update(head).problem is None


def test_a_tracker_says_crowded_until_the_other_person_has_gone(extractor, head, ear):
    one = moved(head, ear, size=(320, 480))[0]
    follower = EarTracker(extractor)
    assert {follower.update(np.hstack([one, one])).flaw for _ in range(12)} == {"crowded"}
    alone = np.hstack([one, np.full_like(one, 90)])
    assert [follower.update(alone).flaw for _ in range(12)][-1] is None


def test_one_search_reports_the_steps_to_the_foremost_ear(head, ear):
    steps = Extractor().find(head).foremost
    assert (steps.ear.landmarks == ear.landmarks).all()
    assert steps.measures.score == ear.quality
    assert np.abs(steps.mean_shape - ear.landmarks).mean() < 0.15 * steps.measures.length


def test_only_the_cascade_goes_through_the_active_shape_model(head, monkeypatch):
    networks, run = [], Runtime.run
    monkeypatch.setattr(Runtime, "run", lambda *call: networks.append(call[1]) or run(*call))
    assert Extractor(finder="cascade").find(head).foremost.asm is not None
    assert "finder" not in networks
    assert Extractor().find(head).foremost.asm is None
    assert networks.count("finder") == 1


def test_a_flat_ear_beside_deep_contrast_is_found(head, ear):
    flat = head // 12 + 120
    flat[:, :60], flat[:, -60:] = 0, 255
    assert error(Extractor().detect(flat)[0], ear.landmarks) < 0.04


@pytest.mark.parametrize("place", [(150, 120), (1130, 120), (150, 600), (1130, 600), (640, 360)])
def test_a_tracker_finds_a_small_ear_anywhere_in_a_large_moving_frame(head, ear, place):
    small, _ = moved(head, ear, 50 / geometry.ear_length(ear.landmarks), size=(160, 160))
    follower, found = EarTracker(), None
    for step in range(12):
        frame = np.full((720, 1280), 60 + 40 * (step % 2), np.uint8)
        frame[place[1] - 80 : place[1] + 80, place[0] - 80 : place[0] + 80] = small
        found = follower.update(frame)
    assert np.abs(found.landmarks.mean(axis=0) - place).max() < 10


def test_real_hair_lets_an_ear_be_enrolled(real_data):
    path = real_data / "london" / "113/left_profile_neutral.jpg"
    steps = Extractor().find(grey_of(cv2.imread(str(path)))).foremost
    assert steps.measures.covered > 0.1 and steps.ear.flaw is None


@pytest.mark.parametrize("tone", [20, 230])
def test_a_hat_over_the_top_of_an_ear_stops_enrolment_only(head, ear, tone):
    x, y, width, height = ear.box
    hat = cv2.rectangle(head.copy(), (x - 40, 0), (x + width + 40, y + height // 4), tone, -1)
    found = Extractor().detect(hat)[0]
    assert (found.problem, found.flaw) == (None, "covered")


def test_a_hearing_aid_can_be_enrolled(real_data):
    grey = grey_of(cv2.imread(str(real_data / "london" / "001" / "left_profile_neutral.jpg")))
    landmarks = Extractor().detect(grey)[0].landmarks
    worn = [with_thing(grey, landmarks, "tube", style) for style in range(10)]
    assert sum(Extractor().detect(picture)[0].flaw is None for picture in worn) >= 9


@pytest.mark.parametrize("kept", [0, 10, 5000])
def test_a_cascade_that_is_cut_short_is_a_fault(tmp_path, monkeypatch, kept):
    (tmp_path / "cascade-left.xml").write_bytes(model_path("cascade-left.xml").read_bytes()[:kept])
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    with pytest.raises(DeviceFault, match=r"cascade-left\.xml is damaged"):
        Cascade()


def test_a_picture_of_any_shape_fits_the_finders_sheet():
    rng = np.random.default_rng(0)
    for shape in np.exp(rng.uniform(np.log(12), np.log(1500), (200, 2))).astype(int):
        sheet, boxes = finder.as_sheet(np.full(shape, 200, np.uint8))
        assert (sheet == 200).sum() == boxes[:, 2:].prod(axis=1).sum()  # no copy hides another

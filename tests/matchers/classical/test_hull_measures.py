import cv2
import numpy as np
import pytest
from pytest import approx

from edge_ear.matchers import hull
from edge_ear.matchers.parts.hull_measures import COLUMNS, measure

NOTCHED = np.array(
    [(-60, -120), (60, -120), (60, 120), (-60, 120), (-60, 0), (0, 0), (0, -60), (-60, -60)]
)


def picture(polygon, degrees=0, scale=1):
    turn = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2]
    corners = np.rint(polygon @ turn.T + 300).astype(np.int32)
    return cv2.fillPoly(np.zeros((600, 600), np.uint8), [corners], 255)


def test_a_rectangle_with_a_square_notch():
    found = measure(picture(NOTCHED))
    area, notch = 120 * 240, 60 * 60
    # The notch is centred 30 left of the middle and 30 above, which pushes the centroid away.
    pushed = 30 * notch / (area - notch)
    assert found.area == area
    assert found.aspect_ratio == approx(2)
    assert found.barycentric == approx((-pushed / (240 / 3**0.5), pushed / (120 / 3**0.5)), 0.05)
    assert found.convexity == approx(720 / 840, 0.01)
    assert found.concavity == approx(notch, 0.04)
    assert found.eccentricity == approx(0.75**0.5)
    assert found.equivalent_diameter == approx((4 * area / np.pi) ** 0.5)
    assert found.euler_number == 1
    assert found.feret_diameter == approx(np.hypot(120, 240))
    assert found.form_factor == approx(4 * np.pi * area / 840**2, 0.01)
    assert found.orientation == approx(np.pi / 2)
    assert found.perimeter == approx(840, 0.01)
    assert found.solidity == approx(1 - notch / area, 0.01)


def test_a_disc_is_round_and_solid():
    found = measure(cv2.circle(np.zeros((300, 300), np.uint8), (150, 150), 100, 255, -1), 100)
    assert (found.area, found.perimeter) == approx((np.pi, 2 * np.pi), 0.01)
    assert (found.form_factor, found.solidity, found.convexity) == approx((1, 1, 1), 0.02)
    assert (found.equivalent_diameter, found.feret_diameter) == approx((2, 2), 0.01)
    assert found.eccentricity == approx(0, abs=0.05)


def test_the_euler_number_is_parts_less_holes():
    region = picture(NOTCHED)
    region[20:30, 20:30] = 255
    for top in (320, 350, 380):
        region[top : top + 10, 310:320] = 0
    assert measure(region).euler_number == 2 - 3


@pytest.mark.parametrize(("degrees", "scale"), [(20, 1), (-45, 1), (0, 0.6), (33, 1.8)])
def test_only_orientation_follows_a_turn_and_nothing_follows_distance(degrees, scale):
    still = measure(picture(NOTCHED), 240).vector()
    still[COLUMNS.index("orientation")] += np.radians(degrees)
    moved = measure(picture(NOTCHED, degrees, scale), 240 * scale).vector()
    half_a_pixel_all_round = 0.5 * 720 / 240**2
    assert moved == approx(still, rel=0.03, abs=half_a_pixel_all_round)


def test_nothing_and_a_line_have_no_measures():
    region = np.zeros((50, 50), np.uint8)
    assert measure(region) is None
    region[10, 5:40] = 255
    assert measure(region) is None


def test_the_rotation_subset_ignores_the_other_seven_measures():
    assert (len(hull.ALL_MEASURES), len(hull.ROTATION_MEASURES)) == (13, 6)
    six, thirteen = hull.HullMatcher(measures=hull.ROTATION_MEASURES), hull.HullMatcher()
    odd = six.whitening["mean"] + 1
    assert six.centred(odd)[: len(COLUMNS)].round().tolist() == [
        name in hull.ROTATION_MEASURES for name in COLUMNS
    ]
    assert six.centred(odd)[len(COLUMNS) :].all()
    assert thirteen.centred(odd).all()


def test_a_support_function_is_of_the_hull_alone():
    square = np.resize([(-2.0, -1), (2, -1), (2, 1), (-2, 1), (0, 0)], (55, 2))
    dented = square.copy()
    dented[4::5] = 1.5, 0.5
    assert hull.supports(square)[:12:3] == approx([2, 1, 2, 1])
    assert hull.supports(dented) == approx(hull.supports(square))

import cv2
import numpy as np
import pytest
from pytest import approx

from edge_ear.matchers import geometric
from edge_ear.matchers.parts.snake import settle


def ellipse(axes, degrees=0):
    return cv2.ellipse(np.zeros((400, 400), np.uint8), (200, 190), axes, degrees, 0, 360, 255, -1)


def test_the_seven_values_of_a_circle():
    picture = ellipse((100, 100))
    picture[5:20, 5:20] = 255  # a smaller object, to be ignored
    values = geometric.seven_values(geometric.largest_boundary(picture), 0.4, (150, 200), 100)
    # The chord a share q of the way down the sorted list is 2 r cos(q pi / 2).
    chords = 2 * np.cos(np.array([0, 1 / 2, 1 / 3, 1 / 4]) * np.pi / 2)
    assert values == approx([*chords, 0.5, -0.1, 0.4], abs=0.02)


@pytest.mark.parametrize(("degrees", "scale"), [(30, 1), (75, 0.6), (0, 1.5)])
def test_distances_survive_turning_and_scaling(degrees, scale):
    still = geometric.distances(geometric.largest_boundary(ellipse((100, 50))))
    moved = geometric.largest_boundary(ellipse((int(100 * scale), int(50 * scale)), degrees))
    assert geometric.distances(moved) / scale == approx(still, 0.03)


@pytest.mark.parametrize("start", [57, 63])
def test_the_snake_moves_to_the_rim_from_either_side(start):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    outline = (200, 190) + start * np.column_stack([np.cos(angles), np.sin(angles)])
    radii = np.linalg.norm(settle(ellipse((60, 60)), outline) - (200, 190), axis=1)
    assert radii == approx(60.5, abs=1)

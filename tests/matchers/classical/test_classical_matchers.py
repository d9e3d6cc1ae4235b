from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from edge_ear import matchers
from edge_ear.matchers import geometric, hull, sift
from edge_ear.types import Sample

NAMES = ["hull", "geometric", "sift"]
VARIANTS = [
    *(hull.HullMatcher(name) for name in hull.COMPARISONS if name != "overlap"),
    *(geometric.GeometricMatcher(name) for name in geometric.CLASSIFIERS if name != "bayes"),
    sift.SiftMatcher(),
]


@pytest.mark.parametrize("matcher", VARIANTS)
def test_an_ear_turned_nearer_and_dimmer_is_still_most_like_itself(matcher, drawn):
    gallery = [matcher.template(drawn(person)) for person in range(6)]
    probes = [matcher.template(drawn(person, 25, 1.3, 0.6)) for person in range(6)]
    best = [matcher.compare(probe, gallery).argmax() for probe in probes]
    assert np.equal(best, range(6)).sum() >= 5


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_crop_and_a_bare_scan_have_no_template(name, drawn):
    blank = replace(drawn(0), crop=np.full_like(drawn(0).crop, 128))
    assert matchers.load(name).template(blank).size == 0
    assert matchers.load(name).template(Sample("left", 1.0, cloud=np.zeros((9, 3)))).size == 0


@pytest.mark.parametrize("name", NAMES)
def test_a_score_does_not_depend_on_the_rest_of_the_gallery(name, drawn):
    matcher = matchers.load(name)
    probe, *gallery = (matcher.template(drawn(person)) for person in range(20))
    alone = [matcher.compare(probe, [template])[0] for template in gallery]
    assert matcher.compare(probe, gallery) == approx(alone, abs=1e-5)
    assert len(set(alone)) == len(alone)


def test_sift_keypoints_stay_inside_the_ear(drawn):
    noise = np.random.default_rng(0).integers(0, 256, drawn(0).crop.shape, np.uint8)
    x, y = sift.SiftMatcher().template(replace(drawn(0), crop=noise))[:, :2].T
    assert sift.mask()[y, x].all()


def test_sift_discounts_keypoints_out_of_place_and_ambiguous_ones(drawn):
    template = sift.SiftMatcher().template(drawn(0))[:32]
    rng = np.random.default_rng(0)
    shifted, scattered, twins = template.copy(), template.copy(), template.copy()
    shifted[:, :2] += 4
    scattered[:, :2] += rng.choice([-4, 4], (32, 2)).astype(np.int8)
    twins[:, 0] += 20
    gallery = [template, shifted, scattered, np.vstack([template, twins]), template[:10]]
    same, together, apart, _, few = sift.SiftMatcher().compare(template, gallery)
    assert together == approx(same)
    assert sift.pair_up(template, [shifted])[0][0].tolist() == shifted[:, :2].tolist()
    assert max(apart, few) < 0.9 * same

    noisy = template.copy()
    noisy[:, 2:] = template[:, 2:] // 2 + rng.integers(-20, 20, (32, 64))
    clear, ambiguous = sift.SiftMatcher().compare(noisy, [template, gallery[3]])
    assert ambiguous < 0.7 * clear

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from benchmarks.accuracy import spoilers
from benchmarks.accuracy.defaults import Claims
from benchmarks.accuracy.raw import LOWEST, raw_scores
from benchmarks.accuracy.study import Study
from benchmarks.accuracy.things import THINGS
from benchmarks.peer import Peer
from edge_ear.capture.images import read_grey
from edge_ear.evaluation.open_set import Tally
from edge_ear.evaluation.protocol import Entry, Protocol
from edge_ear.evaluation.scores import Scores
from edge_ear.matchers.parts.outline import ear_mask
from edge_ear.vision.frames import CROP


def test_a_failure_refuses_its_owner_and_is_no_attempt_by_a_stranger():
    probes = tuple(Entry(name, Path(), name[0]) for name in ("a1", "a2", "b1"))
    matrix = np.array([[3.0, 3.0], [-np.inf, -np.inf], [2.9, 2.9]])
    claims = Claims.of(Scores(["a", "b"], probes, matrix, 3.0, {"a2": "no_ear"}, frozenset()))
    assert (claims.owners.wrong, claims.strangers.wrong) == ([False, True, True], [True, False])


@pytest.mark.parametrize("thing", THINGS.values(), ids=THINGS)
def test_a_shared_thing_changes_the_ear_in_a_copy(thing):
    photo = np.random.default_rng(0).integers(80, 180, CROP.size[::-1], np.uint8)
    changed = thing(photo, CROP.shape) != photo
    assert changed[ear_mask(CROP.shape, photo.shape) > 0].mean() > 0.01


def test_false_accepts_of_one_pair_are_less_certain_than_of_many():
    one_pair, many_pairs = Tally(), Tally()
    for person in range(30):
        for claimed in set(range(30)) - {person}:
            for attempt in range(30):
                one_pair.add((person, claimed) == (0, 1), str(person), str(claimed))
                many_pairs.add(
                    not attempt and claimed == (person + 1) % 30, str(person), str(claimed)
                )
    assert one_pair.estimate().value == many_pairs.estimate().value == approx(1 / 870)
    assert one_pair.estimate().low == 0 < many_pairs.estimate().low


@pytest.mark.parametrize(
    ("cover", "hidden", "seen"),
    [(spoilers.covered_from_above, 3, 18), (spoilers.covered_from_behind, 9, 37)],
)
def test_a_cover_hides_the_stated_share_of_the_ear(cover, hidden, seen):
    dark = cover(np.full(CROP.size[::-1], 255, np.uint8), CROP.shape, 30) < 255
    assert dark[ear_mask(CROP.shape, dark.shape) > 0].mean() == approx(0.3, abs=0.02)
    x, y = CROP.shape[[hidden, seen]].astype(int).T
    assert dark[y, x].tolist() == [True, False]


def test_raw_scores_take_the_best_sample_of_the_same_side():
    entries = [Entry(name, Path(), name[0]) for name in ("a1", "a2", "b1", "c1", "a3", "b2")]
    protocol = Protocol("small", tuple(entries[:4]), tuple(entries[4:]))
    templates = {"a1": ("left", 5), "a2": ("left", 2), "b1": ("right", 9), "a3": ("left", 1)}
    scores = raw_scores(protocol, templates, lambda probe, gallery: probe * np.array(gallery))
    assert scores.matrix.tolist() == [[5, LOWEST, -np.inf], [-np.inf] * 3]


def test_the_cache_follows_its_key_and_keeps_dev_and_test_apart(tmp_path):
    dev, test = (Study(*[tmp_path] * 6, dev=dev) for dev in (True, False))
    assert dev.cached("figure", "old", lambda: 1) == dev.cached("figure", "old", lambda: 2) == 1
    assert test.cached("figure", "old", lambda: 3) == 3
    assert dev.cached("figure", "new", lambda: 4) == 4


def test_the_peer_tells_two_real_ears_apart(real_data):
    peer = Peer(real_data / "peer")
    names = ("001/left_profile_neutral", "001/left_profile_smiling", "003/left_profile_smiling")
    first, same, other = (peer.features(read_grey(real_data / f"london/{n}.jpg")) for n in names)
    assert peer.compare(same, first) > 10 > peer.compare(other, first)

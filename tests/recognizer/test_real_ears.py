"""The shipped models on real heads. Calibration people only: test people are for figures."""

import csv
from contextlib import suppress
from itertools import combinations
from statistics import mean

import cv2
import numpy as np
import pytest

from edge_ear import NoUsableEar, Recognizer
from edge_ear.evaluation.protocol import read_protocol


@pytest.fixture(scope="module")
def heads(real_data):
    with (real_data / "images.csv").open() as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["file"].startswith("london/")]
    visible = [row for row in rows if float(row["spread"] or 1) <= 0.03]
    return [row for row in visible if row["split"] == "calibration" and "profile" in row["file"]]


def test_members_get_in_and_strangers_do_not(real_data, heads, data_dir):
    left = [row for row in heads if row["side"] == "left"]
    neutral, smiling = (
        {row["person"]: real_data / row["file"] for row in left if look in row["file"]}
        for look in ("neutral", "smiling")
    )
    people = sorted(neutral.keys() & smiling.keys())[:40]
    with Recognizer.open(data_dir) as recognizer:
        for person in people[:20]:
            recognizer.enroll(person, neutral[person])
        named = [recognizer.identify(smiling[person]).person for person in people]
    assert all(name in (None, person) for name, person in zip(named, people, strict=True))
    assert sum(name is not None for name in named[:20]) >= 18


def test_real_ears_are_found_with_their_side(real_data, heads, data_dir):
    with Recognizer.open(data_dir) as recognizer:
        found = [
            [ear.side for ear in recognizer.detect(real_data / row["file"])] for row in heads[::3]
        ]
    assert sum(sides != [row["side"]] for sides, row in zip(found, heads[::3], strict=True)) <= 1


def test_most_mixed_people_are_told_from_one_person(real_data, heads, data_dir):
    rows = [row for row in heads if row["side"] == "left"][:60]
    with Recognizer.open(data_dir) as recognizer:
        samples = [(row["person"], recognizer.extract(real_data / row["file"])) for row in rows]
        verdicts = [
            (a == b, recognizer.likeness.same_ear(x, y))
            for (a, x), (b, y) in combinations(samples, 2)
        ]
    assert all(same for honest, same in verdicts if honest)
    assert mean(not same for honest, same in verdicts if not honest) > 0.4


def test_most_owners_pass_with_a_turned_head_that_they_never_enrolled(real_data, data_dir):
    protocol = read_protocol(real_data / "protocols/dev/london-cross-pose.csv", real_data)
    with Recognizer.open(data_dir) as recognizer:
        for entry in protocol.enrolment:
            with suppress(NoUsableEar):  # hair hides a few
                recognizer.enroll(entry.person, entry.path, override=True)
        passed = [recognizer.verify(e.person, e.path, log=False).accepted for e in protocol.probes]
    assert passed.count(False) <= 15  # of 99


def test_ears_of_unusual_shapes_are_found(real_data, heads, data_dir):
    rng, missed = np.random.default_rng(0), 0
    with Recognizer.open(data_dir) as recognizer:
        for row in heads:
            crop = recognizer.extract(real_data / row["file"]).crop
            bend = rng.normal(0, 10, (5, 4, 2))
            bend = cv2.resize(bend, crop.shape[::-1], interpolation=cv2.INTER_CUBIC)
            places = (np.dstack(np.indices(crop.shape)[::-1]) + bend).astype(np.float32)
            bent = cv2.remap(crop, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            missed += not recognizer.detect(bent)
    assert missed <= 0.14 * len(heads)

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import cv2
import numpy as np
import pytest

from edge_ear import (
    BadInput,
    EnrolmentRefused,
    Frame,
    NoUsableEar,
    Recognizer,
    Sample,
    UnknownPerson,
    matchers,
    runtime,
)
from edge_ear.matchers.neural import Neural
from edge_ear.model_files import load_arrays
from edge_ear.recognizer.index import Index
from edge_ear.recognizer.recognizer import MAX_FRAMES
from edge_ear.recognizer.templates import TemplateCache
from edge_ear.simulator import SimulatedPerson
from edge_ear.vision.extractor import Extractor

ADA, BOB, STRANGER = 1, 7, 9


@pytest.fixture
def recognizer(data_dir, photo):
    with Recognizer.open(data_dir) as opened:
        opened.enroll("ada", [photo(ADA, 0), photo(ADA, 1)])
        opened.enroll("bob", [photo(BOB, 0), photo(BOB, 1)])
        yield opened


def test_owners_pass_and_others_do_not(recognizer, photo):
    assert recognizer.verify("ada", photo(ADA, 2)).person == "ada"
    assert recognizer.identify(photo(BOB, 2)).person == "bob"
    for result in (recognizer.verify("ada", photo(BOB, 2)), recognizer.identify(photo(STRANGER))):
        assert (result.accepted, result.person, result.reason) == (False, None, "no_match")
        assert 0 <= result.score < result.threshold


@pytest.mark.parametrize("matcher", matchers.of_pictures())
def test_every_matcher_works_on_the_same_gallery(recognizer, photo, matcher):
    scores = recognizer.using(matcher).scores(photo(ADA, 0))
    assert scores["ada"] > scores["bob"]
    assert not recognizer.using(matcher).identify(photo(STRANGER)).accepted


def test_the_threshold_allows_for_frames_and_people(recognizer, photo):
    sample = recognizer.extract(photo(ADA, 2))
    assert recognizer.verify("ada", sample).threshold == pytest.approx(3)
    assert recognizer.identify([sample] * 5).threshold == pytest.approx(4)
    with pytest.raises(BadInput, match="at most"):
        recognizer.verify("ada", [sample] * (MAX_FRAMES + 1))


def test_what_cannot_be_compared_is_rejected_by_name(recognizer, photo, tmp_path):
    assert recognizer.verify("ada", photo(ADA, 2, "right")).reason == "no_template"
    assert recognizer.using("surface").verify("ada", photo(ADA, 2)).reason == "no_template"
    with Recognizer.open(tmp_path / "empty") as empty:
        assert empty.identify(photo(ADA, 2)).reason == "empty_gallery"
    with pytest.raises(UnknownPerson):
        recognizer.verify("nobody", photo(ADA, 2))


def test_blank_and_nan_never_accept(recognizer, photo, monkeypatch):
    sample = recognizer.extract(photo(ADA, 0))
    for blank in (np.zeros((480, 640), np.uint8), replace(sample, crop=sample.crop * 0), []):
        with pytest.raises(NoUsableEar):
            recognizer.verify("ada", blank)
    with pytest.raises(BadInput):
        recognizer.verify("ada", replace(sample, landmarks=sample.landmarks * np.nan))
    monkeypatch.setattr(runtime.Runtime, "run", lambda *_: [np.full(256, np.nan, np.float32)])
    result = recognizer.verify("ada", sample)
    assert (result.accepted, result.score) == (False, 0)


def test_a_sample_that_was_changed_is_not_judged_by_its_old_templates(recognizer, photo):
    owner, stranger = recognizer.extract(photo(ADA, 2)), recognizer.extract(photo(STRANGER))
    assert recognizer.verify("ada", owner).accepted
    changed = replace(owner, crop=stranger.crop, landmarks=stranger.landmarks)
    assert not recognizer.verify("ada", changed).accepted


@pytest.fixture
def unlike_ada(photo, monkeypatch):
    """Drawn people are all more alike than real ones, so "clearly unlike" is moved up for them."""
    monkeypatch.setitem(load_arrays("calibration-neural.npz"), "unlike", np.array(0.6))
    return photo(STRANGER)


def test_two_people_in_one_attempt_are_denied(recognizer, photo, unlike_ada):
    assert recognizer.verify("ada", [photo(ADA, 2), photo(ADA, 3)]).accepted
    assert recognizer.verify("ada", [photo(ADA, 2), unlike_ada]).reason == "person_changed"


def test_enrolment_reports_what_it_could_not_use(recognizer, photo, empty_photo, tmp_path):
    done = recognizer.enroll("ada", [empty_photo, photo(ADA, 3), tmp_path / "missing.jpg"])
    assert (done.added, [skip.reason for skip in done.skipped]) == (1, ["no_ear", "bad_input"])
    with pytest.raises(NoUsableEar):
        recognizer.enroll("cy", empty_photo)
    assert recognizer.people() == ["ada", "bob"]


@pytest.mark.parametrize(("name", "reason"), [("cy", "duplicate"), ("ada", "mixed_people")])
def test_the_wrong_ear_needs_a_logged_override(recognizer, photo, unlike_ada, name, reason):
    wrong = unlike_ada if name == "ada" else photo(ADA, 2)
    with pytest.raises(EnrolmentRefused) as refusal:
        recognizer.enroll(name, wrong)
    assert refusal.value.reason == reason
    recognizer.enroll(name, wrong, override=True)
    assert [event.details.get("override") for event in recognizer.gallery.events()][-1] == reason


def test_one_ear_under_two_names_identifies_nobody(recognizer, photo):
    recognizer.enroll("twin", [photo(ADA, 0), photo(ADA, 1)], override=True)
    assert recognizer.identify(photo(ADA, 2)).reason == "ambiguous"


def test_another_handles_changes_are_seen_at_once(recognizer, data_dir, photo):
    assert recognizer.identify(photo(ADA, 2)).accepted
    with Recognizer.open(data_dir) as other:
        other.remove("ada")
        other.enroll("cy", photo(STRANGER))
    assert not recognizer.identify(photo(ADA, 2)).accepted
    assert recognizer.identify(photo(STRANGER)).person == "cy"


@pytest.fixture
def new_model(monkeypatch):
    """Makes the embedding one that stored templates do not fit."""

    def install():
        describe = Neural.describe
        stored = load_arrays("calibration-neural.npz")
        monkeypatch.setitem(stored, "stamp", np.array("another"))
        monkeypatch.setitem(vars(matchers.load("neural")), "fingerprint", "another")
        monkeypatch.setattr(Neural, "describe", lambda *args: np.roll(describe(*args), 1))

    return install


def test_templates_are_rebuilt_when_a_model_changes(recognizer, data_dir, photo, new_model):
    new_model()
    with Recognizer.open(data_dir) as later:
        assert later.identify(photo(ADA, 0)).person == "ada"
        stored = list(
            later.gallery.samples.templates("neural", matchers.load("neural").fingerprint)
        )
    assert [row.template is not None for row in stored] == [True] * 4


def test_decisions_go_on_while_templates_rebuild(
    recognizer, data_dir, photo, new_model, monkeypatch
):
    new_model()
    describe, reached, release = Neural.describe, threading.Event(), threading.Event()

    def stuck_in_the_background(*args):
        if threading.current_thread() is not threading.main_thread():
            reached.set()
            release.wait(60)
        return describe(*args)

    monkeypatch.setattr(Neural, "describe", stuck_in_the_background)
    with Recognizer.open(data_dir) as later:
        rebuild = threading.Thread(target=later.prepare)
        rebuild.start()
        assert reached.wait(60)
        accepted, still_rebuilding = later.verify("bob", photo(BOB, 0)).accepted, rebuild.is_alive()
        release.set()
        rebuild.join()
        assert accepted and still_rebuilding
        assert later.identify(photo(ADA, 0)).person == "ada"


def test_enrolment_waits_for_the_whole_index(recognizer, data_dir, photo, monkeypatch):
    put, reached, release = Index.put, threading.Event(), threading.Event()
    monkeypatch.setattr(Index, "put", lambda *args: (reached.set(), release.wait(60), put(*args)))
    with Recognizer.open(data_dir) as later, ThreadPoolExecutor() as threads:
        sample = later.extract(photo(BOB, 2))
        threads.submit(later.prepare)
        assert reached.wait(60)
        enrolling = threads.submit(later.enroll, "copy", sample)
        wait([enrolling], timeout=0.5)
        release.set()
        assert enrolling.exception().reason == "duplicate"


def test_enrolment_sees_everyone_if_the_index_starts_loading_late(
    recognizer, data_dir, photo, monkeypatch
):
    save, reached, release = TemplateCache.save, threading.Event(), threading.Event()

    def stuck_in_the_background(*args):
        if threading.current_thread() is not threading.main_thread():
            reached.set()
            release.wait(60)
        save(*args)

    monkeypatch.setattr(TemplateCache, "save", stuck_in_the_background)
    with Recognizer.open(data_dir) as later, ThreadPoolExecutor() as threads:

        def start_loading_instead(matcher):
            threads.submit(later.catalogue.load_index, matcher)
            assert reached.wait(60)

        monkeypatch.setattr(later.catalogue, "await_index", start_loading_instead)
        try:
            with pytest.raises(EnrolmentRefused, match="already enrolled as bob"):
                later.enroll("copy", photo(BOB, 2))
        finally:
            release.set()


def test_what_would_match_a_strangers_is_verified_but_not_enrolled(recognizer, photo):
    image = cv2.imread(str(photo(ADA, 2)))
    _, top, _, height = recognizer.detect(image)[0].box
    capped = image.copy()
    capped[: top + height // 4] = 40
    for reason, picture in (("covered", capped), ("cut_off", image[top + height // 5 :])):
        assert recognizer.verify("ada", picture).score > 0
        with pytest.raises(NoUsableEar) as refusal:
            recognizer.enroll("ada", recognizer.extract(picture), override=True)
        assert refusal.value.reason == reason


def test_a_bystander_is_neither_let_in_nor_enrolled(recognizer, photo):
    front, ada = (cv2.imread(str(photo(person, 2))) for person in (STRANGER, ADA))
    behind = cv2.copyMakeBorder(cv2.resize(ada, (384, 288)), 96, 96, 0, 0, cv2.BORDER_REPLICATE)
    blurred_in_front = np.hstack([cv2.GaussianBlur(front, (0, 0), 5.5), behind])
    with pytest.raises(NoUsableEar, match="blurred"):
        recognizer.identify(blurred_in_front)
    assert Extractor().find(blurred_in_front[..., 1].copy()).foremost.ear.problem == "blurred"
    with pytest.raises(NoUsableEar, match="two people"):
        recognizer.enroll("cy", np.hstack([front, ada]))


def test_a_pickled_sample_leaves_its_templates_behind(recognizer, photo):
    sample = recognizer.extract(photo(ADA, 2))
    score, copy = recognizer.verify("ada", sample).score, pickle.loads(pickle.dumps(sample))
    assert sample.templates and not copy.templates
    assert recognizer.verify("ada", copy).score == score


def test_scans_are_checked_at_enrolment_too(data_dir):
    with Recognizer.open(data_dir) as recognizer:
        first, again, other = (
            recognizer.extract(SimulatedPerson(person).frame(shot, depth=True))
            for person, shot in ((ADA, 0), (ADA, 1), (BOB, 0))
        )
        recognizer.enroll("ada", Sample("left", 1, cloud=first.cloud))
        assert recognizer.identify(again).person == "ada"
        with pytest.raises(EnrolmentRefused, match="already enrolled as ada"):
            recognizer.enroll("copy", again)
        for stranger in (other, Sample("left", 1, cloud=other.cloud)):
            with pytest.raises(EnrolmentRefused, match="not all one person"):
                recognizer.enroll("ada", stranger)
        assert recognizer.enroll("ada", Sample("left", 1, cloud=again.cloud)).added == 1


def test_arguments_of_the_wrong_kind_are_bad_input(recognizer, photo):
    image = np.zeros((48, 64), np.uint8)
    for name, source in (
        (photo(ADA), "ada"),
        ("ada", Frame(None)),
        ("ada", Frame(image, 0, image)),
    ):
        with pytest.raises(BadInput):
            recognizer.verify(name, source)


def test_simulated_strangers_seldom_pass_for_a_lone_enrolled_one(data_dir, photo):
    with Recognizer.open(data_dir) as recognizer:
        samples, passed = [recognizer.extract(photo(seed, 0)) for seed in range(1, 11)], 0
        for owner in samples:
            recognizer.enroll("owner", owner)
            passed += sum(recognizer.verify("owner", s).accepted for s in samples if s is not owner)
            recognizer.remove("owner")
    assert passed <= 2  # of 90: one pair, both ways

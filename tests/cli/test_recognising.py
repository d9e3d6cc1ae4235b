"""enroll, verify, identify and detect, as a user runs them."""

import shutil
from datetime import date

import cv2
import pytest

from edge_ear import Recognizer
from edge_ear.gallery import Gallery
from edge_ear.simulator import SimulatedPerson

RESULT_FIELDS = {"accepted", "person", "score", "threshold", "reason"}


@pytest.fixture
def enrolled(cli, photo):
    for name, person in (("Zoë O'Neil", 1), ("ada", 2)):
        assert cli("enroll", name, photo(person, 0), photo(person, 1)).code == 0


@pytest.fixture
def broken(tmp_path, photo):
    path = tmp_path / "cut off.jpg"
    path.write_bytes(photo(1).read_bytes()[:9000])
    return path


@pytest.fixture
def recording(tmp_path):
    (tmp_path / "frames").mkdir()
    for shot in range(10, 18):
        cv2.imwrite(str(tmp_path / "frames" / f"{shot}.jpg"), SimulatedPerson(1).photo(shot))
    return tmp_path / "frames"


def test_verify(cli, photo, enrolled):
    run = cli("verify", "ada", photo(2, 2))
    assert (run.code, run.err) == (0, "")
    assert run.out.startswith("accepted: ada (score ")
    run = cli("verify", "ada", photo(1, 2), "--json")
    (record,) = run.records
    assert (run.code, record["accepted"], record["person"]) == (1, False, None)
    assert record["reason"] == "no_match"
    assert record["score"] < record["threshold"]


def test_messages_tell_namesakes_apart_by_number(cli, photo):
    for person in (1, 2):
        run = cli("enroll", "John Smith", photo(person, 0), "--number", f"E{person}")
        assert run.out.startswith(f"enrolled John Smith (E{person}): ")
    assert cli("identify", photo(2, 1)).out.startswith("accepted: John Smith (E2) ")
    assert "already enrolled as John Smith (E1)" in cli("enroll", "Ann", photo(1, 1)).err
    assert cli("remove", "E2").out == "removed John Smith (E2)\n"


def test_identify(cli, photo, enrolled):
    run = cli("--json", "identify", photo(1, 2), photo(1, 3))
    assert (run.code, run.records[0]["person"], run.records[0]["frames"]) == (0, "Zoë O'Neil", 2)
    run = cli("identify", photo(9))
    assert run.code == 1
    assert run.out.startswith("rejected: the ear did not match")


def test_the_library_gives_the_same_score(cli, photo, enrolled, data_dir):
    (record,) = cli("verify", "ada", photo(2, 2), "--matcher", "NEURAL", "--json").records
    with Recognizer.open(data_dir, "neural") as ears:
        assert record["score"] == pytest.approx(ears.verify("ada", photo(2, 2)).score)
    assert record["matcher"] == "neural"


def test_an_empty_gallery_rejects(cli, photo):
    run = cli("identify", photo(1), "--json")
    assert (run.code, run.records[0]["reason"]) == (1, "empty_gallery")


@pytest.mark.parametrize("words", [["identify"], ["verify", "ada"]])
def test_no_ear_still_has_a_results_fields(cli, empty_photo, enrolled, words):
    run = cli(*words, empty_photo, "--json")
    (record,) = run.records
    assert record.keys() >= RESULT_FIELDS
    assert (run.code, record["accepted"], record["reason"]) == (3, False, "no_ear")


@pytest.mark.parametrize("words", [["identify"], ["verify", "ada"], ["enroll", "x"], ["detect"]])
def test_a_broken_file_is_one_line_and_code_2(cli, broken, enrolled, words):
    run = cli(*words, broken)
    assert (run.code, run.out) == (2, "")
    assert run.err == f"edge-ear: {broken}: the file is cut off or damaged\n"


def test_an_attempt_is_not_decided_without_one_of_its_files(cli, photo, broken, enrolled):
    assert cli("verify", "ada", photo(2, 2), broken).code == 2


def test_an_unknown_name_is_refused_before_the_camera_opens(cli):
    run = cli("verify", "nobody", "--source", "absent.mp4", "--json")
    assert (run.code, run.records[0]["reason"]) == (2, "unknown_person")


def test_limits_and_mistakes(cli, photo, tmp_path):
    (tmp_path / "none").mkdir()
    for words, message in [
        (["identify", *[photo(1)] * 33], "at most 32"),
        (["identify", photo(1), "--source", "absent.mp4"], "not both"),
        (["enroll", photo(1)], "the name comes first"),
        (["enroll", photo(1), photo(1, 1)], "the name comes first"),
        (["enroll", "ada", tmp_path / "none"], "no files"),
        (["enroll", " ", photo(1)], "name"),
    ]:
        run = cli(*words)
        assert (run.code, message in run.err) == (2, True), words


def test_enroll_uses_what_it_can_and_reports_the_rest(cli, photo, empty_photo, broken):
    run = cli("enroll", "ada", photo(1), empty_photo, broken, "--json")
    (record,) = run.records
    assert (run.code, record["added"]) == (0, 1)
    skipped = [(item["input"], item["reason"]) for item in record["skipped"]]
    assert skipped == [(str(empty_photo), "no_ear"), (str(broken), "bad_input")]


def test_enroll_with_nothing_usable_adds_nobody(cli, empty_photo, broken):
    assert cli("enroll", "ada", broken, empty_photo).code == 3
    assert cli("people", "--json").records == []


def test_enroll_from_a_folder(cli, photo, tmp_path):
    (tmp_path / "ada").mkdir()
    for side in ("left", "right"):
        shutil.copy(photo(1, 0, side), tmp_path / "ada")
    assert cli("enroll", "ada", tmp_path / "ada").out.startswith("enrolled ada: 2 ears added")


def test_another_persons_ear_needs_the_override(cli, photo, enrolled):
    run = cli("enroll", "twin", photo(2, 2), "--json")
    assert (run.code, run.records[0]["reason"]) == (1, "duplicate")
    assert cli("enroll", "twin", photo(2, 2), "--override", "--operator", "desk").code == 0
    last = [event for event in cli("events", "--json").records if event["person"] == "twin"][-1]
    assert (last["override"], last["operator"]) == ("duplicate", "desk")


def test_with_no_files_the_camera_is_used(cli, recording):
    assert cli("enroll", "ada", "--source", recording, "--json").records[0]["added"] > 1
    run = cli("identify", "--source", recording, "--json")
    assert (run.code, run.records[0]["person"]) == (0, "ada")


def test_the_camera_waits_for_an_ear_that_is_fit_to_enrol(cli, cut_off, tmp_path):
    (frames := tmp_path / "frames").mkdir()
    for number in range(25):
        cv2.imwrite(str(frames / f"{number}.png"), cut_off)
    run = cli("enroll", "ada", "--source", frames, "--json")
    assert (run.code, run.records[-1]["reason"]) == (3, "cut_off")
    assert "good" not in run.err

    whole = SimulatedPerson(1).photo(9)
    for number in range(25, 55):
        cv2.imwrite(str(frames / f"{number}.jpg"), whole)
    run = cli("enroll", "ada", "--source", frames, "--json")
    assert (run.code, run.records[0]["added"], run.records[0]["skipped"]) == (0, 1, [])
    assert run.err.index("move it to the middle") < run.err.index("turn your face")
    assert "middle" not in cli("verify", "ada", "--source", frames).err


def test_detect(cli, photo, empty_photo, broken, data_dir):
    run = cli("detect", photo(1, 0, "right"), "--json")
    ear = run.records[0]["ears"][0]
    assert (run.code, ear["side"], len(ear["landmarks"])) == (0, "right", 55)
    x, y, width, height = ear["box"]
    assert all(
        x - 1 <= u <= x + width + 1 and y - 1 <= v <= y + height + 1 for u, v in ear["landmarks"]
    )
    run = cli("detect", empty_photo, photo(1))
    assert run.code == 3
    assert ["no ear found" in line for line in run.out.splitlines()] == [True, False]
    run = cli("detect", broken, photo(1), "--json")
    assert (run.code, ["ears" in record for record in run.records]) == (2, [False, True])
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"suspended": True}, "suspended"), ({"valid_until": date(2001, 1, 1)}, "expired")],
)
def test_verify_and_identify_apply_the_persons_rights(cli, data_dir, photo, limit, reason):
    assert "newly created" in cli("enroll", "ada", photo(1, 0), "--number", "7").out
    assert "existing record" in cli("enroll", "7", photo(1, 1)).out
    assert cli("enroll", "ada", photo(1, 2), "--new").code == 2
    with Gallery.open(data_dir) as gallery:
        gallery.update("ada", **limit)
        for command in (["verify", "ada"], ["identify"]):
            run = cli("--json", *command, photo(1, 2))
            assert (run.code, run.records[0]["person"], run.records[0]["reason"]) == (
                1,
                None,
                reason,
            )
            logged = [*gallery.events()][-1].as_dict()
            assert (logged["accepted"], logged["claimed"]) == (False, "ada")


def test_candidates_are_never_shown_as_a_match(cli, photo):
    cli("enroll", "ada", photo(1, 0))
    run = cli("identify", "--candidates", 3, photo(1, 1))
    assert run.code == 0 and "no match" in run.out and "1. ada" in run.out
    (record,) = cli("--json", "identify", "--candidates", 3, photo(1, 1)).records
    assert (record["accepted"], record["candidates"][0]["person"]) == (False, "ada")
    run = cli("identify", "--candidates", 3, photo(1, 0, "right"))
    assert (run.code, run.out) == (1, "Nobody is likely.\n")


def test_a_mistyped_number_does_not_become_a_new_person(cli, photo):
    assert cli("people", "add", "ada", "--number", "E1007").code == 0
    assert cli("enroll", "E107", photo(1)).code == 2
    assert "newly created" in cli("enroll", "E107", photo(1), "--new").out

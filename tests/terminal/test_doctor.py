"""`doctor` on recordings, and on devices that are broken in several ways."""

import json
import os
import subprocess
import sys

import cv2
import pytest

from edge_ear import Recognizer
from edge_ear.capture.source import Playback
from edge_ear.diagnostics import sight
from edge_ear.types import Frame


@pytest.fixture
def doctor(cli, tmp_path):
    def findings(image):
        (tmp_path / "frames").mkdir(exist_ok=True)
        cv2.imwrite(str(tmp_path / "frames" / "0.png"), image)
        run = cli("doctor", "--json", "--source", tmp_path / "frames")
        assert all(record["remedy"] for record in run.records if record["status"] != "ok")
        return run.code, {r["check"] for r in run.records if r["status"] != "ok"} - {"clock"}

    return findings


def test_doctor_judges_light_and_focus(doctor, enrolled, picture):
    assert doctor(picture("ada")) == (0, set())
    assert "light" in doctor(picture("ada") // 25)[1]
    assert doctor(cv2.GaussianBlur(picture("ada"), (0, 0), 5)) == (0, {"focus"})


def test_doctor_finds_an_open_key_and_a_corrupt_gallery(doctor, enrolled, picture):
    (enrolled / "device.key").chmod(0o644)
    assert doctor(picture("ada")) == (4, {"key"})
    (enrolled / "gallery.db").write_bytes(b"junk" * 9999)
    assert doctor(picture("ada")) == (4, {"gallery"})


def test_doctor_makes_no_gallery(doctor, data_dir, picture):
    assert doctor(picture("ada")) == (0, {"gallery"})
    assert not data_dir.exists()


@pytest.mark.parametrize("shape", [(1, -1), (-1, 3), (480, 960, 2)])
def test_doctor_reports_frames_that_are_no_picture(cli, picture, monkeypatch, shape):
    frames = [Frame(picture("ada").ravel()[:921600].reshape(shape), 0)]
    monkeypatch.setattr(sight, "open_source", lambda *_: Playback(frames))
    monkeypatch.setattr(sight, "check_models", lambda _: [])
    found = {record["check"]: record for record in cli("doctor", "--json").records}
    assert (found["camera"]["status"], found["disk"]["status"]) == ("failed", "ok")
    assert "camera.width" in found["camera"]["remedy"]


def test_doctor_goes_on_past_a_library_that_does_not_load(tmp_path):
    (tmp_path / "cv2.py").write_text("raise AttributeError('_ARRAY_API')")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    command = [sys.executable, "-m", "edge_ear", "doctor", "--json"]
    run = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True)
    found = {record["check"]: record for record in map(json.loads, run.stdout.splitlines())}
    assert (run.returncode, found["models"]["remedy"]) == (4, "reinstall edge-ear")
    assert (found["disk"]["status"], found["gallery"]["status"]) == ("ok", "warning")


def test_doctor_names_people_who_pass_for_each_other(cli, enrolled, picture, monkeypatch):
    with Recognizer.open(enrolled) as recognizer:
        recognizer.enroll("twin", [picture("ada", shot) for shot in (4, 5)], override=True)
    monkeypatch.setattr(sight, "check_models", lambda _: [])
    records = cli("doctor", "--json", "--source", "nothing").records
    rate, pair = (record for record in records if record["check"] == "site")
    assert (rate["status"], "comparisons between" in rate["detail"]) == ("warning", True)
    assert pair["detail"].startswith(("ada and twin", "twin and ada"))

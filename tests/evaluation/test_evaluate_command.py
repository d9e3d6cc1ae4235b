import csv
import re
import shutil
import sys

import cv2
import numpy as np
import pytest
from pytest import approx

from edge_ear import Recognizer, matchers
from edge_ear.simulator import SimulatedPerson
from edge_ear.vision.extractor import Extractor

NAMES = ["ada", "<img src=x>", "=cy", "dee"]


@pytest.fixture
def folder(tmp_path, photo, empty_photo):
    """Four people with two photos to enrol and two to try; one of those eight shows no ear."""
    for person, name in enumerate(NAMES):
        (tmp_path / "people" / name).mkdir(parents=True)
        for shot in range(4):
            shutil.copy(photo(person, shot), tmp_path / "people" / name / f"{shot}.jpg")
    shutil.copy(empty_photo, tmp_path / "people/dee/3.jpg")
    return tmp_path / "people"


def test_a_folder_gives_figures_scores_and_a_report(cli, folder, tmp_path, data_dir):
    run = cli("evaluate", folder, "--out", tmp_path / "out", "--json", "--jobs", 2)

    assert run.code == 0, run.err
    (found,) = run.records
    assert (found["people"], found["probes"], found["impostor_comparisons"]) == (4, 8, 21)
    assert found["failures"] == {"dee/3.jpg": "no_ear"}
    assert (found["fta"], found["fte"], found["rank1"]) == (1 / 8, 0, 7 / 8)
    assert found["frr"] == approx(1 - (1 - found["fnmr"]) * (1 - found["fta"]))
    assert [row["size"] for row in found["open_set"]] == [2, 3]
    assert found["open_set"][1]["stranger_attempts"] == 7
    assert found["open_set"][1]["fnir"]["value"] >= 1 / 8
    assert not data_dir.exists()

    page = (tmp_path / "out/people-auto.html").read_text()
    assert page.count("data:image/svg+xml") == 3
    assert "data:image/jpeg" in page
    assert "<img src=x>" not in page
    assert all(address.startswith("data:") for address in re.findall(r'(?:src|href)="(.*?)"', page))

    with Recognizer.open(tmp_path / "own") as ears:
        for name in NAMES:
            ears.enroll(name, [folder / name / "0.jpg", folder / name / "1.jpg"], override=True)
        expected = ears.verify("dee", folder / "ada/2.jpg").score
    rows = csv.DictReader((tmp_path / "out/people-auto-scores.csv").read_text().splitlines())
    scores = {(row["probe"], row["claimed"]): float(row["score"]) for row in rows}
    assert scores["ada/2.jpg", "dee"] == approx(expected, abs=1e-4)


def test_a_protocol_counts_failed_and_refused_enrolments_without_the_report_extra(
    cli, folder, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    shutil.copy(folder / "ada/0.jpg", folder / "twin.jpg")
    (folder / "broken.jpg").write_text("not a photo")
    (tmp_path / "trial.csv").write_text(
        "file,person,role\nada/0.jpg,ada,enroll\ntwin.jpg,twin,enroll\ndee/3.jpg,dee,enroll\n"
        "ada/1.jpg,ada,probe\ndee/0.jpg,dee,probe\nbroken.jpg,ada,probe\n=cy/0.jpg,cy,probe\n"
    )
    options = ("--root", folder, "--out", tmp_path / "out", "--matcher", "sift", "--json")

    run = cli("evaluate", tmp_path / "trial.csv", *options)

    (found,) = run.records
    assert (found["not_enrolled"], found["enrolments_refused"]) == (["dee"], {"twin": "duplicate"})
    assert (found["genuine_attempts"], found["impostor_comparisons"]) == (3, 5)
    assert found["frr"] >= 2 / 3
    assert found["report"] is None
    assert "edge-ear[report]" in run.err
    assert "broken.jpg" in run.err


def test_scans_are_evaluated_by_the_surface_matcher(cli, tmp_path):
    with Recognizer.open(tmp_path / "own") as ears:
        for person in range(3):
            (tmp_path / f"scans/{person}").mkdir(parents=True)
            for shot in range(2):
                cloud = ears.extract(SimulatedPerson(person).frame(shot, depth=True)).cloud
                header = f"ply\nformat ascii 1.0\nelement vertex {len(cloud)}\n"
                header += "".join(f"property float {axis}\n" for axis in "xyz") + "end_header"
                path = tmp_path / f"scans/{person}/{shot}.ply"
                np.savetxt(path, cloud, "%.2f", header=header, comments="")
    arguments = ("evaluate", tmp_path / "scans", "--out", tmp_path, "--galleries", 0, "--json")

    assert cli(*arguments, "--matcher", "surface").records[0]["rank1"] == 1
    assert "data:image/jpeg" in (tmp_path / "scans-surface.html").read_text()
    assert "needs photos" in cli(*arguments, "--matcher", "hull").err


def test_explain_shows_why_two_ears_match_or_not(cli, photo, tmp_path, data_dir):
    out = tmp_path / "why.png"

    def results(other):
        return cli("explain", photo(0), other, "--out", out, "--json").records[0]["results"]

    same, different = results(photo(0, 1)), results(photo(1))
    assert [r["matcher"] for r in same] == ["auto", *matchers.of_pictures()]
    assert same[0]["score"] > different[0]["score"]
    assert not different[0]["accepted"]
    assert cv2.imread(str(out)).std() > 30
    assert "never compared" in cli("explain", photo(0), photo(0, 0, "right"), "--out", out).out
    assert not data_dir.exists()


def test_explain_draws_a_photo_with_no_ear_and_spares_its_input(cli, empty_photo, tmp_path):
    run = cli("explain", empty_photo, "--out", tmp_path / "why.png")
    assert run.code == 3
    assert "no ear found" in run.out
    before = (tmp_path / "why.png").read_bytes()
    assert cli("explain", tmp_path / "why.png", "--out", tmp_path / "why.png").code == 2
    assert (tmp_path / "why.png").read_bytes() == before


def test_explain_draws_a_scan_that_fails_the_depth_check_and_says_so(cli, photo, tmp_path):
    x, y = np.mgrid[:200:5, :200:5].reshape(2, -1)
    header = f"ply\nformat ascii 1.0\nelement vertex {len(x)}\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz") + "end_header"
    cloud = np.column_stack([x, y, 300 + 9 * np.sin(x / 9)])
    np.savetxt(tmp_path / "large.ply", cloud, "%.2f", header=header, comments="")

    run = cli("explain", tmp_path / "large.ply", photo(0), "--out", tmp_path / "why.png")

    assert run.code == 3
    assert "large.ply: the ear is of an impossible size" in run.out
    assert (tmp_path / "why.png").exists()


def test_photos_are_not_evaluated_where_depth_is_required(cli, folder, tmp_path):
    (tmp_path / "door.toml").write_text('[depth]\nmode = "required"\n')

    run = cli("evaluate", folder, "--out", tmp_path / "out", "--config", tmp_path / "door.toml")

    assert run.code == 2
    assert "depth.mode" in run.err


def test_a_file_that_is_unfit_to_enrol_is_reported_with_its_reason(cli, folder, tmp_path):
    image = cv2.imread(str(folder / "ada/0.jpg"))
    _, top, _, height = Extractor().detect(image[..., 1].copy())[0].box
    image[: top + height // 4] = 40
    cv2.imwrite(str(folder / "cap.jpg"), image)
    (tmp_path / "trial.csv").write_text(
        "file,person,role\nada/0.jpg,ada,enroll\ncap.jpg,ada,enroll\ndee/1.jpg,dee,enroll\n"
        "ada/1.jpg,ada,probe\ndee/0.jpg,dee,probe\n"
    )
    run = cli("evaluate", tmp_path / "trial.csv", "--root", folder, "--out", tmp_path, "--json")
    assert run.records[0]["failures"] == {"cap.jpg": "covered"}


@pytest.fixture
def both_ears(tmp_path, photo):
    """Two people, each with two left and then two right photos, whose names do not say so."""
    for person in range(2):
        (tmp_path / f"both/{person}").mkdir(parents=True)
        for number in range(4):
            source = photo(person, number % 2, "left" if number < 2 else "right")
            shutil.copy(source, tmp_path / f"both/{person}/{number}.jpg")
    return tmp_path / "both"


def test_a_folder_is_split_by_the_ear_that_each_photo_shows(cli, both_ears, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    (found,) = cli("evaluate", both_ears, "--out", tmp_path, "--json").records
    assert (found["rank1"], found["eer"], found["probes_of_other_ear"]) == (1, 0, [])
    assert cli("evaluate", both_ears, "--out", tmp_path, "--enroll", 2).code == 2


def test_a_protocol_that_probes_the_other_ear_is_told_so(cli, both_ears, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    trial = both_ears / "trial.csv"
    rows = "file,person,role\n0/0.jpg,a,enroll\n1/0.jpg,b,enroll\n0/2.jpg,a,probe\n"
    trial.write_text(rows)
    run = cli("evaluate", trial, "--out", tmp_path)
    assert run.code == 2
    assert "enrol and probe the same side" in run.err
    trial.write_text(rows + "1/1.jpg,b,probe\n")
    assert "their person did not enrol: 1." in cli("evaluate", trial, "--out", tmp_path).out


def test_explain_holds_only_the_first_of_two_photos_to_the_enrolment_limits(
    cli, photo, cut_off, tmp_path
):
    cv2.imwrite(str(flawed := tmp_path / "flawed.png"), cut_off)
    out = ("--out", tmp_path / "why.png")
    second, first = cli("explain", photo(1), flawed, *out), cli("explain", flawed, photo(1), *out)
    assert (second.code, first.code, cli("explain", flawed, *out).code) == (0, 3, 0)
    assert "auto: " in second.out
    assert "can be checked, but not enrolled" in first.out

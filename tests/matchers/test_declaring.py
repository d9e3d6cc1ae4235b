import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import edge_ear
from edge_ear import matchers
from edge_ear.matchers.base import PictureMatcher
from edge_ear.model_files import model_path, models_dir
from edge_ear.settings.recognition import MATCHERS

THUMBNAIL = """
import cv2

from edge_ear.matchers.base import PictureMatcher


class Thumbnail(PictureMatcher):
    name = "thumbnail"

    def describe(self, crop, landmarks):
        small = cv2.resize(crop, (10, 13), interpolation=cv2.INTER_AREA).ravel().astype("f4")
        return (small - small.mean()) / small.std() / small.size**0.5

    def stored_form(self, template):
        return template.astype("f2")

    def compare(self, probe, gallery):
        assert all(stored.dtype == "f2" for stored in gallery)
        return gallery @ probe
"""
USE = """
import sys
from edge_ear.cli import main

assert main(["verify", "--help"]) == 0
assert "numpy" not in sys.modules

import numpy as np
from edge_ear import matchers, model_files

assert "thumbnail" in matchers.of_pictures()
borrowed = {**model_files.load_arrays("calibration-sift.npz")}
borrowed["stamp"] = matchers.load("thumbnail").fingerprint
np.savez(model_files.models_dir() / "calibration-thumbnail.npz", **borrowed)
assert main(["enroll", "ada", sys.argv[1]]) == 0
main(["verify", "ada", sys.argv[1], "--config", "door.toml", "--json"])
"""


def test_a_file_and_its_calibration_add_a_matcher(tmp_path, photo):
    shutil.copytree(Path(edge_ear.__file__).parent, tmp_path / "edge_ear")
    models = shutil.copytree(models_dir(), tmp_path / "models")
    (tmp_path / "edge_ear/matchers/thumbnail.py").write_text(THUMBNAIL)
    (tmp_path / "door.toml").write_text('[recognition]\nmatcher = "thumbnail"\n')
    environment = os.environ | {"EDGE_EAR_MODELS": str(models)}

    command = [sys.executable, "-c", USE, photo(1)]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert "|thumbnail]" in printed
    result = json.loads(printed.splitlines()[-1])
    assert (result["matcher"], result["accepted"]) == ("thumbnail", True)


@pytest.mark.parametrize("name", MATCHERS[1:])
def test_every_shipped_matcher_has_its_files_and_a_calibration(name):
    for file in (*matchers.kind(name).depends_on(), f"calibration-{name}.npz"):
        assert model_path(file).stat().st_size


def test_a_matcher_that_leaves_out_a_duty_cannot_be_made():
    class Careless(PictureMatcher):
        def describe(self, crop, landmarks):
            return np.ones(1)

    with pytest.raises(TypeError, match="compare"):
        Careless()


def test_a_new_revision_makes_templates_stale():
    class Revised(matchers.kind("sift")):
        revision = 7

    assert Revised().fingerprint != matchers.load("sift").fingerprint

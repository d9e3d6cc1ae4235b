"""Our settings, through picamera2's own configuration code."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    not find_spec("picamera2"), reason="needs `pip install --no-deps picamera2`"
)


def started(cameras, **settings):
    fake = Path(__file__).parent / "fakes" / "libcamera.py"
    done = subprocess.run(
        [sys.executable, fake, cameras, json.dumps(settings)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_module_2_gives_its_whole_view_with_short_exposures_though_a_webcam_is_there():
    camera = started("webcam,module2", focus_metres=0.25)
    assert camera["mode"] == [1640, 1232]
    assert (camera["AeExposureMode"], camera["FrameDurationLimits"]) == (1, [66667, 66667])


def test_module_3_gives_its_whole_view_and_focuses():
    camera = started("module3", focus_metres=0.25)
    assert (camera["mode"], camera["AfMode"], camera["LensPosition"]) == ([2304, 1296], 0, 4)


def test_a_webcam_is_not_for_picamera2():
    assert "only a USB webcam" in started("webcam")["fault"]

import signal
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from edge_ear.capture.camera_process import Repeats, turned
from edge_ear.capture.sources import open_source
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame


def played(path, **settings):
    source = open_source(str(path), CameraSettings(**settings))
    assert not source.live
    return [(round(f.time, 3), round(f.image.mean() / 20)) for f in iter(source.read, None)]


def test_a_folder_plays_in_counting_order_at_its_rate(tmp_path):
    for name, level in (("f10.PNG", 3), ("f2.jpg", 2), ("F1.png", 1), (".f0.png", 9)):
        cv2.imwrite(str(tmp_path / name), np.full((48, 64), 20 * level, np.uint8))
    (tmp_path / "notes.txt").write_text("not a frame")
    assert played(tmp_path, folder_fps=4) == [(0, 1), (0.25, 2), (0.5, 3)]


@pytest.mark.parametrize(("name", "codec"), [("a é.avi", "MJPG"), ("100%d.MP4", "mp4v")])
def test_a_video_plays_every_frame_on_its_own_timestamps(tmp_path, name, codec):
    draft = tmp_path / f"draft{name[-4:]}"
    video = cv2.VideoWriter(str(draft), cv2.VideoWriter.fourcc(*codec), 5, (64, 48))
    for level in range(1, 6):
        video.write(np.full((48, 64, 3), 20 * level, np.uint8))
    video.release()
    assert played(draft.rename(tmp_path / name)) == [(n / 5, n + 1) for n in range(5)]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("empty", "no images"),
        ("gone", "no such source"),
        ("x.mp4", "not a video"),
        ("x.jpg", "one photo"),
    ],
)
def test_what_cannot_be_played_says_why(tmp_path, name, words):
    (tmp_path / "empty").mkdir()
    for file in ("x.mp4", "x.jpg"):
        (tmp_path / file).write_bytes(b"junk")
    with pytest.raises(BadInput, match=words):
        open_source(str(tmp_path / name), CameraSettings())


@pytest.mark.parametrize(
    "spec", ["0", "picamera", "realsense", "/dev/video9", "RTSP://localhost/x"]
)
def test_cameras_are_live(spec):
    assert open_source(spec, CameraSettings()).live


def test_a_ring_of_old_buffers_is_not_new():
    repeats = Repeats()
    new = [repeats.is_new(np.full(4, level)) for level in (1, 1, 2, 3, 1, 2, 3, 4)]
    assert new == [False, False, True, True, False, False, False, True]


def test_depth_turns_with_its_picture():
    y, x = np.mgrid[-1:2, -2:3].astype(np.float32)
    frame = turned(Frame(x, points=np.dstack([x, y, x])), 90, taken=7)
    down, right = np.mgrid[-2:3, -1:2]
    assert np.array_equal(frame.points, np.dstack([right, down, frame.image]))


def test_a_live_camera_gives_its_newest_frame_and_outlives_a_frozen_process(
    tmp_path, monkeypatch, wait_for
):
    def show(level):
        np.save(tmp_path / f"{level}.npy", np.full((48, 64, 3), level, np.uint8))
        (tmp_path / "draft").write_text(str(tmp_path / f"{level}.npy"))
        (tmp_path / "draft").replace(tmp_path / "camera")

    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "fakes"), prepend=":")
    monkeypatch.setenv("FAKE_CAMERA", str(tmp_path / "camera"))
    show(10)
    settings = CameraSettings(fps=50, rotate=90, timeout_seconds=1)
    with closing(open_source("picamera", settings)) as source:
        assert wait_for(source.read).image.shape == (64, 48, 3)
        show(20)
        time.sleep(0.5)
        assert wait_for(source.read).image[0, 0, 0] == 20
        source._child.process.send_signal(signal.SIGSTOP)
        with pytest.raises(DeviceFault, match="sends no pictures"):
            while True:
                source.read()
        assert wait_for(source.read)

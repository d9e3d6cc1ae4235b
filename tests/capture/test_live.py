import base64
import re
import socket
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.capture import camera_process, cameras, live
from edge_ear.capture.addresses import shown, stream_url
from edge_ear.capture.sources import open_source
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

FAKES = Path(__file__).parents[1] / "terminal" / "fakes"


def first_frame(source):
    while (frame := source.read()) is None:
        pass
    return frame


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("rtsp://cam/user=admin&password=Secret99&channel=1", "cam"),
        ("rtsp://10.0.0.2:554/user=admin&password=Secret@99/x", "10.0.0.2:554"),
        ("rtsp://admin:Secret#/?@99@cam.local:8554/live?key=Secret", "cam.local:8554"),
        ("rtsps://admin:Secret@[fe80::1]:322", "[fe80::1]:322"),
        ("rtsp://admin:99/Secret@cam/live", "that address"),
        ("rtsp://cam.local:554/u=a&password=P@Secret", "cam.local:554"),
        ("rtsp://cam;user=a:password=P@Secret", "that address"),
        ("rtsp://admin:Secret99", "that address"),
        ("rtsp:/admin:Secret99@cam/live", "that address"),
        ("cam/user=admin&password=Secret99", "that address"),
    ],
)
def test_only_the_host_and_port_are_shown(address, place):
    assert shown(address) == place
    try:
        open_source(address, CameraSettings())  # which connects to nothing until it is read
    except BadInput as error:
        assert "Secret" not in str(error) and "99" not in str(error)


@given(st.text("ab19#/?@:&=[] é", min_size=1, max_size=12))
def test_a_password_is_sent_whole_or_the_error_says_to_encode_it(password):
    try:
        url = stream_url(f"rtsp://admin:{password}@cam.local:554/live")
    except BadInput as error:
        assert "percent-encode" in str(error)
    else:
        sent = re.fullmatch(r"rtsp://admin:([^/?#@]*)@cam\.local:554/live", url)[1]
        assert (unquote(sent), shown(url)) == (password, "cam.local:554")


def test_ffmpeg_sends_an_odd_password_and_prints_none_of_it(capfd, monkeypatch):
    logins = []

    def refuse(server):
        link = server.accept()[0]
        with link:
            while request := link.recv(4096).decode():
                logins.extend(re.findall(r"Authorization: Basic (\S+)", request))
                number = re.search(r"CSeq: \d+", request)[0]
                challenge = 'WWW-Authenticate: Basic realm="cam"'
                link.sendall(f"RTSP/1.0 401 No\r\n{number}\r\n{challenge}\r\n\r\n".encode())

    monkeypatch.setenv("OPENCV_FFMPEG_DEBUG", "1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=refuse, args=[server], daemon=True).start()
        place = f"127.0.0.1:{server.getsockname()[1]}"
        source = open_source(f"rtsp://admin:Secret#/?9@{place}/pw=Secret", CameraSettings())
        with pytest.raises(DeviceFault, match=f"camera {place} cannot be opened") as fault:
            first_frame(source)
    assert base64.b64decode(logins[0]) == b"admin:Secret#/?9"
    assert "Secret" not in str(fault.value) + "".join(capfd.readouterr())


class Opened:
    """What OpenCV 4.11 makes of a 64x48 camera that offers BGR3."""

    size = 48 * 64 * 3

    def __init__(self, *_):
        self.get = {cv2.CAP_PROP_FRAME_WIDTH: 64.0, cv2.CAP_PROP_FRAME_HEIGHT: 48.0}.get
        self.set = self.isOpened = lambda *_: True

    def read(self):
        return True, np.arange(self.size).astype(np.uint8)[None]


def test_a_frame_in_one_row_is_put_in_shape_or_else_is_a_fault(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", Opened)
    monkeypatch.setattr(cameras.os, "environ", {})
    image = next(cameras.camera_frames("0", CameraSettings())).image
    assert (image.shape, image[1, 0, 0]) == ((48, 64, 3), 192)
    monkeypatch.setattr(Opened, "size", 5000)
    newest = camera_process.Newest()
    newest.fill("0", CameraSettings())
    assert "no picture" in str(newest.take())


@pytest.fixture
def scripted(monkeypatch):
    """`scripted(source, levels)` reads a camera that shows one level a second; None is nothing."""

    def play(spec, levels):
        source, newest = live.LiveCamera(spec, CameraSettings()), camera_process.Newest()
        now, seen = [1.0], []

        def frames(*_):
            for level in levels:
                now[0] += 1
                if level is not None:
                    yield Frame(np.full((48, 64), level, np.uint8))
                try:
                    if frame := source.read():
                        seen.append(int(frame.image[0, 0]))
                except live.CameraFault as fault:
                    seen.append(fault.reason)
                    return

        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: now[0])
            patch.setattr(camera_process, "ANSWER_WITHIN", 0)
            patch.setattr(camera_process, "camera_frames", frames)
            patch.setattr(source, "_ask", newest.take)
            newest.fill(spec, CameraSettings())
        return seen

    return play


def test_a_still_stream_is_no_fault_but_its_repeats_are_not_new(scripted):
    levels = [1, 2, *[2] * 300, 3]
    assert scripted("rtsp://localhost/", levels) == [2, 3]
    assert scripted("0", levels) == [2, "frozen"]
    assert scripted("rtsp://localhost/", [1, 2, 2, *[None] * 6]) == [2, "hung"]
    assert scripted("rtsp://localhost/", [1] * 700) == ["frozen"]


def test_a_camera_may_be_slow_to_start(scripted):
    assert scripted("0", [*[None] * 90, 1, *[None] * 10, 2]) == [2]
    assert scripted("0", [None] * 130) == ["hung"]


def test_a_restart_that_hangs_is_tried_again_soon_and_then_given_longer(monkeypatch):
    source, now, failed_at = live.LiveCamera("0", CameraSettings(timeout_seconds=3)), [1.0], []
    answers = iter(["opening", "hung"])
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(live, "RETRY_SECONDS", (0,))
    monkeypatch.setattr(source, "_ask", lambda: next(answers, None) or source._trouble)
    while len(failed_at) < 8:
        now[0] += 1
        try:
            source.read()
        except live.CameraFault:
            failed_at.append(now[0])
    assert list(np.diff(failed_at) - 2) == [6, 12, 24, 48, 96, 120, 120]


@pytest.fixture
def pi_camera(tmp_path, monkeypatch):
    np.save(tmp_path / "picture.npy", np.full((48, 64, 3), 9, np.uint8))
    (tmp_path / "order").write_text(str(tmp_path / "picture.npy"))
    monkeypatch.setenv("FAKE_CAMERA", str(tmp_path / "order"))
    monkeypatch.setenv("PYTHONPATH", str(FAKES), prepend=":")
    return tmp_path / "order"


def test_auto_takes_a_webcam_when_picamera2_has_no_ribbon_camera(pi_camera, tmp_path, monkeypatch):
    pi_camera.write_text("vanish")
    video = cv2.VideoWriter(str(tmp_path / "cam.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for level in range(3000):
        video.write(np.full((48, 64, 3), level % 250, np.uint8))
    video.release()
    monkeypatch.setattr(live, "webcams", lambda: [str(tmp_path / "cam.avi")])
    monkeypatch.setattr(live, "find_spec", lambda name: True)
    with closing(open_source("auto", CameraSettings())) as source:
        assert first_frame(source).image.shape == (48, 64, 3)


def test_apts_picamera2_runs_in_the_systems_python(pi_camera, tmp_path, monkeypatch):
    """There it finds the numpy that it was built for, whichever one pip has given us."""
    system = tmp_path / "python3"
    system.write_text(f'#!/bin/sh\nPYTHONPATH={FAKES} exec {sys.executable} "$@"\n')
    system.chmod(0o755)
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.setattr(live, "SYSTEM_PYTHON", system)
    monkeypatch.setattr(live, "APT_PICAMERA", tmp_path)
    with closing(open_source("auto", CameraSettings())) as source:
        assert first_frame(source).image[-1, -1, 0] == 9


@pytest.mark.parametrize("python", ["/bin/false", "/no/python"])
def test_a_wrong_python_is_named(python):
    with pytest.raises(DeviceFault, match=python):
        first_frame(open_source("realsense", CameraSettings(python=Path(python))))


def test_a_source_in_no_users_home():
    with pytest.raises(BadInput, match="no such user"):
        open_source("~nobodyx/video.mp4", CameraSettings())

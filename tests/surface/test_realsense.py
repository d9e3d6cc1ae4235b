"""The real library, with its software device in place of a camera."""

import sys
import threading
import time
from contextlib import closing, contextmanager
from itertools import count, islice

import numpy as np
import pytest

from edge_ear.capture.realsense import bag_frames, camera_frames
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.camera import CameraSettings

WIDTH, HEIGHT, FOCAL, FPS = 160, 120, 200.0, 30
SETTINGS = CameraSettings(width=WIDTH, height=HEIGHT, fps=FPS, timeout_seconds=30)
BASELINE_MM = 10


@pytest.fixture
def rs():
    return pytest.importorskip("pyrealsense2", exc_type=ImportError)


class SoftwareCamera:
    """Sees a square 200 mm away before a wall. Its colour lens is beside its depth lens."""

    def __init__(self, rs):
        self.rs, self.device = rs, rs.software_device()
        self.depth = self._stream(0, rs.stream.depth, rs.format.z16, 2)
        self.colour = self._stream(1, rs.stream.color, rs.format.bgr8, 3)
        self.depth[0].add_read_only_option(rs.option.depth_units, 0.0001)
        offset = rs.extrinsics()
        offset.rotation = np.eye(3).ravel().tolist()
        offset.translation = [BASELINE_MM / 1000, 0, 0]
        self.depth[1].register_extrinsics_to(self.colour[1], offset)
        self.sends_depth = self.sends_colour = True

    def _stream(self, uid, kind, pixel_format, bpp):
        lens = self.rs.intrinsics()
        lens.width, lens.height, lens.fx, lens.fy = WIDTH, HEIGHT, FOCAL, FOCAL
        lens.ppx, lens.ppy = WIDTH / 2, HEIGHT / 2
        stream = self.rs.video_stream()
        stream.type, stream.uid, stream.fmt, stream.bpp = kind, uid, pixel_format, bpp
        stream.width, stream.height, stream.fps, stream.intrinsics = WIDTH, HEIGHT, FPS, lens
        sensor = self.device.add_sensor(kind.name)
        return sensor, sensor.add_video_stream(stream, True).as_video_stream_profile()

    def send(self, number):
        depth = np.full((HEIGHT, WIDTH), 4000, np.uint16)
        depth[40:80, 60:100], depth[:10] = 2000, 0
        colour = np.full((HEIGHT, WIDTH, 3), (number % 256, 20, 30), np.uint8)
        for (sensor, profile), pixels, on in (
            (self.depth, depth, self.sends_depth),
            (self.colour, colour, self.sends_colour),
        ):
            frame = self.rs.software_video_frame()
            frame.pixels, frame.bpp, frame.stride = pixels, pixels.strides[1], pixels.strides[0]
            frame.timestamp, frame.frame_number = number * 1000 / FPS, number
            frame.domain, frame.profile = self.rs.timestamp_domain.hardware_clock, profile
            frame.depth_units = 0.0001
            if on:
                sensor.on_video_frame(frame)

    @contextmanager
    def streaming(self):
        done = threading.Event()

        def run():
            for number in count(1):
                if done.wait(1 / FPS):
                    return
                self.send(number)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield self.device
        finally:
            done.set()
            thread.join()


def test_depth_is_in_millimetres_and_aligned_to_the_picture(rs):
    with (
        SoftwareCamera(rs).streaming() as device,
        closing(camera_frames(SETTINGS, device)) as frames,
    ):
        frame = next(frame for frame in frames if frame.points is not None)
    assert frame.image[0, 0, 1:].tolist() == [20, 30]
    assert frame.points.dtype == np.float32
    near = np.flatnonzero(frame.points[60, :, 2] < 300)
    assert near.mean() == pytest.approx(79.5 + FOCAL * BASELINE_MM / 200, abs=1)
    assert frame.points[70, 100] == pytest.approx((20, 10, 200), abs=0.01)
    assert np.isnan(frame.points[:8]).all()


def test_a_stalled_depth_stream_gives_no_depth_rather_than_old_depth(rs):
    camera = SoftwareCamera(rs)
    with camera.streaming() as device, closing(camera_frames(SETTINGS, device)) as frames:
        next(frame for frame in frames if frame.points is not None)
        camera.sends_depth = False
        assert all(frame.points is None for frame in islice(frames, 4, 10))


def test_a_silent_camera_is_a_fault(rs):
    camera = SoftwareCamera(rs)
    camera.sends_depth = camera.sends_colour = False
    settings = CameraSettings(width=WIDTH, height=HEIGHT, fps=FPS, timeout_seconds=0.03)
    with camera.streaming() as device, pytest.raises(DeviceFault, match="sends nothing"):
        next(camera_frames(settings, device))


def test_a_mode_that_the_camera_lacks_is_named(rs):
    with SoftwareCamera(rs).streaming() as device, pytest.raises(DeviceFault, match="no 640x480"):
        next(camera_frames(CameraSettings(), device))


def test_no_camera_is_a_fault(rs):
    if len(rs.context().query_devices()):
        pytest.skip("a RealSense camera is attached")
    with pytest.raises(DeviceFault, match="no RealSense camera"):
        next(camera_frames(SETTINGS))


def test_a_recording_can_be_left_early(rs, tmp_path):
    record(rs, tmp_path / "made.db3", 15)
    with closing(bag_frames(tmp_path / "made.db3")) as frames:
        assert next(frames).time == 0
        time.sleep(0.3)  # lets playback fill the queue and block on it


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrealsense2", None)
    with pytest.raises(DeviceFault, match=r"edge-ear\[realsense\]"):
        next(camera_frames(SETTINGS))


def record(rs, path, frames):
    camera = SoftwareCamera(rs)
    recorder = rs.recorder(str(path), camera.device)
    sensors = list(recorder.sensors)
    for sensor in sensors:
        sensor.open(sensor.profiles)
        sensor.start(lambda frame: None)
    for number in range(1, frames + 1):
        camera.send(number)
        time.sleep(1 / FPS)
    for sensor in sensors:
        sensor.stop()
        sensor.close()


def test_a_slow_reader_of_a_recording_loses_no_frame(rs, tmp_path, monkeypatch):
    record(rs, tmp_path / "made.db3", 20)
    start = rs.sensor.start
    monkeypatch.setattr(rs.sensor, "start", lambda *args: (start(*args), time.sleep(0.3)))
    frames = []
    for frame in bag_frames(tmp_path / "made.db3"):
        frames.append(frame)
        time.sleep(0.08)
    assert [frame.image[0, 0, 0] for frame in frames] == list(range(1, 21))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(20) / FPS, abs=1e-3)
    assert sum(frame.points is not None for frame in frames) >= 19


def test_a_real_cameras_recording(rs, real_data):
    (frame,) = bag_frames(real_data / "scans" / "realsense-d435-room.bag")
    assert frame.image.shape == frame.points.shape == (480, 640, 3)
    assert 500 < np.nanmedian(frame.points[..., 2]) < 6000


def test_a_file_that_is_no_recording(rs, tmp_path):
    (tmp_path / "a.bag").write_bytes(b"#ROSBAG V2.0\n" + bytes(50))
    with pytest.raises(BadInput, match="not a whole RealSense recording"):
        next(bag_frames(tmp_path / "a.bag"))

"""Frames from a RealSense camera or one of its recordings, with depth aligned to the picture."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Any

from edge_ear.capture.realsense_alignment import TO_BGR, aligned_frames
from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

_QUEUED = 4


def _library() -> Any:
    try:
        import pyrealsense2
    except ImportError as error:
        raise DeviceFault(
            f"RealSense needs `pip install 'edge-ear[realsense]'` and `apt install libusb-1.0-0`; "
            f"on a Pi, see camera.python in docs/depth.md ({error})"
        ) from error
    return pyrealsense2


def camera_frames(settings: CameraSettings, device: Any = None) -> Iterator[Frame]:
    """From a `pyrealsense2.device`; by default the first that is attached."""
    rs = _library()
    mode = settings.width, settings.height, settings.fps

    def wanted(profile: Any) -> bool:
        if _kind(profile) not in (("color", "bgr8"), ("depth", "z16")):
            return False
        video = profile.as_video_stream_profile()
        return (video.width(), video.height(), video.fps()) == mode

    try:
        device = device or next(iter(rs.context().query_devices()), None)
        if device is None:
            raise DeviceFault("no RealSense camera found: check its cable and its udev rules")
        streams = _streams(device, wanted)
        if len(streams) < 2:
            raise DeviceFault(
                "the RealSense camera has no {}x{} mode at {} frames a second: use a USB 3 port, "
                "and set camera.width, height and fps to 640, 480 and 15".format(*mode)
            )
        with _streaming(streams, wait=False) as queue:
            # The first frame takes longer. The process that runs this keeps the closer watch.
            arrivals = (queue.get(timeout=40 * settings.timeout_seconds) for _ in count())
            yield from aligned_frames(arrivals, rs.pointcloud())
    except Empty:
        raise DeviceFault("the RealSense camera sends nothing: check its cable") from None
    except RuntimeError as error:
        raise DeviceFault(f"the RealSense camera failed: {error}") from error


def bag_frames(path: Path) -> Iterator[Frame]:
    """Every picture of a recording, on its own timestamps."""
    rs = _library()
    try:
        device = rs.context().load_device(str(path))
        device.set_real_time(False)  # playback now waits for room in the queue
        kinds = {("depth", "z16"), *(("color", name) for name in ("bgr8", *TO_BGR))}
        streams = _streams(device, lambda profile: _kind(profile) in kinds)
        if "color" not in streams:
            raise BadInput(f"{path}: the recording has no RGB8 or BGR8 colour stream")
        device.pause()  # else it plays as soon as one sensor starts, and the other misses frames
        with _streaming(streams, wait=True) as queue:
            # It may not return until we have made room in the queue.
            threading.Thread(target=device.resume).start()
            yield from aligned_frames(_until_the_end(device, queue), rs.pointcloud())
    except RuntimeError as error:
        raise BadInput(f"{path}: not a whole RealSense recording ({error})") from error


def _until_the_end(device: Any, queue: Queue) -> Iterator[Any]:
    while True:
        ended = device.current_status().name == "stopped"
        try:
            yield queue.get(timeout=0.2)
        except Empty:
            if ended:
                return


def _kind(profile: Any) -> tuple[str, str]:
    return profile.stream_type().name, profile.format().name


def _streams(device: Any, wanted: Callable[[Any], bool]) -> dict[str, tuple[Any, Any]]:
    """A sensor and a profile for `color` and for `depth`. On a D405 one sensor has both."""
    return {
        _kind(profile)[0]: (sensor, profile)
        for sensor in device.sensors
        for profile in reversed(sensor.profiles)
        if wanted(profile)
    }


@contextmanager
def _streaming(streams: dict[str, tuple[Any, Any]], *, wait: bool) -> Iterator[Queue]:
    """A queue of every stream's frames. When it is full the source waits, or the oldest goes.

    The library's pipeline drops a recording's frames, and pairs stalled depth with new pictures.
    Its own queue, when full, blocks while it holds the interpreter's lock.
    """
    queue: Queue = Queue(_QUEUED)
    closing = threading.Event()

    def deliver(frame: Any) -> None:
        frame.keep()
        while not closing.is_set():
            try:
                return queue.put(frame, wait, timeout=0.1)
            except Full:
                if not wait:
                    with suppress(Empty):
                        queue.get_nowait()
        return None

    sensors = list({id(sensor): sensor for sensor, _ in streams.values()}.values())
    with ExitStack() as cleanup:
        for sensor in sensors:
            sensor.open([profile for owner, profile in streams.values() if owner is sensor])
            cleanup.callback(_quietly, sensor.close)
        for sensor in sensors:
            sensor.start(deliver)
            cleanup.callback(_quietly, sensor.stop)
        cleanup.callback(closing.set)
        yield queue


def _quietly(step: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # unplugged, or a recording that has ended
        step()

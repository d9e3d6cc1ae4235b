"""The live cameras, each as a generator that blocks. Only the capture process runs them."""

import os
from collections.abc import Iterator
from pathlib import Path

from edge_ear.capture import pi_camera
from edge_ear.capture.addresses import is_stream, shown
from edge_ear.errors import DeviceFault
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

OPENING_SECONDS = 120
"""How long a camera may take over its first picture. A slow or busy board needs much of it."""


def webcams() -> list[str]:
    """By the names that stay the same when they are plugged in again."""
    return sorted(map(str, Path("/dev/v4l/by-id").glob("*-video-index0")))


def camera_frames(source: str, settings: CameraSettings) -> Iterator[Frame]:
    if source == "picamera":
        return pi_camera.camera_frames(settings)
    if source == "realsense":
        from edge_ear.capture import realsense

        return realsense.camera_frames(settings)
    return _opencv(source, settings)


def _opencv(source: str, settings: CameraSettings) -> Iterator[Frame]:
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"
    os.environ["OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT"] = str(OPENING_SECONDS)
    import cv2

    if is_stream(source):
        patience = [cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * OPENING_SECONDS]  # for a key frame
        camera = cv2.VideoCapture(source, cv2.CAP_FFMPEG, patience)
        remedy = "check its address, login and network"
    else:
        camera = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source)
        camera.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        camera.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        camera.set(cv2.CAP_PROP_FPS, settings.fps)
        remedy = "plug it in, close what else uses it, join the group video, or give --source"
    if not camera.isOpened():
        raise DeviceFault(f"camera {shown(source)} cannot be opened: {remedy}")
    height, width = (
        int(camera.get(side)) for side in (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH)
    )
    while (image := camera.read()[1]) is not None:
        in_one_row = image.shape == (1, height * width * 3)  # as OpenCV 4.11 gives BGR3
        yield Frame(image.reshape(height, width, 3) if in_one_row else image)
    raise DeviceFault(f"camera {shown(source)} stopped: {remedy}")

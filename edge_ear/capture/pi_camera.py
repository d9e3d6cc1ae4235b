"""A Raspberry Pi's ribbon camera, through picamera2."""

import os
from collections.abc import Iterator
from typing import Any

from edge_ear.errors import DeviceFault
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

AF_MANUAL, AF_CONTINUOUS = 0, 2  # libcamera's AfMode
EXPOSURE_SHORT = 1  # its AeExposureMode: raises the gain first, so that a moving head stays sharp
_NEARLY_ALL = 0.95


class NoPiCamera(DeviceFault):
    """There is no ribbon camera to use, so `auto` goes on to a webcam."""


def _widest_mode(modes: list[dict[str, Any]], settings: CameraSettings) -> dict[str, Any]:
    """Left alone, picamera2 takes the mode nearest in size, which is often a narrow crop."""

    def view(mode: dict[str, Any]) -> int:
        return mode["crop_limits"][2] * mode["crop_limits"][3]

    def cost(mode: dict[str, Any]) -> tuple[bool, float, int, int]:
        width, height = mode["size"]
        too_small = width < settings.width or height < settings.height
        return too_small, max(settings.fps - mode["fps"], 0), width * height, -mode["bit_depth"]

    widest = max(map(view, modes))
    return min((mode for mode in modes if view(mode) >= _NEARLY_ALL * widest), key=cost)


def _controls(offered: dict[str, Any], settings: CameraSettings) -> dict[str, Any]:
    wanted: dict[str, Any] = {
        "FrameDurationLimits": (round(1e6 / settings.fps),) * 2,
        "AeExposureMode": EXPOSURE_SHORT,
        "AfMode": AF_MANUAL if settings.focus_metres else AF_CONTINUOUS,
    }
    if settings.focus_metres:
        wanted["LensPosition"] = 1 / settings.focus_metres
    return {name: value for name, value in wanted.items() if name in offered}


def camera_frames(settings: CameraSettings) -> Iterator[Frame]:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # the second, if it was built for another numpy
        raise NoPiCamera(
            f"picamera2 cannot be loaded ({error}): install python3-picamera2 with apt"
        ) from error
    # libcamera lists webcams too, but cannot convert their pictures. It lists them last.
    cameras = Picamera2.global_camera_info()
    if not cameras:
        raise NoPiCamera("no Pi camera found: check its ribbon, and try `rpicam-hello --list`")
    if "/usb" in cameras[0]["Id"]:
        raise NoPiCamera("no Pi camera found, only a USB webcam: for that, use the source auto")
    camera = Picamera2()
    mode = _widest_mode(camera.sensor_modes, settings)
    camera.configure(
        camera.create_video_configuration(
            {"size": (settings.width, settings.height), "format": "RGB888"},  # delivers B, G, R
            raw={"size": mode["size"], "format": str(mode["format"])},
            controls=_controls(camera.camera_controls, settings),
            buffer_count=4,
            queue=False,
        )
    )
    camera.start()
    while True:
        yield Frame(camera.capture_array())

"""Enough of libcamera for picamera2's own code to configure and start a camera.

Run as a program, it prints what our capture code made of the camera that it names.
"""

import json
import sys
from collections import namedtuple
from types import SimpleNamespace
from unittest.mock import MagicMock

Id = namedtuple("Id", "name type")
Limits = namedtuple("Limits", "min max default")
Mode = namedtuple("Mode", "format size fps view")
RIBBON = ("ExposureTime", "AeExposureMode", "NoiseReductionMode", "FrameDurationLimits")
# Modes as `rpicam-hello --list-cameras` gives them.
CAMERAS = {
    "module2": (
        "/base/soc/i2c0mux/i2c@1/imx219@10",
        RIBBON,
        [
            Mode("SRGGB10_CSI2P", (640, 480), 206, (1000, 752, 1280, 960)),
            Mode("SRGGB10_CSI2P", (1640, 1232), 41, (0, 0, 3280, 2464)),
            Mode("SRGGB10_CSI2P", (1920, 1080), 47, (680, 692, 1920, 1080)),
            Mode("SRGGB10_CSI2P", (3280, 2464), 21, (0, 0, 3280, 2464)),
        ],
    ),
    "module3": (
        "/base/soc/i2c0mux/i2c@1/imx708@1a",
        (*RIBBON, "AfMode", "LensPosition"),
        [
            Mode("SRGGB10_CSI2P", (1536, 864), 120, (768, 432, 3072, 1728)),
            Mode("SRGGB10_CSI2P", (2304, 1296), 56, (0, 0, 4608, 2592)),
            Mode("SRGGB10_CSI2P", (4608, 2592), 14, (0, 0, 4608, 2592)),
        ],
    ),
    "webcam": (
        "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.1:1.0-046d:0825",
        ("ExposureTime",),
        [Mode("YUYV", (640, 480), 30, None)],
    ),
}
PixelFormat = str
SensorConfiguration = SimpleNamespace
controls, ControlType, Orientation, StreamRole, CameraConfiguration, Request = (
    MagicMock() for _ in range(6)
)


class Size:
    def __init__(self, width, height):
        self.width, self.height = width, height


class Rectangle:
    def __init__(self, *sides):
        self.x, self.y, self.width, self.height = sides


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        self.hflip, self.vflip, self.transpose = hflip, vflip, transpose

    def __str__(self):
        return "a transform"


class ColorSpace:
    YcbcrEncoding = Range = MagicMock()
    primaries = transferFunction = ycbcrEncoding = range = None
    Sycc = Smpte170m = Rec709 = Raw = classmethod(lambda cls: cls())

    def __init__(self, other=None):
        pass

    def __str__(self):
        return "a colour space"


class Configuration(list):
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        return CameraConfiguration.Status.Valid


class Camera:
    def __init__(self, name):
        self.id, self._controls, self._modes = CAMERAS[name]
        self.mode, self.started_with = self._modes[0], None
        self.properties = {Id("Model", None): name}
        if name != "webcam":
            self.properties[Id("ColorFilterArrangement", None)] = 0

    @property
    def controls(self):
        shortest = round(1e6 / self.mode.fps)
        limits = dict.fromkeys(self._controls, Limits(shortest, 10**7, None))
        if self.mode.view:
            limits["ScalerCrop"] = Limits(None, Rectangle(*self.mode.view), None)
        return {Id(name, None): value for name, value in limits.items()}

    def generate_configuration(self, roles):
        formats = SimpleNamespace(
            pixel_formats=[self._modes[0].format],
            sizes=lambda _: [Size(*mode.size) for mode in self._modes],
        )
        return Configuration(
            SimpleNamespace(formats=formats, frame_size=0, stream=0) for _ in roles
        )

    def configure(self, configuration):
        if sensor := configuration.sensor_config:
            size = sensor.output_size.to_tuple()
            (self.mode,) = (mode for mode in self._modes if mode.size == size)

    def start(self, given):
        self.started_with = {control.name: value for control, value in given.items()}

    def acquire(self):
        pass


class CameraManager:
    cameras = ()

    @classmethod
    def singleton(cls):
        return cls


def main(names, settings):
    sys.modules["libcamera"] = sys.modules[__name__]
    for module in ("videodev2", "prctl", "simplejpeg", "piexif", "av", "pykms", "pidng"):
        sys.modules[module] = MagicMock()
    sys.modules["pidng.camdefs"] = sys.modules["pidng.core"] = MagicMock()
    import picamera2.picamera2 as real

    from edge_ear.capture.pi_camera import NoPiCamera, camera_frames
    from edge_ear.settings.camera import CameraSettings

    # Only the buffers and their threads are left out.
    real.DmaAllocator, real.atexit = MagicMock, MagicMock()
    real.CameraManager.setup = real.Picamera2.start_preview = MagicMock()
    real.Picamera2._make_requests = real.Picamera2.capture_array = lambda self: []
    CameraManager.cameras = [Camera(name) for name in names.split(",")]
    try:
        next(camera_frames(CameraSettings(**json.loads(settings))))
    except NoPiCamera as fault:
        return {"fault": str(fault)}
    (camera,) = (camera for camera in CameraManager.cameras if camera.started_with)
    return {"mode": camera.mode.size, **camera.started_with}


_libcamera = sys.modules[__name__]
if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:]), default=str))

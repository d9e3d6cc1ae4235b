"""Stands in for picamera2 in the real capture process. The file FAKE_CAMERA says what it does:
`hang`, `vanish`, `freeze`, or the path of a picture to show with sensor noise.

It is quick to load. tests/capture/test_pi_camera.py runs picamera2's own code."""

import os
import time
from pathlib import Path

import numpy as np


def _order():
    return Path(os.environ["FAKE_CAMERA"]).read_text()


class Picamera2:
    def __init__(self):
        self.camera_controls = {"AfMode": (0, 2, 0), "FrameDurationLimits": (8333, 10**7, 33333)}
        mode = {"format": "SRGGB10_CSI2P", "bit_depth": 10, "size": (2304, 1296), "fps": 56.0}
        self.sensor_modes = [mode | {"crop_limits": (0, 0, 4608, 2592)}]
        self._noise = np.random.default_rng()
        self._shown, self._image = None, np.zeros((480, 640, 3), np.uint8)

    @staticmethod
    def global_camera_info():
        return [] if _order() == "vanish" else [{"Model": "fake", "Id": "/base/i2c/fake@1a"}]

    def create_video_configuration(self, main, raw, controls, buffer_count, queue):
        assert main["format"] == "RGB888"
        return controls

    def configure(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        interval = controls["FrameDurationLimits"][0] / 1e6
        self._interval = float(os.environ.get("FAKE_CAMERA_INTERVAL", interval))

    def start(self):
        pass

    def capture_array(self):
        time.sleep(self._interval)
        order = _order()
        if order == "hang":
            time.sleep(3600)
        if order == "vanish":
            raise RuntimeError("Camera frontend has timed out!")
        if order != "freeze":
            if order != self._shown:
                self._shown, self._image = order, np.load(order)
            self._image[:8] ^= self._noise.integers(0, 2, self._image[:8].shape, np.uint8)
        return self._image.copy()

"""The capture process: reads a camera without pause, and hands over the newest frame when asked.

Drivers hang, even while being stopped, so this process is never stopped: it is killed.
"""

import contextlib
import os
import pickle
import signal
import socket
import threading
import time
import zlib
from collections import deque

import numpy as np

from edge_ear.capture.addresses import is_stream, shown
from edge_ear.capture.cameras import camera_frames
from edge_ear.capture.parcels import Parcel
from edge_ear.errors import DeviceFault, EdgeEarError
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

ANSWER_WITHIN = 0.1
ORPHAN_SECONDS = 120
SMALLEST_SIDE = 16
RING = 16  # a stuck driver may go round all of its buffers


class Repeats:
    """A real sensor's noise makes every picture new."""

    def __init__(self) -> None:
        self._seen: deque[int] = deque(maxlen=RING)

    def is_new(self, array: np.ndarray) -> bool:
        """Never the first, which may be the very picture that the camera froze on."""
        checksum = zlib.crc32(np.ascontiguousarray(array).data)
        new = bool(self._seen) and checksum not in self._seen
        if checksum not in self._seen:
            self._seen.append(checksum)
        return new


def turned(frame: Frame, degrees: int, taken: float) -> Frame:
    image, points = frame.image, frame.points
    for _ in range(degrees // 90):
        image = np.rot90(image, -1)
        if points is not None:
            points = np.rot90(points, -1)[..., [1, 0, 2]] * np.array([-1, 1, 1], np.float32)
    return Frame(np.ascontiguousarray(image), taken, points)


def _require_a_picture(image: np.ndarray, source: str) -> None:
    shaped = image.ndim >= 2 and image.shape[2:] in ((), (1,), (3,), (4,))
    if not shaped or min(image.shape[:2]) < SMALLEST_SIDE or image.dtype != np.uint8:
        raise DeviceFault(
            f"camera {shown(source)} gives {image.dtype} data of shape {image.shape}, which is no "
            "picture: try another camera.width and height, or another version of OpenCV"
        )


class Newest:
    """Holds a frame, or else the camera's state: `opening`, `hung`, `frozen` or a DeviceFault.

    A stream whose picture has just been repeated is `still`: that is how video is compressed.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._frame: Frame | None = None
        self._trouble: str | EdgeEarError = "opening"

    def fill(self, source: str, settings: CameraSettings) -> None:
        images, scans = Repeats(), Repeats()
        repeated = "still" if is_stream(source) else "frozen"
        try:
            for number, frame in enumerate(camera_frames(source, settings)):
                _require_a_picture(frame.image, source)
                taken, new = time.monotonic(), images.is_new(frame.image)
                if frame.points is not None and not scans.is_new(frame.points):
                    new = new and bool(np.isnan(frame.points).all())
                with self._changed:
                    if number:
                        self._trouble = "hung" if new else repeated
                    if new:
                        self._frame = turned(frame, settings.rotate, taken)
                        self._changed.notify()
            raise DeviceFault(f"camera {shown(source)} stopped: check its cable")
        except EdgeEarError as error:
            fault = error
        except Exception as error:
            why = type(error).__name__ if is_stream(source) else error  # it may quote the address
            fault = DeviceFault(f"camera {shown(source)} failed: {why}")
        with self._changed:
            self._trouble = fault

    def take(self) -> Parcel | str | EdgeEarError:
        with self._changed:
            self._changed.wait_for(lambda: self._frame, ANSWER_WITHIN)
            frame, self._frame, trouble = self._frame, None, self._trouble
            if trouble == "still":
                self._trouble = "hung"  # until the next picture shows otherwise
        return Parcel.of(frame) if frame else trouble


def main() -> None:
    link = socket.socket(fileno=0)
    requests, newest = link.makefile("rb"), Newest()
    with contextlib.suppress(OSError, EOFError):
        threading.Thread(target=newest.fill, args=pickle.load(requests), daemon=True).start()
        while requests.read(1):
            signal.alarm(ORPHAN_SECONDS)  # ends us even if a driver holds the interpreter's lock
            link.sendall(pickle.dumps(newest.take(), protocol=5))
    os._exit(0)


if __name__ == "__main__":
    main()

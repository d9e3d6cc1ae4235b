"""A live camera, kept in a process of its own that is killed and restarted when it fails."""

import pickle
import select
import socket
import time
from importlib.util import find_spec
from pathlib import Path

from edge_ear.capture.addresses import is_stream, shown
from edge_ear.capture.cameras import OPENING_SECONDS, webcams
from edge_ear.capture.child import Child
from edge_ear.capture.parcels import Parcel
from edge_ear.capture.pi_camera import NoPiCamera
from edge_ear.errors import DeviceFault, EdgeEarError
from edge_ear.settings.camera import CameraSettings
from edge_ear.types import Frame

WAIT = 0.2
STILL_SECONDS = 600.0
"""A stream repeats a still scene until its next key frame, and some cameras send few."""
OLDEST_FRAME = 1.0
RETRY_SECONDS = (0.5, 1.0, 2.0, 5.0)
SYSTEM_PYTHON = Path("/usr/bin/python3")
APT_PICAMERA = Path("/usr/lib/python3/dist-packages/picamera2")
TROUBLES = {
    "opening": "gave no first picture in time: check its power and this board's load",
    "hung": "sends no pictures: check its cable and power",
    "frozen": "repeats one picture: check its cable, and that it is not in total darkness",
    "vanished": "crashed its driver: check its cable and power",
}


class CameraFault(DeviceFault):
    """`reason` is `hung`, `frozen` or `vanished`."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def _python_for(source: str, settings: CameraSettings) -> Path | None:
    """apt's picamera2 works only with apt's numpy, so it runs in the Python that has both."""
    return settings.python or (
        SYSTEM_PYTHON if source == "picamera" and APT_PICAMERA.is_dir() else None
    )


def _first_webcam() -> str:
    return next(iter(webcams()), "0")


class LiveCamera:
    """A camera's newest frames. `auto` looks for a Pi camera, then a webcam, at every start."""

    live = True

    def __init__(self, source: str, settings: CameraSettings) -> None:
        self._wanted, self._source, self._settings = source, source, settings
        self._no_pi_camera: NoPiCamera | None = None
        self._still_since: float | None = None
        self._child: Child | None = None
        self._failures = 0
        self._retry_at = 0.0
        self._asked = False
        self._trouble = "opening"
        self._waiting_since: float | None = None
        self._start_seconds: float = OPENING_SECONDS

    def read(self) -> Frame | None:
        if time.monotonic() < self._retry_at:
            time.sleep(WAIT)
            return None
        self._waiting_since = self._waiting_since or time.monotonic()
        try:
            answer = self._ask()
        except TimeoutError:
            raise self._fail("hung") from None
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._fail("vanished", self._wrong_python()) from None
        now = time.monotonic()
        if isinstance(answer, NoPiCamera) and self._wanted == "auto":
            self.close()
            self._no_pi_camera = answer
            return None
        if isinstance(answer, EdgeEarError):
            also = f"; and {self._no_pi_camera}" if self._no_pi_camera else ""
            raise self._fail("vanished", f"{answer}{also}")
        if self._trouble == "opening" != answer:
            self._start_seconds, self._waiting_since = now - self._waiting_since, now
        if isinstance(answer, Parcel):
            self._trouble, self._waiting_since, self._failures = "hung", None, 0
            self._still_since = None
            return answer.frame() if now - answer.time < OLDEST_FRAME else None
        if answer == "still":
            self._trouble, self._waiting_since = "hung", None
            self._still_since = self._still_since or now
            if now - self._still_since > STILL_SECONDS:
                raise self._fail("frozen")
            return None
        self._trouble = answer
        if now - self._waiting_since > self._patience():
            raise self._fail(answer)
        return None

    def _patience(self) -> float:
        """A camera that once started quickly is not left hanging for as long as a slow one needs.
        Each failure doubles the time, in case it has become slow."""
        if self._trouble != "opening":
            return self._settings.timeout_seconds
        usual = max(self._start_seconds, self._settings.timeout_seconds)
        return min(usual * 2 ** min(self._failures, 10), OPENING_SECONDS)

    def close(self) -> None:
        if self._child:
            self._answers.close()
            self._child.kill()
        self._child, self._asked, self._trouble, self._waiting_since = None, False, "opening", None
        self._no_pi_camera = self._still_since = None

    def _start(self) -> Child:
        if self._wanted == "auto":
            installed = APT_PICAMERA.is_dir() or find_spec("picamera2")
            self._source = "picamera" if installed and not self._no_pi_camera else _first_webcam()
        python = _python_for(self._source, self._settings)
        try:
            return Child(
                "edge_ear.capture.camera_process",
                socket.SOCK_STREAM,
                python,
                silent=is_stream(self._source),  # OpenCV and FFmpeg print the whole address
            )
        except OSError as error:
            message = f"the camera's process cannot start: {error.filename}: {error.strerror}"
            raise self._fail("vanished", message) from error

    def _ask(self) -> Parcel | str | EdgeEarError:
        if self._child is None:
            self._child = self._start()
            self._child.link.settimeout(self._settings.timeout_seconds)
            self._answers = self._child.link.makefile("rb")
            self._child.link.sendall(pickle.dumps((self._source, self._settings)))
        if not self._asked:
            self._child.link.sendall(b"?")
        self._asked = not select.select([self._child.link], [], [], WAIT)[0]
        return self._trouble if self._asked else pickle.load(self._answers)

    def _wrong_python(self) -> str | None:
        if self._settings.python and self._trouble == "opening":
            return f"camera.python, {self._settings.python}, needs to be 3.11 or later, with numpy"
        return None

    def _fail(self, trouble: str, message: str | None = None) -> CameraFault:
        self.close()
        pause = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._failures, self._retry_at = self._failures + 1, time.monotonic() + pause
        message = message or f"camera {shown(self._source)} {TROUBLES[trouble]}"
        return CameraFault("hung" if trouble == "opening" else trouble, message)

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from edge_ear.settings.schema import setting


@dataclass(frozen=True)
class CameraSettings:
    source: str | int = setting(
        "auto",
        "picamera, realsense, a camera number or device path, an RTSP URL, a video file or a "
        "folder of frames. auto is the Pi's ribbon camera if there is one, else the first webcam.",
    )
    python: Path | None = setting(
        None,
        "Another Python, 3.11 or later, to read the camera with: one that has its driver.",
        example="/opt/realsense/bin/python",
    )
    width: int = setting(640, "The picture's width to ask a camera for.", within=(160, 4096))
    height: int = setting(480, "The picture's height to ask a camera for.", within=(120, 4096))
    fps: int = setting(15, "Frames a second to ask a camera for.", within=(2, 120))
    rotate: Literal[0, 90, 180, 270] = setting(
        0, "Degrees clockwise to turn a live picture upright: 0, 90, 180 or 270."
    )
    focus_metres: float | None = setting(
        None,
        "A fixed focus distance for a Pi camera with a motor, instead of autofocus.",
        within=(0.05, 10),
        example=0.3,
    )
    folder_fps: float = setting(
        10.0, "The rate at which a folder of frames is played.", within=(0.1, 1000)
    )
    timeout_seconds: float = setting(
        3.0, "A camera with no new picture for this long is restarted.", within=(0.5, 60)
    )

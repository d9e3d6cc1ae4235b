"""From what a user gives as `--source` to a Source."""

import stat
from collections.abc import Iterator
from pathlib import Path

from edge_ear.capture import recordings
from edge_ear.capture.addresses import is_stream, shown, stream_url
from edge_ear.capture.live import LiveCamera
from edge_ear.capture.source import Playback, Source
from edge_ear.errors import BadInput
from edge_ear.settings.camera import CameraSettings
from edge_ear.settings.schema import user_path
from edge_ear.types import Frame


def open_source(spec: str | None, settings: CameraSettings) -> Source:
    """A camera is not touched until the first read."""
    spec = str(settings.source) if spec is None else spec
    if is_stream(spec.strip()):
        return LiveCamera(stream_url(spec.strip()), settings)
    if _is_camera(spec):
        return LiveCamera(spec, settings)
    try:
        return Playback(_recording(spec, settings))
    except OSError as error:
        raise BadInput(f"{shown(spec)}: {error.strerror}") from error


def _is_camera(spec: str) -> bool:
    if spec in ("auto", "picamera", "realsense"):
        return True
    # A device that is unplugged now is still a camera, but a file kept in /dev/shm is not.
    if spec.startswith(("/dev/video", "/dev/v4l/")):
        return True
    try:
        return stat.S_ISCHR(Path(spec).stat().st_mode)
    except OSError:  # no such file, or a working directory that is another user's
        return spec.isdecimal()


def _recording(spec: str, settings: CameraSettings) -> Iterator[Frame]:
    path = user_path(spec, "the source") if shown(spec) == spec else Path(spec)
    if spec and path.is_dir():
        from edge_ear.capture import depth_replay

        if depth_replay.is_depth_folder(path):
            return depth_replay.depth_frames(path, settings.folder_fps)
        return recordings.folder_frames(path, settings.folder_fps)
    if not path.is_file():
        raise BadInput(
            f"{shown(spec)}: no such source; give picamera, realsense, a camera number or device, "
            "an RTSP URL, a video file or a folder of frames"
        )
    if path.suffix.lower() in (".bag", ".db3"):
        from edge_ear.capture import realsense

        return realsense.bag_frames(path)
    return recordings.video_frames(path)

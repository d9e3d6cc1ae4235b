"""One TOML file of settings. `python -m edge_ear.settings` prints config/edge-ear.toml."""

from dataclasses import dataclass, field
from pathlib import Path

from edge_ear.errors import BadInput
from edge_ear.settings.access import AccessSettings
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.camera import CameraSettings
from edge_ear.settings.depth import DepthSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.settings.fleet import FleetSettings
from edge_ear.settings.readers import ReaderSettings
from edge_ear.settings.recognition import RecognitionSettings
from edge_ear.settings.schema import build, read_toml, sample_lines
from edge_ear.settings.storage import StorageSettings
from edge_ear.settings.web import WebSettings


@dataclass(frozen=True)
class Settings:
    recognition: RecognitionSettings = field(default_factory=RecognitionSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    attempts: AttemptSettings = field(default_factory=AttemptSettings)
    door: DoorSettings = field(default_factory=DoorSettings)
    access: AccessSettings = field(default_factory=AccessSettings)
    readers: ReaderSettings = field(default_factory=ReaderSettings)
    depth: DepthSettings = field(default_factory=DepthSettings)
    storage: StorageSettings = field(default_factory=StorageSettings)
    web: WebSettings = field(default_factory=WebSettings)
    fleet: FleetSettings = field(default_factory=FleetSettings)

    @classmethod
    def load(cls, path: Path | str | None) -> "Settings":
        """The defaults, changed by the file if there is one."""
        if path is None:
            return cls()
        table = read_toml(Path(path))
        try:
            return build(cls, table, Path(path).absolute().parent)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from error


def sample_file() -> str:
    heading = "# edge-ear settings. Each is shown at its default: remove its # to change it."
    return "\n".join([heading, *sample_lines(Settings), ""])

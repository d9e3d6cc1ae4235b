"""The units, rules and command that make edge-ear a service, and where each is put."""

from pathlib import Path

WRITTEN_FOR = "/opt/edge-ear"
UNITS = (
    "edge-ear.service",
    "edge-ear-standby.service",
    "edge-ear-backup.service",
    "edge-ear-backup.timer",
)
_PLACES = {
    **{unit: f"systemd/system/{unit}" for unit in UNITS},
    "edge-ear.sysusers": "sysusers.d/edge-ear.conf",
    "edge-ear.tmpfiles": "tmpfiles.d/edge-ear.conf",
    "edge-ear.rules": "udev/rules.d/70-edge-ear.rules",
}


def _originals() -> Path:
    """The wheel's own folder, else the checkout's."""
    package = Path(__file__).parents[1]
    return package / "systemd" if (package / "systemd").is_dir() else package.parent / "systemd"


def write_system_files(environment: str, settings_folder: Path, command_folder: Path) -> None:
    """For the Python `environment`. A package uses /usr/lib and /usr/bin; pip, /etc and so on."""
    places = {name: settings_folder / place for name, place in _PLACES.items()}
    for name, place in (places | {"edge-ear": command_folder / "edge-ear"}).items():
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_text((_originals() / name).read_text().replace(WRITTEN_FOR, environment))
        place.chmod(0o755 if name == "edge-ear" else 0o644)

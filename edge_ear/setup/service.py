"""The system's side of `setup`: the service's user, folders and units. All of it needs root."""

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.hardware.wiring import NOTE
from edge_ear.setup.system_files import write_system_files

USER = "edge-ear"
CONFIG = Path("/etc/edge-ear/edge-ear.toml")
DATA = Path("/var/lib/edge-ear")
RUNTIME = Path("/run/edge-ear")
CARD_BACKUPS = Path("/var/backups/edge-ear")
PACKAGED = "/usr/lib/edge-ear"
NO_CAMERA = Path("/etc/systemd/system/edge-ear.service.d/no-camera.conf")
DAEMON, STANDBY, TIMER = "edge-ear.service", "edge-ear-standby.service", "edge-ear-backup.timer"


def has_systemd() -> bool:
    return Path("/run/systemd/system").is_dir()


def run(*command: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except FileNotFoundError:
        raise DeviceFault(f"{command[0]} is not installed") from None
    if done.returncode:
        raise DeviceFault(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")
    return done.stdout


def install() -> None:
    """Does what the Debian package does, if we came from pip; then makes the folders."""
    if os.geteuid() != 0:
        raise BadInput("setting up the service needs root: use sudo, or give --no-service")
    if sys.prefix != PACKAGED:
        hidden = any(Path(sys.prefix).is_relative_to(home) for home in ("/home", "/root", "/tmp"))
        if hidden or sys.prefix == sys.base_prefix:
            raise BadInput(
                f"the service cannot run from {sys.prefix}: install the Debian package, or use "
                "pip in an environment of its own such as /opt/edge-ear"
            )
        write_system_files(sys.prefix, Path("/etc"), Path("/usr/local/bin"))
        run("systemd-sysusers", "edge-ear.conf")
        run("systemd-tmpfiles", "--create", "edge-ear.conf")
        run("udevadm", "control", "--reload")
        run("udevadm", "trigger", "--settle", "-s", "gpio", "-s", "tpmrm", "-s", "dma_heap")
        run("systemctl", "daemon-reload")
    CONFIG.parent.mkdir(mode=0o755, exist_ok=True)
    make_folder(DATA)
    os.environ["EDGE_EAR_PINS_LOCK"] = str(RUNTIME)


def make_folder(folder: Path) -> None:
    """One that is private to the service. A folder that is there already is left as it is."""
    if not folder.exists():
        folder.mkdir(mode=0o700)
        if folder.owner() != USER:  # on a FAT stick it is already, and cannot be changed
            shutil.chown(folder, USER, USER)


@contextmanager
def as_service_user() -> Iterator[None]:
    """So that files get the right owner, and a device that the daemon could not use fails now."""
    user, groups, group = pwd.getpwnam(USER), os.getgroups(), os.getgid()
    os.initgroups(USER, user.pw_gid)
    os.setresgid(user.pw_gid, user.pw_gid, group)
    os.setresuid(user.pw_uid, user.pw_uid, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(group, group, group)
        os.setgroups(groups)


@contextmanager
def daemon_stopped() -> Iterator[None]:
    """The standby holds the door meanwhile. A daemon that was running is started again."""
    state = run("systemctl", "show", "--value", "--property=ActiveState", DAEMON).strip()
    run("systemctl", "start", STANDBY)
    run("systemctl", "stop", DAEMON)
    try:
        yield
    finally:
        if state in ("active", "activating"):
            run("systemctl", "start", "--no-block", DAEMON)


def hold_with_new_wiring() -> None:
    (RUNTIME / NOTE).unlink(missing_ok=True)
    run("systemctl", "restart", STANDBY)


def set_camera_fitted(fitted: bool) -> None:
    """With none, the service only serves the console and the fleet."""
    if fitted:
        NO_CAMERA.unlink(missing_ok=True)
    else:
        NO_CAMERA.parent.mkdir(exist_ok=True)
        serve = f"{sys.prefix}/bin/edge-ear serve --no-names"
        NO_CAMERA.write_text(f"[Service]\nExecStart=\nExecStart={serve}\n")
    run("systemctl", "daemon-reload")


def start(*, backups: bool, camera: bool) -> None:
    """A station is waited for, since no `doctor` follows to say whether it came up."""
    run("systemctl", "enable" if backups else "disable", "--now", TIMER)
    run("systemctl", "enable", DAEMON, STANDBY)
    run("systemctl", "start", *(["--no-block"] if camera else []), DAEMON, STANDBY)

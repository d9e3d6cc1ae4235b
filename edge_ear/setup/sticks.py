"""USB sticks, for the key or for backups. Nothing here formats or empties one."""

import json
import pwd
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from edge_ear.errors import BadInput
from edge_ear.setup import service

_WITHOUT_OWNERS = ("vfat", "exfat")
_USABLE = (*_WITHOUT_OWNERS, "ext4")


class Stick(NamedTuple):
    """A file system on a disk that the system itself does not run from."""

    device: str
    uuid: str
    kind: str
    label: str
    size: str

    @property
    def folder(self) -> Path:
        return Path("/media/edge-ear", self.uuid)

    def __str__(self) -> str:
        return f"{self.device}, {self.label or 'no label'}, {self.size}"


def _with_parts(device: dict[str, Any]) -> list[dict[str, Any]]:
    return [device, *(part for child in device.get("children", []) for part in _with_parts(child))]


def list_sticks() -> list[Stick]:
    if not shutil.which("lsblk"):
        return []
    listing = service.run(
        "lsblk", "--json", "--tree", "-o", "PATH,UUID,FSTYPE,LABEL,SIZE,MOUNTPOINT"
    )
    disks = map(_with_parts, json.loads(listing)["blockdevices"])
    return [
        Stick(part["path"], part["uuid"], part["fstype"], part["label"], part["size"])
        for parts in disks
        if all((part["mountpoint"] or "/mnt").startswith(("/media", "/mnt")) for part in parts)
        for part in parts
        if part["uuid"] and part["fstype"] in _USABLE
    ]


def stick_at(device: Path) -> Stick:
    for stick in list_sticks():
        if Path(stick.device) == device.resolve():
            return stick
    raise BadInput(f"{device} is not a stick with a FAT, exFAT or ext4 file system: see `lsblk -f`")


def mount_from_now_on(stick: Stick) -> None:
    """Whenever it is plugged in, at its `folder`. The system starts just as well without it."""
    source, user = f"/dev/disk/by-uuid/{stick.uuid}", pwd.getpwnam(service.USER)
    options = "nofail,nodev,nosuid,noexec"
    if stick.kind in _WITHOUT_OWNERS:
        options += f",uid={user.pw_uid},gid={user.pw_gid},umask=077"
    unit, device = (
        service.run("systemd-escape", "--path", f"--suffix={suffix}", path).strip()
        for suffix, path in (("mount", str(stick.folder)), ("device", source))
    )
    Path("/etc/systemd/system", unit).write_text(
        f"[Unit]\nDescription=A stick for edge-ear\nBindsTo={device}\n\n"
        f"[Mount]\nWhat={source}\nWhere={stick.folder}\nType={stick.kind}\nOptions={options}\n\n"
        f"[Install]\nWantedBy={device}\n"
    )
    service.run("systemctl", "daemon-reload")
    service.run("systemctl", "enable", "--now", unit)

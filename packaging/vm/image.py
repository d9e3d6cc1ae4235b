"""Makes the guest's kernel and disks. No package's script runs on this machine."""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import archive
import build_deb

GUEST = Path(__file__).with_name("guest")
OLD_RELEASE = "bb92473"
"""The commit of version 0.2.0."""
PACKAGES = (
    *("?essential", "systemd", "systemd-sysv", "udev", "dbus", "kmod", "sudo", "curl", "python3"),
    *("libstdc++6", "v4l-utils", "busybox-static", "linux-image-arm64", "swtpm"),
)
BOOT_MODULES = ("virtio_mmio", "virtio_blk", "virtio_console", "crc32c_generic", "ext4")
FILES = {
    "etc/hostname": "door\n",
    "etc/hosts": "127.0.0.1 localhost door\n",
    "etc/machine-id": f"{'1' * 32}\n",
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    "etc/nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files\n",
    **{
        f"etc/pam.d/common-{name}": f"{name.partition('-')[0]} required pam_permit.so\n"
        for name in ("auth", "account", "password", "session", "session-noninteractive")
    },
    # What Raspberry Pi OS has, and a real reader's name.
    "etc/udev/rules.d/99-board.rules": 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"\n'
    'KERNEL=="event*", ATTRS{name}=="card reader", SYMLINK+="input/by-id/usb-reader-event-kbd"\n',
    "etc/systemd/system/devices.service": "[Unit]\nBefore=edge-ear.service agent.service\n"
    "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=/bin/sh -e /guest/devices.sh\n",
    "etc/systemd/system/agent.service": "[Service]\nExecStart=/usr/bin/python3 /guest/agent.py\n",
}
UNWANTED = ("serial-getty@.service", "getty@.service", "systemd-logind.service", "timers.target")


def _shell(script: str, folder: Path) -> str:
    done = subprocess.run(["sh", "-ec", script], cwd=folder, check=True, stdout=subprocess.PIPE)
    return done.stdout.decode()


def _unpack_debian(root: Path, downloads: Path) -> None:
    for name in ("bin", "sbin", "lib"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    status, info = [], root / "var/lib/dpkg/info"
    info.mkdir(parents=True)
    for deb in archive.download("bookworm", PACKAGES, downloads):
        _shell(f"dpkg-deb --fsys-tarfile '{deb}' | tar -x --keep-directory-symlink", root)
        control = _shell(f"dpkg-deb --field '{deb}'", root)
        status.append(f"{control}Status: install ok installed\n")
        suffix = ":arm64" if "\nMulti-Arch: same" in control else ""
        (info / f"{deb.name.partition('_')[0]}{suffix}.list").write_text("/.\n")
    (info / "format").write_text("1\n")
    (root / "var/lib/dpkg/status").write_text("\n".join(status))
    _shell("cp usr/share/base-passwd/passwd.master etc/passwd", root)
    _shell("cp usr/share/base-passwd/group.master etc/group; ln -s mawk usr/bin/awk", root)
    _shell("printf 'gpio:x:996:\\ninput:x:995:\\n' >> etc/group", root)
    if sys.version_info[:2] == (3, 11):
        compileall.compile_dir(
            root / "usr/lib/python3.11", quiet=2, stripdir=str(root), prependdir="/"
        )


def _configure(root: Path) -> None:
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    units = root / "etc/systemd/system"
    (units / "multi-user.target.wants").mkdir(exist_ok=True)
    for unit in ("devices.service", "agent.service"):
        (units / "multi-user.target.wants" / unit).symlink_to(f"../{unit}")
    for unit in UNWANTED:
        (units / unit).symlink_to("/dev/null")


def _make_kernel(root: Path, folder: Path) -> None:
    (version,) = (path.name for path in (root / "usr/lib/modules").iterdir())
    _shell(f"depmod -b . {version}; cp boot/vmlinuz-{version} '{folder}/kernel'", root)
    needed = _shell(f"modprobe -d . -S {version} -a --show-depends {' '.join(BOOT_MODULES)}", root)
    lines = (line.split() for line in needed.splitlines())
    modules = list(dict.fromkeys(root / words[1] for words in lines if words[0] == "insmod"))
    early = folder / "early"
    shutil.rmtree(early, ignore_errors=True)
    for name in ("dev", "root"):
        (early / name).mkdir(parents=True)
    for file in (root / "bin/busybox", *modules):
        shutil.copy(file, early)
    steps = [
        *(f"insmod /{module.name}" for module in modules),
        "mount -t devtmpfs dev /dev",
        "mount -t ext4 /dev/vda /root",
    ]
    script = ["#!/busybox sh", *(f"/busybox {step}" for step in steps)]
    (early / "init").write_text(
        "\n".join([*script, "exec /busybox switch_root /root /sbin/init\n"])
    )
    _shell("chmod +x init; find . | cpio --quiet -o -H newc > ../initrd", early)


def _install_old_release(root: Path, work: Path) -> None:
    """Its pip step is done here, since that is slow under emulation."""
    source = root / "root/edge-ear-0.2.0"
    source.mkdir()
    _shell(f"git archive {OLD_RELEASE} | tar -x -C '{source}'", build_deb.REPOSITORY)
    home = "/opt/edge-ear"
    build_deb.make_environment("bookworm", work / "bookworm", root / home[1:], source, home)


def make_base(work: Path, folder: Path) -> None:
    """What does not depend on the package under test."""
    root = folder / "root"
    shutil.rmtree(root, ignore_errors=True)
    _unpack_debian(root, folder / "apt")
    _configure(root)
    _make_kernel(root, folder)
    _install_old_release(root, work)


def _draw_people(folder: Path) -> None:
    sys.path.insert(0, str(build_deb.REPOSITORY))
    import cv2

    from edge_ear.simulator import SimulatedPerson

    for shot in range(3):
        cv2.imwrite(str(folder / f"ada{shot}.jpg"), SimulatedPerson(1).photo(shot))
    for name, person in (("ada", SimulatedPerson(1)), ("stranger", SimulatedPerson(2))):
        (folder / f"{name}.raw").write_bytes(person.photo(5).tobytes())


def make_packages(work: Path, folder: Path) -> None:
    """The package, and a later version of it that cannot even be imported."""
    staged = build_deb.stage("bookworm", work / "bookworm")
    version = build_deb.project()["version"]
    build_deb.pack("bookworm", staged, version, folder).rename(folder / "good.deb")
    (package,) = staged.glob("usr/lib/edge-ear/lib/*/site-packages/edge_ear")
    (package / "__init__.py").write_text("raise ImportError('a broken release')\n")
    for library in package.parent.iterdir():  # it needs none, and is the quicker to unpack
        if library.is_dir() and library != package:
            shutil.rmtree(library)
    build_deb.pack("bookworm", staged, f"{version}.1", folder).rename(folder / "broken.deb")


def make_disks(work: Path, folder: Path) -> None:
    files = folder / "root/guest"
    shutil.rmtree(files, ignore_errors=True)
    shutil.copytree(GUEST, files)
    _draw_people(files)
    make_packages(work, files)
    assert os.geteuid() == 0, "the guest's files must be root's: run this as root, or in fakeroot"
    _shell("rm -f disk stick; mke2fs -q -t ext4 -d root disk 4G; mkfs.vfat -C stick 65536", folder)

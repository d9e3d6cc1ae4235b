"""Builds the arm64 package that installs with no network: `python packaging/build_deb.py`.

It runs on Debian of any architecture, without root. Its libraries come from wherever this
machine's pip and apt get theirs.
"""

import argparse
import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import archive

REPOSITORY = Path(__file__).resolve().parents[1]
HOME = "/usr/lib/edge-ear"
SCRIPTS = Path(__file__).with_name("debian")
# pyrealsense2 has no wheel for these Pythons, and evdev has none at all.
NOT_FROM_PIP = ("dev", "realsense", "usb")
FROM_DEBIAN = ("python3-evdev", "tpm2-tools")


class Suite(NamedTuple):
    """What a release of Raspberry Pi OS has, and how lgpio is had there."""

    python: int
    glibc: int
    wheels: tuple[str, ...]
    depends: tuple[str, ...]

    @property
    def libraries(self) -> str:
        return f"lib/python3.{self.python}/site-packages"


SUITES = {
    "bookworm": Suite(python=11, glibc=36, wheels=("lgpio",), depends=()),
    "trixie": Suite(python=13, glibc=41, wheels=(), depends=("python3-lgpio",)),
}


def project(source: Path = REPOSITORY) -> dict:
    return tomllib.loads((source / "pyproject.toml").read_text())["project"]


def _pip_install(suite: Suite, environment: Path, *what: str) -> None:
    target = environment / suite.libraries
    platforms = [f"manylinux_2_{minor}" for minor in range(17, suite.glibc + 1)]
    subprocess.run(
        [
            *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade"),
            "--no-warn-conflicts",
            *("--target", target, "--python-version", f"3.{suite.python}", "--only-binary=:all:"),
            *(f"--platform={platform}_aarch64" for platform in (*platforms, "manylinux2014")),
            *what,
        ],
        check=True,
    )
    shutil.rmtree(target / "bin", ignore_errors=True)
    for tests in list(target.glob("*/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)
    if sys.version_info[:2] == (3, suite.python):  # otherwise the Pi does it, on installing
        compileall.compile_dir(target, quiet=2, stripdir=str(environment), prependdir=HOME)


def _add_from_debian(name: str, environment: Path, work: Path) -> None:
    unpacked = work / "unpacked"
    shutil.rmtree(unpacked, ignore_errors=True)
    for deb in archive.download(name, FROM_DEBIAN, work / "apt"):
        if deb.name.startswith((*FROM_DEBIAN, "libtss2-")):
            subprocess.run(["dpkg-deb", "--extract", deb, unpacked], check=True)
    places = {
        "usr/lib/python3/dist-packages": SUITES[name].libraries,
        "usr/lib/aarch64-linux-gnu": "tpm",
        "usr/share/doc": "doc",
    }
    for theirs, ours in places.items():
        shutil.copytree(unpacked / theirs, environment / ours, symlinks=True, dirs_exist_ok=True)
    shutil.copy(unpacked / "usr/bin/tpm2", environment / "tpm")


def libraries(name: str, work: Path) -> Path:
    """Everything but edge-ear itself. It is kept until the requirements change."""
    suite, extras = SUITES[name], project()["optional-dependencies"]
    wanted = [*project()["dependencies"], *suite.wheels]
    wanted += [line for extra in extras if extra not in NOT_FROM_PIP for line in extras[extra]]
    lock = REPOSITORY / "requirements.lock"
    stamp = hashlib.sha256(repr((wanted, FROM_DEBIAN, lock.read_text())).encode()).hexdigest()
    folder, made_for = work / "libraries", work / "libraries.stamp"
    if not (made_for.exists() and made_for.read_text() == stamp):
        made_for.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        _add_from_debian(name, folder, work)
        _pip_install(suite, folder, "--constraint", str(lock), *wanted)
        made_for.write_text(stamp)
    return folder


def _write_script(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def make_environment(name: str, work: Path, folder: Path, source: Path, home: str) -> None:
    """A Python environment in `folder` with the edge-ear of `source`, to be run from `home`."""
    shutil.copytree(libraries(name, work), folder, symlinks=True, copy_function=os.link)
    shutil.rmtree(work / "wheel", ignore_errors=True)
    build = ["wheel", "--quiet", "--no-deps", "--wheel-dir", work / "wheel", source]
    subprocess.run([sys.executable, "-m", "pip", *build], check=True)
    _pip_install(SUITES[name], folder, "--no-deps", *map(str, (work / "wheel").iterdir()))
    (folder / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = true\n")
    _write_script(
        folder / "bin/edge-ear", f'#!/bin/sh\nexec {home}/bin/python -P -m edge_ear "$@"\n'
    )
    (folder / "bin/python").symlink_to("/usr/bin/python3")


def _control(suite: Suite, version: str, root: Path) -> str:
    pythons = (f"python3 (>= 3.{suite.python})", f"python3 (<< 3.{suite.python + 1})")
    size = sum(path.lstat().st_size for path in root.rglob("*")) // 1024
    depends = ", ".join((*pythons, *suite.depends))
    return (SCRIPTS / "control").read_text().format(version=version, depends=depends, size=size)


def stage(name: str, work: Path) -> Path:
    """The package's files, as they will lie on the Pi."""
    sys.path.insert(0, str(REPOSITORY))
    from edge_ear.setup.system_files import write_system_files

    root = work / "root"
    shutil.rmtree(root, ignore_errors=True)
    home = root / HOME[1:]
    make_environment(name, work, home, REPOSITORY, HOME)
    write_system_files(HOME, root / "usr/lib", root / "usr/bin")
    tpm = f'#!/bin/sh\nLD_LIBRARY_PATH={HOME}/tpm exec {HOME}/tpm/tpm2 "$@"\n'
    _write_script(home / "bin/tpm2", tpm)
    _write_script(root / "usr/sbin/edge-ear-rollback", (SCRIPTS / "edge-ear-rollback").read_text())
    shutil.copy(SCRIPTS / "upgrading.sh", home)
    shutil.copytree(REPOSITORY / "docs", root / "usr/share/doc/edge-ear")
    shutil.copy(REPOSITORY / "LICENSE", root / "usr/share/doc/edge-ear/copyright")
    return root


def pack(name: str, root: Path, version: str, out: Path) -> Path:
    # A second copy of the scripts lets an upgrade keep this version as a whole package.
    control = _control(SUITES[name], version, root)
    for folder in (root / "DEBIAN", root / HOME[1:] / "DEBIAN"):
        for script in ("preinst", "postinst", "prerm", "postrm"):
            _write_script(folder / script, (SCRIPTS / script).read_text())
        (folder / "control").write_text(control)
    out.mkdir(parents=True, exist_ok=True)
    deb = out / f"edge-ear_{version}_arm64.deb"
    options = ["--root-owner-group", "-Zzstd", "-z5", "--threads-max=1"]
    subprocess.run(["dpkg-deb", *options, "--build", root, deb], check=True, stdout=sys.stderr)
    return deb


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=SUITES, default="bookworm")
    parser.add_argument("--work", type=Path, default=REPOSITORY / "dist/work", help="for downloads")
    parser.add_argument("--out", type=Path, default=REPOSITORY / "dist")
    options = parser.parse_args()
    os.umask(0o022)
    work = options.work.absolute() / options.suite
    version = f"{project()['version']}+{options.suite}"
    print(pack(options.suite, stage(options.suite, work), version, options.out))


if __name__ == "__main__":
    main()

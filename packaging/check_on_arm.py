"""Tries the package on an emulated arm64 Debian: `sudo python packaging/check_on_arm.py`.

It needs apt's qemu-system-arm, device-tree-compiler, dosfstools, e2fsprogs, cpio and kmod, and a
Python that has edge-ear's libraries. A run that is stopped goes on from the step that it was in.
"""

import argparse
import os
import resource
import signal
import time
from functools import partial
from pathlib import Path

import build_deb
from vm import image, steps
from vm.machine import Machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=build_deb.REPOSITORY / "dist/work")
    parser.add_argument("--afresh", action="store_true", help="build the package and disks anew")
    parser.add_argument("--cuts", type=int, default=20, help="how many power cuts")
    options = parser.parse_args()
    os.umask(0o022)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that qemu ends with us
    work = options.work.absolute()
    folder = work / "vm"
    passed = folder / "passed"
    if not (folder / "base").exists():
        image.make_base(work, folder)
        (folder / "base").touch()
    if options.afresh or not passed.exists():
        for name in ("passed", "heard", "log"):
            (folder / name).unlink(missing_ok=True)
        image.make_disks(work, folder)
        passed.touch()
    vm = Machine(folder)
    try:
        vm.power_on()
        for step in steps.IN_ORDER:
            if step.__name__ in passed.read_text().split():
                continue
            print(f"{step.__name__}: {step.__doc__}", flush=True)
            began = time.monotonic()
            (partial(step, cuts=options.cuts) if step is steps.power_cuts else step)(vm)
            vm.run("sync")
            with passed.open("a") as file:
                print(step.__name__, file=file)
            print(f"  passed in {time.monotonic() - began:.0f} s", flush=True)
    except AssertionError:
        vm.run("journalctl -b -n 100; sync", None)
        raise
    finally:
        vm.cut_power()
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"{used.ru_utime + used.ru_stime:.0f} s of processor time; see {folder / 'log'}")
    print(f"{len(steps.IN_ORDER)} passed, 0 failed")


if __name__ == "__main__":
    main()

"""The emulated board, which has one processor and no network device.

Its clock counts a nanosecond an instruction. So it takes itself for a 1 GHz board, and no
time-out of its own depends on how busy this machine is.
"""

import json
import re
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
PATIENCE = 1800
"""Seconds for any one thing. Emulation is slow, and the machine may be busy."""
RELAY, EXIT = 0, 1
BOARD = ("-accel", "tcg", "-cpu", "cortex-a72", "-smp", "1", "-m", "1024", "-nic", "none")


def until(what: str, condition: Callable[[], T], pause: float = 0.1) -> T:
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting until {what}"
        time.sleep(pause)
    return result


class Machine:
    """The guest, whose disks and sockets are in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._qemu: subprocess.Popen | None = None
        self._asked = time.time_ns()

    def _connect(self, name: str) -> Any:
        def connected() -> Any:
            assert self._qemu is None or self._qemu.poll() is None, "qemu has ended"
            with socket.socket(socket.AF_UNIX) as link:
                link.settimeout(PATIENCE)
                failed = link.connect_ex(str(self.folder / name))
                return None if failed else link.makefile("rw", errors="replace")

        return until(f"qemu offers {name}", connected)

    def _look_like_a_pi(self) -> None:
        """Version 0.2.0 drives no pin otherwise."""
        for command in (
            ["qemu-system-aarch64", "-M", "virt,dumpdtb=board.dtb", *BOARD, "-display", "none"],
            ["fdtput", "-c", "board.dtb", "/system"],
            ["fdtput", "-t", "x", "board.dtb", "/system", "linux,revision", "c03111"],
        ):
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def power_on(self) -> None:
        self._look_like_a_pi()
        (self.folder / "pins").unlink(missing_ok=True)
        options = """
            -M virt -display none -dtb board.dtb -kernel kernel -initrd initrd -S
            -drive if=none,id=card,file=disk,format=raw -device virtio-blk-device,drive=card
            -drive if=none,id=stick,file=stick,format=raw -device virtio-blk-pci,drive=stick
            -chardev socket,id=agent,path=agent,server=on,wait=off
            -device virtio-serial-device -device virtconsole,chardev=agent -serial file:serial
            -qmp unix:monitor,server=on,wait=off -trace pl061_set_output -D pins
            -icount shift=0 -rtc clock=vm
            -qtest unix:wires,server=on,wait=off -qtest-log /dev/null
        """
        self._qemu = subprocess.Popen(
            ["qemu-system-aarch64", *BOARD, *options.split(), "-append", "console=ttyAMA0 quiet"],
            cwd=self.folder,
        )
        self.attach()
        self._answer(0)

    def attach(self) -> None:
        self._agent, self._wires, self._monitor = map(self._connect, ("agent", "wires", "monitor"))
        self.tell_qemu("qmp_capabilities")
        parts = self.tell_qemu("qom-list", path="/machine/unattached")
        (self._chip,) = (part["name"] for part in parts if "pl061" in part["type"])
        self.set_input(EXIT, 1)  # the chip has no pull-ups
        self.tell_qemu("cont")

    def tell_qemu(self, command: str, **arguments: str) -> Any:
        print(
            json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True
        )
        answers = map(json.loads, self._monitor)
        return next(answer for answer in answers if {"return", "error"} & set(answer))["return"]

    def cut_power(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None

    def _answer(self, number: int) -> dict[str, Any]:
        answers = (json.loads(line) for line in self._agent if line.startswith('{"id"'))
        return next(answer for answer in answers if answer["id"] == number)

    def _ask(self, **request: str) -> dict[str, Any]:
        self._asked += 1
        print(json.dumps({"id": self._asked, **request}), file=self._agent, flush=True)
        return self._answer(self._asked)

    def run(self, script: str, code: int | None = 0) -> str:
        """As root. It must exit with `code`, unless that is None."""
        answer = self._ask(script=script)
        with (self.folder / "log").open("a") as log:
            print(f"{time.strftime('%T')} $ {script}\n{answer['output']}", file=log)
        assert code in (None, answer["code"]), f"{script}: {answer['code']}\n{answer['output']}"
        return answer["output"]

    def show_card(self, number: str) -> None:
        self._ask(card=number)

    def set_input(self, line: int, level: int) -> None:
        path = f"/machine/unattached/{self._chip}"
        print(f"set_irq_in {path} unnamed-gpio-in {line} {level}", file=self._wires, flush=True)
        assert self._wires.readline().startswith("OK")

    def relay(self) -> str:
        """Each level that the relay's line has changed to since the power came, such as `1010`."""
        trace = (self.folder / "pins").read_text()
        return "".join(re.findall(rf"setting output {RELAY} to (\d)", trace)).removeprefix("0")

    def serial(self) -> str:
        return (self.folder / "serial").read_text(errors="replace")

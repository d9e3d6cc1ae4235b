"""Runs in the guest: obeys the host over a console, and is a USB card reader."""

import fcntl
import json
import os
import struct
import subprocess
import time
import tty

UI_SET_EVBIT, UI_SET_KEYBIT, UI_DEV_CREATE = 0x40045564, 0x40045565, 0x5501
KEY_CODES = dict(zip("1234567890\n", (*range(2, 12), 28), strict=True))


def plug_in_reader() -> int:
    reader = os.open("/dev/uinput", os.O_WRONLY)
    fcntl.ioctl(reader, UI_SET_EVBIT, 1)
    for code in range(1, 58):
        fcntl.ioctl(reader, UI_SET_KEYBIT, code)
    os.write(reader, struct.pack("80s4HI1024x", b"card reader", 3, 1, 1, 1, 0))
    fcntl.ioctl(reader, UI_DEV_CREATE)
    return reader


def show_card(reader: int, number: str) -> None:
    keys = [(KEY_CODES[key], down) for key in f"{number}\n" for down in (1, 0)]
    for code, down in keys:
        os.write(reader, struct.pack("16xHHi16xHHi", 1, code, down, 0, 0, 0))
        time.sleep(0.002)


def main() -> None:
    reader, console = plug_in_reader(), os.open("/dev/hvc0", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(console)
    with os.fdopen(console, "rb") as requests, os.fdopen(os.dup(console), "w") as answers:
        print('{"id": 0}', file=answers, flush=True)
        for request in map(json.loads, requests):
            answer = {"id": request["id"], "code": 0, "output": ""}
            if "card" in request:
                show_card(reader, request["card"])
            else:
                done = subprocess.run(
                    ["sh", "-ec", f"exec 2>&1\n{request['script']}"],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                )
                answer |= {"code": done.returncode, "output": done.stdout.decode(errors="replace")}
            print(json.dumps(answer), file=answers, flush=True)


main()

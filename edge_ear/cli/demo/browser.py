"""What `edge-ear demo --web` serves: the real pages, on a camera that draws whom you choose."""

import os
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from edge_ear.capture.source import Playback
from edge_ear.cli.demo.console import ENROLMENT_SHOTS, STAFF, STRANGER, demo_settings, enrol_staff
from edge_ear.cli.invocation import Invocation
from edge_ear.cli.services import stopped_by_signals
from edge_ear.events import Event, describe
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.web import WebSettings
from edge_ear.simulator import empty_scene, printed
from edge_ear.terminal import Terminal
from edge_ear.types import Frame
from edge_ear.web.auth.accounts import Accounts
from edge_ear.web.service import Web

NOBODY, OTHER_EAR, PHOTO = "nobody", "stranger, right ear", "a photo of sim-1"
FRAME_SECONDS = 0.125
POSES, FRAMES_A_POSE, SWAYS = 3, 16, 2


class SimulatedDoorway:
    """Whoever `visitor` names stands before the camera, shifting their pose now and then."""

    def __init__(self, depth: bool) -> None:
        self.visitors = [NOBODY, *STAFF, "stranger", OTHER_EAR, *([PHOTO] if depth else [])]
        self.visitor = NOBODY
        self._depth = depth
        self._drawn = lru_cache(POSES * SWAYS)(self._draw)

    def frames(self) -> Iterator[Frame]:
        for number in count():
            due = time.monotonic() + FRAME_SECONDS
            frame = self._drawn(self.visitor, number // FRAMES_A_POSE % POSES, number % SWAYS)
            yield replace(frame, time=number * FRAME_SECONDS)
            time.sleep(max(0, due - time.monotonic()))

    def _draw(self, visitor: str, pose: int, sway: int) -> Frame:
        if visitor == NOBODY:
            return empty_scene(sway, depth=self._depth)
        person = STAFF.get(visitor.removeprefix("a photo of "), STRANGER)
        frame = person.frame(
            ENROLMENT_SHOTS + pose,
            "right" if visitor == OTHER_EAR else "left",
            depth=self._depth,
            moment=sway,
        )
        return printed(frame) if visitor == PHOTO else frame


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser, which cannot show the pages."""
    return sys.platform != "linux" or not {"DISPLAY", "WAYLAND_DISPLAY"}.isdisjoint(os.environ)


def serve_demonstration(cli: Invocation, depth: bool, matcher: str | None) -> None:
    out, doorway = cli.out, SimulatedDoorway(depth)
    own, settings = cli.settings.web, demo_settings(cli.settings, depth, matcher)
    settings = replace(
        settings,
        access=replace(settings.access, trust_clock=True),
        attempts=AttemptSettings(walk_up=False),
        web=WebSettings(
            port=0,
            kiosk_wording=own.kiosk_wording,
            language=own.language,
            translations=own.translations,
        ),
    )
    with TemporaryDirectory(prefix="edge-ear-demo-") as folder:
        terminal = Terminal(settings, Path(folder), Playback(doorway.frames()))

        def show(event: Event) -> None:
            try:
                out.emit(event.as_dict() | {"simulated": True}, describe(event))
            except OSError:
                terminal.stop()

        with stopped_by_signals(terminal.stop), terminal:
            enrol_staff(terminal.recognizer, out, depth)
            gallery, password = terminal.recognizer.gallery, secrets.token_hex(6)
            pins = {name: str(number) * 4 for number, name in enumerate(STAFF, 1)}
            for name, pin in pins.items():
                gallery.update(name, pin=pin)
            Accounts(gallery).add_operator("demo", password, ["admin"], "demo")
            _, token = Accounts(gallery).add_token("demo link", ["admin"], "demo")
            with Web(terminal, lambda _: None, doorway) as web:
                link = f"{web.url}/#token={token}"
                out.emit(
                    {"event": "serving", "link": link, "password": password, "simulated": True},
                    f"\nOpen {link}\n"
                    "The people are simulated: choose who is at the camera on any page.\n"
                    f"PINs: {', '.join(f'{name} {pin}' for name, pin in pins.items())}. "
                    f"If a page locks, sign in as demo with {password}. Ctrl-C ends it.\n",
                )
                terminal.events.listen(show)
                if not out.json and sys.stdout.isatty() and _has_a_desktop():
                    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
                terminal.run()

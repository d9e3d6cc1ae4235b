"""`setup` from start to end. Every question is answered before anything is changed."""

import time
from contextlib import nullcontext, suppress
from shlex import quote

from edge_ear.cli.operators import login_name
from edge_ear.cli.setup import wiring
from edge_ear.cli.setup.backups import ask_backups, schedule_backups
from edge_ear.cli.setup.dialogue import Dialogue
from edge_ear.cli.setup.key import ask_key, protect_key
from edge_ear.errors import DeviceFault
from edge_ear.events import Kind
from edge_ear.settings.web import is_loopback
from edge_ear.setup import service
from edge_ear.terminal.control.channel import ask

START_SECONDS = 300


def set_up(talk: Dialogue) -> int:
    """Gives `doctor`'s exit code."""
    if has_camera := wiring.ask_camera(talk):
        wiring.ask_lock(talk)
        wiring.ask_readers(talk)
    talk.cli.settings = talk.draft.settings
    key, backups = ask_key(talk), ask_backups(talk)

    with service.daemon_stopped() if talk.managed else nullcontext():
        clicks = wiring.try_lock(talk)
        talk.save()
        talk.report("settings", f"The settings are in {talk.draft.path}.", file=talk.draft.path)
        if talk.managed:
            service.hold_with_new_wiring()
            service.set_camera_fitted(has_camera)
        protect_key(talk, key)
        with talk.as_daemon():
            for _ in range(clicks):
                talk.cli.gallery().log(Kind.MANUAL_UNLOCK, operator=login_name(), seconds=1.0)
        person = wiring.learn_card(talk)
        schedule_backups(talk, backups)
    if talk.managed:
        service.start(backups=backups.place is not None, camera=has_camera)
    if talk.managed and has_camera:
        _wait_for_daemon(talk)
    code = talk.run("doctor") if has_camera else 0
    _say_what_is_next(talk, person, has_camera)
    return code


def _wait_for_daemon(talk: Dialogue) -> None:
    """Until it has a picture, or a fault that keeps it from one. That is what `doctor` judges."""
    talk.cli.out.note("Starting the door.")
    give_up = time.monotonic() + START_SECONDS
    while time.monotonic() < give_up:
        with suppress(DeviceFault):
            health = ask(talk.cli.data_dir, "status")
            stuck = "camera" in health["faults"] if health["started"] else health["faults"]
            if stuck or (health["started"] and ask(talk.cli.data_dir, "picture")):
                return
        time.sleep(1)
    talk.cli.out.note("It is slow to start: see `journalctl -u edge-ear`.")


def _say_what_is_next(talk: Dialogue, person: str | None, has_camera: bool) -> None:
    from edge_ear.web.service import installed

    out, web = talk.cli.out, talk.cli.settings.web
    if not talk.managed:
        command = "run" if has_camera else "serve"
        out.say(f"Start it with `edge-ear --config {talk.draft.path} {command}`.")
    if has_camera:
        name = quote(person or "NAME")
        out.say(f"To enrol an ear, stand at the camera and run: edge-ear enroll {name}")
    if installed() and web.enabled is not False:
        if is_loopback(web.host):
            out.say(
                f"From another computer, first run: ssh -L {web.port}:127.0.0.1:{web.port} THIS-PI"
            )
        out.say("This link opens the console, and makes you its administrator:")
        talk.run("token", "setup-link")

"""The camera, the lock and the readers: finding them, asking about them and trying them."""

import re
from contextlib import suppress
from pathlib import Path

import click

from edge_ear.capture.addresses import shown
from edge_ear.capture.cameras import webcams
from edge_ear.capture.sources import open_source
from edge_ear.cli.setup.dialogue import Dialogue
from edge_ear.cli.setup.options import LEVELS, LOCKS, pin_or_none
from edge_ear.errors import BadInput, DeviceFault, UnknownPerson
from edge_ear.hardware.gpio import find_chip, list_chips
from edge_ear.hardware.ports import list_readers
from edge_ear.settings.readers import ReaderSettings
from edge_ear.setup import service
from edge_ear.terminal.door.trials import click_relay, wait_for_card

CARD_SECONDS = 60


def ask_camera(talk: Dialogue) -> bool:
    """Whether there is one. A station needs none."""
    settings = talk.draft.settings.camera
    present = shown(str(settings.source))
    default = "none" if talk.managed and service.NO_CAMERA.exists() else present
    question = "Camera (auto for a Pi camera or the first webcam, an RTSP address, or none)"
    source = talk.pick("camera", question, webcams(), default)
    if source == "none":
        relay = talk.given["relay_pin"]
        if relay != "none" and (relay, talk.draft.settings.door.relay_pin) != (None, None):
            raise BadInput("a door needs a camera: for a station, give --relay-pin none")
        talk.given["relay_pin"] = "none"
        ask_lock(talk)
        return False
    if source != present:
        if not open_source(source, settings).live:
            raise BadInput(f"{shown(source)} is a recording, and a door needs a camera")
        talk.draft.set("camera.source", source)
    return True


def _ask_pin(talk: Dialogue, name: str, question: str) -> int | None:
    present = getattr(talk.draft.settings.door, name)
    answer = talk.ask(name, question, "none" if present is None else present, pin_or_none)
    return None if answer == "none" else answer


def _ask_chip(talk: Dialogue) -> None:
    door = talk.draft.settings.door
    if door.pin_driver != "lgpio":
        return
    with talk.as_daemon():
        chips, wanted = list_chips(), talk.given["gpio_chip"] or door.gpio_chip
        if chips and not wanted and not any(chip.is_pi_header for chip in chips):
            labels = [chip.label for chip in chips]
            wanted = talk.pick("gpio_chip", "This is no Pi. Which GPIO chip", labels, labels[0])
        chip = find_chip(wanted)
    talk.draft.set("door.gpio_chip", wanted)
    talk.report("chip", f"The pins are on {chip.label}.", chip=chip.label)


def ask_lock(talk: Dialogue) -> None:
    draft, door = talk.draft, talk.draft.settings.door
    relay = _ask_pin(talk, "relay_pin", "The relay's GPIO (BCM) number, or none")
    if relay is None:
        for name in ("exit_pin", "contact_pin", "relay_pin"):
            if talk.given[name] not in (None, "none"):
                raise BadInput("an exit button or a door contact needs --relay-pin")
            draft.set(f"door.{name}", None)
        return
    _ask_chip(talk)
    # A wrong guess at either would leave the door unlocked, so a new relay has no defaults.
    known, level = door.relay_pin is not None, "high" if door.relay_active_high else "low"
    question = "Does a power cut leave the lock locked (fail_secure) or free (fail_safe)"
    draft.set("door.lock", talk.ask("lock", question, door.lock if known else None, LOCKS))
    question = "Which level switches the relay on (its board may say 'low level trigger')"
    level = talk.ask("relay_active", question, level if known else None, LEVELS)
    draft.set("door.relay_active_high", level == "high")
    draft.set("door.relay_pin", relay)
    pins = {
        "door.exit_pin": _ask_pin(talk, "exit_pin", "The exit button's GPIO number, or none"),
        "door.contact_pin": _ask_pin(talk, "contact_pin", "The door contact's, or none"),
    }
    for key, number in pins.items():
        draft.set(key, number)


def _present_reader(readers: ReaderSettings, use: str) -> str:
    if use == "card" and readers.pins:
        return f"wiegand:{readers.wiegand_d0_pin},{readers.wiegand_d1_pin}"
    return str(getattr(readers, f"usb_{use}") or getattr(readers, f"serial_{use}") or "none")


def _set_reader(talk: Dialogue, use: str, answer: str) -> None:
    keys: dict[str, object] = {f"usb_{use}": None, f"serial_{use}": None}
    if use == "card":
        keys |= {"wiegand_d0_pin": None, "wiegand_d1_pin": None}
    if use == "card" and (wires := re.fullmatch(r"wiegand:\s*(\d+)\s*,\s*(\d+)", answer)):
        keys |= {"wiegand_d0_pin": int(wires[1]), "wiegand_d1_pin": int(wires[2])}
    elif answer.startswith("/"):
        keys[f"{'usb' if answer.startswith('/dev/input/') else 'serial'}_{use}"] = Path(answer)
    elif answer != "none":
        raise BadInput(f"a reader is a path under /dev, wiegand:D0,D1 or none, not {answer!r}")
    for key, value in keys.items():
        talk.draft.set(f"readers.{key}", value)


def ask_readers(talk: Dialogue) -> None:
    found = [str(reader.path) for reader in list_readers()]
    questions = {
        ("card", "reader"): "Card reader (a device, wiegand:D0,D1 with its GPIO numbers, or none)",
        ("keypad", "keypad"): "Keypad of its own (a device, or none)",
    }
    for (use, name), question in questions.items():
        default = present = _present_reader(talk.draft.settings.readers, use)
        # Never unasked: an installer's keyboard looks just like a reader.
        if talk.interactive and (use, present, len(found)) == ("card", "none", 1):
            default = found[0]
        if (answer := talk.pick(name, question, found, default)) != present:
            _set_reader(talk, use, answer)
    settings = talk.draft.settings
    card, keypad = (_present_reader(settings.readers, use) for use in ("card", "keypad"))
    if settings.access.mode == "auto" and card == "none" != keypad:
        talk.draft.set("access.mode", "pin_and_ear")


def try_lock(talk: Dialogue) -> int:
    """Until the installer has seen it work. Gives the number of times that it was unlocked."""
    clicks = 0
    while talk.draft.settings.door.relay_pin is not None and talk.confirm(
        "click", "Unlock the door for a second, to try it?", default=True
    ):
        with talk.as_daemon():
            click_relay(talk.draft.settings, talk.cli.data_dir)
        clicks += 1
        talk.report("click", "The relay has clicked.")
        if not talk.interactive or click.confirm(
            "Did it open, and is it locked now?", None, err=True
        ):
            break
        for name in ("relay_pin", "lock", "relay_active", "click"):
            talk.given[name] = None
        ask_lock(talk)
    return clicks


def learn_card(talk: Dialogue) -> str | None:
    """Gives the first person their card, and returns their name."""
    settings, card = talk.cli.settings, talk.given["card"]
    if not (card or talk.given["person"] or _present_reader(settings.readers, "card") != "none"):
        return None
    person: str = talk.ask("person", "Who gets the first card (a name, or none)", "none")
    if person == "none":
        return None
    if not card:
        talk.cli.out.note("Show their card to the reader now.")
        with talk.as_daemon():
            card = wait_for_card(settings, talk.cli.data_dir, CARD_SECONDS)
    if not card:
        raise DeviceFault(f"no card came in {CARD_SECONDS} s: check the reader, or give --card")
    with suppress(UnknownPerson):
        talk.run("people", "set", f"--card={card}", "--", person)
        return person
    talk.run("people", "add", "--", person)
    talk.run("people", "set", f"--card={card}", "--", person)
    return person

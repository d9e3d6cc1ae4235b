import time
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.access.rules import guards_a_door, mode_of
from edge_ear.events import Reason
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Backend, Here

router = APIRouter(prefix="/kiosk", tags=["kiosk"])
SHOWN_SECONDS = 2.0


class Outcome(BaseModel):
    number: int
    state: Literal["granted", "denied", "try_again", "fault"]
    person: str | None


class Screen(BaseModel):
    mode: str
    walk_up: bool
    may_identify: bool = Field(description="Whether a kiosk may start an attempt with no PIN.")
    lockdown: bool
    waiting: Literal["need_ear", "need_pin"] | None = Field(description="After a card or PIN.")
    hint: str | None = Field(description="For that person, such as `other_ear` or `wait`.")
    outcome: Outcome | None = Field(
        description="The door's decision of the last 2 s. Only for showing: it is not yours."
    )


def kiosk_may_identify(here: Backend) -> bool:
    """At a door, that would say "Welcome" and open nothing."""
    settings = here.terminal.settings
    return mode_of(settings) == "ear" and not guards_a_door(settings)


def _outcome(here: Backend) -> Outcome | None:
    if here.door_decision is None:
        return None
    number, when, event = here.door_decision
    reason = event.details["reason"]
    if time.monotonic() - when > SHOWN_SECONDS or reason == Reason.CANCELLED:
        return None
    state: Any = {Reason.TIMEOUT: "try_again", Reason.FAULT: "fault"}.get(reason, str(event.event))
    person = event.person if state == "granted" and here.settings.kiosk_shows_name else None
    return Outcome(number=number, state=state, person=person)


@router.get("", dependencies=[needs("kiosk")])
async def screen(here: Here) -> Screen:
    """What a screen beside the door should show. Right: `kiosk`."""
    settings, attempt = here.terminal.settings, here.terminal.current_attempt()
    status = attempt.status() if attempt and attempt.kind in ("card", "pin") else {}
    state = status.get("state")
    return Screen(
        mode=mode_of(settings),
        walk_up=settings.attempts.walk_up and mode_of(settings) == "ear",
        may_identify=kiosk_may_identify(here),
        lockdown=here.terminal.door_state()["lockdown"],
        waiting=state if state in ("need_ear", "need_pin") else None,
        hint=status.get("hint"),
        outcome=_outcome(here),
    )

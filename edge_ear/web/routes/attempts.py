from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from edge_ear.errors import BadInput
from edge_ear.terminal.attempts.attempt import Allowed, Attempt
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.daemon import LONGEST_ATTEMPT, MOST_SAMPLES
from edge_ear.types import Side
from edge_ear.web.auth.accounts import Account, Right
from edge_ear.web.auth.callers import Anyone, Token, require
from edge_ear.web.backend import Backend, Here
from edge_ear.web.fed_capture import FedCapture
from edge_ear.web.inputs import Body, Card, Id, Name, Pin
from edge_ear.web.routes.door import Deadline, require_fresh
from edge_ear.web.routes.kiosk import kiosk_may_identify
from edge_ear.web.routes.people import find_person
from edge_ear.web.routes.preview import newest

router = APIRouter(prefix="/attempts", tags=["attempts"])
FED_SECONDS = 30
Kind = Literal["verify", "identify", "capture", "pin", "card"]
State = Literal[
    "need_ear", "need_pin", "granted", "denied", "captured", "try_again", "cancelled", "fault"
]
# A card's number is no secret, so typing one in takes the same right as opening the door.
_RIGHTS: dict[Kind, Right] = {
    "verify": "verify",
    "identify": "verify",
    "capture": "enroll",
    "pin": "kiosk",
    "card": "unlock",
}


class Start(Body):
    kind: Kind
    name: Name | None = Field(None, description="For `verify`: an id, a number or a name.")
    pin: Pin | None = Field(None, description="For `pin`.")
    card: Card | None = Field(None, description="For `card`.")
    samples: int = Field(5, ge=1, le=MOST_SAMPLES, description="For `capture`.")
    to_enrol: bool = Field(
        True,
        description="False lets `capture` take any usable picture, for `/candidates/captured`.",
    )
    seconds: float | None = Field(
        None, gt=0, le=LONGEST_ATTEMPT, description="Not for a PIN or card."
    )
    sweep: bool = Field(
        False, description="Lets `capture` guide a slow turn, and keep varied views."
    )
    fed: bool = Field(False, description="Lets `capture` take its frames from `/guide`.")

    def check(self) -> None:
        for field, owner in (("name", "verify"), ("pin", "pin"), ("card", "card")):
            if (getattr(self, field) is not None) != (self.kind == owner):
                raise BadInput(f"`{field}` is needed for the kind {owner}, and for no other")
        if (self.sweep or self.fed) and self.kind != "capture":
            raise BadInput("`sweep` and `fed` are only for the kind capture")


class Status(BaseModel):
    id: str
    kind: Kind
    state: State
    finished: bool
    hint: str | None = Field(description="What the person should change, such as `too_far`.")
    quality: float | None
    frames: int
    wanted: int
    missing: list[str] = Field(description="The hints that would still add a view to a sweep.")
    sides: list[Side] = Field(description="Of the samples that were captured.")
    person: str | None = Field(description="Only if granted.")
    person_id: str | None
    reason: str | None
    score: float | None
    threshold: float | None


def status_of(here: Backend, attempt: Attempt, caller: Account) -> Status:
    """A kiosk is never told why: `wrong_pin` beside `no_match` would show which PINs exist."""
    status = attempt.status()
    decision, state = status["decision"] or {}, status["state"]
    trusted = caller.may("verify") and attempt.kind in ("verify", "identify")
    named = state == "granted" and (trusted or here.settings.kiosk_shows_name)
    return Status(
        **{
            key: status[key]
            for key in ("id", "kind", "state", "hint", "quality", "frames", "wanted", "missing")
        },
        finished=state not in ("need_ear", "need_pin"),
        sides=[sample.side for sample in attempt.samples],
        person=decision.get("person") if named else None,
        person_id=decision.get("person_id") if named and trusted else None,
        reason=status["reason"] if trusted or state == "try_again" else None,
        score=decision.get("score") if trusted else None,
        threshold=decision.get("threshold") if trusted else None,
    )


def _rights_for(here: Backend, start: Start) -> tuple[Right, ...]:
    if start.kind == "identify" and here.has_camera and kiosk_may_identify(here):
        return "verify", "kiosk"
    if start.kind == "capture" and not start.to_enrol:
        return "enroll", "candidates"
    return (_RIGHTS[start.kind],)


def _begin(here: Backend, start: Start, allowed: Allowed) -> Attempt:
    order = CaptureOrder(start.samples, start.to_enrol, start.sweep)
    if start.fed:
        return FedCapture(here.recognizer, order, start.seconds or FED_SECONDS, allowed)
    if start.pin is not None:
        return here.terminal.submit_pin(start.pin, allowed)
    if start.card is not None:
        return here.terminal.submit_card(start.card, allowed)
    newest(here)
    claimed = find_person(here, start.name) if start.name else None
    return here.terminal.start_attempt(
        start.kind, claimed, seconds=start.seconds, allowed=allowed, **vars(order)
    )


@router.post("", status_code=201)
def start_attempt(
    here: Here, caller: Anyone, token: Token, deadline: Deadline, start: Start
) -> Status:
    """Uses only frames taken from now on, and only you can read its result.

    - `verify`, `identify` (right: `verify`) and `capture` (`enroll`) never open the door.
      With no door, where an ear alone is enough, `kiosk` may `identify` too.
    - `pin` (`kiosk`) and `card` (`unlock`) act as the reader would, and do open it.

    It is cancelled if your token is revoked or you sign out.
    """
    require(caller, *_rights_for(here, start))
    require_fresh(deadline)
    start.check()
    if start.kind in ("pin", "card"):
        here.pins.spend(caller.id)
    attempt = _begin(here, start, partial(here.sessions.counts, token))
    here.attempts.keep(attempt, caller)
    return status_of(here, attempt, caller)


@router.get("/{attempt_id}")
async def poll_attempt(
    here: Here,
    caller: Anyone,
    attempt_id: Id,
    wait: Annotated[float, Query(ge=0, le=30, description="Seconds to wait for its end.")] = 0,
) -> Status:
    attempt = here.attempts.get(attempt_id, caller)
    await here.until(lambda: attempt.finished, wait)
    return status_of(here, attempt, caller)


@router.delete("/{attempt_id}", status_code=204)
async def cancel_attempt(here: Here, caller: Anyone, attempt_id: Id) -> None:
    """Stops it if it is under way, and forgets its result and samples."""
    here.attempts.get(attempt_id, caller).cancel()
    here.attempts.forget(attempt_id, caller)

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from edge_ear.errors import BadInput
from edge_ear.people.person import clean_card, clean_pin
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.daemon import LONGEST_ATTEMPT, MOST_SAMPLES
from edge_ear.types import Side
from edge_ear.web.auth.accounts import Account, Right
from edge_ear.web.routes.preview import newest
from edge_ear.web.site import Anyone, Body, Code, Here, Name, Site, require

router = APIRouter(prefix="/attempts", tags=["attempts"])
AttemptId = Annotated[str, Path(max_length=64)]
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
    name: Name | None = Field(None, description="For `verify`.")
    pin: Code | None = Field(None, description="For `pin`.")
    card: Code | None = Field(None, description="For `card`.")
    samples: int = Field(5, ge=1, le=MOST_SAMPLES, description="For `capture`.")
    seconds: float | None = Field(
        None, gt=0, le=LONGEST_ATTEMPT, description="Not for a PIN or card."
    )


class Status(BaseModel):
    id: str
    kind: Kind
    state: State
    finished: bool
    hint: str | None = Field(description="What the person should change, such as `too_far`.")
    quality: float | None
    frames: int
    wanted: int
    sides: list[Side] = Field(description="Of the samples that were captured.")
    person: str | None = Field(description="Only if granted.")
    reason: str | None
    score: float | None
    threshold: float | None


def _status(site: Site, attempt: Attempt, caller: Account) -> Status:
    """A kiosk is never told why: `wrong_pin` beside `no_match` would show which PINs exist."""
    status = attempt.status()
    decision, state = status["decision"] or {}, status["state"]
    trusted = caller.may("verify") and attempt.kind in ("verify", "identify")
    named = state == "granted" and (trusted or site.settings.kiosk_shows_name)
    return Status(
        **{
            key: status[key]
            for key in ("id", "kind", "state", "hint", "quality", "frames", "wanted")
        },
        finished=state not in ("need_ear", "need_pin"),
        sides=[sample.side for sample in attempt.samples],
        person=decision.get("person") if named else None,
        reason=status["reason"] if trusted or state == "try_again" else None,
        score=decision.get("score") if trusted else None,
        threshold=decision.get("threshold") if trusted else None,
    )


@router.post("", status_code=201)
def start_attempt(site: Here, caller: Anyone, start: Start) -> Status:
    """Uses only frames taken from now on, and only you can read its result.

    - `verify`, `identify` (right: `verify`) and `capture` (`enroll`) never open the door.
      With no door, where an ear alone is enough, `kiosk` may `identify` too.
    - `pin` (`kiosk`) and `card` (`unlock`) act as the reader would, and do open it.
    """
    terminal, kind = site.terminal, start.kind
    if not (kind == "identify" and site.kiosk_may_identify and caller.may("kiosk")):
        require(caller, _RIGHTS[kind])
    for field, owner in (("name", "verify"), ("pin", "pin"), ("card", "card")):
        if (getattr(start, field) is not None) != (kind == owner):
            raise BadInput(f"`{field}` is needed for the kind {owner}, and for no other")
    if start.pin is not None:
        site.pins.spend(caller.id)
        attempt = terminal.submit_pin(clean_pin(start.pin))
    elif start.card is not None:
        site.pins.spend(caller.id)
        attempt = terminal.submit_card(clean_card(start.card))
    else:
        newest(site)
        attempt = terminal.start_attempt(
            kind, start.name, samples=start.samples, seconds=start.seconds
        )
    site.attempts.keep(attempt, caller)
    return _status(site, attempt, caller)


@router.get("/{attempt_id}")
async def poll_attempt(
    site: Here,
    caller: Anyone,
    attempt_id: AttemptId,
    wait: Annotated[float, Query(ge=0, le=30, description="Seconds to wait for its end.")] = 0,
) -> Status:
    attempt = site.attempts.get(attempt_id, caller)
    await site.until(lambda: attempt.finished, wait)
    return _status(site, attempt, caller)


@router.delete("/{attempt_id}", status_code=204)
async def cancel_attempt(site: Here, caller: Anyone, attempt_id: AttemptId) -> None:
    """Stops it if it is under way, and forgets its result and samples."""
    site.attempts.get(attempt_id, caller).cancel()
    site.attempts.forget(attempt_id)

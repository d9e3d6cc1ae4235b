from datetime import datetime
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from edge_ear.events import Kind
from edge_ear.fleet.status import role
from edge_ear.people import name_key
from edge_ear.web.auth.accounts import RIGHTS, Account, Right
from edge_ear.web.auth.callers import Anyone, Token
from edge_ear.web.auth.sessions import sign_out_code
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Body, Code, Name
from edge_ear.web.problems import Refused, unauthorised

router = APIRouter(tags=["signing in"])


class FromPage(Body):
    page: Literal["console", "handheld"] = Field(
        "console", description="Whose idle time ends the session."
    )


class Login(FromPage):
    name: Name
    password: Code


class Setup(Login):
    code: Code


class NewPassword(FromPage):
    old: Code
    new: Code


class Logout(Body):
    code: Code


class SignedIn(BaseModel):
    token: str
    sign_out_code: str = Field(description="For `/logout`, once the token has been forgotten.")


class Caller(BaseModel):
    name: str
    kind: Literal["operator", "token"]
    rights: list[Right]
    all_rights: list[Right]
    console_idle_seconds: int
    handheld_idle_seconds: int
    demo: bool
    camera: bool = Field(description="Whether this device has one.")
    door: bool = Field(description="Whether this device has a relay.")
    role: Literal["station", "terminal"] | None = Field(description="Its place in a fleet.")
    device: str | None = Field(description="Its name in that fleet.")
    now: str = Field(description="Its local time.")


def _operator(here: Backend, request: Request, name: str, password: str) -> Account | None:
    """Tries are counted before the slow hash, so that many at once gain nothing."""
    address, key = request.client and request.client.host, name_key(name)
    counted = [
        (here.sign_ins, (address, key)),
        (here.sign_ins_in_all, ("address", address)),
        (here.sign_ins_in_all, ("name", key)),
    ]
    for limit, who in counted:
        limit.spend(who)
    account = here.accounts.by_password(name, password)
    if account:
        for limit, who in counted:
            limit.refund(who)
    else:  # not the name, which may be a password typed in the wrong box
        here.device.events.emit(Kind.SIGN_IN_FAILED, address=address)
    return account


def _begin(here: Backend, account: Account, asked: FromPage) -> SignedIn:
    token = here.sessions.begin(account, getattr(here.settings, f"{asked.page}_idle_seconds"))
    return SignedIn(token=token, sign_out_code=sign_out_code(token))


def _end(here: Backend, code: str) -> None:
    here.sessions.end(code)
    here.attempts.end_lapsed()


@router.post("/setup")
def set_up(here: Here, setup: Setup) -> SignedIn:
    """Spend the code of a set-up link on an operator."""
    account = here.accounts.set_up(setup.code, setup.name, setup.password)
    if account is None:
        message = (
            "this link is used or out of date: "
            "`edge-ear token setup-link` or `edge-ear phone` makes another"
        )
        raise Refused(403, "bad_link", message)
    return _begin(here, account, setup)


@router.post("/login")
def sign_in(here: Here, request: Request, login: Login) -> SignedIn:
    """An operator's password, for a token that ends when it is left idle."""
    account = _operator(here, request, login.name, login.password)
    if account is None:
        raise unauthorised("the name or password is wrong")
    here.device.events.emit(Kind.SIGNED_IN, operator=account.name)
    return _begin(here, account, login)


@router.post("/logout", status_code=204)
def sign_out_by_code(here: Here, logout: Logout) -> None:
    """Ends the session that this `sign_out_code` came with. Needs no token."""
    _end(here, logout.code)


@router.get("/session")
def who_am_i(here: Here, caller: Anyone) -> Caller:
    """The caller, and what this device is."""
    gallery = here.gallery
    return Caller(
        name=caller.name,
        kind=caller.kind,
        rights=[right for right in RIGHTS if caller.may(right)],
        all_rights=list(RIGHTS),
        console_idle_seconds=here.settings.console_idle_seconds,
        handheld_idle_seconds=here.settings.handheld_idle_seconds,
        demo=here.stage is not None,
        camera=here.has_camera,
        door=here.device.door_state()["configured"],
        role=role(gallery),
        device=gallery.name,
        now=datetime.now().isoformat(timespec="seconds"),
    )


@router.delete("/session", status_code=204)
def sign_out(here: Here, token: Token, _: Anyone) -> None:
    """Its attempts end with it. An API token is not affected: remove its account instead."""
    _end(here, sign_out_code(token))


@router.post("/password")
def change_password(
    here: Here, request: Request, caller: Anyone, passwords: NewPassword
) -> SignedIn:
    """An operator's own. Their other sessions end."""
    if caller.kind != "operator" or not _operator(here, request, caller.name, passwords.old):
        raise Refused(403, "wrong_password", "the old password is wrong", field="old")
    return _begin(here, here.accounts.change_password(caller, passwords.new), passwords)

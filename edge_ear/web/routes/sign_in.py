from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from edge_ear.people.person import name_key
from edge_ear.web.auth.accounts import RIGHTS, Account, Right
from edge_ear.web.problems import Refused, unauthorised
from edge_ear.web.site import Anyone, Body, Code, Here, Name, Site

router = APIRouter(tags=["signing in"])


class Login(Body):
    name: Name
    password: Code


class Setup(Login):
    code: Code


class NewPassword(Body):
    old: Code
    new: Code


class SignedIn(BaseModel):
    token: str


class Caller(BaseModel):
    name: str
    kind: Literal["operator", "token"]
    rights: list[Right]
    console_idle_seconds: int
    handheld_idle_seconds: int
    demo: bool


def _operator(site: Site, request: Request, name: str, password: str) -> Account | None:
    """Tries are counted before the slow hash, so that many at once gain nothing."""
    address, key = request.client and request.client.host, name_key(name)
    counted = [
        (site.sign_ins, (address, key)),
        (site.sign_ins_in_all, ("address", address)),
        (site.sign_ins_in_all, ("name", key)),
    ]
    for limit, who in counted:
        limit.spend(who)
    account = site.accounts.by_password(name, password)
    if account:
        for limit, who in counted:
            limit.refund(who)
    else:  # not the name, which may be a password typed in the wrong box
        site.terminal.events.emit("sign_in_failed", address=address)
    return account


@router.post("/setup")
def set_up(site: Here, setup: Setup) -> SignedIn:
    """Spend the code of a set-up link on an administrator."""
    account = site.accounts.set_up(setup.code, setup.name, setup.password)
    if account is None:
        message = "this link is used or out of date: `edge-ear token setup-link` makes another"
        raise Refused(403, "bad_link", message)
    return SignedIn(token=site.sessions.begin(account))


@router.post("/login")
def sign_in(site: Here, request: Request, login: Login) -> SignedIn:
    """An operator's password, for a token that ends when it is left idle."""
    account = _operator(site, request, login.name, login.password)
    if account is None:
        raise unauthorised("the name or password is wrong")
    site.terminal.events.emit("signed_in", operator=account.name)
    return SignedIn(token=site.sessions.begin(account))


@router.get("/session")
async def who_am_i(site: Here, caller: Anyone) -> Caller:
    return Caller(
        name=caller.name,
        kind=caller.kind,
        rights=[right for right in RIGHTS if caller.may(right)],
        console_idle_seconds=site.settings.console_idle_seconds,
        handheld_idle_seconds=site.settings.handheld_idle_seconds,
        demo=site.stage is not None,
    )


@router.delete("/session", status_code=204)
async def sign_out(site: Here, request: Request, _: Anyone) -> None:
    """An API token is not affected: remove its account instead."""
    site.sessions.end(request.state.token)


@router.post("/password")
def change_password(
    site: Here, request: Request, caller: Anyone, passwords: NewPassword
) -> SignedIn:
    """An operator's own. Their other sessions end."""
    if caller.kind != "operator" or not _operator(site, request, caller.name, passwords.old):
        raise Refused(403, "wrong_password", "the old password is wrong")
    return SignedIn(token=site.sessions.begin(site.accounts.change_password(caller, passwords.new)))

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from edge_ear.errors import BadInput
from edge_ear.web.auth.accounts import Right
from edge_ear.web.auth.callers import Admin
from edge_ear.web.backend import Here
from edge_ear.web.inputs import Body, Code, Id, Name
from edge_ear.web.problems import Refused

router = APIRouter(prefix="/accounts", tags=["accounts"])


class NewAccount(Body):
    name: Name
    rights: list[Right] = Field(min_length=1, max_length=20)
    password: Code | None = Field(None, description="Makes an operator. Without it, a token.")


class Account(BaseModel):
    id: str
    name: str
    kind: Literal["operator", "token"]
    rights: list[Right]


class Added(BaseModel):
    account: Account
    token: str | None = Field(description="Shown only this once.")


@router.get("", response_model=list[Account])
def list_accounts(here: Here, _: Admin) -> Any:
    """Right: `admin`."""
    return [account.as_dict() for account in here.accounts.everyone()]


@router.post("", status_code=201, response_model=Added)
def add_account(here: Here, caller: Admin, new: NewAccount) -> Any:
    """Right: `admin`."""
    if new.password is None:
        account, token = here.accounts.add_token(new.name, new.rights, caller.name)
        return {"account": account.as_dict(), "token": token}
    account = here.accounts.add_operator(new.name, new.password, new.rights, caller.name)
    return {"account": account.as_dict(), "token": None}


@router.delete("/{account_id}", status_code=204)
def remove_account(here: Here, caller: Admin, account_id: Id) -> None:
    """It stops working at once, and so do its attempts. Right: `admin`."""
    account = here.accounts.get(account_id)
    if account is None:
        raise Refused(404, "unknown_account", "there is no such operator or token")
    if account.id == caller.id:
        raise BadInput("you cannot remove your own account: ask another administrator")
    here.accounts.remove(account, caller.name)
    here.attempts.end_lapsed()

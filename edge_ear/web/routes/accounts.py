from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from edge_ear.errors import BadInput
from edge_ear.web.auth.accounts import Account, Right
from edge_ear.web.problems import Refused
from edge_ear.web.site import Body, Code, Here, Name, needs

router = APIRouter(prefix="/accounts", tags=["accounts"])
Admin = Annotated[Account, needs("admin")]


class NewAccount(Body):
    name: Name
    rights: list[Right] = Field(min_length=1, max_length=20)
    password: Code | None = Field(None, description="Makes an operator. Without it, a token.")


class Added(BaseModel):
    account: Account
    token: str | None = Field(description="Shown only this once.")


@router.get("")
def list_accounts(site: Here, _: Admin) -> list[Account]:
    """Right: `admin`."""
    return site.accounts.everyone()


@router.post("", status_code=201)
def add_account(site: Here, caller: Admin, new: NewAccount) -> Added:
    """Right: `admin`."""
    if new.password is None:
        account, token = site.accounts.add_token(new.name, new.rights, caller.name)
        return Added(account=account, token=token)
    account = site.accounts.add_operator(new.name, new.password, new.rights, caller.name)
    return Added(account=account, token=None)


@router.delete("/{account_id}", status_code=204)
def remove_account(
    site: Here, caller: Admin, account_id: Annotated[str, Path(max_length=64)]
) -> None:
    """It stops working at once. Right: `admin`."""
    account = site.accounts.get(account_id)
    if account is None:
        raise Refused(404, "unknown_account", "there is no such operator or token")
    if account == caller:
        raise BadInput("you cannot remove your own account: ask another administrator")
    site.accounts.remove(account, caller.name)

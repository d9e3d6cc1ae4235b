"""How a route asks who is calling, and for a right."""

from typing import Annotated, Any

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer

from edge_ear.web.auth.accounts import Account, Right
from edge_ear.web.problems import Refused

_bearer = HTTPBearer(scheme_name="token", auto_error=False)


def require(caller: Account, *any_of: Right) -> None:
    if any_of and not caller.may(*any_of):
        raise Refused(403, "forbidden", f"this needs the right {' or '.join(any_of)}")


def needs(*any_of: Right) -> Any:
    """The caller, whom the guard has identified. With no rights named, any caller will do."""

    async def caller(request: Request, _: Annotated[object, Depends(_bearer)]) -> Account:
        require(request.state.caller, *any_of)
        return request.state.caller

    return Security(caller)


async def _token(request: Request) -> str:
    return request.state.token


Anyone = Annotated[Account, needs()]
Verifier = Annotated[Account, needs("verify")]
Enroller = Annotated[Account, needs("enroll")]
Keyholder = Annotated[Account, needs("unlock")]
Admin = Annotated[Account, needs("admin")]
Token = Annotated[str, Depends(_token)]

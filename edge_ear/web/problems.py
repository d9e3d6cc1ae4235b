"""Every failure as one shape of JSON, in words for people."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from edge_ear import errors
from edge_ear.fleet.review import UnknownItem
from edge_ear.spreadsheets import NeedsMapping, TooManyMissing
from edge_ear.terminal import Busy
from edge_ear.terminal.door.entrance import CommandExpired
from edge_ear.types import Skipped

_OURS: dict[type, tuple[int, str]] = {
    errors.UnknownPerson: (404, "unknown_person"),
    errors.AmbiguousPerson: (400, "ambiguous_person"),
    errors.AlreadyTaken: (409, "exists"),
    errors.StaleChange: (409, "changed_meanwhile"),
    errors.BadInput: (400, "bad_input"),
    errors.NoUsableEar: (422, "no_ear"),
    errors.EnrolmentRefused: (409, "refused"),
    NeedsMapping: (400, "needs_mapping"),
    TooManyMissing: (409, "too_many_missing"),
    UnknownItem: (404, "unknown_item"),
    Busy: (409, "busy"),
    CommandExpired: (408, "stale"),
    errors.EdgeEarError: (503, "device_fault"),
}
_UNREADABLE = "the request cannot be read: send JSON in UTF-8, or files as multipart/form-data"
_FRAMEWORKS = {
    404: ("not_found", "there is nothing at this address: /v1/docs lists every call"),
    405: ("wrong_method", "this address does not take that method: /v1/docs lists every call"),
}
# By pydantic's code for the fault, or by the start of that code.
_WANTED = {
    "missing": "is needed",
    "string_too_short": "cannot be empty",
    "string_too_long": "has at most {max_length} characters",
    "too_short": "cannot be empty",
    "too_long": "holds at most {max_length}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "literal_error": "must be {expected}",
    "string": "must be text",
    "bool": "must be true or false",
    "int": "must be a whole number",
    "float": "must be a number",
    "list": "must be a list",
    "dict": "must be a JSON object",
    "model": "must be a JSON object",
    "json": "must be JSON",
}


class Problem(BaseModel):
    """Why a request was refused."""

    error: str = Field(description="One line for a person.")
    reason: str = Field(description="A code for a program.")
    field: str | None = Field(None, description="The field at fault, where that is known.")
    skipped: list[Skipped] = Field([], description="Each uploaded file that could not be used.")
    missing: int | None = Field(None, description="How many people a sync would suspend.")


class Refused(HTTPException):
    """A refusal that only HTTP has."""

    def __init__(
        self,
        status: int,
        reason: str,
        message: str,
        headers: dict[str, str] | None = None,
        field: str | None = None,
    ) -> None:
        super().__init__(status, message, headers)
        self.reason, self.field = reason, field


def unauthorised(
    message: str = "sign in, or send `Authorization: Bearer TOKEN`", reason: str = "unauthorised"
) -> Refused:
    return Refused(401, reason, message, {"WWW-Authenticate": "Bearer"})


def no_such_field(name: str, known: Iterable[str] = ()) -> str:
    takes = f": it takes {', '.join(known)}" if known else ""
    return f"this call has no field called {name[:100]!r}{takes}"


def _in_words(fault: Mapping[str, Any]) -> Refused:
    """Never with the value itself, which may be a password."""
    code, context = fault["type"], fault.get("ctx", {})
    field = next((part[:100] for part in fault["loc"][1:] if isinstance(part, str)), None)
    if code == "extra_forbidden":
        message = no_such_field(str(fault["loc"][-1]))
    elif code == "value_error":
        message = str(context["error"])
        if "UploadFile" in message:
            message = f"{field} must be sent as a file, with a file name"
    elif field is None:
        message = _UNREADABLE
    else:
        wanted = _WANTED.get(code) or _WANTED.get(code.partition("_")[0], "is not valid")
        message = f"{field.replace('_', ' ')} {wanted.format(**context)}"
    return Refused(400, "bad_input", message, field=field)


def as_response(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = error.errors()  # a misspelt field explains one that is missing
        error = _in_words(min(faults, key=lambda fault: fault["type"] != "extra_forbidden"))
    headers, message = None, str(error)
    if isinstance(error, Refused):
        status, reason, message = error.status_code, error.reason, error.detail
        headers = error.headers
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        reason, message = _FRAMEWORKS.get(status, ("bad_input", _UNREADABLE))
    elif not isinstance(error, errors.EdgeEarError):
        status, reason, message = 500, "bug", "the server could not do that: see its log"
    else:
        status, reason = next(_OURS[kind] for kind in type(error).__mro__ if kind in _OURS)
    problem = {
        "error": message,
        "reason": getattr(error, "reason", reason),
        "field": getattr(error, "field", None),
    }
    problem |= {
        name: getattr(error, name) for name in ("skipped", "missing") if hasattr(error, name)
    }
    return Response(json.dumps(problem, default=vars), status, headers, "application/json")


async def handle(_: Request, error: Exception) -> Response:
    return as_response(error)

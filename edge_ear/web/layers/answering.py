"""Every request gets an answer in time, with the same protective headers."""

import asyncio
import logging
import math
import time
import traceback
from collections.abc import Container
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edge_ear.web.problems import Refused, as_response
from edge_ear.web.stalls import Stalls

log = logging.getLogger(__name__)

SECONDS, UPLOAD_SECONDS = 60, 300
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        b"media-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        b"frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def _stated_time(scope: Scope) -> float:
    """`Given-At`, on the clock that `Server-Clock` shows. It can only make a command older."""
    if (header := Headers(scope=scope).get("given-at")) is None:
        return math.inf
    with suppress(ValueError):
        if float(header) <= time.monotonic() + 1:  # a later one is from before a reboot
            return float(header)
    return -math.inf


class Answering:
    """A thread cannot be stopped, so work that is late goes on, and only its answer is dropped.

    It notes `given` and `answer_by` in the request's state, both on `time.monotonic()`.
    """

    def __init__(self, app: ASGIApp, stalls: Stalls, uploads: Container[str]) -> None:
        self._app, self._stalls, self._uploads = app, stalls, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        seconds = UPLOAD_SECONDS if scope["path"] in self._uploads else SECONDS
        given = min(self._stalls.given(), _stated_time(scope))
        scope.setdefault("state", {}).update(given=given, answer_by=time.monotonic() + seconds)
        begun = given_up = False

        async def with_headers(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun, clock = True, (b"server-clock", b"%.3f" % time.monotonic())
                message["headers"] = [*message.get("headers", ()), *_HEADERS, clock]
            await send(message)

        async def unless_late(message: Message) -> None:
            if not given_up:
                await with_headers(message)

        async def work() -> None:
            try:
                await self._app(scope, receive, unless_late)
            except Exception as error:  # logged without its message, which may name somebody
                place = "".join(traceback.format_tb(error.__traceback__))
                log.error("a request failed with %s:\n%s", type(error).__name__, place)
                if not begun:
                    await as_response(error)(scope, receive, unless_late)

        working = asyncio.create_task(work())
        try:
            await asyncio.wait([working], timeout=seconds)
            if not (begun or working.done()):
                given_up = True
                message = (
                    f"no answer within {seconds} s: it may yet be done, so look before repeating"
                )
                await as_response(Refused(503, "too_slow", message))(scope, receive, with_headers)
            await working
        finally:
            working.cancel()

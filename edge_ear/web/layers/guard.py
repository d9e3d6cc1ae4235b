"""Who may send what, settled before any of the body is read."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edge_ear.errors import EdgeEarError
from edge_ear.settings.web import is_loopback
from edge_ear.web.auth.accounts import Account
from edge_ear.web.auth.callers import require
from edge_ear.web.backend import Backend
from edge_ear.web.layers.uploading import Upload
from edge_ear.web.problems import Refused, as_response, unauthorised

SMALL_BODY = 64_000
SILENT_SECONDS = 30
PUBLIC = {
    f"/v1/{name}"
    for name in ("login", "logout", "setup", "openapi.json", "docs", "kiosk/wording", "wording")
}


def _names_loopback(host: str) -> bool:
    with suppress(ValueError):
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    return False


def _from_another_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _too_large(limit: int) -> Refused:
    return Refused(413, "too_large", f"that is too large: this call takes up to {limit:,} bytes")


def _limited(receive: Receive, limit: int) -> Receive:
    """A chunked body states no length."""
    left, more = limit, True

    async def limited() -> Message:
        nonlocal left, more
        try:
            async with asyncio.timeout(SILENT_SECONDS if more else None):
                message = await receive()
        except TimeoutError:
            raise Refused(408, "too_slow", "the request stopped arriving") from None
        left, more = left - len(message.get("body", b"")), message.get("more_body", False)
        if left < 0:
            raise _too_large(limit)
        return message

    return limited


class Guard:
    """There are no cookies, so a browser never lends its credentials to another site's page."""

    def __init__(self, app: ASGIApp, backend: Backend, uploads: Mapping[str, Upload]) -> None:
        self._app, self._backend, self._uploads = app, backend, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._admit(scope, receive, send)
        except (HTTPException, EdgeEarError) as error:
            await as_response(error)(scope, receive, send)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, path = Headers(scope=scope), scope["path"]
        self._check_origin(scope, headers)
        upload = self._uploads.get(path)
        if path.startswith("/v1/") and path not in PUBLIC:
            caller = await self._identify(scope, headers)
            if upload:
                require(caller, *upload.rights)
            if upload and upload.rate:
                upload.rate.spend(caller.id)
        limit = upload.most_bytes if upload else SMALL_BODY
        if int(headers.get("content-length", 0)) > limit:
            raise _too_large(limit)
        if upload is None:
            await self._app(scope, _limited(receive, limit), send)
            return
        async with upload.turns:
            if time.monotonic() < scope["state"]["answer_by"]:
                await self._identify(scope, headers)  # it may have been revoked while it waited
                await self._app(scope, _limited(receive, limit), send)

    def _check_origin(self, scope: Scope, headers: Headers) -> None:
        path = scope["path"]
        if not path.isprintable():  # the router would overlook a newline at the end; we would not
            raise HTTPException(404)
        # DNS rebinding: another site's name pointed at 127.0.0.1. With TLS the certificate fails.
        if scope["scheme"] == "http" and not _names_loopback(headers.get("host", "")):
            raise Refused(403, "wrong_host", "address this server as localhost or 127.0.0.1")
        allowed = headers.get("origin") in self._backend.settings.origins
        is_api = path.startswith("/v1/") and path != "/v1/docs"
        if is_api and not allowed and _from_another_site(headers):
            message = "another site's pages may use this API only if web.allowed_origins lists it"
            raise Refused(403, "other_site", message)

    async def _identify(self, scope: Scope, headers: Headers) -> Account:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise unauthorised()
        caller = await run_in_threadpool(self._backend.sessions.holder, token.strip())
        scope["state"].update(caller=caller, token=token.strip())
        return caller

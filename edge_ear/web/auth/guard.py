"""What every request passes before any of its body is read."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edge_ear.errors import EdgeEarError
from edge_ear.settings.web import is_loopback
from edge_ear.web import depth_wire
from edge_ear.web.auth.accounts import Account, Right
from edge_ear.web.problems import Refused, as_response, unauthorised
from edge_ear.web.site import Site, require

SMALL_BODY = 64_000
UPLOADS_AT_ONCE = 2
SILENT_SECONDS = 30

PUBLIC = {"/v1/login", "/v1/setup", "/v1/openapi.json", "/v1/docs", "/v1/kiosk/wording"}
_UPLOADS: dict[str, Right] = {
    "/v1/verify": "verify",
    "/v1/identify": "verify",
    "/v1/enroll": "enroll",
}
_DEPTH = "/v1/depth/"
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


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
    hint = " (web.max_upload_mb)" if limit > SMALL_BODY else ""
    return Refused(413, "too_large", f"this request may hold up to {limit:,} bytes{hint}")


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

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._upload_turns = asyncio.Semaphore(UPLOADS_AT_ONCE)
        self._depth_turns = asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        try:
            limit = self._admit(scope)
        except (Refused, EdgeEarError) as error:
            return await as_response(error)(scope, receive, send_with_headers)
        turn: AbstractAsyncContextManager[None] = nullcontext()
        if scope["path"] in _UPLOADS:
            turn = self._upload_turns
        elif scope["path"].startswith(_DEPTH):
            turn = self._depth_turns
        async with turn:
            return await self._app(scope, _limited(receive, limit), send_with_headers)

    def _admit(self, scope: Scope) -> int:
        """Gives the most that its body may hold."""
        headers, path, limit = Headers(scope=scope), scope["path"], SMALL_BODY
        if not path.isprintable():  # the router would overlook a newline at the end; we would not
            raise Refused(404, "not_found", "Not Found")
        # DNS rebinding: another site's name pointed at 127.0.0.1. With TLS the certificate fails.
        if scope["scheme"] == "http" and not _names_loopback(headers.get("host", "")):
            raise Refused(403, "wrong_host", "address this terminal as localhost or 127.0.0.1")
        if path.startswith("/v1/") and path != "/v1/docs" and _from_another_site(headers):
            raise Refused(403, "other_site", "other sites' pages may not use this API")
        if path.startswith("/v1/") and path not in PUBLIC:
            caller = self._identify(scope, headers)
            if path in _UPLOADS:
                require(caller, _UPLOADS[path])
                self._site.uploads.spend(caller.id)
                limit = self._site.settings.max_upload_mb * 1_000_000
            elif path.startswith(_DEPTH):
                require(caller, "depth")
                limit = depth_wire.MOST_BYTES
        if int(headers.get("content-length", 0)) > limit:
            raise _too_large(limit)
        return limit

    def _identify(self, scope: Scope, headers: Headers) -> Account:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        caller = self._site.sessions.holder(token.strip()) if scheme.lower() == "bearer" else None
        if caller is None:
            raise unauthorised()
        scope.setdefault("state", {}).update(caller=caller, token=token.strip())
        return caller

"""`Idempotency-Key`: a request that is sent again, after a lost answer, is carried out once."""

import asyncio
import hashlib
import time
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edge_ear.errors import StorageFault
from edge_ear.storage.state import State
from edge_ear.web.auth.accounts import digest
from edge_ear.web.problems import Refused

LONGEST_KEY = 200
ANSWER_SECONDS, MOST_ANSWERS = 600, 256
MOST_MARKS = 2000
_MARKS = "web/done/"


class _Answer(NamedTuple):
    request: str
    messages: list[Message]


def _fingerprint(request: Request, body: bytes) -> str:
    """A browser picks a new boundary each time that it sends the same form."""
    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    asked = f"{request.method} {request.scope['raw_path']!r} {request.scope['query_string']!r}"
    hashed = hashlib.sha256(asked.encode())
    hashed.update(body.replace(boundary, b"") if boundary else body)
    return hashed.hexdigest()


class Repeats:
    """Answers hold names and secrets, so they stay in memory, briefly. The gallery keeps only a
    mark that the key was used, which outlives a restart. A refusal leaves the key unused."""

    def __init__(self, app: ASGIApp, state: State) -> None:
        self._app, self._state = app, state
        self._answers: dict[str, _Answer] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, caller = Request(scope, receive), scope["state"].get("caller")
        key = request.headers.get("idempotency-key")
        if key is None or caller is None or request.method in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        if not 0 < len(key) <= LONGEST_KEY:
            raise Refused(400, "bad_input", f"an Idempotency-Key has 1 to {LONGEST_KEY} characters")
        name = _MARKS + digest(f"{caller.id} {key}")[:32]
        with suppress(ClientDisconnect):
            body = await request.body()
            asked = await run_in_threadpool(_fingerprint, request, body)
            async with self._turns.setdefault(name, asyncio.Lock()):
                answer = self._answers.get(name) or await self._first(name, asked, request, body)
            if answer.request != asked:
                raise Refused(
                    409, "key_reused", "that Idempotency-Key was used for another request"
                )
            for message in answer.messages:
                await send(dict(message))

    async def _first(self, name: str, asked: str, request: Request, body: bytes) -> _Answer:
        if await run_in_threadpool(self._state.stamp, name):
            message = "a request with that Idempotency-Key has already been carried out"
            raise Refused(409, "already_done", message)
        answer, unread = _Answer(asked, []), [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        async def keep(message: Message) -> None:
            answer.messages.append(message)

        await self._app(request.scope, receive, keep)
        if answer.messages[0]["status"] < 300:
            self._answers[name] = answer
            asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._answers.pop, name, None)
            if len(self._answers) > MOST_ANSWERS:
                del self._answers[next(iter(self._answers))]
            await run_in_threadpool(self._mark, name)
        return answer

    def _mark(self, name: str) -> None:
        with suppress(StorageFault), self._state.database.write():  # a lockdown needs no disk
            self._state.put(name, time.time())
            self._state.trim(_MARKS, MOST_MARKS)

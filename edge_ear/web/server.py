"""Uvicorn, with limits that keep idle connections from using up the daemon's descriptors."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from edge_ear.errors import DeviceFault, EdgeEarError
from edge_ear.web.app import create_app
from edge_ear.web.backend import Backend
from edge_ear.web.listening import listen, url_of
from edge_ear.web.phones.access import Opening, PhoneAccess

MOST_CONNECTIONS = 200
QUIET_SECONDS = 20.0
ATTEMPTS_SECONDS, PHONES_SECONDS = 0.2, 0.5


class _Connection(H11Protocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._watch = self.loop.call_later(QUIET_SECONDS, self._drop_if_quiet, None)
        if len(self.connections) > MOST_CONNECTIONS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _drop_if_quiet(self, earlier: object) -> None:
        """Uvicorn's own time-out does not cover a request that never quite arrives."""
        if self.cycle is earlier and (self.cycle is None or self.cycle.response_complete):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(QUIET_SECONDS, self._drop_if_quiet, self.cycle)


class _Server(uvicorn.Server):
    """Serves one socket until `ended`."""

    def __init__(
        self, app: ASGIApp, certificate: Path | None, key: Path | None, ended: Callable[[], bool]
    ) -> None:
        config = uvicorn.Config(
            app,
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,  # an address may hold a name
            server_header=False,
            proxy_headers=False,
            backlog=MOST_CONNECTIONS,
            timeout_keep_alive=15,
            timeout_graceful_shutdown=3,
            ssl_certfile=certificate,
            ssl_keyfile=key,
        )
        super().__init__(config)
        self._ended = ended

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._ended()


class _Phones:
    """Listens for phones whenever the gallery says so, with the same app and sessions."""

    def __init__(self, app: ASGIApp, backend: Backend) -> None:
        self._app, self._backend = app, backend
        self._access = PhoneAccess(backend.gallery)
        self._opening: Opening | None = None
        self._serving: asyncio.Task[None] | None = None
        self._url: str | None = None

    async def follow(self) -> None:
        while not self._backend.closing:
            with suppress(EdgeEarError):  # the daemon reports a gallery that fails
                await self._round()
            await asyncio.sleep(PHONES_SECONDS)
        await self._close()

    async def _round(self) -> None:
        wanted, events = await asyncio.to_thread(self._access.wanted), self._backend.device.events
        if (wanted and wanted.fingerprint) != (self._opening and self._opening.fingerprint):
            await self._close()
        trouble = self._open(wanted) if wanted and not self._opening else None
        if trouble:  # tried again each round, as the network may come up after we do
            events.fault("phones", "not_listening", trouble)
        else:
            events.recovered("phones")
        if wanted:
            await asyncio.to_thread(self._access.answer, wanted, self._url, trouble)

    def _open(self, opening: Opening) -> str | None:
        """Gives what is wrong."""
        remedy = "run `edge-ear phone` again, on the phone's network, or change web.phone_port"
        server = _Server(self._app, self._access.certificate, None, lambda: not self._opening)
        try:
            server.config.load()
            listener = listen(opening.address, self._backend.settings.phone_port, remedy)
        except OSError:
            return f"{self._access.certificate} cannot be read: delete it, and run `edge-ear phone`"
        except DeviceFault as fault:
            return str(fault)
        self._opening = opening
        self._url = url_of(opening.address, listener.getsockname()[1], tls=True)
        self._serving = asyncio.create_task(server.serve([listener]))
        return None

    async def _close(self) -> None:
        serving, self._serving, self._opening, self._url = self._serving, None, None, None
        if serving:
            await serving


def serve(backend: Backend, listener: socket.socket, stop: threading.Event) -> None:
    def ended() -> bool:
        backend.stalls.turn()
        backend.closing = stop.is_set()
        return backend.closing

    def end_lapsed() -> None:
        while not stop.wait(ATTEMPTS_SECONDS):
            backend.attempts.end_lapsed()

    async def both(app: ASGIApp) -> None:
        server = _Server(app, backend.settings.certificate, backend.settings.key, ended)
        await asyncio.gather(server.serve([listener]), _Phones(app, backend).follow())

    with closing(backend):
        threading.Thread(target=backend.warm_up, name="web warm-up", daemon=True).start()
        threading.Thread(target=end_lapsed, name="web attempts", daemon=True).start()
        asyncio.run(both(create_app(backend)))

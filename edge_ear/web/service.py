"""Serves the API and pages on a thread of its own, beside a terminal or with none."""

import logging
import socket
import ssl
import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.web import WebSettings
from edge_ear.web.auth.accounts import SETUP_HOURS, Accounts
from edge_ear.web.host import Device, Stage
from edge_ear.web.listening import listen, url_of

if TYPE_CHECKING:
    from edge_ear.web.wording import Wording

log = logging.getLogger(__name__)

MISSING = "the web extra: in edge-ear's folder, run `pip install '.[web]'`"
_LIBRARIES = (
    "babel",
    "fastapi",
    "fastapi_offline",
    "prometheus_client",
    "python_multipart",
    "uvicorn",
)


def installed() -> bool:
    return all(map(find_spec, _LIBRARIES))


def require_installed() -> None:
    if not installed():
        raise DeviceFault(f"the API and pages need {MISSING}")


def address(settings: WebSettings, port: int | None = None) -> str:
    return url_of(settings.host, port or settings.port, tls=bool(settings.certificate))


def setup_link(url: str, accounts: Accounts) -> str:
    """The code is in the fragment, which no browser sends or passes on."""
    return f"{url}/console#setup={accounts.new_setup_code()}"


def _check_certificate(settings: WebSettings) -> None:
    if settings.certificate:
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(settings.certificate, settings.key, password="")
        except OSError as error:
            raise BadInput(
                f"{settings.certificate} and {settings.key} must be a readable PEM certificate "
                f"and its key, with no password ({error.strerror})"
            ) from error


class Web:
    """`announce` is told where it is, and the set-up link: keep that out of the event log.

    If `optional`, a port that is taken is announced too, instead of being a fault.
    """

    url: str

    def __init__(
        self,
        device: Device,
        announce: Callable[[str], object],
        stage: Stage | None = None,
        optional: bool = False,
    ) -> None:
        self._device, self._announce, self._stage = device, announce, stage
        self._optional = optional
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        settings = self._device.settings.web
        require_installed()
        _check_certificate(settings)
        from edge_ear.web.wording import Wording  # needs the web extra

        wording, accounts = (
            Wording(settings),
            Accounts(self._device.recognizer.gallery),
        )
        try:
            listener = listen(settings.host, settings.port, "change web.port or web.host")
        except DeviceFault as fault:
            if not self._optional:
                raise
            self._announce(f"no pages and no API: {fault}")
            return self
        try:
            self.url = address(settings, listener.getsockname()[1])
            self._announce(f"pages and API: {self.url}")
            if accounts.needs_setup():
                link = setup_link(self.url, accounts)
                self._announce(f"choose a password here (once, within {SETUP_HOURS} hours): {link}")
        except BaseException:
            listener.close()
            raise
        self._thread = threading.Thread(
            target=self._serve, args=(listener, wording), name="web", daemon=True
        )
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(15)

    def _serve(self, listener: socket.socket, wording: "Wording") -> None:
        try:
            # Imported here, so that the camera loop starts without waiting for FastAPI.
            from edge_ear.web.backend import Backend
            from edge_ear.web.server import serve

            serve(Backend(self._device, wording, self._stage), listener, self._stop)
        except Exception as error:
            log.exception("the web server stopped")
            self._device.events.fault("web", "stopped", f"the web server stopped: {error!r}")
        finally:
            listener.close()

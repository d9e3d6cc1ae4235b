"""What `edge-ear run` serves beside the terminal, and `edge-ear serve` with none."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from edge_ear.cli.invocation import Invocation
from edge_ear.errors import DeviceFault

if TYPE_CHECKING:
    from edge_ear.terminal import Terminal
    from edge_ear.terminal.headless import Headless
    from edge_ear.web.host import Device


def services(terminal: "Terminal") -> list[AbstractContextManager[object]]:
    """Those that the settings turn on. Each runs on threads of its own while it is entered."""
    from edge_ear.web.service import Web, installed
    from edge_ear.web.webhooks.service import Sender

    settings = terminal.settings
    wanted: list[AbstractContextManager[object]] = [Sender(terminal)]
    if settings.web.depth_host.url:
        wanted.append(DepthHost(terminal))
    if settings.web.enabled:
        wanted.append(Web(terminal, _note))
    elif settings.web.enabled is None and terminal.health()["live"] and installed():
        wanted.append(Web(terminal, _note, optional=True))
    if settings.fleet.broker:
        from edge_ear.fleet.service import Fleet

        wanted.append(Fleet(terminal))
    return wanted


def services_without_camera(device: "Headless") -> list[AbstractContextManager[object]]:
    from edge_ear.web.service import Web
    from edge_ear.web.webhooks.service import Sender

    settings = device.settings
    wanted: list[AbstractContextManager[object]] = [Sender(device)]
    if settings.web.depth_host.url:
        wanted.append(DepthHost(device))
    wanted.append(Web(device, _note))
    if settings.fleet.broker:
        from edge_ear.fleet.host import Host
        from edge_ear.fleet.service import Node

        host = Host(device.recognizer.gallery, device.events, device.recognizer)
        wanted.append(Node(settings.fleet, host))
    return wanted


def serve_without_camera(
    cli: Invocation,
    matcher: str | None = None,
    names: bool | None = None,
    when_ready: Callable[[], None] = lambda: None,
) -> None:
    """Until a signal stops it."""
    from edge_ear.terminal.headless import Headless
    from edge_ear.terminal.journal import event_printer
    from edge_ear.web.service import Web

    def emit(record: object, text: str) -> None:
        with suppress(OSError):  # a service goes on when its reader has gone
            cli.out.emit(record, text)

    device = Headless(cli.settings, cli.data_dir, lambda: cli.recognizer(matcher))
    device.events.listen(event_printer(emit, cli.out.json, names))
    with stopped_by_signals(device.stop), device, ExitStack() as running:
        for service in services_without_camera(device):
            running.enter_context(service)
            if isinstance(service, Web):
                emit({"event": "serving", "url": service.url}, f"console: {service.url}/console")
        when_ready()
        device.run()


class DepthHost(ExitStack):
    """Hands the recognizer a 3D matcher on another host."""

    def __init__(self, device: "Device") -> None:
        super().__init__()
        self._device = device

    def __enter__(self) -> "DepthHost":
        from edge_ear.web.service import MISSING

        try:
            from edge_ear.web.depth_client import RemoteMatcher
        except ImportError as error:
            raise DeviceFault(f"web.depth_host needs {MISSING}") from error
        settings = self._device.settings
        remote = RemoteMatcher(settings.web.depth_host, settings.depth.timeout_seconds)
        self._device.recognizer.depth_matcher = self.enter_context(remote)
        return self


@contextmanager
def stopped_by_signals(stop: Callable[[], None]) -> Iterator[None]:
    numbers = (signal.SIGTERM, signal.SIGINT)
    before = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)

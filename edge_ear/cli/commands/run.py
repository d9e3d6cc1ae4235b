from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.cli.options import matcher_option
from edge_ear.errors import BadInput, EdgeEarError

if TYPE_CHECKING:
    from edge_ear.events import Event
    from edge_ear.terminal import Terminal
    from edge_ear.terminal.bare import BareTerminal


@click.command()
@click.option(
    "--source",
    metavar="S",
    help="picamera, realsense, a camera number or device path, an RTSP URL, a video or .bag "
    "file, or a folder of frames. Default: camera.source in the settings.",
)
@matcher_option
@click.option(
    "--names/--no-names",
    default=None,
    help="Whether events show names and card numbers. Default: yes, except in systemd's journal.",
)
@click.pass_obj
def command(cli: Invocation, source: str | None, matcher: str | None, names: bool | None) -> None:
    """Watch the camera, decide, and drive the door.

    Prints one event a line. With no door in the settings it identifies and logs. A file or
    folder is played once, dropping no frame, and only ever drives mock pins.
    """
    from edge_ear.cli.services import stopped_by_signals

    run = _Run(cli, source, matcher, names)
    with stopped_by_signals(run.stop):
        run.until_stopped()


class _Run:
    """Runs the terminal. While that cannot start, a door stands by."""

    def __init__(
        self, cli: Invocation, source: str | None, matcher: str | None, names: bool | None
    ) -> None:
        self._cli, self._source, self._matcher, self._names = cli, source, matcher, names
        self._current: BareTerminal | None = None
        self._stopping = False
        # Whether the source may be a camera. Nothing else ever touches a real pin.
        self._live = True
        with suppress(OSError):
            self._live = source is None or not (Path(source).is_file() or Path(source).is_dir())

    def stop(self) -> None:
        self._stopping = True
        if self._current:
            self._current.stop()

    def until_stopped(self) -> None:
        while True:
            with ExitStack() as running:
                try:
                    terminal = running.enter_context(self._new_terminal())
                except Exception as error:
                    if not self._stand_by(error):
                        raise
                    vars(self._cli).pop("settings", None)  # so that they are read again
                    continue
                return self._serve(terminal, running)

    def _new_terminal(self) -> "Terminal":
        cli, settings = self._cli, self._cli.settings
        from edge_ear.capture.sources import open_source
        from edge_ear.recognizer import Recognizer
        from edge_ear.terminal import Terminal

        def open_recognizer() -> Recognizer:
            return cli.unlocked(
                lambda secret: Recognizer.open(
                    cli.data_dir, self._matcher, settings=settings, passphrase=secret
                )
            )

        if self._source is not None:
            settings = replace(settings, camera=replace(settings.camera, source=self._source))
        try:
            source = open_source(None, settings.camera)
        except BadInput:
            self._live = self._source is None  # else it was mistyped just now
            raise
        self._live = source.live
        terminal = Terminal(settings, cli.data_dir, source, open_recognizer)
        self._follow(terminal)
        return terminal

    def _stand_by(self, error: Exception) -> bool:
        """True once it is time for another try."""
        from edge_ear.hardware.wiring import recover_door
        from edge_ear.terminal.standby import Standby

        config, folder = self._cli.config, self._cli.data_dir
        door = recover_door(config, folder) if self._live and not self._stopping else None
        if config is None or door is None or door.relay_pin is None:
            return False
        standby = Standby(door, folder)
        self._follow(standby)
        try:
            standby.hold(error, config)
        except EdgeEarError:
            return False
        return not self._stopping

    def _serve(self, terminal: "Terminal", running: ExitStack) -> None:
        from edge_ear.cli.services import services
        from edge_ear.terminal.events import reason_and_remedy

        @contextmanager
        def optional(part: str) -> Iterator[None]:
            try:
                yield
            except Exception as error:
                if not terminal.guards_a_door:
                    raise
                terminal.events.fault(part, "not_started", reason_and_remedy(error)[1])

        with optional("services"):
            for service in services(terminal):
                with optional(type(service).__name__.lower()):
                    running.enter_context(service)
        try:
            terminal.run()
        finally:
            terminal.stop()  # the door does not wait for the services to end

    def _follow(self, terminal: "BareTerminal") -> None:
        from edge_ear.terminal.journal import event_printer

        print_event = event_printer(self._cli.out.emit, self._cli.out.json, self._names)

        def show(event: "Event") -> None:
            try:
                print_event(event)
            except BrokenPipeError:
                if not terminal.guards_a_door:  # as after `| head`; a door goes on regardless
                    self.stop()

        terminal.events.listen(show)
        self._current = terminal
        if self._stopping:
            terminal.stop()

"""Puts the terminal together, and runs its camera loop."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from edge_ear.access import rules
from edge_ear.access.failures import Slowdown
from edge_ear.capture.live import CameraFault
from edge_ear.capture.source import Source
from edge_ear.errors import BadInput, DeviceFault, StorageFault
from edge_ear.events import Kind
from edge_ear.hardware.system import notify
from edge_ear.hardware.wiring import note_wiring
from edge_ear.people import Person
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.depth_worker import WorkerMatcher
from edge_ear.settings import Settings
from edge_ear.terminal.attempts.attempt import Allowed, Attempt
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.claimed import Context
from edge_ear.terminal.attempts.decider import Decider
from edge_ear.terminal.attempts.judge import Judge
from edge_ear.terminal.attempts.sampling import captured
from edge_ear.terminal.attempts.watcher import Preview, Sight, Watcher
from edge_ear.terminal.bare import BareTerminal
from edge_ear.terminal.clock_watch import ClockWatch
from edge_ear.terminal.control.channel import OnHint, sole_daemon
from edge_ear.terminal.door.readers import Readers
from edge_ear.terminal.door.site_watch import SiteWatch
from edge_ear.terminal.events import reason_and_remedy
from edge_ear.terminal.picture import measure_picture
from edge_ear.terminal.upkeep import Upkeep
from edge_ear.types import Frame

STUCK_SECONDS = 30.0
VITALS_SECONDS = 1.0
REOPEN_SECONDS = 5.0
MOST_SAMPLES, LONGEST_ATTEMPT = 32, 120


class Terminal(BareTerminal):
    """A camera, readers and a door. Enter it, then `run` it; any thread may call the rest."""

    recognizer: Recognizer

    def __init__(
        self,
        settings: Settings,
        folder: Path | str,
        source: Source,
        open_recognizer: Callable[[], Recognizer] | None = None,
    ) -> None:
        super().__init__(settings, folder, source.live)
        self._source = source
        self._open_recognizer = open_recognizer or partial(
            Recognizer.open, self.folder, settings=settings
        )
        self._decider: Decider | None = None
        self._watcher: Watcher | None = None
        self._clock_watch: ClockWatch | None = None
        self._last_depth: float | None = None
        self._checked_vitals = time.monotonic()

    def __enter__(self) -> Self:
        with ExitStack() as parts:
            gallery_last = parts.enter_context(ExitStack())
            parts.callback(self.events.close)
            parts.callback(lambda: self.events.emit(Kind.STOPPED) if self._decider else None)
            parts.callback(self._source.close)
            if self._source.live:
                rules.check_photos_cannot_open(self.settings)
            gallery_last.enter_context(sole_daemon(self.folder))
            self._open_door(parts)
            self._listen_for_commands()
            if self._source.live:
                note_wiring(self.settings.door, self.folder)
            self.recognizer = gallery_last.enter_context(self._wait_for_gallery())
            self.events.gallery = self.recognizer.gallery
            if self._source.live and self.settings.depth.mode != "off":
                worker = parts.enter_context(WorkerMatcher(self.settings.depth))
                self.recognizer.depth_matcher = worker
            self._start_deciding(parts)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        with self._parts:
            notify("STOPPING=1")

    def run(self) -> None:
        """Until `stop`, or the end of a recording."""
        decider, watcher, live = self._ready_decider(), self._watcher, self._source.live
        assert watcher is not None
        notify("READY=1")
        while not self.stopping:
            self._check_vitals(decider)
            try:
                frame = self._source.read()
            except CameraFault as fault:
                if self.stopping:  # the camera's process got the same signal
                    return
                if not (watcher.frames or self.guards_a_door):
                    raise
                watcher.lose_sight()
                self.events.fault("camera", fault.reason, str(fault))
                decider.show(Sight(self._clock.now(), None), wait=False)
                continue
            if frame is None and not live:
                decider.show(Sight(self._clock.now(), None), wait=True)
                return
            if frame is not None:
                self.events.recovered("camera")
                self._check_depth(frame)
                self._clock.played = frame.time
                if self._entrance.link:
                    self._entrance.link.advance(frame.time)
                decider.show(self._look(watcher, frame), wait=not live)

    def start_attempt(
        self,
        kind: str,
        who: str | Person | None = None,
        *,
        samples: int = 5,
        seconds: float | None = None,
        to_enrol: bool = True,
        sweep: bool = False,
        allowed: Allowed | None = None,
    ) -> Attempt:
        """`verify` someone, `identify`, or `capture` samples. None of them opens the door.

        A capture takes only what is fit to enrol, unless `to_enrol` is false. With `sweep` it
        guides a slow turn, and keeps up to `samples` views of each ear that differ.
        """
        self._ready_decider()
        if kind not in ("verify", "identify", "capture") or (kind == "verify") != bool(who):
            raise BadInput("an attempt is verify with a name, or identify or capture with none")
        if not 1 <= samples <= MOST_SAMPLES:
            raise BadInput(f"an attempt takes 1 to {MOST_SAMPLES} samples")
        if seconds is not None and not 0 < seconds <= LONGEST_ATTEMPT:
            raise BadInput(f"an attempt lasts up to {LONGEST_ATTEMPT} seconds")
        person = (
            self.recognizer.gallery.people.require(who) if who and isinstance(who, str) else who
        )
        order = CaptureOrder(samples, to_enrol, sweep) if kind == "capture" else None
        subject = person.id if isinstance(person, Person) else ""
        return self._submit(kind, subject, allowed, seconds, order)

    def submit_card(self, card: str, allowed: Allowed | None = None) -> Attempt:
        """`allowed` is asked until the moment of the decision, and cancels it by saying no."""
        return self._submit("card", card, allowed)

    def submit_pin(self, pin: str, allowed: Allowed | None = None) -> Attempt:
        """Continues the attempt of a card that was just shown, if there is one."""
        return self._submit("pin", pin, allowed)

    def attempt(self, attempt_id: str) -> Attempt | None:
        return self._ready_decider().attempt(attempt_id)

    def current_attempt(self) -> Attempt | None:
        """The one under way, whoever started it."""
        return self._ready_decider().current()

    def preview(self) -> Preview | None:
        return self._watcher.preview if self._watcher else None

    def health(self) -> dict[str, Any]:
        if self._clock_watch and self._source.live:
            with suppress(StorageFault):  # the upkeep reports that
                self._clock_watch.check()
        health = super().health()
        health["counters"]["frames"] = self._watcher.frames if self._watcher else 0
        return health | {"started": self._decider is not None}

    def _answer(self, request: dict[str, Any], on_hint: OnHint) -> Any:
        match request:
            case {"command": "capture", "samples": int(samples), "seconds": seconds}:
                to_enrol, sweep = bool(request.get("to_enrol")), bool(request.get("sweep"))
                attempt = self.start_attempt(
                    "capture", samples=samples, seconds=seconds, to_enrol=to_enrol, sweep=sweep
                )
                return captured(attempt, on_hint)
            case {"command": "picture"}:
                preview = self.preview()
                return preview and measure_picture(preview.frame, preview.hint)
        return super()._answer(request, on_hint)

    def _wait_for_gallery(self) -> Recognizer:
        """A door is not given up for a broken gallery or model: people still have to get out."""
        while True:
            try:
                return self._open_recognizer()
            except Exception as error:
                reason, remedy = reason_and_remedy(error)
                self.events.fault("storage", reason, remedy)
                if self.guards_a_door:
                    self._idle(REOPEN_SECONDS, remedy)
                if self.stopping or not self.guards_a_door:
                    raise

    def _start_deciding(self, parts: ExitStack) -> None:
        settings, events, entrance = self.settings, self.events, self._entrance
        notify("STATUS=")
        pins = entrance.state()["pins"]
        events.emit(Kind.STARTED, mode=rules.mode_of(settings), pins=pins, live=self._source.live)
        self._watcher = Watcher(self.recognizer, settings.attempts.absence_seconds)
        gallery = self.recognizer.gallery
        site_watch = SiteWatch(gallery, settings, self._clock)
        parts.callback(site_watch.close)
        entrance.read_orders = site_watch.orders
        site_watch.start(entrance.obey)
        self._clock_watch = ClockWatch(gallery, settings, self._clock, events)
        self._upkeep = Upkeep(self.recognizer, self._clock, self._clock_watch, events)
        parts.callback(self._upkeep.close)
        judge = Judge(settings, self.recognizer.gallery, self._clock, events, entrance)
        keypad = Slowdown(settings.access)
        self._decider = Decider(
            Context(settings, self.recognizer, self._clock, judge, entrance, keypad), events
        )
        parts.callback(self._decider.close)
        readers = Readers(events, self.submit_card, self.submit_pin)
        parts.callback(readers.close)
        entrance.on_read = readers.on_wiegand
        if self._source.live:
            readers.open(settings.readers)

    def _check_vitals(self, decider: Decider) -> None:
        if self._upkeep.fatal:
            raise self._upkeep.fatal
        now = time.monotonic()
        if now - self._checked_vitals < VITALS_SECONDS:
            return
        self._checked_vitals = now
        if now - decider.last_turn < STUCK_SECONDS or self._upkeep.preparing:
            self.events.recovered("decisions")
            self._feed_watchdog()
        else:
            self.events.fault("decisions", "stuck", "nothing is being decided: restart edge-ear")

    def _look(self, watcher: Watcher, frame: Frame) -> Sight:
        try:
            sight = watcher.look(frame)
        except Exception as error:
            if not self.guards_a_door:  # else ending would take the exit button with it
                raise
            self.events.fault("vision", "error", f"{error}: run `edge-ear doctor`")
            return Sight(frame.time, None)
        if sight.sample:
            self.events.recovered("vision")
        return sight

    def _check_depth(self, frame: Frame) -> None:
        if frame.points is not None or self._last_depth is None:
            self._last_depth = frame.time
            self.events.recovered("depth")
        missing = frame.time - self._last_depth > self.settings.camera.timeout_seconds
        if missing and self.settings.depth.mode == "required":
            self.events.fault("depth", "no_depth", "depth is required, but the camera sends none")

    def _ready_decider(self) -> Decider:
        if self._decider is None:
            raise DeviceFault("the terminal has not opened its gallery: run `edge-ear doctor`")
        return self._decider

    def _submit(
        self,
        kind: str,
        subject: str,
        allowed: Allowed | None,
        seconds: float | None = None,
        order: CaptureOrder | None = None,
    ) -> Attempt:
        limits = self.settings.attempts
        seconds = seconds or limits.timeout_seconds
        frames = order.samples if order else limits.max_frames
        attempt = Attempt(kind, subject, self._clock.now(), seconds, frames, order, allowed)
        return self._ready_decider().submit(attempt)

"""The interface that a kiosk uses, on a terminal in this process."""

import os
import signal
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

from edge_ear.errors import BadInput, NoUsableEar, UnknownPerson
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.depth import DepthSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.simulator import SimulatedPerson, printed
from edge_ear.terminal import Busy, Terminal
from edge_ear.terminal.attempts.capture import CaptureOrder
from edge_ear.terminal.attempts.sampling import camera_samples
from edge_ear.types import Frame


class Stage:
    """A source that shows one frame for each call of `show`, half a second apart."""

    live = False

    def __init__(self, picture):
        self._picture, self.time = picture, 0.0
        self._given, self._wanted = threading.Semaphore(0), threading.Semaphore(0)

    def read(self):
        self._wanted.release()
        self._given.acquire()
        return self._frame

    def show(self, who, frames=1):
        for _ in range(frames):
            self.time += 0.5
            self._frame = Frame(self._picture(who), self.time)
            self._given.release()
            assert self._wanted.acquire(timeout=60)

    def close(self):
        self._frame = None
        self._given.release()


@pytest.fixture
def kiosk(enrolled, picture):
    def start(**access):
        settings = Settings(
            door=DoorSettings(relay_pin=17, unlock_seconds=0.4),
            access=AccessSettings(max_failures=2, **access),
            attempts=AttemptSettings(walk_up=False, max_frames=3, patience_seconds=1),
        )
        stage = Stage(picture)
        terminal = running.enter_context(Terminal(settings, enrolled, stage))
        loop = threading.Thread(target=terminal.run)
        loop.start()
        running.callback(loop.join)
        running.callback(stage.close)
        stage._wanted.acquire()
        return terminal, stage

    with ExitStack() as running:
        yield start


def ending(attempt):
    assert attempt.wait(30)
    return attempt.status()["state"], attempt.status()["reason"]


def unlocks(terminal):
    terminal.events.flush(60)
    return terminal.health()["counters"].get("unlocked", 0)


def test_a_result_belongs_to_its_request_and_opens_no_door(kiosk):
    terminal, stage = kiosk()
    stage.show("ada", 2)
    assert terminal.preview().ear.side == "left"
    first = terminal.start_attempt("verify", "ada")
    assert terminal.current_attempt() is first
    with pytest.raises(Busy):
        terminal.start_attempt("identify")
    stage.show("stranger", 3)
    assert ending(first) == ("denied", "no_match")
    second = terminal.start_attempt("identify")
    stage.show("bob", 2)
    assert ending(second) == ("granted", "match")
    assert terminal.attempt(second.id).status()["decision"]["person"] == "bob"
    assert terminal.attempt(first.id).status()["decision"]["person"] is None
    assert (terminal.attempt("guess"), unlocks(terminal)) == (None, 0)


def test_no_ear_in_time_is_try_again_and_no_failure(kiosk):
    terminal, stage = kiosk()
    for _ in range(3):
        attempt = terminal.start_attempt("verify", "ada", seconds=1)
        stage.show(None, 3)
        assert ending(attempt) == ("try_again", "no_ear")


def test_cancelling_is_final_and_gives_a_stranger_no_free_looks(kiosk):
    terminal, stage = kiosk()
    for _ in range(2):
        attempt = terminal.start_attempt("verify", "ada")
        stage.show("stranger", 2)
        attempt.cancel()
        stage.show("ada", 2)
        assert ending(attempt) == ("cancelled", "cancelled")
    assert ending(terminal.start_attempt("verify", "ada")) == ("denied", "locked_out")
    at_the_door = terminal.submit_card("1001")
    stage.show("ada", 2)
    assert ending(at_the_door) == ("granted", "match")


def test_captured_samples_enrol(kiosk):
    terminal, stage = kiosk()
    attempt = terminal.start_attempt("capture", samples=3)
    stage.show("stranger", 2)
    assert attempt.status()["frames"] == 2
    assert 0 < attempt.status()["quality"] <= 1
    stage.show("stranger")
    assert ending(attempt) == ("captured", None)
    assert terminal.recognizer.enroll("cy", attempt.samples).added == 3


def test_a_swap_is_noticed_even_at_two_frames_a_second(kiosk):
    terminal, stage = kiosk()
    attempt = terminal.submit_card("1001")
    stage.show("stranger", 2)
    stage.show("ada")
    assert (ending(attempt), unlocks(terminal)) == (("denied", "person_changed"), 0)


def test_a_card_interrupts_a_request(kiosk):
    terminal, stage = kiosk()
    request, card = terminal.start_attempt("capture"), terminal.submit_card("001001")
    stage.show("ada", 2)
    assert (ending(request)[0], ending(card)[0], unlocks(terminal)) == ("cancelled", "granted", 1)


def test_card_and_pin_is_only_for_those_given_it(kiosk):
    terminal, stage = kiosk()
    terminal.recognizer.gallery.update("bob", card_and_pin=True)
    for pin, expected in (("4711", ("denied", "wrong_pin")), ("0815", ("granted", "pin"))):
        attempt = terminal.submit_card("1002")
        stage.show(None)
        assert attempt.status()["state"] == "need_pin"
        assert ending(terminal.submit_pin(pin)) == expected
    attempt = terminal.submit_card("1001")
    terminal.submit_pin("4711")
    stage.show("stranger", 3)
    assert ending(attempt) == ("denied", "no_match")
    assert ending(terminal.submit_pin("4711")) == ("denied", "wrong_credential")
    for junk in ("9", "", "'; --", "\ud800", "1" * 9999):
        assert ending(terminal.submit_card(junk)) == ("denied", "unknown_card")
    assert unlocks(terminal) == 1


def test_a_wrong_pin_looks_like_a_wrong_ear_and_slows_the_keypad(kiosk):
    terminal, stage = kiosk(mode="pin_and_ear")
    assert ending(terminal.submit_card("1001")) == ("denied", "wrong_credential")
    for pin, reason in (("0000", "wrong_pin"), ("0815", "no_match")):
        attempt = terminal.submit_pin(pin)
        stage.show("ada", 2)
        assert attempt.status()["state"] == "need_ear"
        stage.show("ada")
        assert ending(attempt) == ("denied", reason)
    attempt = terminal.submit_pin("4711")
    stage.show("ada", 3)
    assert not attempt.finished
    stage.show("ada", 2)
    assert (ending(attempt), unlocks(terminal)) == (("granted", "match"), 1)


@pytest.mark.parametrize(
    ("change", "reason"), [({"suspended": True}, "suspended"), ({"cards": ()}, "unknown_card")]
)
def test_rights_are_read_again_at_the_moment_of_the_grant(kiosk, change, reason):
    terminal, stage = kiosk()
    attempt = terminal.submit_card("1001")
    stage.show("ada")
    terminal.recognizer.gallery.update("ada", **change)
    stage.show("ada")
    assert (ending(attempt), unlocks(terminal)) == (("denied", reason), 0)


def test_a_stuck_subscriber_delays_nothing(kiosk):
    terminal, stage = kiosk()
    released = threading.Event()
    terminal.subscribe(lambda _event: released.wait(60))
    terminal.submit_card("9")
    terminal.submit_card("1001")
    stage.show("ada", 2)
    assert terminal.door_state()["unlocked"]
    released.set()


class Camera:
    live = True

    def __init__(self, frame):
        self.frame = frame

    def read(self):
        time.sleep(0.05)
        return replace(self.frame, time=time.monotonic())

    def close(self):
        pass


@contextmanager
def watching(settings, folder, camera):
    with Terminal(settings, folder, camera) as terminal:
        loop = threading.Thread(target=terminal.run)
        loop.start()
        try:
            yield terminal
        finally:
            terminal.stop()
            loop.join()


def test_a_slow_decision_is_stale_and_never_stops_the_camera(enrolled, picture, wait_for):
    def slowly(*arguments, **options):
        frames, began = terminal.preview().number, time.monotonic()
        wait_for(lambda: terminal.preview().number > frames + 3 and time.monotonic() > began + 0.6)
        return examiner(*arguments, **options)

    settings = Settings(attempts=AttemptSettings(walk_up=False, stale_seconds=0.5, min_frames=1))
    with watching(settings, enrolled, Camera(Frame(picture("ada")))) as terminal:
        examiner, terminal.recognizer.examiner = terminal.recognizer.examiner, slowly
        assert ending(terminal.submit_card("1001")) == ("denied", "stale")


def test_a_scan_is_enrolled_live_and_matched_in_a_worker_that_may_hang(enrolled, wait_for):
    camera = Camera(SimulatedPerson(1).frame(0, depth=True))
    settings = Settings(
        attempts=AttemptSettings(walk_up=False, stale_seconds=30, timeout_seconds=60),
        depth=DepthSettings(mode="required", timeout_seconds=60),
    )
    with watching(settings, enrolled, camera) as terminal:
        assert ending(terminal.submit_card("1001")) == ("denied", "no_template")
        terminal.recognizer.enroll(
            "ada", camera_samples(terminal.recognizer, enrolled, CaptureOrder(1))
        )
        camera.frame = SimulatedPerson(1).frame(9, depth=True)
        worker = terminal.recognizer.depth_matcher.start()
        os.kill(worker, signal.SIGSTOP)
        attempt, frames = terminal.submit_card("1001"), terminal.preview().number
        wait_for(lambda: attempt.status()["frames"] == 1)
        wait_for(lambda: terminal.preview().number > frames + 15)
        os.kill(worker, signal.SIGKILL)
        assert ending(attempt) == ("fault", "fault")
        assert ending(terminal.submit_card("1001")) == ("granted", "match")
        camera.frame = printed(camera.frame)
        frames = terminal.preview().number
        wait_for(lambda: terminal.preview().number > frames + 2)
        assert ending(terminal.submit_card("1001")) == ("denied", "flat")


def test_the_daemons_camera_holds_back_a_flawed_ear_only_from_enrolment(enrolled, cut_off):
    settings = Settings(attempts=AttemptSettings(walk_up=False))
    with watching(settings, enrolled, Camera(Frame(cut_off))) as terminal:
        [sample] = camera_samples(terminal.recognizer, enrolled, CaptureOrder(1))
        assert sample.flaw == "cut_off"
        with pytest.raises(NoUsableEar):
            camera_samples(terminal.recognizer, enrolled, CaptureOrder(1, to_enrol=True), seconds=1)


def test_bad_requests(kiosk):
    terminal, _ = kiosk()
    with pytest.raises(UnknownPerson):
        terminal.start_attempt("verify", "nobody")
    for kind, options in (("card", {}), ("verify", {}), ("capture", {"samples": 33})):
        with pytest.raises(BadInput):
            terminal.start_attempt(kind, **options)
    for seconds in (0, float("nan"), 1e9):
        with pytest.raises(BadInput):
            terminal.unlock("me", seconds)

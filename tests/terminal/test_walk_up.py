"""Ear alone, on recordings of simulated people."""

from dataclasses import replace
from math import log10

import cv2
import pytest

from edge_ear import Recognizer
from edge_ear.capture.source import Playback
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings
from edge_ear.settings.attempts import AttemptSettings
from edge_ear.settings.depth import DepthSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.simulator import SimulatedPerson, printed
from edge_ear.terminal import Terminal
from edge_ear.types import Frame

FPS = 6
EAR_ALONE = AccessSettings(mode="ear", max_failures=2)
DOOR = {"door": DoorSettings(relay_pin=17, unlock_seconds=0.5, contact_pin=22), "access": EAR_ALONE}


@pytest.fixture
def play(enrolled, picture):
    def events_of(*scenes, **sections):
        shown = [who for who, seconds in scenes for _ in range(round(seconds * FPS))]
        frames = [who if isinstance(who, Frame) else Frame(picture(who)) for who in shown]
        source = Playback(replace(frame, time=n / FPS) for n, frame in enumerate(frames))
        terminal, events = Terminal(Settings(**sections), enrolled, source), []
        terminal.subscribe(events.append)
        with terminal:
            terminal.run()
        return events

    return events_of


def decisions(events):
    return [event for event in events if event["event"] in ("granted", "denied")]


def outcomes(events):
    return [event["person"] or event["reason"] for event in decisions(events)]


def test_a_person_who_lingers_or_glances_away_is_granted_once_and_again_after_leaving(play):
    events = play(("ada", 4), (None, 1), ("ada", 1), (None, 3), ("ada", 1))
    assert outcomes(events) == ["ada", "ada"]
    assert decisions(events)[1]["at"] > 9


def test_nobody_is_hidden_by_the_person_before(play):
    events = play(("ada", 1.5), ("bob", 1.5), ("stranger", 1.5), ("ada", 1.5))
    assert outcomes(events) == ["ada", "bob", "no_match", "ada"]


def test_a_stranger_who_stays_is_denied_once_when_time_is_up(play):
    (denied,) = decisions(play(("stranger", 8)))
    assert denied["at"] == pytest.approx(AttemptSettings().patience_seconds, abs=0.2)


def test_at_a_door_failures_slow_everything_down_even_if_the_stranger_steps_away(play):
    scenes = [("stranger", 1), (None, 1)] * 5
    assert len(decisions(play(*scenes, access=EAR_ALONE))) == 5
    assert len(decisions(play(*scenes, **DOOR))) < 5


def test_an_early_grant_is_held_to_the_whole_attempts_threshold(play):
    (granted,) = decisions(play(("ada", 1), attempts=AttemptSettings(max_frames=20)))
    assert granted["frames"] == 2
    assert granted["threshold"] == pytest.approx(3 + log10(20 * 2))


def test_a_recording_pulses_a_mock_relay_even_where_the_settings_name_real_pins(play):
    events = play(("ada", 1), (None, 1), ("stranger", 1), (None, 1), ("bob", 0.5), **DOOR)
    passage = ["granted", "unlocked", "locked"]
    assert [e["event"] for e in events] == ["started", *passage, "denied", *passage, "stopped"]
    assert events[0]["pins"] == "mock"
    assert [event["seq"] for event in events] == list(
        range(events[0]["seq"], events[-1]["seq"] + 1)
    )


def test_a_configured_door_ignores_an_ear_alone(play):
    assert outcomes(play(("ada", 1), door=DoorSettings(relay_pin=17))) == []


def test_rights_apply_to_an_ear_alone(play, enrolled):
    with Recognizer.open(enrolled) as ears:
        ears.gallery.update("ada", suspended=True)
        ears.gallery.update("bob", longer_unlock=True)
    events = play(("ada", 1), (None, 1), ("bob", 1), **DOOR)
    assert outcomes(events) == ["suspended", "bob"]
    assert [event["seconds"] for event in events if event["event"] == "unlocked"] == [15]


def test_required_depth_never_falls_back_to_the_picture(play, enrolled):
    real = SimulatedPerson(1).frame(9, depth=True)
    with Recognizer.open(enrolled) as ears:
        ears.enroll("ada", [SimulatedPerson(1).frame(0, depth=True)])
    scenes = [("ada", 1), (None, 3), (printed(real), 1), (None, 1), (real, 1)]
    events = play(*scenes, depth=DepthSettings(mode="required"))
    assert outcomes(events) == ["no_depth", "flat", "ada"]
    assert decisions(events)[-1]["depth_check"] == "passed"
    assert [event["part"] for event in events if event["event"] == "fault"] == ["depth"]


def test_run_plays_a_video_and_exits(cli, enrolled, picture, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (640, 480))
    for who in ("ada", None, "stranger", None, "bob"):
        for _ in range(5):
            video.write(picture(who))
    video.release()
    run = cli("run", "--json", "--source", tmp_path / "v.avi")
    assert (run.code, outcomes(run.records)) == (0, ["ada", "no_match", "bob"])
    assert run.records[0]["pins"] == "none"
    assert decisions(run.records)[1]["person"] is None

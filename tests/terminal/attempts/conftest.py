"""The attempt code on a real gallery, with made-up ears, a clock to set and no threads."""

from contextlib import ExitStack

import pytest

from edge_ear import Recognizer, Settings
from edge_ear.access.failures import Slowdown
from edge_ear.settings.access import AccessSettings
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.claimed import ClaimedAttempt, Context
from edge_ear.terminal.attempts.judge import Judge
from edge_ear.terminal.attempts.walk_up import WalkUp
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.events import Events
from tests.made_up_ears import ADA, BOB, add, ear

STEP = 0.25


class NotedEntrance:
    def __init__(self):
        self.admitted, self.signals, self.closed_for = [], [], None

    def refusal(self, cards):
        return self.closed_for

    def admit(self, cards, longer, not_after):
        self.admitted.append((cards, longer, not_after))

    def signal(self, signal):
        self.signals.append(signal)


class Doorway:
    """Ada has card 1001, PIN 4711 and a left ear. Bob has card 1002, PIN 0815 and `bobs_sides`."""

    def __init__(self, recognizer, bobs_sides):
        self.recognizer, self.gallery, settings = (
            recognizer,
            recognizer.gallery,
            recognizer.settings,
        )
        self.ada = add(recognizer, "ada", ear(ADA), cards=["1001"], pin="4711")
        bobs = (ear(BOB, side=side) for side in bobs_sides)
        self.bob = add(recognizer, "bob", *bobs, cards=["1002"], pin="0815")
        self.clock, self.events, self.entrance = (
            Clock(settings.access, False),
            Events(),
            NotedEntrance(),
        )
        self.judge = Judge(settings, self.gallery, self.clock, self.events, self.entrance)
        self.keypad = Slowdown(settings.access)
        self.context = Context(
            settings, recognizer, self.clock, self.judge, self.entrance, self.keypad
        )
        self.walk_up = WalkUp(settings, recognizer, self.judge)
        self._visits, self._present = 0, False

    def sight(self, sample, **more):
        self.clock.played += STEP
        self._visits += sample is not None and not self._present
        self._present = sample is not None
        visit, hint = (self._visits, None) if sample else (None, "no_ear")
        return Sight(self.clock.played, visit, sample, **{"hint": hint} | more)

    def start(self, kind, subject="", **more):
        attempt = Attempt(kind, subject, self.clock.now(), 10, 5, **more)
        running = ClaimedAttempt(attempt, self.context)
        running.step(None, False)
        return running

    def show(self, running, sample, seconds=60):
        """Gives the attempt's status after each frame, until it ends."""
        statuses = []
        while not running.done and len(statuses) < seconds / STEP:
            running.step(self.sight(sample), False)
            statuses.append(running.attempt.status())
        return statuses

    def present(self, kind, subject, sample):
        running = self.start(kind, subject)
        self.show(running, sample)
        return running.attempt.status()["reason"]

    def walk(self, *scenes):
        for sample, seconds in scenes:
            for _ in range(round(seconds / STEP)):
                self.walk_up.see(self.sight(sample))
        return self.outcomes()

    def decisions(self):
        return [e.as_dict() for e in self.gallery.events() if e.event in ("granted", "denied")]

    def outcomes(self):
        return [decision["person"] or decision["reason"] for decision in self.decisions()]


@pytest.fixture
def doorway(tmp_path_factory):
    def make(mode="ear", bobs_sides=("left",), max_failures=2, **sections):
        access = AccessSettings(mode=mode, max_failures=max_failures, trust_clock=True)
        folder, settings = tmp_path_factory.mktemp("door"), Settings(access=access, **sections)
        made = Doorway(opened.enter_context(Recognizer.open(folder, settings=settings)), bobs_sides)
        opened.callback(made.events.close)
        return made

    with ExitStack() as opened:
        yield make

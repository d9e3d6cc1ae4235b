"""Identifies whoever comes into view, with nobody asking."""

import time
from math import inf

from edge_ear.access import rules
from edge_ear.access.failures import Slowdown
from edge_ear.access.lingering import Lingering
from edge_ear.events import Kind, Reason
from edge_ear.recognizer import Recognizer
from edge_ear.recognizer.attempt import UNTRIED
from edge_ear.settings import Settings
from edge_ear.terminal.attempts.judge import Claim, Judge, Via
from edge_ear.terminal.attempts.patience import Patience
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.types import Result, Sample

RECHECK_SECONDS = 0.3
FAULT_PAUSE = 5.0
RESEMBLANCE = 1.5  # a score that 1 stranger in 30 reaches; it only ever spares a denial


class WalkUp:
    """One attempt for each visit, which is denied once: when the person leaves or time is up.

    The attempt of a denied person who stays goes on in silence, so a better view still lets an
    owner in. Someone who has been recognised is identified again and again, in silence too, since
    the ear in view may at any moment become the next person's.
    """

    def __init__(self, settings: Settings, recognizer: Recognizer, judge: Judge) -> None:
        self._lingering = Lingering(settings.attempts.regrant_seconds)
        self._settings, self._recognizer, self._judge = settings, recognizer, judge
        self._slowdown = Slowdown(settings.access)
        self._visit: int | None = None
        self._attempt = recognizer.attempt()
        self._begin()

    def see(self, sight: Sight) -> None:
        self.follow(sight)
        if sight.time < max(self._slowdown.not_before, self._not_before):
            return
        if sight.sample:
            self._add(sight, sight.sample)
        attempt = self._attempt
        if attempt.result and attempt.result.person_id:
            self._recognised(attempt.result, attempt.result.person_id, sight.time)
        elif attempt.decided or self._patience.has_run_out(attempt, sight.time, in_view=True):
            self._deny()

    def follow(self, sight: Sight) -> None:
        """Keeps track of comings and goings, also while a request has the camera."""
        if sight.visit != self._visit:
            self._visit = sight.visit
            self.finish()
            self._lingering.somebody_else()
        if sight.hint != Reason.NO_EAR:
            self._lingering.still_there(sight.time)

    def finish(self) -> None:
        """Ends the attempt on what it has. A glimpse too short to compare is nobody's attempt."""
        self._deny()
        self._begin()

    def admitted(self, person_id: str, now: float) -> None:
        """Someone was let in on a credential, and must not be granted again for standing there."""
        self._lingering.granted(person_id, now)
        self._begin(person_id)

    def fail(self, now: float) -> None:
        """The comparison itself broke."""
        self._begin()
        self._slowdown.not_before = max(self._slowdown.not_before, now + FAULT_PAUSE)
        self._judge.conclude(Claim(Via.EAR), now, refused=Reason.FAULT)

    def _begin(self, after_recognising: str | None = None, not_before: float = -inf) -> None:
        self._attempt = self._attempt.again() if after_recognising else self._recognizer.attempt()
        self._patience = Patience(self._settings.attempts)
        self._known, self._not_before = after_recognising, not_before
        self._first: Sample | None = None
        self._seen = -inf
        self._denied: set[bool] = set()  # for each denial so far, whether anything was compared

    def _add(self, sight: Sight, sample: Sample) -> None:
        computing_from = time.thread_time()
        if not self._attempt.fits(sample, sight.time):
            self.finish()
            self._lingering.somebody_else()
        self._attempt.add(sample, sight.time)
        self._first = self._first or sample
        self._seen = sight.time_allowing_for(time.thread_time() - computing_from)

    def _recognised(self, result: Result, person_id: str, now: float) -> None:
        pause = RECHECK_SECONDS
        if self._lingering.already_granted(person_id, now):
            self._lingering.granted(person_id, now)
        elif person_id != self._known or not self._judge.refusal(Claim(Via.EAR, person_id)):
            self._lingering.somebody_else()
            if self._judge.conclude(Claim(Via.EAR), self._seen, result)["event"] == Kind.GRANTED:
                self._lingering.granted(person_id, now)
                self._slowdown.passed()
            else:
                pause = max(pause, self._settings.attempts.retry_seconds / 2)
        self._begin(person_id, now + pause)

    def _deny(self) -> None:
        """Once. But an ear that could not be compared is no cover for one that then is."""
        if (result := self._attempt.result) is None:
            return
        tried = result.reason not in UNTRIED
        if tried in self._denied:
            return
        self._denied.add(tried)
        if self._is_turning_away():
            return
        self._lingering.somebody_else()
        self._judge.conclude(Claim(Via.EAR), self._seen, result)
        if tried and rules.guards_a_door(self._settings):
            self._slowdown.failed(self._seen)

    def _is_turning_away(self) -> bool:
        """Whether this attempt began with the person who had just been recognised."""
        person = self._recognizer.gallery.people.get(self._known) if self._known else None
        if person is None or self._first is None:
            return False
        return self._recognizer.verify(person, self._first, log=False).score >= RESEMBLANCE

"""Identifies whoever comes into view, with nobody asking."""

from contextlib import suppress
from typing import TYPE_CHECKING

from edge_ear.access import rules
from edge_ear.access.failures import Slowdown
from edge_ear.access.lingering import Lingering
from edge_ear.errors import UnknownPerson
from edge_ear.terminal.attempts.continuity import Continuity
from edge_ear.terminal.attempts.frames import Looks
from edge_ear.terminal.attempts.judge import Claim, Judge
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.types import Result, Sample

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer
    from edge_ear.settings import Settings

SPACING = 0.14
FAULT_PAUSE = 5.0
RESEMBLANCE = 1.5  # a score that 1 stranger in 30 reaches; it only ever spares a denial


class WalkUp:
    def __init__(self, settings: "Settings", ears: "Recognizer", judge: Judge) -> None:
        self.lingering = Lingering(settings)
        self._settings, self._ears, self._judge = settings, ears, judge
        self._slowdown = Slowdown(settings.access)
        self._visit: int | None = None
        self._last_decided: Sample | None = None
        self._continuity = Continuity()
        self._looks = self._new_looks()

    def see(self, sight: Sight) -> None:
        self.follow(sight)
        if sight.sample is None or sight.time < self._slowdown.not_before:
            return
        if self._continuity.breaks(sight):
            self.finish()
            self.lingering.somebody_else()
        if sight.time < self.lingering.not_before and not self._newcomer(sight.sample):
            return
        if self._looks.wants(sight) and not self._looks.fits(self._ears, sight.sample):
            self.finish()
            self.lingering.somebody_else()
            return
        taken = self._looks.add(sight, self._settings.attempts.stale_seconds)
        if taken and self._looks.decide(self._ears, None):
            self.finish()

    def follow(self, sight: Sight) -> None:
        """Keeps track of comings and goings, also while a request has the camera."""
        if sight.visit != self._visit:
            self.finish()
            self.lingering.somebody_else()
            self._visit, self._last_decided = sight.visit, None
        if sight.hint != "no_ear":
            self.lingering.still_there(sight.time)

    def finish(self) -> None:
        """Ends the attempt on what it has. A glimpse too short to compare is nobody's attempt."""
        looks, self._looks = self._looks, self._new_looks()
        if looks.result:
            self._conclude(looks.result, looks.samples[-1], looks.newest)

    def fail(self, now: float) -> None:
        """The comparison itself broke."""
        self._looks, self._last_decided = self._new_looks(), None
        self._slowdown.not_before = max(self._slowdown.not_before, now + FAULT_PAUSE)
        self._judge.conclude(Claim("ear"), now, refused="fault")

    def _new_looks(self) -> Looks:
        attempts = self._settings.attempts
        return Looks(attempts.max_frames, attempts.min_frames, SPACING)

    def _newcomer(self, sample: Sample) -> bool:
        if self._last_decided is None or self._ears.same_ear(self._last_decided, sample):
            return False
        self.lingering.somebody_else()
        return True

    def _conclude(self, result: Result, sample: Sample, now: float) -> None:
        lingering = self.lingering
        if result.person and lingering.already_granted(result.person, now):
            lingering.granted(result.person, now)
        elif result.accepted or self._is_news(sample, now):
            decision = self._judge.conclude(Claim("ear"), now, result)
            if decision["person"]:
                lingering.granted(decision["person"], now)
                self._slowdown.passed()
            elif result.reason == "person_changed":
                lingering.somebody_else()
            else:
                lingering.denied(now)
            if not result.accepted and rules.guards_a_door(self._settings):
                self._slowdown.failed(now)
        self._last_decided = sample

    def _is_news(self, sample: Sample, now: float) -> bool:
        if self._newcomer(sample):
            return True
        return not (self._resembles(self.lingering.staying, sample) and self.lingering.excuse(now))

    def _resembles(self, name: str | None, sample: Sample) -> bool:
        with suppress(UnknownPerson):
            return bool(name and self._ears.verify(name, sample, log=False).score >= RESEMBLANCE)
        return False

"""Runs an attempt that somebody started: with a card, a PIN or a request."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from edge_ear.access.failures import Slowdown
from edge_ear.access.rules import mode_of, mode_takes
from edge_ear.errors import BadInput, UnknownPerson
from edge_ear.gallery import clean_card
from edge_ear.settings import Settings
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.continuity import Continuity
from edge_ear.terminal.attempts.enrolment_screen import Flaws
from edge_ear.terminal.attempts.frames import PATIENT, Looks
from edge_ear.terminal.attempts.judge import Claim, Judge
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.entrance import Entrance

if TYPE_CHECKING:
    from edge_ear.recognizer import Recognizer


@dataclass(frozen=True)
class Context:
    settings: Settings
    ears: "Recognizer"
    clock: Clock
    judge: Judge
    entrance: Entrance
    keypad: Slowdown


class Asked:
    def __init__(self, attempt: Attempt, context: Context) -> None:
        self.attempt = attempt
        self.done = False
        self._context = context
        quick = 1 if attempt.kind == "capture" else context.settings.attempts.min_frames
        self._looks = Looks(attempt.wanted, quick, PATIENT)
        self._claim = Claim("request")
        self._continuity = Continuity()
        self._flaws = Flaws(self._looks)
        self._opened = False
        self._start = attempt.started
        self._hint = "no_ear"
        self._hidden_refusal: str | None = None

    def step(self, sight: Sight | None, camera_down: bool) -> None:
        if not self._opened:
            self._opened = True
            self._open()
        if self.done:
            return
        if self.attempt.finished:
            self.give_up("cancelled")
        elif self._claim.via == "card_and_pin" and self.attempt.pin is not None:
            self._claim = replace(self._claim, pin=self.attempt.pin)
            self._conclude()
        elif self._context.clock.now() > self._start + self.attempt.seconds:
            self.give_up("timeout")
        elif camera_down and self._claim.via != "card_and_pin":
            self.give_up("fault")
        elif sight and sight.time >= self._start and self._claim.via != "card_and_pin":
            self._look(self._flaws.screen(sight) if self.attempt.to_enrol else sight)

    def give_up(self, why: str) -> None:
        """On `timeout`, `cancelled` or `fault`. A comparison that was made is always logged."""
        capture = self.attempt.kind == "capture"
        if why == "timeout" and self._looks.samples and capture:
            self._hand_over()
        elif why == "timeout" and self._looks.result:
            self._conclude()
        elif capture or (self._claim.via == "request" and not self._looks.result):
            self.done = True
            if self.attempt.settle():
                self.attempt.finish(**self._unfinished(why))
        else:
            self._conclude(why)

    def _open(self) -> None:
        attempt, gallery, judge = self.attempt, self._context.ears.gallery, self._context.judge
        refused = None
        if attempt.kind == "verify":
            self._claim = Claim("request", attempt.subject)
            refused = judge.refusal(self._claim, gallery.person(attempt.subject))
        elif attempt.kind == "card":
            self._claim = Claim("card_and_ear")
            with suppress(BadInput):
                self._claim = Claim("card_and_ear", card=clean_card(attempt.subject))
            if person := gallery.find_by_card(attempt.subject):
                via = "card_and_pin" if person.rights.card_and_pin else "card_and_ear"
                self._claim = Claim(via, person.id, self._claim.card)
            refused = judge.refusal(self._claim, person) if person else "unknown_card"
        elif attempt.kind == "pin":
            refused = self._open_pin()
        attempt.subject = ""
        if refused:
            self._conclude(refused)
        elif self._claim.via != "request":
            self._context.entrance.signal("prompt")
            if self._claim.via == "card_and_pin":
                attempt.show(state="need_pin", hint=None)

    def _open_pin(self) -> str | None:
        """A wrong PIN is asked for an ear too, or the keypad would tell which PINs exist."""
        context, pin = self._context, self.attempt.subject
        self._claim = Claim("pin_and_ear")
        if not mode_takes(mode_of(context.settings), "pin_and_ear"):
            return "wrong_credential"
        self._start = max(self._start, context.keypad.not_before)
        if person := context.ears.gallery.find_by_pin(pin):
            self._claim = Claim("pin_and_ear", person.id, pin=pin)
        self._hidden_refusal = context.judge.refusal(self._claim, person) if person else "wrong_pin"
        return None

    def _look(self, sight: Sight) -> None:
        capture, looks = self.attempt.kind == "capture", self._looks
        if sight.hint not in (None, "no_ear"):
            self._hint = sight.hint
        stale_seconds = self._context.settings.attempts.stale_seconds
        taken = looks.add(sight) if capture else looks.add(sight, stale_seconds)
        quality = sight.sample and sight.sample.quality
        self.attempt.show(hint=sight.hint, quality=quality, frames=len(looks.samples))
        if capture and looks.full:
            self._hand_over()
        elif not capture and self._continuity.breaks(sight):
            self._conclude(self._hidden_refusal or "person_changed")
        elif self._hidden_refusal:
            if looks.full:
                self._conclude(self._hidden_refusal)
        elif taken and not capture:
            self._compare()

    def _compare(self) -> None:
        ears, person_id = self._context.ears, self._claim.person_id
        person = ears.gallery.person(person_id) if person_id else None
        try:
            if person_id and person is None:
                raise UnknownPerson(person_id)
            if self._looks.decide(ears, person.name if person else None):
                self._conclude()
        except UnknownPerson:
            self._conclude("removed")

    def _hand_over(self) -> None:
        self.done = True
        if self.attempt.settle():
            self.attempt.samples = self._looks.samples
            self.attempt.finish("captured")

    def _conclude(self, refused: str | None = None) -> None:
        self.done = True
        context, looks = self._context, self._looks
        ours = self.attempt.settle()
        refused = refused if ours else "cancelled"
        seen = looks.newest if looks.result else context.clock.now()
        outcome: dict[str, Any] = {"state": "fault", "reason": "fault"}
        try:
            decision = context.judge.conclude(self._claim, seen, looks.result, refused)
            outcome = {"state": decision["event"], "reason": decision["reason"]}
            if decision["reason"] in ("timeout", "cancelled", "fault"):
                outcome = self._unfinished(decision["reason"])
            outcome["decision"] = decision
        finally:
            if ours:
                self.attempt.finish(**outcome)
        if self._claim.via == "pin_and_ear" and looks.samples:
            if decision["person"]:
                context.keypad.passed()
            elif self._claim.person_id is None:
                context.keypad.failed(context.clock.now())

    def _unfinished(self, why: str) -> dict[str, Any]:
        if why == "timeout":
            return {"state": "try_again", "reason": self._hint}
        return {"state": why, "reason": why}

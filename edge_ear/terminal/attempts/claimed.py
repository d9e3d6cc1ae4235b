"""Runs an attempt that somebody started: with a card, a PIN or a request."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from edge_ear.access.failures import Slowdown
from edge_ear.access.rules import mode_of, mode_takes
from edge_ear.errors import BadInput
from edge_ear.events import Kind, Reason
from edge_ear.people import clean_card
from edge_ear.recognizer import Recognizer
from edge_ear.settings import Settings
from edge_ear.terminal.attempts.attempt import Attempt
from edge_ear.terminal.attempts.judge import Claim, Judge, Via
from edge_ear.terminal.attempts.patience import Patience
from edge_ear.terminal.attempts.watcher import Sight
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.entrance import Entrance

UNFINISHED = (Reason.TIMEOUT, Reason.CANCELLED, Reason.FAULT)


@dataclass(frozen=True)
class Context:
    """The parts of a terminal that its attempts share. `keypad` slows the guessing of PINs."""

    settings: Settings
    recognizer: Recognizer
    clock: Clock
    judge: Judge
    entrance: Entrance
    keypad: Slowdown


class ClaimedAttempt:
    """From a credential to its one decision.

    Until it is granted, an attempt with a PIN looks the same whether or not the PIN is anyone's:
    the same frames, hints, length and pause afterwards.
    """

    def __init__(self, attempt: Attempt, context: Context) -> None:
        self.attempt, self.done = attempt, False
        self._context = context
        self._claim = Claim(Via.REQUEST)
        self._ear = context.recognizer.attempt([])
        self._patience = Patience(context.settings.attempts)
        self._opened = False
        self._start = self._seen = attempt.started
        self._problem: str = Reason.NO_EAR
        self._hidden_refusal: str | None = None

    def step(self, sight: Sight | None, camera_down: bool) -> None:
        if not self._opened:
            self._opened = True
            self._open()
        if self.done:
            return
        deadline, by_ear = self._start + self.attempt.seconds, self._claim.via != Via.CARD_AND_PIN
        if self.attempt.withdrawn:
            self.give_up(Reason.CANCELLED)
        elif not by_ear and self.attempt.pin is not None:
            self._claim = replace(self._claim, pin=self.attempt.pin)
            self._seen = self._context.clock.now()
            self._conclude()
        elif by_ear and camera_down:
            self.give_up(Reason.FAULT)
        elif by_ear and sight and self._start <= sight.time <= deadline:
            self._look(sight)
        if not self.done and self._context.clock.now() > deadline:
            self.give_up(Reason.TIMEOUT)

    def give_up(self, why: Reason) -> None:
        """A comparison that was made is always logged, and counts."""
        if self._ear.result is None and self._claim.via == Via.REQUEST:
            self.done = True
            if self.attempt.settle():
                self.attempt.finish(**self._unfinished(why))
        elif self._ear.result and why == Reason.TIMEOUT:
            self._conclude(self._hidden_refusal)
        else:
            self._conclude(why)

    def _open(self) -> None:
        attempt, context = self.attempt, self._context
        opener = {"verify": self._open_verify, "card": self._open_card, "pin": self._open_pin}
        subject, attempt.subject = attempt.subject, ""
        if refused := opener[attempt.kind](subject) if attempt.kind in opener else None:
            self._conclude(refused)
            return
        claimed = [self._claim.person_id] if self._claim.person_id else None
        self._ear = context.recognizer.attempt([] if self._hidden_refusal else claimed)
        # Which ears a PIN's owner has enrolled must stay as secret as whether there is one.
        sides = context.recognizer.enrolled_sides(None if attempt.kind == "pin" else claimed)
        self._patience = Patience(context.settings.attempts, sides)
        if self._claim.via != Via.REQUEST:
            context.entrance.signal("prompt")
        if self._claim.via == Via.CARD_AND_PIN:
            attempt.show(state="need_pin", hint=None)
        elif self._start > attempt.started:
            attempt.show(hint=Reason.WAIT)

    def _open_verify(self, person_id: str) -> str | None:
        self._claim = Claim(Via.REQUEST, person_id)
        return self._context.judge.refusal(self._claim)

    def _open_card(self, card: str) -> str | None:
        self._claim = Claim(Via.CARD_AND_EAR)
        with suppress(BadInput):
            self._claim = Claim(Via.CARD_AND_EAR, card=clean_card(card))
        if (person := self._context.recognizer.gallery.people.by_card(card)) is None:
            return Reason.UNKNOWN_CARD
        via = Via.CARD_AND_PIN if person.rights.card_and_pin else Via.CARD_AND_EAR
        self._claim = Claim(via, person.id, self._claim.card)
        return self._context.judge.refusal(self._claim)

    def _open_pin(self, pin: str) -> str | None:
        context = self._context
        self._claim, self._hidden_refusal = Claim(Via.PIN_AND_EAR), Reason.WRONG_PIN
        if not mode_takes(mode_of(context.settings), Via.PIN_AND_EAR):
            return Reason.WRONG_CREDENTIAL
        self._start = max(self._start, context.keypad.not_before)
        if person := context.recognizer.gallery.people.by_pin(pin):
            self._claim = Claim(Via.PIN_AND_EAR, person.id, pin=pin)
            self._hidden_refusal = context.judge.refusal(self._claim)
        return None

    def _look(self, sight: Sight) -> None:
        ear, computing_from = self._ear, time.thread_time()
        if sight.hint not in (None, Reason.NO_EAR):
            self._problem = str(sight.hint)
        if sight.sample:
            ear.add(sight.sample, sight.time)
            self._seen = sight.time_allowing_for(time.thread_time() - computing_from)
        over = ear.decided or self._patience.has_run_out(ear, sight.time, sight.visit is not None)
        self.attempt.show(
            hint=Reason.OTHER_EAR if self._patience.asking else sight.hint,
            quality=sight.sample and sight.sample.quality,
            frames=min(ear.frames, self.attempt.wanted),
        )
        if over:
            self._conclude(self._hidden_refusal)

    def _conclude(self, refused: str | None = None) -> None:
        self.done = True
        context, withdrawn = self._context, self.attempt.withdrawn
        ours = self.attempt.settle()
        refused = refused if ours and not withdrawn else Reason.CANCELLED
        outcome: dict[str, Any] = {"state": Reason.FAULT, "reason": Reason.FAULT}
        try:
            decision = context.judge.conclude(self._claim, self._seen, self._ear.result, refused)
            outcome = {"state": decision["event"], "reason": decision["reason"]}
            if decision["reason"] in UNFINISHED:
                outcome = self._unfinished(decision["reason"])
            outcome["decision"] = decision
            if self._claim.via == Via.PIN_AND_EAR and decision["event"] == Kind.GRANTED:
                context.keypad.passed()
            elif self._claim.via == Via.PIN_AND_EAR and self._ear.frames:
                context.keypad.failed(context.clock.now())
        finally:
            if ours:
                self.attempt.finish(**outcome)

    def _unfinished(self, why: str) -> dict[str, Any]:
        if why == Reason.TIMEOUT:
            return {"state": "try_again", "reason": self._problem}
        return {"state": why, "reason": why}

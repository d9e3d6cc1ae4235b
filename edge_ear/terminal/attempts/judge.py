"""The one path from a credential and a comparison to the log and the door."""

import time
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from edge_ear.access import policy, rules
from edge_ear.access.failures import Lockouts
from edge_ear.errors import StorageFault
from edge_ear.events import Event, Kind, Reason
from edge_ear.gallery import Gallery
from edge_ear.people import Person
from edge_ear.recognizer.attempt import UNTRIED
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.entrance import Entrance
from edge_ear.terminal.events import Events, Record
from edge_ear.types import NO_SCORE, Result

SECONDS_TO_ACT = 2.0
"""A grant that was made just in time still has this long to be stored and reach the relay."""


class Via(StrEnum):
    """What a person presents. A `REQUEST` comes from a program, and opens no door."""

    EAR = "ear"
    CARD_AND_EAR = "card_and_ear"
    PIN_AND_EAR = "pin_and_ear"
    CARD_AND_PIN = "card_and_pin"
    REQUEST = "request"


@dataclass(frozen=True)
class Claim:
    """What was presented. With no `person_id`, the ear alone says who it is."""

    via: Via
    person_id: str | None = None
    card: str | None = None
    pin: str | None = None

    @property
    def credential(self) -> str:
        """What a lock-out is counted against."""
        return f"card/{self.card}" if self.card else f"{self.via}/{self.person_id}"


class Judge:
    """Asks the policy about whoever has been proven, logs the answer, and tells the door."""

    def __init__(
        self, settings: Settings, gallery: Gallery, clock: Clock, events: Events, door: Entrance
    ) -> None:
        self._settings, self._gallery, self._clock = settings, gallery, clock
        self._events, self._entrance = events, door
        self._lockouts = Lockouts(gallery.lockouts, settings.access, time.monotonic())

    def refusal(self, claim: Claim) -> str | None:
        """Why the claimed person cannot enter now, whatever their ear says."""
        return self._refusal(claim, self._person(claim.person_id))

    def conclude(
        self, claim: Claim, seen: float, result: Result | None = None, refused: str | None = None
    ) -> Record:
        """Logs the decision and only then acts on it: what cannot be logged is denied.

        `seen` is when the newest frame, or the PIN, was taken.
        """
        details, stale_seconds = self._details(claim, result), self._settings.attempts.stale_seconds
        person, person_id = None, claim.person_id or (result.person_id if result else None)
        self._events.flush()
        try:
            # Under the write lock, nobody is removed or suspended between the check and the log.
            with self._gallery.transaction():
                person, now = self._person(person_id), self._clock.now()
                reason = refused or self._unproven(claim, result) or self._refusal(claim, person)
                reason = reason or (Reason.STALE if now > seen + stale_seconds else None)
                details |= self._count(claim, person, reason, result)
                details["reason"] = reason or (Reason.MATCH if result else Reason.PIN)
                kind = Kind.DENIED if reason else Kind.GRANTED
                event = self._gallery.log(kind, person.id if person else None, **details)
            self._events.recovered("storage")
            if result and refused != Reason.FAULT:
                self._events.recovered("recognition")
        except StorageFault as fault:
            self._events.fault("storage", fault.reason, str(fault))
            details["reason"], name = Reason.FAULT, person.name if person else None
            event = Event(0, time.time(), Kind.DENIED, person_id, name, details)
        record = self._events.announce(event)
        if claim.via == Via.REQUEST:
            return record
        if person and event.event == Kind.GRANTED:
            not_after = max(seen + stale_seconds, now + min(SECONDS_TO_ACT, stale_seconds))
            self._entrance.admit(_cards(claim, person), person.rights.longer_unlock, not_after)
        else:
            self._entrance.signal("denied")
        return record

    def _person(self, person_id: str | None) -> Person | None:
        return self._gallery.people.get(person_id) if person_id else None

    def _refusal(self, claim: Claim, person: Person | None) -> str | None:
        if person is None:
            return Reason.REMOVED
        if not rules.mode_takes(rules.mode_of(self._settings), claim.via):
            return Reason.WRONG_CREDENTIAL
        if claim.card and claim.card not in person.rights.cards:
            return Reason.UNKNOWN_CARD
        if claim.via == Via.CARD_AND_PIN and not person.rights.card_and_pin:
            return Reason.WRONG_CREDENTIAL
        gallery, now, wall = self._gallery, time.monotonic(), self._clock.wall()
        locked_out = self._lockouts.is_locked(claim.credential, person.id, now, wall)
        door = rules.door_of(self._settings, gallery.name)
        verdict = policy.decide(person, gallery.site.get(), door, self._clock.local(), locked_out)
        if verdict.reason or claim.via == Via.REQUEST:
            return verdict.reason
        return self._entrance.refusal(_cards(claim, person))

    def _details(self, claim: Claim, result: Result | None) -> dict[str, Any]:
        details = {
            "score": result.score if result else NO_SCORE,
            "threshold": result and result.threshold,
            "frames": result.frames if result else 0,
            "depth_check": result.depth_check if result else "not_run",
            "via": claim.via,
        }
        if claim.card and not claim.person_id:
            details["card"] = claim.card  # installers read a new card's number from the log
        return details if self._clock.live else details | {"at": round(self._clock.now(), 3)}

    def _unproven(self, claim: Claim, result: Result | None) -> str | None:
        people = self._gallery.people
        if claim.pin is not None and not people.check_pin(claim.person_id or "", claim.pin):
            return Reason.WRONG_PIN
        if claim.via == Via.CARD_AND_PIN:
            return Reason.WRONG_PIN if claim.pin is None else None
        if claim.person_id and self._person(claim.person_id) is None:
            return Reason.REMOVED
        if result is None or not result.accepted:
            return result.reason if result else Reason.NO_MATCH
        if claim.person_id not in (None, result.person_id):
            return Reason.NO_MATCH
        depth_required = self._settings.depth.mode == "required"
        return Reason.NO_DEPTH if depth_required and result.depth_check != "passed" else None

    def _count(
        self, claim: Claim, person: Person | None, reason: str | None, result: Result | None
    ) -> Record:
        """Only a wrong ear or PIN counts as a failure, even if the attempt was then given up."""
        if claim.person_id is None or person is None:
            return {}
        wrong_ear = result and not result.accepted and result.reason not in UNTRIED
        if reason is None:
            self._lockouts.passed(claim.credential, person.id)
        elif reason == Reason.WRONG_PIN or wrong_ear:
            now, wall = time.monotonic(), self._clock.wall()
            if self._lockouts.failed(claim.credential, person.id, now, wall):
                return {"locks_out": True}
        return {}


def _cards(claim: Claim, person: Person) -> tuple[str, ...]:
    return (claim.card,) if claim.card else person.rights.cards

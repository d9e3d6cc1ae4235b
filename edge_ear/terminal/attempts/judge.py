"""The one path from a credential and a comparison to the log and the door."""

import time
from dataclasses import dataclass
from typing import Any

from edge_ear.access import rules
from edge_ear.access.failures import Lockouts
from edge_ear.errors import StorageFault
from edge_ear.gallery import Gallery, Person
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.door.entrance import Entrance
from edge_ear.terminal.events import Events, Record
from edge_ear.types import NO_SCORE, Result


@dataclass(frozen=True)
class Claim:
    """What was presented. With no `person_id`, the ear alone says who it is."""

    via: str
    person_id: str | None = None
    card: str | None = None
    pin: str | None = None

    @property
    def credential(self) -> str:
        """What a lock-out is counted against."""
        return f"card/{self.card}" if self.card else f"{self.via}/{self.person_id}"


class Judge:
    def __init__(
        self, settings: Settings, gallery: Gallery, clock: Clock, events: Events, door: Entrance
    ) -> None:
        self._settings, self._gallery, self._clock = settings, gallery, clock
        self._events, self._entrance = events, door
        self._lockouts = Lockouts(gallery, settings.access, time.monotonic())

    def refusal(self, claim: Claim, person: Person | None) -> str | None:
        """Why this person cannot enter now, whatever their ear says."""
        if person is None:
            return "removed"
        if not rules.mode_takes(rules.mode_of(self._settings), claim.via):
            return "wrong_credential"
        if claim.card and claim.card not in person.rights.cards:
            return "unknown_card"
        if claim.via == "card_and_pin" and not person.rights.card_and_pin:
            return "wrong_credential"
        if self.locked_out(claim):
            return "locked_out"
        if reason := rules.refusal(person.rights, self._clock.local()):
            return reason
        return None if claim.via == "request" else self._entrance.refusal(_cards(claim, person))

    def locked_out(self, claim: Claim) -> bool:
        return claim.person_id is not None and self._lockouts.is_locked(
            claim.credential, claim.person_id, time.monotonic(), self._clock.wall()
        )

    def conclude(
        self, claim: Claim, seen: float, result: Result | None = None, refused: str | None = None
    ) -> Record:
        """Logs the decision and only then acts on it: what cannot be logged is denied.

        `seen` is when the newest frame, or the PIN, was taken.
        """
        details = self._details(claim, result)
        not_after = seen + self._settings.attempts.stale_seconds
        person = stored = None
        self._events.flush()
        try:
            # Under the write lock, nobody is removed or suspended between the check and the log.
            with self._gallery.transaction():
                person = self._person(claim, result)
                reason = refused or self._unproven(claim, result) or self.refusal(claim, person)
                reason = reason or ("stale" if self._clock.now() > not_after else None)
                details |= self._count(claim, person, reason, result)
                details["reason"] = reason or ("match" if result else "pin")
                event = "denied" if reason else "granted"
                person_id = person.id if person else None
                logged = self._gallery.log(event, person_id, **details, **_card(claim))
            stored = logged
            self._events.recovered("storage")
            if result and refused != "fault":
                self._events.recovered("recognition")
        except StorageFault as fault:
            self._events.fault("storage", fault.reason, str(fault))
            event, details["reason"] = "denied", "fault"
            self._events.store_later(event, details | {"person_id": claim.person_id})
        name = person and person.name
        named = {"person": name} if event == "granted" else {"person": None, "claimed": name}
        record = self._events.publish(event, stored, named | details)
        if claim.via != "request":
            if person and event == "granted":
                self._entrance.admit(_cards(claim, person), person.rights.longer_unlock, not_after)
            else:
                self._entrance.signal("denied")
        return record

    def _details(self, claim: Claim, result: Result | None) -> dict[str, Any]:
        details = {
            "score": result.score if result else NO_SCORE,
            "threshold": result and result.threshold,
            "frames": result.frames if result else 0,
            "depth_check": result.depth_check if result else "not_run",
            "via": claim.via,
        }
        return details if self._clock.live else details | {"at": round(self._clock.now(), 3)}

    def _person(self, claim: Claim, result: Result | None) -> Person | None:
        if claim.person_id:
            return self._gallery.person(claim.person_id)
        return self._gallery.find(result.person) if result and result.person else None

    def _unproven(self, claim: Claim, result: Result | None) -> str | None:
        if claim.pin is not None and not self._gallery.check_pin(claim.person_id or "", claim.pin):
            return "wrong_pin"
        if claim.via == "card_and_pin":
            return "wrong_pin" if claim.pin is None else None
        if result is None or not result.accepted:
            return result.reason if result else "no_match"
        depth_required = self._settings.depth.mode == "required"
        return "no_depth" if depth_required and result.depth_check != "passed" else None

    def _count(
        self, claim: Claim, person: Person | None, reason: str | None, result: Result | None
    ) -> Record:
        """Only a wrong ear or PIN counts as a failure, even if the attempt was then given up."""
        if claim.person_id is None or person is None:
            return {}
        if reason is None:
            self._lockouts.passed(claim.credential, person.id)
        elif reason == "wrong_pin" or (result and not result.accepted):
            now, wall = time.monotonic(), self._clock.wall()
            if self._lockouts.failed(claim.credential, person.id, now, wall):
                return {"locks_out": True}
        return {}


def _card(claim: Claim) -> Record:
    """Installers read a new card's number from the log."""
    return {"card": claim.card} if claim.card and not claim.person_id else {}


def _cards(claim: Claim, person: Person) -> tuple[str, ...]:
    return (claim.card,) if claim.card else person.rights.cards

"""Notices when the clock is doubted, and whether anybody is shut out by that."""

import threading
from typing import TYPE_CHECKING

from edge_ear.access.policy import decide
from edge_ear.access.rules import door_of
from edge_ear.events import Kind, Reason
from edge_ear.people import DoorRules, Person, Rights, Site
from edge_ear.settings import Settings
from edge_ear.terminal.clock import Clock
from edge_ear.terminal.events import Events

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

REMEDY = (
    "the clock is not trusted, so people with dates or hours are denied and no door stands open: "
    "turn on network time or fit a battery clock; after a jump, restart edge-ear"
)


class ClockWatch:
    """A doubted clock is a fault only where some right depends on the time."""

    def __init__(
        self, gallery: "Gallery", settings: Settings, clock: Clock, events: Events
    ) -> None:
        self._gallery, self._settings, self._clock, self._events = gallery, settings, clock, events
        self._trusted = True
        self._revision: int | None = None
        self._place: tuple[Site, str | None] | None = None
        self._judged: dict[str, Rights] = {}
        self._shut_out: set[str] = set()
        self._lock = threading.Lock()

    def check(self) -> None:
        with self._lock:
            trusted = self._clock.wall() is not None
            if trusted != self._trusted:
                self._trusted = trusted
                self._events.emit(Kind.CLOCK_TRUSTED if trusted else Kind.CLOCK_UNTRUSTED)
            if not trusted and self._time_matters():
                self._events.fault("clock", Reason.CLOCK_UNTRUSTED, REMEDY)
            else:
                self._events.recovered("clock")

    def _time_matters(self) -> bool:
        gallery = self._gallery
        site, door = gallery.site.get(), door_of(self._settings, gallery.name)
        if (site, door) != self._place:
            self._place, self._revision, self._judged = (site, door), None, {}
        if (revision := gallery.feed.revision()) != self._revision:
            self._judge_changed(gallery.directory.rights(), site, door)
            self._revision = revision
        open_hours = site.doors.get(door or "", DoorRules()).open_hours
        return bool(self._shut_out or open_hours or site.roster.lapses)

    def _judge_changed(self, everyone: dict[str, Rights], site: Site, door: str | None) -> None:
        """Every call for the health waits for this, so it passes over those who are as before."""
        self._shut_out = {one for one in self._shut_out if one in everyone}
        for person_id, rights in everyone.items():
            if rights is not self._judged.get(person_id):
                self._shut_out.discard(person_id)
                if (
                    decide(Person("", "", rights), site, door, None).reason
                    is Reason.CLOCK_UNTRUSTED
                ):
                    self._shut_out.add(person_id)
        self._judged = everyone

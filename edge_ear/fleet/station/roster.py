"""The station's gallery, as numbered editions and pages of changes."""

import time
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from edge_ear.events import Reason
from edge_ear.fleet import signed_site
from edge_ear.fleet.edits import readable_copy
from edge_ear.fleet.keys import StationKeys
from edge_ear.fleet.messages import MAX_PERSON_BYTES
from edge_ear.fleet.parcels import PARCEL_CHANGES, Page, Parcel
from edge_ear.fleet.station import revocations
from edge_ear.fleet.station.outlines import Outline, Outlines
from edge_ear.gallery import Gallery
from edge_ear.gallery.feed import Changed
from edge_ear.people import EVERY_DOOR, EVERYONE, Site

EDITIONS_KEPT = 10_000
NOTICE_PEOPLE = 2000
_LATEST, _EDITION, _DOORS = "fleet/latest", "fleet/edition/", "fleet/group_doors"


class Edition(NamedTuple):
    """`number` is the time in ms, or later: it goes on rising after a restore has undone the
    station's memory, and never names two different states."""

    number: int = 0
    sequence: int = 0
    gallery_id: str = ""
    site_version: str = ""


def _doors_by_group(site: Site) -> dict[str, list[str]]:
    return {one.id: sorted(one.doors) for one in site.groups.values() if one is not EVERYONE}


class Roster:
    """Gives each door the people who may use it. Keep one, for it remembers what it has read."""

    def __init__(self, gallery: Gallery, keys: StationKeys) -> None:
        self._gallery, self._keys = gallery, keys
        self._outlines = Outlines(gallery)
        self._doors: dict[str, list[str]] = {}
        self._site_version: str | None = None
        self._site = self.site_mark = ""

    def edition(self, *, new: bool = False) -> Edition:
        """One that covers every change so far."""
        gallery = self._gallery
        with gallery.state.database.read():
            last = self._latest()
            if not new and last[1:] == self._present():
                self._read_site()
                return last
        with gallery.transaction() as db:
            old, doors = gallery.state.get(_DOORS, {}), _doors_by_group(gallery.site.get())
            if doors != old:  # their members have gained or lost a door, so they are sent again
                moved = {group for group in old | doors if old.get(group) != doors.get(group)}
                for person_id in self._outlines.members(moved):
                    gallery.feed.announce(db, person_id, ears=False)
                gallery.state.put(_DOORS, doors)
            number = max(self._latest().number + 1, int(time.time() * 1000))
            edition = Edition(number, *self._present())
            gallery.state.put(_LATEST, edition)
            gallery.state.put(f"{_EDITION}{number}", gallery.id)
            gallery.state.trim(_EDITION, EDITIONS_KEPT)
            self._read_site()
        return edition

    def current(self) -> int | None:
        """The latest edition's number, or None if there have been changes since."""
        last = self._latest()
        return last.number if last[1:] == self._present() else None

    def knows(self, edition: int) -> bool:
        """If not, a sequence number from that edition means nothing here."""
        return bool(self._gallery.state.get(f"{_EDITION}{edition}") == self._gallery.id)

    def page(self, after: int | None, door: str | None, site_mark: str | None) -> Page:
        """With no `after`, the first of a pass through everyone. With no `door`, for all of them.

        `site_mark` names the rules that the reader has.
        """
        edition, sequence = self.edition(), after or 0
        parcel = self._parcel(site_mark)
        parcel.revoked = revocations.receipts(self._gallery, self._keys)
        for change in self._gallery.feed.after(sequence, PARCEL_CHANGES):
            if parcel.full or change.sequence > edition.sequence:
                break
            self._add(parcel, change, door)
            sequence = change.sequence
        done = edition.sequence <= sequence
        place = (edition.number, sequence, after is None, done)
        return Page(*place, parcel, issued=time.time(), site=self.site_mark)

    def notice(self, after: int, door: str, site_mark: str | None) -> Parcel:
        """The restrictions that a terminal at that position lacks. Call `edition` first."""
        self._outlines.catch_up()
        parcel = self._parcel(site_mark)
        latest = self._outlines.restricted_since(after)
        wanted = (pair for pair in latest if pair[1].group_edits or self._has_door(pair[1], door))
        for person_id, outline in islice(wanted, NOTICE_PEOPLE):
            if outline.restricted and self._has_door(outline, door):
                parcel.people.append(outline.restricted)
            else:
                parcel.elsewhere[person_id] = outline.group_edits
        return parcel

    def add_removal(self, parcel: Parcel, person_id: str) -> None:
        parcel.removed.append(self._keys.receipt(person_id))
        if self._gallery.people.successor(person_id):
            parcel.merged.append(person_id)

    def take_back(self, parcel: Parcel) -> None:
        """What this station once decided and signed, and a restore may have undone."""
        gallery = self._gallery
        revocations.revoke_again(gallery, self._keys, parcel.revoked)
        self._remove_again(parcel.removed)
        for text in parcel.sites:
            gallery.site.merge(signed_site.rules_in(self._keys, text))

    def _remove_again(self, receipts: Iterable[str]) -> None:
        for person_id in self._keys.proved_by(receipts):
            if not self._gallery.people.was_removed(person_id):
                self._gallery.changes.remove(person_id, reason=Reason.REMOVED_EARLIER)

    def _latest(self) -> Edition:
        return Edition(*self._gallery.state.get(_LATEST, ()))

    def _present(self) -> tuple[int, str, str]:
        gallery = self._gallery
        return gallery.feed.sequence(), gallery.id, gallery.site.get().version

    def _read_site(self) -> None:
        site = self._gallery.site.get()
        if site.version != self._site_version:
            rules = self._gallery.site.copy()
            self._site = signed_site.signed(self._keys, rules)
            self.site_mark = signed_site.mark_of(rules["history"])
            self._doors = _doors_by_group(site) | {EVERYONE.id: [EVERY_DOOR]}
            self._site_version = site.version

    def _parcel(self, site_mark: str | None) -> Parcel:
        return Parcel(sites=[] if site_mark == self.site_mark else [self._site])

    def _has_door(self, outline: Outline, door: str) -> bool:
        doors = (self._doors.get(group, ()) for group in outline.groups)
        return any(door in some or EVERY_DOOR in some for some in doors)

    def _add(self, parcel: Parcel, change: Changed, door: str | None) -> None:
        person_id = change.person_id
        if door and (outline := self._outlines.of(change)) and not self._has_door(outline, door):
            parcel.elsewhere[person_id] = outline.group_edits
            return
        copy = None if change.removed else readable_copy(self._gallery, person_id)
        if copy and len(data := copy.encode()) <= MAX_PERSON_BYTES:
            parcel.people.append(data)
        elif self._gallery.people.was_removed(person_id):
            self.add_removal(parcel, person_id)
        else:
            parcel.unsent.append(person_id)

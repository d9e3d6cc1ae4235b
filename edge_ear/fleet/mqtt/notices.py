"""What the station leaves at the broker, for terminals that connect while it is off.

The head is signed and the same for all: the edition, and receipts for removals and revocations.
Each terminal also has a notice under its own key, with the restrictions that it has not yet said
it has. For one that is connected, that overtakes whatever it is still fetching.
"""

import os
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from edge_ear.errors import BadInput
from edge_ear.fleet.edits import contents, limited_by, record_of, with_facts
from edge_ear.fleet.keys import StationKeys, member_key, members
from edge_ear.fleet.messages import HEAD, sign
from edge_ear.fleet.parcels import Page, Parcel
from edge_ear.fleet.station import revocations
from edge_ear.fleet.station.presence import Presence, Seen
from edge_ear.fleet.station.roster import Roster
from edge_ear.gallery import Copy, Gallery
from edge_ear.storage.sealing import Key, to_json

if TYPE_CHECKING:
    from edge_ear.fleet.mqtt.link import Link

HEAD_REMOVALS = 256


class Notices:
    """For one connection."""

    def __init__(
        self, gallery: Gallery, keys: StationKeys, link: "Link", roster: Roster, presence: Presence
    ) -> None:
        self._gallery, self._keys, self._link = gallery, keys, link
        self._roster, self._presence = roster, presence
        self._connection = os.urandom(8).hex()
        self._removed: deque[str] = deque(maxlen=HEAD_REMOVALS)
        self._revoked: list[str] = []
        self._left: dict[str, int | None] = {}
        self._followed = self.edition = 0

    def announce(self) -> list[str]:
        """Gives the ids of those who have changed since it last did."""
        edition = self._roster.edition().number
        revoked = revocations.receipts(self._gallery, self._keys)
        if (edition, revoked) == (self.edition, self._revoked):
            return []
        changes = self._gallery.feed.after(self._followed)
        self._followed = changes[-1].sequence if changes else self._followed
        self._removed.extend(change.person_id for change in changes if change.removed)
        self.edition, self._revoked = edition, revoked
        self._publish_head()
        invited = members(self._gallery)
        for name, key in invited.items():
            self._leave(name, key)
        for name in {name for name, _ in revocations.revoked_keys(self._gallery)} - invited.keys():
            self._withdraw(name)
        return [change.person_id for change in changes]

    def read_back(self, name: str, message: bytes) -> None:
        """A notice from before this connection may hold the only trace of a restriction."""
        if (key := member_key(self._gallery, name)) is None:
            return
        with suppress(BadInput):
            parcel = Page.open(self._keys, key, f"notice/{name}", message)[0].parcel
            self._roster.take_back(parcel)
            for copy in map(Copy.decode, parcel.people):
                ours = record_of(self._gallery, copy.id)
                if ours and not contents(copy) <= contents(ours):
                    self._gallery.changes.merge(copy)
            for person_id, edits in parcel.elsewhere.items():
                if ours := record_of(self._gallery, person_id):
                    facts = limited_by(ours.record.facts, edits)
                    if facts != ours.record.facts:
                        self._gallery.changes.merge(with_facts(ours, facts))

    def caught_up(self, name: str, edition: int | None) -> None:
        if edition == self.edition:
            self._withdraw(name)

    def _publish_head(self) -> None:
        bans = Parcel(revoked=self._revoked)
        for person_id in self._removed:
            self._roster.add_removal(bans, person_id)
        head = {"edition": self.edition, "connection": self._connection}
        head |= {"removed": bans.removed, "merged": bans.merged, "revoked": bans.revoked}
        signed = sign(self._keys.signer, to_json(head), HEAD)
        self._link.publish(self._link.topics.head, signed, retain=True, confirm=True)

    def _leave(self, name: str, key: Key) -> None:
        seen = self._presence.of(name) or Seen(0)
        after = seen.sequence if self._roster.knows(seen.known_edition) else 0
        parcel = self._roster.notice(after, name, seen.site)
        if not (parcel.people or parcel.elsewhere or parcel.sites):
            self._withdraw(name)
            return
        content = hash((key.secret, *parcel.people, *parcel.sites, to_json(parcel.elsewhere)))
        if content != self._left.get(name):
            page = Page(self.edition, 0, fresh=False, done=False, parcel=parcel)
            self._retain(name, page.sealed(self._keys, key, f"notice/{name}"), content)

    def _withdraw(self, name: str) -> None:
        if self._left.get(name, "from an earlier connection") is not None:
            self._retain(name, b"", None)

    def _retain(self, name: str, message: bytes, content: int | None) -> None:
        self._link.publish(self._link.topics.replies(name), message, retain=True, confirm=True)
        self._left[name] = content

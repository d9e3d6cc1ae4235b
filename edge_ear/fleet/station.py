"""The station's side: it announces each edition, and answers one terminal at a time.

No person's data is ever retained on the broker. The one retained message, the head, holds the
edition's number and the latest removals, so those reach a terminal even while the station is off.
"""

import json
import os
import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.fleet import logs
from edge_ear.fleet.host import Host
from edge_ear.fleet.keys import MAX_TERMINALS, StationKeys, member_key
from edge_ear.fleet.messages import (
    HEAD,
    MAX_REQUEST_BYTES,
    NotGenuine,
    opened,
    sign,
    verified,
    well_formed,
)
from edge_ear.fleet.roster import Roster
from edge_ear.storage.sealing import to_json

if TYPE_CHECKING:
    from edge_ear.fleet.link import Link, Message

HEAD_REMOVALS = 256
HEAD_SECONDS = 1.0
SEEN = "fleet/seen/"
_SEEN_SECONDS = 600  # each note is a write to an SD card


class Station:
    def __init__(self, host: Host, keys: StationKeys, link: "Link") -> None:
        self._gallery, self._events, self._keys, self._link = host.gallery, host.events, keys, link
        self._roster = Roster(host.gallery, keys)
        self._requests: dict[str, bytes] = {}
        self._removed: deque[str] = deque(maxlen=HEAD_REMOVALS)
        self._unsent: set[str] = set()
        self._connection = os.urandom(8).hex()
        self._announced = self._followed = 0
        self._announce_at = 0.0
        link.subscribe(link.topics.head)  # our own last word, which a restore may have undone
        link.subscribe(link.topics.requests("+"))

    @property
    def busy(self) -> bool:
        return bool(self._requests) and not self._link.backed_up

    def health(self) -> dict[str, Any]:
        return {"role": "station", "edition": self._announced}

    def receive(self, message: "Message") -> None:
        if message.topic == self._link.topics.head:
            with suppress(NotGenuine):
                head = json.loads(verified(self._keys.public, message.payload, HEAD))
                self._roster.remove_again(head["removed"])
        elif len(message.payload) <= MAX_REQUEST_BYTES and len(self._requests) < MAX_TERMINALS:
            # One place in the queue each, so that no terminal can crowd out the rest.
            self._requests[message.topic.rpartition("/")[2]] = message.payload

    def work(self) -> None:
        if time.monotonic() >= self._announce_at:
            self._announce()
        if self.busy:
            name = next(iter(self._requests))
            with suppress(
                BadInput
            ):  # revoked, or never invited: `edge-ear fleet` shows the silence
                self._answer(name, self._requests.pop(name))

    def _announce(self) -> None:
        edition = self._roster.edition()
        if edition.number == self._announced:
            return
        for change in self._gallery.changes(self._followed):
            self._followed = change.sequence
            self._unsent.discard(change.person_id)
            if change.removed:
                self._removed.append(change.person_id)
        if not self._unsent:
            self._events.recovered("roster")
        receipts = [self._keys.receipt(person_id) for person_id in self._removed]
        head = {"edition": edition.number, "connection": self._connection, "removed": receipts}
        signed = sign(self._keys.signer, to_json(head), HEAD)
        self._link.publish(self._link.topics.head, signed, retain=True, confirm=True)
        self._announced, self._announce_at = edition.number, time.monotonic() + HEAD_SECONDS

    def _answer(self, name: str, sealed: bytes) -> None:
        key = member_key(self._gallery, name)
        if key is None:
            return
        with well_formed():
            request = json.loads(opened(key, sealed, f"request/{name}"))
            nonce, edition = bytes.fromhex(request["nonce"]).hex(), int(request["edition"])
            self._roster.remove_again(request["receipts"])
            cursor = logs.collect(self._gallery, name, dict(request["report"]))
            known = self._roster.knows(edition)
            page = self._roster.page(int(request["sequence"]) if known else None)
            self._note(name, edition if known and request["done"] else None)
        if page.unsent:
            self._unsent.update(page.unsent)
            message = f"person {page.unsent[0]} is damaged or too large, so terminals suspend them"
            self._events.fault("roster", "unsent", message)
        reply = page.sealed(self._keys.signer, key, f"reply/{name}/{nonce}", collected=cursor)
        self._link.publish(self._link.topics.replies(name), reply)

    def _note(self, name: str, edition: int | None) -> None:
        now, seen = time.time(), self._gallery.state.get(SEEN + name)
        if not seen or seen["edition"] != edition or abs(now - seen["time"]) > _SEEN_SECONDS:
            self._gallery.state.put(SEEN + name, {"edition": edition, "time": now})

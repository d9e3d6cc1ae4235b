"""A terminal's side: it sends its events and its position, and gets the next page back.

A reply opens only with the nonce of the one request that is outstanding. So nothing can be
replayed or reordered, whatever the clocks say, and whatever is lost is simply asked for again.
"""

import json
import os
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.fleet.host import Host
from edge_ear.fleet.keys import TerminalKeys
from edge_ear.fleet.logs import Outbox
from edge_ear.fleet.messages import HEAD, NotGenuine, Page, verified
from edge_ear.fleet.replica import Overtaken, Position, Replica
from edge_ear.storage.sealing import to_json

if TYPE_CHECKING:
    from edge_ear.fleet.link import Link, Message

PATIENCE_SECONDS, LONGEST_PATIENCE_SECONDS = 30.0, 300.0
RECEIPTS_A_REQUEST = 256


@dataclass
class _Request:
    nonce: str
    position: Position
    receipts: int
    sealed: bytes
    patience: float = 0.0
    send_at: float = 0.0


class Follower:
    busy = False

    def __init__(self, host: Host, keys: TerminalKeys, link: "Link", poll_seconds: float) -> None:
        self._events, self._keys, self._link = host.events, keys, link
        self._poll_seconds = poll_seconds
        self._replica, self._outbox = Replica(host.gallery, host.matchers_for), Outbox(host.gallery)
        self._request: _Request | None = None
        self._owed: list[str] = []
        self._head = {"edition": 0, "connection": None}
        self._ask_at = self._rest_until = 0.0
        link.subscribe(link.topics.head)
        link.subscribe(link.topics.replies(keys.name))

    def health(self) -> dict[str, Any]:
        position = self._replica.position()
        return {"role": "terminal", "edition": position.edition, "up_to_date": not self._behind()}

    def receive(self, message: "Message") -> None:
        try:
            if message.topic == self._link.topics.head:
                self._on_head(json.loads(verified(self._keys.public, message.payload, HEAD)))
            elif request := self._request:
                place = f"reply/{self._keys.name}/{request.nonce}"
                page, extra = Page.open(self._keys.public, self._keys.key, place, message.payload)
                self._request = None
                self._outbox.collected(extra["collected"])
                self._on_page(page, request)
        except NotGenuine:
            pass  # a second answer to a repeated request looks just like a forgery
        except Overtaken:
            self._ask_at = 0.0
        except BadInput as error:  # as when the station is newer; removals still come by the head
            self._events.fault("roster", "unusable", str(error))
            self._ask_at = self._rest_until = time.monotonic() + PATIENCE_SECONDS

    def work(self) -> None:
        now = time.monotonic()
        if not self._request and now >= self._rest_until:
            self._request = (
                self._new_request() if now >= self._ask_at or self._outbox.waiting else None
            )
        request = self._request
        if request is None or now < request.send_at:
            return
        if request.patience and self._behind():
            advice = "check that it runs, and that `edge-ear fleet` there lists this terminal"
            self._events.fault("roster", "behind", f"the station does not answer: {advice}")
        request.patience = min(2 * request.patience or PATIENCE_SECONDS, LONGEST_PATIENCE_SECONDS)
        request.send_at = now + request.patience
        self._link.publish(self._link.topics.requests(self._keys.name), request.sealed)

    def _behind(self) -> bool:
        position = self._replica.position()
        return not position.done or position.edition < (self._head["edition"] or 0)

    def _new_request(self) -> _Request:
        nonce, position = os.urandom(16).hex(), self._replica.position()
        self._owed = self._owed or self._replica.receipts_owed()
        self._ask_at = time.monotonic() + self._poll_seconds
        receipts = self._owed[:RECEIPTS_A_REQUEST]
        fields = {
            "nonce": nonce,
            "edition": position.edition,
            "sequence": position.sequence,
            "done": position.done,
            "receipts": receipts,
            "report": self._outbox.report(),
        }
        sealed = self._keys.key.seal(to_json(fields), f"request/{self._keys.name}")
        return _Request(nonce, position, len(receipts), sealed)

    def _on_head(self, head: dict[str, Any]) -> None:
        self._replica.remove(head.pop("removed"))
        if self._request and head["connection"] != self._head["connection"]:
            self._request.send_at = self._request.patience = 0.0  # it was away when we asked
        if head != self._head:
            self._head, self._ask_at = head, 0.0

    def _on_page(self, page: Page, request: _Request) -> None:
        del self._owed[: request.receipts]
        if page.fresh:
            self._owed = []  # they went to a station that has forgotten them since
        elif request.receipts and not self._owed:
            self._replica.receipts_returned()
        if self._replica.apply(page, request.position) != request.position or self._owed:
            self._ask_at = 0.0  # for the next page, or to say that we have it all
        self._events.recovered("roster")

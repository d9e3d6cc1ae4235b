"""A terminal's side: it sends its changes, events and position, and gets the next page back.

A reply opens only with the nonce of the one request that is outstanding. So nothing can be
replayed or reordered, whatever the clocks say, and whatever is lost is simply asked for again.
"""

import json
import os
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.fleet.host import Host, steady_part
from edge_ear.fleet.keys import TerminalKeys
from edge_ear.fleet.logs import LogSender
from edge_ear.fleet.messages import HEAD, NotGenuine, verified
from edge_ear.fleet.parcels import FORMAT, Page, Parcel, seal_upward
from edge_ear.fleet.signed_site import lockdown_mark
from edge_ear.fleet.station.presence import ASK_SECONDS
from edge_ear.fleet.terminal import standing
from edge_ear.fleet.terminal.outbox import Contents
from edge_ear.fleet.terminal.position import Overtaken, Position
from edge_ear.fleet.terminal.replica import RECEIPTS_OWED, Replica, receipts, revocations

if TYPE_CHECKING:
    from edge_ear.fleet.mqtt.link import Link, Message

PATIENCE_SECONDS, LONGEST_PATIENCE_SECONDS = 30.0, 300.0
RECEIPTS_A_REQUEST = 256


@dataclass
class _Request:
    nonce: str
    position: Position
    receipts: int
    sent: Contents
    events_after: int | None
    sealed: bytes
    patience: float = 0.0
    send_at: float = 0.0


class Follower:
    """For one connection."""

    busy = False

    def __init__(self, host: Host, keys: TerminalKeys, link: "Link", poll_seconds: float) -> None:
        self._host, self._gallery, self._keys, self._link = host, host.gallery, keys, link
        self._poll_seconds = min(poll_seconds, ASK_SECONDS)
        self._replica = Replica(host.gallery, keys, host.recognizer)
        self._log = LogSender(host.gallery)
        self._request: _Request | None = None
        self._last_page: Page | None = None
        self._owed: list[str] = []
        self._postponed: set[str] = set()
        self._head = {"edition": 0, "connection": None}
        self._told: dict[str, Any] = {}
        self._lockdown = ("", "")
        self._ask_at = self._rest_until = self._round_at = 0.0
        link.subscribe(link.topics.head)
        link.subscribe(link.topics.replies(keys.name))

    def health(self) -> dict[str, Any]:
        position = self._replica.position()
        return {"role": "terminal", "edition": position.edition, "up_to_date": not self._behind()}

    def receive(self, message: "Message") -> None:
        keys = self._keys
        try:
            if message.topic == self._link.topics.head:
                self._on_head(json.loads(verified(keys.public, message.payload, HEAD)))
            elif message.retained:
                page, _ = Page.open(keys, keys.key, f"notice/{keys.name}", message.payload)
                self._replica.take_notice(page.parcel)
            elif request := self._request:
                place = f"reply/{keys.name}/{request.nonce}"
                self._on_reply(*Page.open(keys, keys.key, place, message.payload), request)
        except NotGenuine:
            pass  # a second answer to a repeated request looks just like a forgery
        except Overtaken:
            self._ask_at = 0.0
        except BadInput as error:  # as when the station is newer; removals still come by the head
            self._host.events.fault("roster", "unusable", str(error))
            self._request = None
            self._ask_at = self._rest_until = time.monotonic() + PATIENCE_SECONDS

    def work(self) -> None:
        now = time.monotonic()
        if now >= self._round_at:
            self._round_at, self._postponed = now + self._poll_seconds, set()
            self._log.save()
        if not self._request and now >= self._rest_until:
            state, unsent = self._state(), self._unsent()
            if now >= self._ask_at or unsent or state != self._told or self._log.waiting:
                self._request, self._told = self._new_request(state, unsent), state
        request = self._request
        if request is None or now < request.send_at:
            return
        if request.patience and self._behind() and not self._replica.revoked:
            advice = "check that it runs, and that `edge-ear fleet` there lists this terminal"
            self._host.events.fault("roster", "behind", f"the station does not answer: {advice}")
        request.patience = min(2 * request.patience or PATIENCE_SECONDS, LONGEST_PATIENCE_SECONDS)
        request.send_at = now + request.patience
        self._link.publish(self._link.topics.requests(self._keys.name), request.sealed)

    def _behind(self) -> bool:
        position = self._replica.position()
        return not position.done or position.edition < (self._head["edition"] or 0)

    def _state(self) -> dict[str, Any]:
        """What the station is told whenever it changes."""
        if (version := self._gallery.site.get().version) != self._lockdown[0]:
            self._lockdown = version, lockdown_mark(self._gallery.site.copy(), self._keys.name)
        return {
            "site": self._replica.site.mark(),
            "lockdown": self._lockdown[1],
            "health": steady_part(self._host.health()),
        }

    def _unsent(self) -> list[str]:
        """Nobody, until the station has shown that it takes changes."""
        if not self._last_page or self._last_page.format < FORMAT or self._replica.revoked:
            return []
        return [one for one in self._replica.outbox.unsent() if one not in self._postponed]

    def _new_request(self, state: dict[str, Any], unsent: list[str]) -> _Request:
        replica, nonce = self._replica, os.urandom(16).hex()
        position = replica.position()
        self._ask_at = time.monotonic() + self._poll_seconds
        parcel, sent = next(replica.outbox.parcels(unsent, self._host.recognizer), (Parcel(), {}))
        if not sent:  # they are damaged
            self._postponed.update(unsent)
        parcel.revoked = revocations(self._gallery, self._keys)
        if self._last_page and self._last_page.site not in (None, state["site"]):
            parcel.sites = replica.site.signed()
        if not self._owed and self._gallery.state.get(RECEIPTS_OWED):
            self._owed = receipts(self._gallery)
        owed, report = self._owed[:RECEIPTS_A_REQUEST], self._log.report()
        sealed = seal_upward(
            self._keys.key,
            f"request/{self._keys.name}",
            parcel,
            format=FORMAT,
            nonce=nonce,
            edition=position.edition,
            sequence=position.sequence,
            done=position.done,
            position_format=position.format,
            receipts=owed,
            report=report,
            **state,
        )
        return _Request(nonce, position, len(owed), sent, report.get("after"), sealed)

    def _on_head(self, head: dict[str, Any]) -> None:
        bans = {name: head.pop(name, []) for name in ("removed", "merged", "revoked")}
        self._replica.take_bans(Parcel(**bans))
        if self._request and head["connection"] != self._head["connection"]:
            self._request.send_at = self._request.patience = 0.0  # it was away when we asked
        if head != self._head:
            self._head, self._ask_at = head, 0.0

    def _on_reply(self, page: Page, extra: dict[str, Any], request: _Request) -> None:
        self._request, self._last_page = None, page
        self._log.collected(extra["collected"])
        if request.events_after == extra["collected"][0]:  # it could not read them
            self._rest_until = time.monotonic() + 1
        if taken := {one: request.sent[one] for one in extra.get("taken", ())}:
            self._replica.acknowledge(taken)
        self._postponed |= request.sent.keys() - taken.keys()
        self._count_receipts(page, request)
        position = self._replica.apply(page, request.position)
        if position.done:
            standing.set_expiry(self._gallery, self._keys, None, None)
        if position != request.position or self._gallery.state.stamp(RECEIPTS_OWED):
            self._ask_at = 0.0  # for the next page, or to say that we have it all
        if self._replica.revoked:
            self._rest_until = time.monotonic() + PATIENCE_SECONDS
        self._host.events.recovered("roster")

    def _count_receipts(self, page: Page, request: _Request) -> None:
        del self._owed[: request.receipts]
        if page.fresh:
            self._owed = []  # they went to a station that has forgotten them since
        elif not self._owed and self._gallery.state.stamp(RECEIPTS_OWED):
            self._gallery.state.delete(RECEIPTS_OWED)

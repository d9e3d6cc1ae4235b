"""The station's side: it announces each edition, and answers one terminal at a time."""

import json
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from edge_ear.errors import BadInput
from edge_ear.fleet import logs
from edge_ear.fleet.host import Host
from edge_ear.fleet.keys import MAX_TERMINALS, StationKeys, member_key
from edge_ear.fleet.messages import HEAD, NotGenuine, verified, well_formed
from edge_ear.fleet.mqtt.notices import Notices
from edge_ear.fleet.parcels import FORMAT, Page, Parcel, open_upward
from edge_ear.fleet.station import old_terminals, revocations
from edge_ear.fleet.station.intake import Intake, Outcome
from edge_ear.fleet.station.presence import Presence, Seen, checked_health, word
from edge_ear.fleet.station.roster import Roster
from edge_ear.storage.sealing import Key

if TYPE_CHECKING:
    from edge_ear.fleet.mqtt.link import Link, Message

log = logging.getLogger(__name__)

ANNOUNCE_SECONDS = 0.2
MAX_QUEUED_BYTES = 128 << 20
Request = dict[str, Any]


class Leader:
    """For one connection."""

    def __init__(self, host: Host, keys: StationKeys, link: "Link") -> None:
        self._host, self._gallery, self._keys, self._link = host, host.gallery, keys, link
        revocations.recall(host.gallery)
        self._roster, self._presence = Roster(host.gallery, keys), Presence(host.gallery)
        self._notices = Notices(host.gallery, keys, link, self._roster, self._presence)
        self._requests: dict[str, bytes] = {}
        self._unsent: set[str] = set()
        self._announce_at = 0.0
        # Our own last words, which a restore may have undone.
        link.subscribe(link.topics.head)
        link.subscribe(link.topics.replies("+"))
        link.subscribe(link.topics.status("+"))
        link.subscribe(link.topics.requests("+"))

    @property
    def busy(self) -> bool:
        return bool(self._requests) and not self._link.backed_up

    def health(self) -> dict[str, Any]:
        return {"role": "station", "edition": self._notices.edition}

    def receive(self, message: "Message") -> None:
        if message.topic == self._link.topics.head:
            with suppress(NotGenuine):
                head = json.loads(verified(self._keys.public, message.payload, HEAD))
                self._roster.take_back(Parcel([], head["removed"], head.get("revoked", [])))
            return
        *_, before, name = message.topic.split("/")
        if message.topic == self._link.topics.status(before):
            if message.payload == b"offline":  # the broker's word, as soon as it loses them
                self._requests.pop(before, None)
                self._presence.note_gone(before)
            return
        if message.topic == self._link.topics.replies(name):
            self._notices.read_back(name, message.payload)
            return
        queued = len(message.payload) + sum(map(len, self._requests.values()))
        if queued <= MAX_QUEUED_BYTES and len(self._requests) < MAX_TERMINALS:
            # One place in the queue each, so that no terminal can crowd out the rest.
            self._requests[name] = message.payload

    def work(self) -> None:
        if (start := time.monotonic()) >= self._announce_at:
            self.announce()
            # In a large fleet that takes a while, and requests must still have their turn.
            self._announce_at = start + max(ANNOUNCE_SECONDS, 2 * (time.monotonic() - start))
        if self.busy:
            name = next(iter(self._requests))
            try:
                self._answer(name, self._requests.pop(name))
            except BadInput as error:  # `edge-ear fleet` shows the silence
                log.info("a request from %.40r was ignored: %s", name, error)
        self._presence.save()

    def announce(self) -> None:
        self._unsent.difference_update(self._notices.announce())
        if not self._unsent:
            self._host.events.recovered("roster")

    def _answer(self, name: str, sealed: bytes) -> None:
        with well_formed():
            key = member_key(self._gallery, name)
            try:
                parcel, request = open_upward(key or Key(), f"request/{name}", sealed)
            except NotGenuine:
                self._answer_revoked(name, sealed)
                return
            self._roster.take_back(parcel)
            if key is None or member_key(self._gallery, name) is None:
                return  # it has itself told us of its revocation
            taken = self._take_changes(name, parcel)
            cursor = self._take_events(name, request["report"])
            new = request.get("format", 1) >= FORMAT
            page = self._page(name, request) if new else self._page_for_old(name, request)
            self._reply(name, key, request, page, collected=cursor, taken=taken)

    def _answer_revoked(self, name: str, sealed: bytes) -> None:
        """A newer terminal hears of it in the head."""
        for key in (key for its, key in revocations.revoked_keys(self._gallery) if its == name):
            with suppress(NotGenuine):
                _, request = open_upward(key, f"request/{name}", sealed)
                if "format" not in request and request["edition"]:  # once, for it then has none
                    self._reply(name, key, request, old_terminals.nobody(0), collected=(0, 0.0))

    def _reply(self, name: str, key: Key, request: Request, page: Page, **extra: Any) -> None:
        place = f"reply/{name}/{bytes.fromhex(request['nonce']).hex()}"
        self._link.publish(
            self._link.topics.replies(name), page.sealed(self._keys, key, place, **extra)
        )

    def _take_changes(self, name: str, parcel: Parcel) -> list[str]:
        if not (parcel.people or parcel.erased):
            return []
        taken = Intake(self._gallery, self._host.recognizer, name).take(parcel)
        if taken.outcomes[Outcome.NO_ROOM]:
            message = f"too much is waiting, so {name} keeps its changes: run `edge-ear review`"
            self._host.events.fault("review", "full", message)
        elif taken.outcomes[Outcome.WAITING]:
            self._host.events.recovered("review")
        return taken.ids

    def _take_events(self, name: str, report: logs.Report) -> logs.Cursor:
        try:
            return logs.collect(self._gallery, name, report)[0]
        except NotGenuine:  # it must still get the roster
            log.warning("the events from %s cannot be read", name)
            return logs.collect(self._gallery, name, {"log": report["log"]})[0]

    def _page(self, name: str, request: Request) -> Page:
        edition, sequence = int(request["edition"]), int(request["sequence"])
        known = self._roster.knows(edition) and request["position_format"] == FORMAT
        page = self._roster.page(sequence if known else None, name, request["site"])
        seen = Seen(
            time.time(),
            edition if known and request["done"] else None,
            sequence,
            edition if known else 0,
            FORMAT,
            word(request["site"]),
            word(request["lockdown"]),
            checked_health(request["health"]),
        )
        self._presence.note(name, seen)
        self._notices.caught_up(name, seen.edition)
        if unsent := page.parcel.unsent:
            self._unsent.update(unsent)
            message = f"person {unsent[0]} is damaged or too large, so terminals refuse them"
            self._host.events.fault("roster", "unsent", message)
        return page

    def _page_for_old(self, name: str, request: Request) -> Page:
        gallery, edition = self._gallery, self._roster.edition().number
        self._presence.note(name, Seen(time.time(), format=1))
        theirs, sequence = int(request["edition"]), int(request["sequence"])
        locked_down = gallery.site.get().locked_down(name)
        if not self._roster.knows(theirs) or (locked_down and theirs != edition):
            return old_terminals.nobody(edition)
        page = old_terminals.limits(gallery, self._keys, edition, sequence)
        backlog = len(request["report"].get("events", ())) > logs.BATCH // 2
        if page.sequence != sequence or theirs != edition or backlog or request["receipts"]:
            return page
        # It then rests for half a minute, so this comes only when it has all the rest.
        return old_terminals.call_to_upgrade(edition)

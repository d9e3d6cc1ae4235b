"""The webhooks that are set up, and how far each has got. Both are kept in the gallery."""

import secrets
import ssl
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from edge_ear.audit.reading import known_kind
from edge_ear.errors import AlreadyTaken, BadInput
from edge_ear.events import Kind
from edge_ear.people import clean_name, name_key
from edge_ear.settings.web import check_private_url

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

MOST_WEBHOOKS, LONGEST_URL = 10, 2000
SECRET_PREFIX = "whsec_"
_WEBHOOKS, _PROGRESS = "web/webhook/", "web/webhook-progress/"


@dataclass(frozen=True)
class Webhook:
    """With no `events` it gets every kind. `certificate` is PEM text to trust for its `url`."""

    id: str
    name: str
    url: str
    events: list[str]
    certificate: str | None
    secret: str = field(repr=False)

    def trust(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cadata=self.certificate)
        except (ssl.SSLError, ValueError, TypeError):
            raise BadInput("a webhook's certificate must be in PEM form") from None


class Progress(NamedTuple):
    """Events up to `seq` have been delivered. `failing` says why the next has not."""

    seq: int
    failing: str | None = None


def _checked_url(url: str) -> str:
    if len(url) > LONGEST_URL or not (url.isascii() and url.isprintable()) or " " in url:
        raise BadInput(f"a webhook's URL has up to {LONGEST_URL} plain characters, and no spaces")
    check_private_url(url, "a webhook's URL")
    if "@" in urlsplit(url).netloc:
        raise BadInput("a webhook's URL cannot hold a password: check the signature instead")
    return url


class Webhooks:
    """Any process may change them, and a running daemon follows within a second."""

    def __init__(self, gallery: "Gallery") -> None:
        self._gallery, self._state = gallery, gallery.state

    def all(self) -> list[Webhook]:
        found = (Webhook(**stored) for stored in self._state.items(_WEBHOOKS).values())
        return sorted(found, key=lambda webhook: name_key(webhook.name))

    def find(self, name_or_id: str) -> Webhook | None:
        key = name_key(name_or_id)
        return next((one for one in self.all() if key in (one.id, name_key(one.name))), None)

    def add(
        self, name: str, url: str, events: Iterable[str], certificate: str | None, operator: str
    ) -> Webhook:
        """It gets the events that follow its own `webhook_added`."""
        webhook = Webhook(
            secrets.token_hex(8),
            clean_name(name, "a webhook's name"),
            _checked_url(url.strip()),
            sorted(set(map(known_kind, events))),
            certificate or None,
            SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode(),
        )
        if certificate:
            webhook.trust()
        with self._gallery.transaction():
            if self.find(webhook.name):
                raise AlreadyTaken(f"there is already a webhook called {webhook.name}")
            if len(self.all()) >= MOST_WEBHOOKS:
                raise BadInput(f"a device has at most {MOST_WEBHOOKS} webhooks")
            self._state.put(_WEBHOOKS + webhook.id, vars(webhook))
            added = self._gallery.log(Kind.WEBHOOK_ADDED, webhook=webhook.name, operator=operator)
            self.note(webhook, Progress(added.seq))
        return webhook

    def remove(self, webhook: Webhook, operator: str) -> None:
        with self._gallery.transaction():
            self._gallery.revoke(_WEBHOOKS + webhook.id)
            self._state.delete(_PROGRESS + webhook.id)
            self._gallery.log(Kind.WEBHOOK_REMOVED, webhook=webhook.name, operator=operator)

    def exists(self, webhook: Webhook) -> bool:
        return self._state.stamp(_WEBHOOKS + webhook.id) is not None

    def progress(self, webhook: Webhook) -> Progress:
        """Never beyond the log's end, where a restore may have left it."""
        end = self._gallery.audit.last_seq()
        seq, failing = self._state.get(_PROGRESS + webhook.id, (end, None))
        return Progress(min(seq, end), failing)

    def note(self, webhook: Webhook, progress: Progress) -> None:
        with self._gallery.transaction():
            if self.exists(webhook):
                self._state.put(_PROGRESS + webhook.id, progress)

    def describe(self, webhook: Webhook) -> dict[str, Any]:
        """For people, so without its secret. `waiting` is counted up to 1,000."""
        seq, failing = self.progress(webhook)
        kinds = webhook.events or None
        waiting = sum(1 for _ in self._gallery.events(seq, limit=1000, personal=False, event=kinds))
        shown = {name: getattr(webhook, name) for name in ("id", "name", "url", "events")}
        return shown | {"delivered": seq, "waiting": waiting, "failing": failing}

"""One webhook's events, posted in order and signed as standardwebhooks.com describes."""

import hmac
import json
import threading
import time
from base64 import b64decode, b64encode
from contextlib import suppress

import httpx

from edge_ear.errors import EdgeEarError
from edge_ear.events import Event
from edge_ear.gallery import Gallery
from edge_ear.web.webhooks.register import SECRET_PREFIX, Progress, Webhook, Webhooks

ANSWER_SECONDS = 10.0
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 1.0, 60.0
LOOK_SECONDS = 0.25
BATCH = 50


def signed_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    key, now = b64decode(secret.removeprefix(SECRET_PREFIX)), str(int(time.time()))
    signature = hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "Webhook-Id": message_id,
        "Webhook-Timestamp": now,
        "Webhook-Signature": f"v1,{b64encode(signature).decode()}",
    }


class Delivery:
    """The audit log is the queue, so nothing is lost while the receiver or this device is down,
    and a person who is removed meanwhile is no longer named."""

    def __init__(self, gallery: Gallery, webhook: Webhook, stopping: threading.Event) -> None:
        self.failing: str | None = None
        self._gallery, self._webhook, self._stopping = gallery, webhook, stopping
        self._register = Webhooks(gallery)
        self._seq = self._register.progress(webhook).seq

    def run(self) -> None:
        """Until the webhook is removed, or the daemon stops."""
        delay, trust = FIRST_RETRY_SECONDS, self._webhook.trust()
        # No proxy from the environment, and no redirect: events go to that address alone.
        with httpx.Client(verify=trust, trust_env=False, timeout=ANSWER_SECONDS) as http:
            while not self._stopping.is_set():
                busy = False
                with suppress(EdgeEarError):  # the daemon reports a gallery that fails
                    if not self._register.exists(self._webhook):
                        return
                    busy = self._send_some(http)
                if self.failing:
                    self._stopping.wait(delay)
                    delay = min(2 * delay, LAST_RETRY_SECONDS)
                else:
                    delay = FIRST_RETRY_SECONDS
                    self._stopping.wait(0 if busy else LOOK_SECONDS)

    def _send_some(self, http: httpx.Client) -> bool:
        """Gives whether there was anything to send."""
        end, kinds = self._gallery.audit.last_seq(), self._webhook.events or None
        events = list(self._gallery.events(self._seq, limit=BATCH, event=kinds))
        before = Progress(self._seq, self.failing)
        for event in events:
            if self._stopping.is_set() or not self._register.exists(self._webhook):
                break
            self.failing = self._post(http, event)
            if self.failing:
                break
            self._seq = event.seq
        if not events:
            self._seq, self.failing = max(self._seq, end), None
        elif before != (self._seq, self.failing):
            self._register.note(self._webhook, Progress(self._seq, self.failing))
        return bool(events)

    def _post(self, http: httpx.Client, event: Event) -> str | None:
        """Gives what went wrong. The URL may hold a secret, so it is in no message."""
        body = json.dumps(event.as_dict()).encode()
        # With the time, since a restore gives out the later numbers again.
        message_id = f"{self._webhook.id}-{event.seq}-{round(event.time * 1000)}"
        headers = signed_headers(self._webhook.secret, message_id, body)
        try:
            with http.stream("POST", self._webhook.url, content=body, headers=headers) as answer:
                return None if answer.is_success else f"it answers with status {answer.status_code}"
        except httpx.TimeoutException:
            return f"it does not answer within {ANSWER_SECONDS:g} s"
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                return "its certificate is not trusted: add it again with that certificate"
            return "it cannot be reached"

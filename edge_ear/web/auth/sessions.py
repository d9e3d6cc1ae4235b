"""Operators who have signed in. Held in memory, so a restart signs everybody out."""

import secrets
import threading
import time
from dataclasses import dataclass

from edge_ear.web.auth.accounts import Account, Accounts, digest

LONGEST_SECONDS = 12 * 3600
MOST_SESSIONS = 256


@dataclass
class _Session:
    account_id: str
    began: float
    used: float


class Sessions:
    def __init__(self, accounts: Accounts, idle_seconds: float) -> None:
        self._accounts, self._idle_seconds = accounts, idle_seconds
        self._open: dict[str, _Session] = {}
        self._lock = threading.Lock()

    def begin(self, account: Account) -> str:
        token, now = secrets.token_urlsafe(32), time.monotonic()
        with self._lock:
            if len(self._open) >= MOST_SESSIONS:
                del self._open[min(self._open, key=lambda key: self._open[key].used)]
            self._open[digest(token)] = _Session(account.id, now, now)
        return token

    def end(self, token: str) -> None:
        with self._lock:
            self._open.pop(digest(token), None)

    def holder(self, token: str) -> Account | None:
        """Whose session or API token this is, if it still counts."""
        session, now = self._open.get(digest(token)), time.monotonic()
        if session is None:
            return self._accounts.by_token(token)
        if now - session.used > self._idle_seconds or now - session.began > LONGEST_SECONDS:
            self.end(token)
            return None
        session.used = now
        return self._accounts.get(session.account_id)

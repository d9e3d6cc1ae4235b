"""Operators who have signed in. Held in memory, so a restart signs everybody out."""

import secrets
import threading
import time
from dataclasses import dataclass

from edge_ear.errors import EdgeEarError
from edge_ear.web.auth.accounts import Account, Accounts, digest
from edge_ear.web.problems import Refused, unauthorised

LONGEST_HOURS = 12
MOST_SESSIONS = 256


@dataclass
class _Session:
    account: Account
    idle_seconds: float
    began: float
    used: float


def sign_out_code(token: str) -> str:
    """Ends the session and is good for nothing else, so a locked page may keep it."""
    return digest(token)


class Sessions:
    """Says whose a token is, be it a session's or a program's. It reads the gallery each time."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self._open: dict[str, _Session] = {}
        self._lock = threading.Lock()

    def begin(self, account: Account, idle_seconds: float) -> str:
        token, now = secrets.token_urlsafe(32), time.monotonic()
        with self._lock:
            if len(self._open) >= MOST_SESSIONS:
                del self._open[min(self._open, key=lambda key: self._open[key].used)]
            self._open[sign_out_code(token)] = _Session(account, idle_seconds, now, now)
        return token

    def end(self, code: str) -> None:
        with self._lock:
            self._open.pop(code, None)

    def holder(self, token: str, *, in_use: bool = True) -> Account:
        """Raises a 401 that says why the token no longer counts."""
        session, now = self._open.get(sign_out_code(token)), time.monotonic()
        if session is None:
            if account := self._accounts.by_token(token):
                return account
            raise unauthorised()
        if now - session.used > session.idle_seconds:
            raise unauthorised("you were signed out because nothing was done for a while", "idle")
        if now - session.began > LONGEST_HOURS * 3600:
            message = f"a sign-in lasts {LONGEST_HOURS} hours: sign in again"
            raise unauthorised(message, "session_ended")
        if not self._accounts.is_current(session.account):
            raise unauthorised("your account was removed, or its password changed", "revoked")
        if in_use:
            session.used = now
        return session.account

    def counts(self, token: str) -> bool:
        """For what a token began and is still going on. Asking does not keep a session alive."""
        try:
            self.holder(token, in_use=False)
        except (Refused, EdgeEarError):
            return False
        return True

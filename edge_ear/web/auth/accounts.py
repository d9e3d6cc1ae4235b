"""Who may use the API: operators, who have passwords, and tokens. Only hashes are stored."""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

from edge_ear.errors import BadInput
from edge_ear.people.person import clean_name, name_key

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

Right = Literal["kiosk", "verify", "enroll", "unlock", "monitor", "depth", "admin"]
RIGHTS: tuple[Right, ...] = get_args(Right)
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 200
MOST_ACCOUNTS = 1000
SETUP_HOURS = 24

_ACCOUNTS, _SETUP = "web/account/", "web/setup"
_one_hash_at_a_time = threading.Lock()  # each takes 32 MB


@dataclass(frozen=True)
class Account:
    """`id` is never used again, so a removed account's sessions end with it."""

    id: str
    name: str
    kind: Literal["operator", "token"]
    rights: tuple[Right, ...]

    def may(self, *any_of: Right) -> bool:
        return any(right in self.rights for right in (*any_of, "admin"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _stretch(password: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", password).encode()
    with _one_hash_at_a_time:
        return hashlib.scrypt(typed, salt=salt.encode(), n=1 << 15, r=8, p=1, maxmem=1 << 26).hex()


def _password_hash(password: str, account_id: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise BadInput(f"a password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters")
    return _stretch(password, account_id)


def _account(stored: dict[str, Any]) -> Account:
    return Account(stored["id"], stored["name"], stored["kind"], tuple(stored["rights"]))


class Accounts:
    """Nothing is cached: what another process revokes is gone at once."""

    def __init__(self, gallery: "Gallery") -> None:
        self._gallery, self._state = gallery, gallery.state

    def everyone(self) -> list[Account]:
        accounts = map(_account, self._state.items(_ACCOUNTS).values())
        return sorted(accounts, key=lambda account: name_key(account.name))

    def named(self, name: str) -> Account | None:
        key = name_key(name)
        return next((one for one in self.everyone() if name_key(one.name) == key), None)

    def get(self, account_id: str) -> Account | None:
        stored = self._state.get(_ACCOUNTS + account_id)
        return _account(stored) if stored else None

    def by_token(self, token: str) -> Account | None:
        account_id, _, secret = token.partition(".")
        stored = self._state.get(_ACCOUNTS + account_id)
        if (
            stored
            and stored["kind"] == "token"
            and hmac.compare_digest(stored["hash"], digest(secret))
        ):
            return _account(stored)
        return None

    def by_password(self, name: str, password: str) -> Account | None:
        """Takes as long for an unknown name."""
        account = self.named(name)
        stored = self._state.get(_ACCOUNTS + account.id) if account else None
        stretched = _stretch(password, account.id if account else "nobody")
        if (
            stored
            and stored["kind"] == "operator"
            and hmac.compare_digest(stored["hash"], stretched)
        ):
            return account
        return None

    def add_token(self, name: str, rights: Iterable[Right], by: str) -> tuple[Account, str]:
        """The token itself is given only here."""
        account = Account(secrets.token_hex(8), clean_name(name), "token", _in_order(rights))
        secret = secrets.token_urlsafe(32)
        self._store(account, digest(secret), by)
        return account, f"{account.id}.{secret}"

    def add_operator(self, name: str, password: str, rights: Iterable[Right], by: str) -> Account:
        account = Account(secrets.token_hex(8), clean_name(name), "operator", _in_order(rights))
        self._store(account, _password_hash(password, account.id), by)
        return account

    def change_password(self, old: Account, password: str) -> Account:
        new = Account(secrets.token_hex(8), old.name, "operator", old.rights)
        hashed = _password_hash(password, new.id)
        with self._gallery.transaction():
            if self.get(old.id) is None:
                raise BadInput("this account has been removed")
            self._state.delete(_ACCOUNTS + old.id)
            self._store(new, hashed, old.name, "password_changed")
        return new

    def remove(self, account: Account, by: str) -> None:
        with self._gallery.transaction():
            self._state.delete(_ACCOUNTS + account.id)
            self._gallery.log("account_removed", account=account.name, operator=by)

    def needs_setup(self) -> bool:
        return not any(one.kind == "operator" and one.may("admin") for one in self.everyone())

    def new_setup_code(self) -> str:
        """Ends any earlier one."""
        code = secrets.token_urlsafe(24)
        self._state.put(_SETUP, {"hash": digest(code), "made": time.time()})
        return code

    def set_up(self, code: str, name: str, password: str) -> Account | None:
        """Spends the code on an administrator, who replaces any operator of that name."""
        if not self._is_setup_code(code):
            return None
        account = Account(secrets.token_hex(8), clean_name(name), "operator", ("admin",))
        hashed = _password_hash(password, account.id)
        with self._gallery.transaction():
            if not self._is_setup_code(code):
                return None
            self._state.delete(_SETUP)
            if (old := self.named(name)) and old.kind == "operator":
                self.remove(old, "set-up link")
            self._store(account, hashed, "set-up link")
        return account

    def _is_setup_code(self, code: str) -> bool:
        stored = self._state.get(_SETUP)
        fresh = stored and abs(time.time() - stored["made"]) < SETUP_HOURS * 3600
        return bool(fresh) and hmac.compare_digest(stored["hash"], digest(code))

    def _store(self, account: Account, hashed: str, by: str, event: str = "account_added") -> None:
        with self._gallery.transaction():
            if self.named(account.name):
                raise BadInput(f"there is already an operator or token called {account.name}")
            if len(self.everyone()) >= MOST_ACCOUNTS:
                raise BadInput(f"a terminal has at most {MOST_ACCOUNTS} operators and tokens")
            self._state.put(_ACCOUNTS + account.id, vars(account) | {"hash": hashed})
            self._gallery.log(event, account=account.name, rights=account.rights, operator=by)


def _in_order(rights: Iterable[Right]) -> tuple[Right, ...]:
    chosen = set(rights)
    if not chosen or not chosen.issubset(RIGHTS):
        raise BadInput(f"give one or more rights from {', '.join(RIGHTS)}")
    return tuple(right for right in RIGHTS if right in chosen)

"""Who may use the API: operators, who have passwords, and tokens. Only hashes are stored."""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, get_args

from edge_ear.errors import BadInput
from edge_ear.events import Kind
from edge_ear.people import clean_name, name_key

if TYPE_CHECKING:
    from edge_ear.gallery import Gallery

Right = Literal["kiosk", "verify", "candidates", "enroll", "unlock", "monitor", "depth", "admin"]
RIGHTS: tuple[Right, ...] = get_args(Right)
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 200
MOST_ACCOUNTS = 1000
SETUP_HOURS, INVITATION_HOURS = 24, 2

_ACCOUNTS, _SETUP = "web/account/", "web/setup"
_one_hash_at_a_time = threading.Lock()  # each takes 32 MB


@dataclass(frozen=True)
class Account:
    """An operator or a token. `id` is never used again, and `salt` changes with the password."""

    id: str
    name: str
    kind: Literal["operator", "token"]
    rights: tuple[Right, ...]
    salt: str = ""

    def as_dict(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "kind": self.kind, "rights": self.rights}

    def may(self, *any_of: Right) -> bool:
        return any(right in self.rights for right in (*any_of, "admin"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _invitation(name: str) -> str:
    return f"web/invitation/{digest(name_key(name))[:32]}"


def _stretch(password: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", password).encode()
    with _one_hash_at_a_time:
        return hashlib.scrypt(typed, salt=salt.encode(), n=1 << 15, r=8, p=1, maxmem=1 << 26).hex()


def _password_hash(password: str, salt: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise BadInput(f"a password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters")
    return _stretch(password, salt)


def _account(stored: dict[str, Any]) -> Account:
    salt = stored.get("salt", stored["id"])
    return Account(stored["id"], stored["name"], stored["kind"], tuple(stored["rights"]), salt)


def _new(name: str, kind: Literal["operator", "token"], rights: Iterable[Right]) -> Account:
    return Account(
        secrets.token_hex(8), clean_name(name), kind, _in_order(rights), secrets.token_hex(8)
    )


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

    def is_current(self, account: Account) -> bool:
        """Whether it is still there, with the same password."""
        return self.get(account.id) == account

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
        stretched = _stretch(password, account.salt if account else "nobody")
        if (
            stored
            and stored["kind"] == "operator"
            and hmac.compare_digest(stored["hash"], stretched)
        ):
            return account
        return None

    def add_token(self, name: str, rights: Iterable[Right], by: str) -> tuple[Account, str]:
        """The token itself is given only here."""
        account = _new(name, "token", rights)
        secret = secrets.token_urlsafe(32)
        self._store(account, digest(secret), by)
        return account, f"{account.id}.{secret}"

    def add_operator(self, name: str, password: str, rights: Iterable[Right], by: str) -> Account:
        account = _new(name, "operator", rights)
        self._store(account, _password_hash(password, account.salt), by)
        return account

    def change_password(self, old: Account, password: str) -> Account:
        new = replace(old, salt=secrets.token_hex(8))
        hashed = _password_hash(password, new.salt)
        with self._gallery.transaction():
            if not self.is_current(old):
                raise BadInput("this account has been removed, or its password changed")
            self._gallery.revoke(_ACCOUNTS + old.id)
            self._store(new, hashed, old.name, Kind.PASSWORD_CHANGED)
        return new

    def remove(self, account: Account, by: str) -> None:
        with self._gallery.transaction():
            self._gallery.revoke(_ACCOUNTS + account.id)
            self._gallery.revoke(_invitation(account.name))
            self._gallery.log(Kind.ACCOUNT_REMOVED, account=account.name, operator=by)

    def needs_setup(self) -> bool:
        return not any(one.kind == "operator" and one.may("admin") for one in self.everyone())

    def new_setup_code(self) -> str:
        """For an administrator of any name. Ends any earlier one."""
        return self._new_code(_SETUP, {})

    def invite(self, name: str, rights: Iterable[Right], by: str) -> str:
        """A code with which the new operator of that name chooses their password."""
        terms = {"rights": _in_order(rights), "by": by, "hours": INVITATION_HOURS}
        return self._new_code(_invitation(clean_name(name)), terms)

    def set_up(self, code: str, name: str, password: str) -> Account | None:
        """Spends a code. An administrator's replaces any operator of that name."""
        place = next((p for p in (_SETUP, _invitation(name)) if self._terms(p, code)), _SETUP)
        if (terms := self._terms(place, code)) is None:
            return None
        account, by = _new(name, "operator", terms["rights"]), terms["by"]
        hashed = _password_hash(password, account.salt)
        with self._gallery.transaction():
            if self._terms(place, code) is None:
                return None
            self._gallery.revoke(place)
            if place == _SETUP and (old := self.named(name)) and old.kind == "operator":
                self.remove(old, by)
            self._store(account, hashed, by)
        return account

    def _new_code(self, place: str, terms: dict[str, Any]) -> str:
        code = secrets.token_urlsafe(24)
        with self._gallery.transaction():
            self._gallery.revoke(place)
            self._state.put(place, terms | {"hash": digest(code), "made": time.time()})
        return code

    def _terms(self, place: str, code: str) -> dict[str, Any] | None:
        if (stored := self._state.get(place)) is None:
            return None
        terms = {"rights": ["admin"], "by": "set-up link", "hours": SETUP_HOURS} | stored
        fresh = abs(time.time() - terms["made"]) < terms["hours"] * 3600
        return terms if fresh and hmac.compare_digest(terms["hash"], digest(code)) else None

    def _store(
        self, account: Account, hashed: str, by: str, event: Kind = Kind.ACCOUNT_ADDED
    ) -> None:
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

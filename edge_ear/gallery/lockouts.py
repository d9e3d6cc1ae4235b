"""Failures by credential, kept across restarts. The rules that read them are in `access`."""

from dataclasses import astuple

from edge_ear.access.failures import Lockout
from edge_ear.storage.sealing import keyed_hash
from edge_ear.storage.state import State

MAX_UNOWNED = 1000
_LOCKOUTS = "gallery/lockout/"


def _prefix(person_id: str | None) -> str:
    return f"{_LOCKOUTS}{person_id or 'nobody'}/"


class Lockouts:
    """Unknown credentials are counted apart, so a flood of them cannot push out a person's."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._secret = state.secret("lookup")

    def get(self, credential: str, person_id: str | None = None) -> Lockout:
        return Lockout(*self._state.get(self._name(credential, person_id), ()))

    def put(self, credential: str, lockout: Lockout, person_id: str | None = None) -> None:
        name = self._name(credential, person_id)
        with self._state.database.write():
            self._state.delete(name)
            if lockout != Lockout():
                self._state.put(name, astuple(lockout))
                self._state.trim(_prefix(None), MAX_UNOWNED)

    def of(self, person_id: str) -> list[Lockout]:
        return [Lockout(*value) for value in self._state.items(_prefix(person_id)).values()]

    def everyone(self) -> dict[str, list[Lockout]]:
        """By person, for those who have any."""
        found: dict[str, list[Lockout]] = {}
        for name, value in self._state.items(_LOCKOUTS).items():
            found.setdefault(name.split("/")[2], []).append(Lockout(*value))
        return found

    def clear(self, person_id: str | None) -> None:
        self._state.trim(_prefix(person_id))

    def _name(self, credential: str, person_id: str | None) -> str:
        return _prefix(person_id) + keyed_hash(self._secret, f"lockout/{credential}")[:16].hex()

"""The device key's file. The database names the key it uses, so the file can hold two at once:
a rotation adds the new key, commits, and only then drops the old one."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput, StorageFault
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults, leftovers, replacing
from edge_ear.storage.sealing import Key, keyed_hash, new_recipe, stretch, to_json

CREDENTIAL = "edge-ear-passphrase"


def read_passphrase(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        why = getattr(error, "strerror", "not UTF-8 text")
        raise BadInput(f"cannot read a passphrase from {path}: {why}") from error


def configured_passphrase(storage: StorageSettings) -> str | None:
    if passphrase := os.environ.get("EDGE_EAR_PASSPHRASE"):
        return passphrase
    if storage.passphrase_file:
        return read_passphrase(storage.passphrase_file)
    credentials = os.environ.get("CREDENTIALS_DIRECTORY")
    if credentials and Path(credentials, CREDENTIAL).exists():
        return read_passphrase(Path(credentials, CREDENTIAL))
    return None


def id_of(key: Key) -> str:
    return keyed_hash(key.secret, "key id")[:8].hex()


class Keyring:
    def __init__(self, path: Path, passphrase: str | None) -> None:
        self.path = path
        self.passphrase = passphrase
        self._unlocked: dict[str, Key] = {}

    def key(self, key_id: str) -> Key:
        """Reads the file again for a new id, and so follows another process's rotation."""
        if key_id not in self._unlocked:
            with self._readable():
                key = self._unlock(self._entries()[key_id])
                if id_of(key) != key_id:
                    raise ValueError(key_id)
            self._unlocked[key_id] = key
        return self._unlocked[key_id]

    def add(self, key: Key, passphrase: str | None) -> None:
        entry: dict[str, Any] = {"key": key.secret.hex()}
        if passphrase is not None:
            recipe = new_recipe(passphrase)
            sealed = stretch(passphrase, recipe).seal(key.secret, "device key")
            entry = {"scrypt": recipe, "sealed": sealed.hex()}
        self._write((self._entries() if self.path.exists() else {}) | {id_of(key): entry})
        self._unlocked[id_of(key)] = key

    def keep_only(self, key_id: str) -> None:
        entries = self._entries()
        if len(entries) > 1:
            self._write({key_id: entries[key_id]})
        with suppress(OSError):  # the key may be on a read-only stick
            for path in leftovers(self.path):
                path.unlink()

    def _unlock(self, entry: dict[str, Any]) -> Key:
        if "key" in entry:
            if self.passphrase is not None:  # going on would pass for protection that is not there
                raise StorageFault(
                    "wrong_key",
                    "a passphrase was given, but this gallery has none: leave it out, "
                    "and set one with `edge-ear key passphrase`",
                )
            return Key(bytes.fromhex(entry["key"]))
        if self.passphrase is None:
            raise StorageFault(
                "locked",
                "the gallery needs its passphrase: set EDGE_EAR_PASSPHRASE, "
                f"storage.passphrase_file or the systemd credential {CREDENTIAL}",
            )
        wrapper = stretch(self.passphrase, entry["scrypt"])
        try:
            return Key(wrapper.open(bytes.fromhex(entry["sealed"]), "device key"))
        except StorageFault:
            raise StorageFault("wrong_key", "that is not this gallery's passphrase") from None

    def _entries(self) -> dict[str, dict[str, Any]]:
        with file_faults(self.path), self._readable():
            if not self.path.exists():
                raise StorageFault(
                    "missing_key",
                    f"the gallery's key {self.path} is missing: put it back, "
                    "or run `edge-ear restore --afresh` with a backup",
                )
            return dict(json.loads(self.path.read_bytes())["keys"])

    def _write(self, entries: dict[str, dict[str, Any]]) -> None:
        with replacing(self.path) as file:
            file.write(to_json({"format": 1, "keys": entries}) + b"\n")

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, TypeError, ValueError):
            raise StorageFault(
                "wrong_key",
                f"{self.path} is not this gallery's key: put the right one back, "
                "or run `edge-ear restore --afresh` with a backup",
            ) from None

"""The device key's file. The database names the key it uses, so the file can hold two at once:
a rotation adds the new key, commits, and only then drops the old one."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from edge_ear.errors import BadInput, DeviceFault, StorageFault
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage import handover
from edge_ear.storage.board_seal import BoardSeal, open_seal
from edge_ear.storage.files import file_faults, leftovers, replacing
from edge_ear.storage.sealing import Key, keyed_hash, new_recipe, stretch, to_json

CREDENTIAL = "edge-ear-passphrase"

Protection = str | BoardSeal | None
"""What a key is kept under: a passphrase, the board, or nothing."""


def read_passphrase(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        why = getattr(error, "strerror", "not UTF-8 text")
        raise BadInput(f"cannot read a passphrase from {path}: {why}") from error


def is_in_memory(path: Path) -> bool:
    """Whether it is in a folder that Linux forgets when the power goes."""
    return any(path.resolve().is_relative_to(folder) for folder in ("/run", "/dev/shm"))


def configured_passphrase(storage: StorageSettings) -> str | None:
    """Empty if one is expected but has not been given since the machine started."""
    if passphrase := os.environ.get("EDGE_EAR_PASSPHRASE"):
        return passphrase
    if file := storage.passphrase_file:
        return "" if is_in_memory(file) and not file.exists() else read_passphrase(file)
    credentials = os.environ.get("CREDENTIALS_DIRECTORY")
    if credentials and Path(credentials, CREDENTIAL).exists():
        return read_passphrase(Path(credentials, CREDENTIAL))
    return None


def id_of(key: Key) -> str:
    return keyed_hash(key.secret, "key id")[:8].hex()


def _entry(key: Key, protection: Protection) -> dict[str, Any]:
    if protection is None:
        return {"key": key.secret.hex()}
    if isinstance(protection, BoardSeal):
        return protection.close(key)
    recipe = new_recipe(protection)
    sealed = stretch(protection, recipe).seal(key.secret, "device key")
    return {"scrypt": recipe, "sealed": sealed.hex()}


class Keyring:
    """Opens and writes the key file. `passphrase` may also be a sealed key's recovery code."""

    def __init__(self, path: Path, passphrase: str | None) -> None:
        self.path = path
        self.passphrase, self._awaited = passphrase or None, passphrase == ""
        self._unlocked: dict[str, Key] = {}
        self._added: dict[str, Protection] = {}
        # It outlasts the key file, so that a gallery which `restore` makes anew is sealed too.
        self._seal_note = path.with_name(f"{path.name}.seal")

    def key(self, key_id: str) -> Key:
        """Follows another process's change of the key, its passphrase included."""
        if key_id not in self._unlocked:
            for known in list(self._unlocked.values()):
                self._unlocked |= {id_of(key): key for key in handover.successors(known)}
        if key_id not in self._unlocked:
            with self._readable():
                key = self._unlock(self._entries()[key_id])
                if id_of(key) != key_id:
                    raise ValueError(key_id)
            self._unlocked[key_id] = key
        return self._unlocked[key_id]

    def kept_under(self, key_id: str) -> str | None:
        """`passphrase`, `tpm`, `otp`, or None for a bare key."""
        with self._readable():
            entry = self._entries()[key_id]
            return None if "key" in entry else entry.get("board", "passphrase")

    def protection(self, key_id: str) -> Protection:
        """What that key is under, to put its successor under the same."""
        with self._readable():
            entry = self._entries()[key_id]
            if "board" in entry:
                return BoardSeal(entry["board"], entry["recovery"])
            self._unlock(entry)  # ours is out of date if another process has changed it
            return self.passphrase

    def add(self, key: Key, protection: Protection) -> None:
        entries = self._entries() if self.path.exists() else {}
        with file_faults(self.path):
            entry = _entry(key, protection)
            for old_id in entries.keys() & self._unlocked.keys():
                handover.leave(self._unlocked[old_id], key, self.path.stat())
        if not entries:
            self._note_seal(entry)
        self._write(entries | {id_of(key): entry})
        self._unlocked[id_of(key)], self._added[id_of(key)] = key, protection

    def keep_only(self, key_id: str) -> None:
        if key_id in self._added:
            protection = self._added.pop(key_id)
            self.passphrase = protection if isinstance(protection, str) else None
        entries = self._entries()
        if len(entries) > 1:
            self._note_seal(entries[key_id])
            self._write({key_id: entries[key_id]})
        with suppress(OSError):  # the key may be on a read-only stick
            for path in leftovers(self.path):
                path.unlink()

    def is_bare(self) -> bool | None:
        """None if the file is missing or damaged."""
        with suppress(StorageFault, TypeError):
            return any("key" in entry for entry in self._entries().values())
        return None

    def wrap_bare_keys(self, protection: Protection) -> None:
        """In place, for a gallery that is no longer in use."""
        with self._readable():
            self._write(
                {
                    key_id: _entry(self._unlock(entry), protection) if "key" in entry else entry
                    for key_id, entry in self._entries().items()
                }
            )

    def seal_the_first(self, seal: BoardSeal | None) -> None:
        """For a gallery that is yet to be made, so that no bare key ever reaches the card."""
        self._note_seal(asdict(seal) if seal else {})

    def first_protection(self) -> Protection:
        """What a new gallery's key goes under. It fails now if that key could not be written."""
        if not self.path.parent.is_dir():
            raise StorageFault(
                "missing_key",
                f"the key's folder {self.path.parent} is not there: plug its stick in, or if that "
                "is lost, run `edge-ear setup --afresh` and then `edge-ear restore`",
            )
        with file_faults(self.path.parent), tempfile.TemporaryFile(dir=self.path.parent) as trial:
            os.write(trial.fileno(), b"room")
        if self._seal_note.exists() and (seal := self._noted_seal()):
            return seal
        if self.passphrase:
            new_recipe(self.passphrase)
        elif self._awaited:
            raise StorageFault("locked", "a new gallery needs a passphrase: run `edge-ear setup`")
        return self.passphrase

    def _noted_seal(self) -> BoardSeal | None:
        """None if this board cannot make it, and a passphrase is there to be used instead."""
        seal = None
        try:
            with file_faults(self._seal_note):
                seal = BoardSeal(**json.loads(self._seal_note.read_bytes()))
            seal.close(Key())
        except (DeviceFault, TypeError, ValueError) as error:
            if self.passphrase and seal and seal != seal.with_code(seal.board, self.passphrase):
                return None
            raise StorageFault(
                "wrong_key",
                f"a new key cannot be sealed as the last one was ({error}): run "
                "`edge-ear setup --afresh`, and then `edge-ear restore`",
            ) from error
        return seal

    def _note_seal(self, entry: dict[str, Any]) -> None:
        if "board" in entry:
            with replacing(self._seal_note) as file:
                file.write(to_json(asdict(BoardSeal(entry["board"], entry["recovery"]))))
        else:
            with file_faults(self._seal_note):
                self._seal_note.unlink(missing_ok=True)

    def _unlock(self, entry: dict[str, Any]) -> Key:
        if "board" in entry:
            return open_seal(entry, self.passphrase)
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
                "the gallery waits for its passphrase: run `edge-ear key unlock`"
                if self._awaited
                else "the gallery needs its passphrase: set EDGE_EAR_PASSPHRASE, "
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

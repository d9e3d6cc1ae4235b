"""The gallery as a whole: opening it, its key and its upkeep."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self

from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery import retention, transfer
from edge_ear.gallery.ears import Ears
from edge_ear.gallery.values import Purged
from edge_ear.people.person import Person
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults, folder_lock, replacing
from edge_ear.storage.keyring import Keyring, configured_passphrase, id_of
from edge_ear.storage.opening import database_files, key_path, open_state
from edge_ear.storage.sealing import Key, tampered
from edge_ear.storage.state import State, device_key_id, store_value


class Gallery(Ears):
    """Safe to share between threads, and every call sees other processes' changes at once."""

    def __init__(self, folder: Path, state: State, storage: StorageSettings) -> None:
        super().__init__(folder, state)
        self.storage = storage
        self.id: str = state.require("gallery/id")

    @classmethod
    def open(
        cls,
        folder: str | os.PathLike[str],
        storage: StorageSettings | None = None,
        passphrase: str | None = None,
    ) -> Self:
        """Creates it on first use. Without `passphrase`, any that is configured is used."""
        folder, storage = Path(folder).absolute(), storage or StorageSettings()
        keyring = Keyring(key_path(folder, storage), passphrase or configured_passphrase(storage))
        state = open_state(folder, keyring)
        try:
            gallery = cls(folder, state, storage)
            if not gallery._removals_agree():
                with gallery.transaction():
                    pass  # its first step settles them
            state.database.wipe()
        except BaseException:
            state.database.close()
            raise
        return gallery

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def export_person(self, person_id: str) -> bytes | None:
        """Their rights, PIN hash and samples, not encrypted. None if they are not here."""
        return transfer.export_person(self, person_id)

    def import_person(self, data: bytes) -> Person | None:
        """Add or replace them under the same id. None if that id was ever removed here."""
        return transfer.import_person(self, *transfer.decode(data))

    def output_file(self, path: Path) -> AbstractContextManager[BinaryIO]:
        """A private file at a path that the user chose, which appears only once it is whole."""
        own = (*database_files(self.folder), self.state.keyring.path, self.removals.path)
        with file_faults(path):
            if path.resolve() in [file.resolve() for file in own]:
                raise BadInput(f"{path} is one of the gallery's own files: choose another name")
            if not path.parent.is_dir() or (path.exists() and not path.is_file()):
                raise BadInput(f"cannot write {path}: name a file in a folder that exists")
        return replacing(path.resolve())

    @property
    def protected(self) -> bool:
        """Whether the device key is under a passphrase."""
        return self.state.keyring.passphrase is not None

    def rotate_key(self, *, operator: str | None = None) -> None:
        self.set_passphrase(self.state.keyring.passphrase, operator=operator)

    def set_passphrase(self, passphrase: str | None, *, operator: str | None = None) -> None:
        """Always with a new device key, or a copy of the old key file would still open it."""
        keyring, new = self.state.keyring, Key()
        with folder_lock(self.folder):
            keyring.add(new, passphrase)
            try:
                with self.database.write() as db:
                    self.records.rewrap(db, self.state.device_key(db), new)
                    for name, value in self.state.items().items():
                        store_value(db, new, name, value)
                    db.execute("UPDATE meta SET key_id = ?", (id_of(new),))
                    self.log("key_rotated", operator=operator, protected=passphrase is not None)
                    self.database.wipe_after_commit()
            except StorageFault as fault:
                if fault.reason != "erasure_pending":
                    raise  # both keys stay, and the next open keeps the one that is in use
                self._adopt_key(passphrase)
                raise
            self._adopt_key(passphrase)

    def _adopt_key(self, passphrase: str | None) -> None:
        self.state.keyring.passphrase = passphrase
        with self.database.read() as db:
            self.state.keyring.keep_only(device_key_id(db))

    def purge(
        self, clock_trusted: bool, now: float | None = None, *, force: bool = False
    ) -> Purged:
        """Apply the retention limits. `force` takes the clock and the log's dates as they are."""
        self.database.require_wiped()
        now = time.time() if now is None else now
        return retention.purge(self, self.storage, now, clock_trusted=clock_trusted, force=force)

    def check(self) -> list[str]:
        """Read and authenticate everything, and say what is wrong."""
        problems = []

        def attempt(step: Callable[[], object], about: str = "") -> None:
            try:
                step()
            except StorageFault as fault:
                problems.append(f"{about}{fault}")

        for step in (self.database.check, self.state.items, self.verify_log):
            attempt(step)
        people: list[str] = []
        attempt(lambda: people.extend(self._everyone()))
        for person_id in people:
            attempt(partial(self._check_person, person_id), f"person {person_id}: ")
        attempt(self._check_count)
        attempt(self.database.require_wiped)
        return problems

    def repair(self) -> int:
        """Make again what can be derived: look-ups, the head count, and (by dropping them) damaged
        templates. Gives the number of samples whose templates were dropped."""
        dropped = 0
        with self.transaction() as db:
            everyone = self._everyone()
            self.records.add_to_total("people", len(everyone) - self.count())
            for person_id in everyone:
                if record := self.records.readable(db, person_id):
                    self.records.index(db, record)
                for sample_id in self.sample_ids(person_id):
                    try:
                        self.check_templates(db, sample_id)
                    except StorageFault:
                        db.execute("DELETE FROM templates WHERE sample_id = ?", (sample_id,))
                        self.announce(db, person_id, ears=True)
                        dropped += 1
        return dropped

    def _everyone(self) -> list[str]:
        with self.database.read() as db:
            return [person_id for (person_id,) in db.execute("SELECT id FROM people")]

    def _check_count(self) -> None:
        with self.database.read() as db:
            if db.execute("SELECT count(*) FROM people").fetchone()[0] != self.count():
                raise tampered("people were added or deleted behind its back")

    def _check_person(self, person_id: str) -> None:
        with self.database.read() as db:
            record = self.records.by_id(db, person_id)
            if record and any(
                self.records.holder_id(db, credential) != person_id
                for credential in record.credentials()
            ):
                raise tampered("a look-up is missing or wrong")
            for sample_id in self.sample_ids(person_id):
                self.packed_sample(db, sample_id)
                self.check_templates(db, sample_id)

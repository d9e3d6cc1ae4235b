"""The gallery as a whole: its parts put together."""

import os
import time
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, Self, cast

from edge_ear.access.failures import any_locked_out
from edge_ear.access.policy import Verdict, decide
from edge_ear.access.rules import door_of
from edge_ear.audit import AuditLog
from edge_ear.errors import BadInput
from edge_ear.gallery.change import Change, Values
from edge_ear.gallery.changes import Changes
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.device_key import DeviceKey
from edge_ear.gallery.directory import Directory
from edge_ear.gallery.lockouts import Lockouts
from edge_ear.gallery.people import People
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import Records
from edge_ear.gallery.removals import Removals
from edge_ear.gallery.retention import Purged, Retention
from edge_ear.gallery.samples import Samples
from edge_ear.gallery.site_rules import SiteRules
from edge_ear.gallery.upkeep import Upkeep
from edge_ear.gallery.writer import Writer
from edge_ear.people import Person
from edge_ear.settings import Settings
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.files import file_faults, replacing
from edge_ear.storage.keyring import Keyring, configured_passphrase
from edge_ear.storage.opening import database_files, key_path, open_state
from edge_ear.storage.state import State

FLEET_KEYS = "fleet/keys"


class Gallery:
    """People, their ears, the site's rules and the audit log, encrypted in one folder.

        with Gallery.open("state/") as gallery:
            ada = gallery.people.require("ada")
            gallery.changes.apply(Change(ada.id, {"suspended": True}))

    Safe to share between threads, and every call sees other processes' changes at once.
    """

    def __init__(self, folder: Path, state: State, storage: StorageSettings) -> None:
        self.folder, self.state, self.storage = folder, state, storage
        self.id: str = state.require("gallery/id")
        self._removals = removals = Removals(folder)
        self._records = records = Records(state, removals)
        self.samples = Samples(state, records, removals)
        self.audit = AuditLog(
            state, records.subject, self._revision, self._ids_of, lambda: self.name
        )
        self._writer = writer = Writer(folder, state, records, removals, self.samples, self.audit)
        self.feed, self.lockouts = writer.feed, Lockouts(state)
        self.site = SiteRules(state, writer, lambda: self.is_terminal)
        self.people = People(state, records, removals, self.samples, self.site, self.feed)
        self.directory = Directory(records, self.people, self.feed)
        self.changes = Changes(writer, records, self.people, self.samples, self.site)
        self.key = DeviceKey(folder, state, records, writer)
        self.upkeep = Upkeep(state, writer, records, self.samples, self.audit)
        self._retention = Retention(storage, writer, records, self.changes, self.audit)
        self.transaction, self.log, self.events = writer.transaction, writer.log, self.audit.events
        self.revoke, self.without_revoked = writer.revoke, writer.without_revoked
        self.log_event, self.restrictions_mark = writer.log_event, writer.restrictions.mark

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
            gallery.upkeep.finish_opening()
        except BaseException:
            state.database.close()
            raise
        return gallery

    def close(self) -> None:
        self.state.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str | None:
        """What this device is called in its fleet."""
        return self.state.get(FLEET_KEYS, {}).get("name")

    @property
    def is_terminal(self) -> bool:
        """Whether it follows a station."""
        return "station" in self.state.get(FLEET_KEYS, {})

    @property
    def writing(self) -> bool:
        """Whether this thread is inside a transaction."""
        return self.state.database.writing

    def locked_out(self, person_id: str, settings: Settings) -> bool:
        return any_locked_out(self.lockouts.of(person_id), settings.access, time.time())

    def verdict(self, person_id: str, settings: Settings, when: datetime | None) -> Verdict:
        """The policy's answer at this device, for a check that is made outside the daemon."""
        with self.state.database.read():
            person, door = self.people.get(person_id), door_of(settings, self.name)
            return decide(person, self.site.get(), door, when, self.locked_out(person_id, settings))

    def copy_of(self, person_id: str, *, samples: bool = True) -> Copy | None:
        """For another device or a backup. A damaged sample is left out."""
        with self.state.database.read() as db:
            if (record := self._records.by_id(db, person_id)) is None:
                return None
            travelling = Record(record.id, record.enrolled, record.facts)
            stored = self.samples.of(person_id).values() if samples else ()
            return Copy(travelling, tuple(filter(None, stored)))

    def add_person(
        self, name: str, *, operator: str | None = None, consent: str | None = None
    ) -> Person:
        """Someone with no ear yet. If the name is already enrolled, nothing changes."""
        with self.transaction():
            change = Change(values={"name": name, "consent": consent}, operator=operator)
            return self.people.find(name) or self.changes.apply(change).person

    def update(self, who: str, /, *, operator: str | None = None, **values: Any) -> Person:
        """Change any of `Values` for the person with that name or number."""
        if "new_name" in values:
            values["name"] = values.pop("new_name")
        with self.transaction():
            change = Change(self.people.require(who).id, cast(Values, values), operator=operator)
            return self.changes.apply(change).person

    def find_by_card(self, card: str) -> Person | None:
        return self.people.by_card(card)

    def purge(
        self, clock_trusted: bool, now: float | None = None, *, force: bool = False
    ) -> Purged:
        """Apply the retention limits. `force` takes the clock and the log's dates as they are."""
        self.state.database.require_wiped()
        now = time.time() if now is None else now
        return self._retention.purge(now, clock_trusted=clock_trusted, force=force)

    def output_file(self, path: Path) -> AbstractContextManager[BinaryIO]:
        """A private file at a path that the user chose, which appears only once it is whole."""
        beside = (self.key.path, self._removals.path, self._writer.restrictions.path)
        with file_faults(path):
            if path.resolve() in [
                file.resolve() for file in (*database_files(self.folder), *beside)
            ]:
                raise BadInput(f"{path} is one of the gallery's own files: choose another name")
            if not path.parent.is_dir() or (path.exists() and not path.is_file()):
                raise BadInput(f"cannot write {path}: name a file in a folder that exists")
        return replacing(path.resolve())

    def _revision(self) -> tuple[int, int]:
        """A removal counts from when it is in the file, even if its transaction never commits."""
        return self.feed.revision(), self._removals.refresh()

    def _ids_of(self, person_id: str) -> list[str]:
        with self.state.database.read() as db:
            record = self._records.successor(db, person_id)
        return [record.id, *record.held("alias")] if record else [person_id]

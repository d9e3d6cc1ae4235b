"""Replacing the key that everything else is under."""

from pathlib import Path

from edge_ear.errors import StorageFault
from edge_ear.events import Kind
from edge_ear.gallery import set_aside
from edge_ear.gallery.records import Records
from edge_ear.gallery.writer import Writer
from edge_ear.storage.files import folder_lock
from edge_ear.storage.keyring import Protection, id_of
from edge_ear.storage.sealing import Key
from edge_ear.storage.state import State, device_key_id, store_value


class DeviceKey:
    """What protects the device key, and its rotation. `storage.keyring` keeps the file."""

    def __init__(self, folder: Path, state: State, records: Records, writer: Writer) -> None:
        self._folder, self._state, self._records, self._writer = folder, state, records, writer
        self._keyring = state.keyring

    @property
    def path(self) -> Path:
        return self._keyring.path

    @property
    def kept_under(self) -> str | None:
        """`passphrase`, `tpm` or `otp`. None for a bare key."""
        return self._keyring.kept_under(self._id())

    def rotate(self, *, operator: str | None = None) -> None:
        self.protect(self._keyring.protection(self._id()), operator=operator)

    def protect(self, protection: Protection, *, operator: str | None = None) -> None:
        """Always with a new device key, or a copy of the old key file would still open it."""
        state, new = self._state, Key()
        with folder_lock(self._folder):
            self._keyring.add(new, protection)
            try:
                with state.database.write() as db:
                    self._records.rewrap(db, state.device_key(db), new)
                    for name, value in state.items().items():
                        store_value(db, new, name, value)
                    db.execute("UPDATE meta SET key_id = ?", (id_of(new),))
                    protected = protection is not None
                    self._writer.log(Kind.KEY_ROTATED, operator=operator, protected=protected)
                    state.database.wipe_after_commit()
            except StorageFault as fault:
                # After any other fault both keys stay, and the next open keeps the one in use.
                if fault.reason == "erasure_pending":
                    self._keyring.keep_only(self._id())
                raise
            self._keyring.keep_only(self._id())
        self.protect_set_aside()

    def protect_set_aside(self) -> None:
        """Puts the bare keys of galleries that were set aside under this key's protection."""
        for folder in filter(set_aside.bare_keys, {self._folder, self.path.parent}):
            set_aside.protect_keys(folder, self._keyring.protection(self._id()))

    def _id(self) -> str:
        with self._state.database.read() as db:
            return device_key_id(db)

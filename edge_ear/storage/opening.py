"""Finds, creates or upgrades a gallery's files. One that has been lost is never made again."""

import os
from contextlib import closing
from pathlib import Path

from edge_ear.errors import BadInput, EdgeEarError, StorageFault
from edge_ear.settings.storage import StorageSettings
from edge_ear.storage import database
from edge_ear.storage.database import Database, connect, corrupt, format_of, sqlite_faults
from edge_ear.storage.files import file_faults, folder_lock, open_private, sync_folder
from edge_ear.storage.keyring import Keyring, id_of
from edge_ear.storage.sealing import KEY_BYTES, Key
from edge_ear.storage.state import State, device_key_id, store_value

DATABASE = "gallery.db"
_UNFINISHED = "gallery.new"


def key_path(folder: Path, storage: StorageSettings) -> Path:
    return storage.key_file or folder / "device.key"


def database_files(folder: Path) -> list[Path]:
    return [folder / f"{DATABASE}{ending}" for ending in ("", "-wal", "-shm")]


def open_state(folder: Path, keyring: Keyring) -> State:
    path = folder / DATABASE
    with file_faults(folder):
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file: the data folder must be a folder")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder_lock(folder):
            if not path.exists():
                _create(folder, keyring)
            opened = Database(path)
            try:
                with opened.read() as db:
                    version = format_of(db)
                    if db.execute("PRAGMA application_id").fetchone()[0] != database.APPLICATION_ID:
                        raise corrupt(path)
                    key_id = device_key_id(db)
                keyring.key(key_id)
                keyring.keep_only(key_id)  # ends a rotation that was cut short
                if version < database.FORMAT:
                    _migrate(path)
            except BaseException:
                opened.close()
                raise
    return State(opened, keyring)


def _migrate(path: Path) -> None:
    from edge_ear.storage.migrations import migrate

    with sqlite_faults(path), closing(connect(path)) as db:
        migrate(db)


def _create(folder: Path, keyring: Keyring) -> None:
    """The database is finished under another name before the key is written, so a key with
    neither file beside it always means that a gallery was lost."""
    unfinished = folder / _UNFINISHED
    if not keyring.path.exists():
        protection, key = keyring.first_protection(), Key()
        for stale in folder.glob(f"{_UNFINISHED}*"):
            stale.unlink()
        os.close(open_private(unfinished, os.O_WRONLY))
        _migrate(unfinished)
        _start(unfinished, key)
        sync_folder(folder)
        try:
            keyring.add(key, protection)
        except EdgeEarError:
            if not keyring.path.exists():  # or a key that turns up later would pass for its own
                unfinished.unlink()
            raise
    elif not unfinished.exists():
        raise StorageFault(
            "missing_database",
            f"{folder / DATABASE} is missing, though its key is there: run `edge-ear restore` "
            f"with a backup, or delete {keyring.path} to start with nobody enrolled",
        )
    for stale in database_files(folder):
        stale.unlink(missing_ok=True)
    unfinished.rename(folder / DATABASE)
    sync_folder(folder)


def _start(path: Path, key: Key) -> None:
    secrets = {name: os.urandom(KEY_BYTES).hex() for name in ("lookup", "pin", "log", "chain")}
    values = {
        "gallery/id": os.urandom(16).hex(),
        "gallery/secrets": secrets,
        "gallery/pin_keys": [secrets["pin"]],
        "gallery/totals": {"people": 0, "removed": 0},
        "gallery/log_start": {"seq": 0, "mac": ""},
        "gallery/log_end": {"seq": 0, "mac": "", "time": None},
    }
    with sqlite_faults(path), closing(connect(path)) as db:
        db.execute("BEGIN")
        db.execute("INSERT INTO meta VALUES (?, 0)", (id_of(key),))
        for name, value in values.items():
            store_value(db, key, name, value)
        db.execute("COMMIT")
        db.execute("PRAGMA journal_mode = WAL")

"""Small named values under the device key: the gallery's own, and other packages'."""

import sqlite3
from typing import Any

from edge_ear.errors import BadInput
from edge_ear.json_text import load
from edge_ear.storage.database import Database
from edge_ear.storage.keyring import Keyring
from edge_ear.storage.sealing import Key, tampered, to_json

MAX_VALUE_BYTES = 8 << 20
_WITH_PREFIX = "name >= :prefix AND name < :prefix || char(0x10FFFF)"


def device_key_id(db: sqlite3.Connection) -> str:
    row = db.execute("SELECT key_id FROM meta").fetchone()
    if row is None:
        raise tampered("it names no key")
    return row[0]


def store_value(db: sqlite3.Connection, key: Key, name: str, value: Any) -> None:
    plain = to_json(value)
    if len(plain) > MAX_VALUE_BYTES:
        raise BadInput(f"{name} is too large to store: the limit is {MAX_VALUE_BYTES} bytes")
    db.execute(
        "INSERT INTO state VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed",
        (name, key.seal(plain, f"value/{name}")),
    )


class State:
    """Values are JSON, encrypted and bound to their names. The names are stored in clear.

    Names that start with `gallery/` are reserved.
    """

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self.database = database
        self.keyring = keyring

    def device_key(self, db: sqlite3.Connection) -> Key:
        """The key of this transaction's snapshot, whoever has rotated it since we opened."""
        return self.keyring.key(device_key_id(db))

    def get(self, name: str, default: Any = None) -> Any:
        with self.database.read() as db:
            row = db.execute("SELECT sealed FROM state WHERE name = ?", (name,)).fetchone()
            return load(self.device_key(db).open(row[0], f"value/{name}")) if row else default

    def stamp(self, name: str) -> bytes | None:
        """Differs whenever the value has been put again, and is cheap however large that is."""
        with self.database.read() as db:
            query = "SELECT substr(sealed, 1, 12) FROM state WHERE name = ?"
            row = db.execute(query, (name,)).fetchone()
        return row and row[0]

    def names(self, prefix: str = "") -> list[str]:
        with self.database.read() as db:
            query = f"SELECT name FROM state WHERE {_WITH_PREFIX} ORDER BY name"
            return [name for (name,) in db.execute(query, {"prefix": prefix})]

    def require(self, name: str) -> Any:
        value = self.get(name)
        if value is None:
            raise tampered(f"{name} is missing")
        return value

    def secret(self, name: str) -> bytes:
        return bytes.fromhex(self.require("gallery/secrets")[name])

    def items(self, prefix: str = "") -> dict[str, Any]:
        with self.database.read():
            return {name: self.get(name) for name in self.names(prefix)}

    def put(self, name: str, value: Any) -> None:
        with self.database.write() as db:
            store_value(db, self.device_key(db), name, value)

    def delete(self, name: str) -> None:
        with self.database.write() as db:
            db.execute("DELETE FROM state WHERE name = ?", (name,))

    def trim(self, prefix: str, keep: int = 0) -> None:
        """Delete all but the `keep` most recently created values under a prefix."""
        with self.database.write() as db:
            db.execute(
                "DELETE FROM state WHERE rowid IN (SELECT rowid FROM state "
                f"WHERE {_WITH_PREFIX} ORDER BY rowid DESC LIMIT -1 OFFSET :keep)",
                {"prefix": prefix, "keep": keep},
            )

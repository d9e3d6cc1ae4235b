"""The schema. A released migration never changes: add one, and raise `database.FORMAT`.

Imported only to create or upgrade a gallery, because sqlite-utils is slow to load.
"""

import sqlite3

from sqlite_utils import Database, Migrations

from edge_ear.storage.database import APPLICATION_ID

migrations = Migrations("edge-ear")

_FORMAT_1 = f"""
CREATE TABLE meta (key_id TEXT NOT NULL, unwiped INTEGER NOT NULL) STRICT;
CREATE TABLE state (name TEXT PRIMARY KEY, sealed BLOB NOT NULL) STRICT;
CREATE TABLE keys (slot INTEGER PRIMARY KEY, wrapped BLOB NOT NULL) STRICT;
CREATE TABLE people (
    slot INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, sealed BLOB NOT NULL
) STRICT;
CREATE TABLE lookups (tag BLOB PRIMARY KEY, slot INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX lookups_by_person ON lookups (slot);
CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT, slot INTEGER NOT NULL, side TEXT NOT NULL,
    sealed BLOB NOT NULL
) STRICT;
CREATE INDEX samples_by_person ON samples (slot, id, side);
CREATE TABLE templates (
    sample_id INTEGER NOT NULL, matcher TEXT NOT NULL, fingerprint TEXT NOT NULL,
    sealed BLOB NOT NULL, UNIQUE (sample_id, matcher)
) STRICT;
CREATE TABLE changes (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT, person_id TEXT NOT NULL UNIQUE,
    ears_sequence INTEGER NOT NULL, removed INTEGER NOT NULL
) STRICT;
CREATE TABLE events (
    seq INTEGER PRIMARY KEY, time_ms INTEGER NOT NULL, event TEXT NOT NULL, person_id TEXT,
    details BLOB NOT NULL, personal BLOB, mac BLOB NOT NULL
) STRICT;
CREATE INDEX events_by_person ON events (person_id) WHERE person_id IS NOT NULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1
"""


@migrations()
def format_1(db: Database) -> None:
    for statement in _FORMAT_1.split(";"):
        db.execute(statement)


# Names may repeat, and two devices may give out one card, so a tag can lead to several people.
_FORMAT_2 = """
ALTER TABLE lookups RENAME TO old_lookups;
DROP INDEX lookups_by_person;
CREATE TABLE lookups (
    tag BLOB NOT NULL, slot INTEGER NOT NULL, PRIMARY KEY (tag, slot)
) STRICT, WITHOUT ROWID;
CREATE INDEX lookups_by_person ON lookups (slot);
INSERT INTO lookups SELECT tag, slot FROM old_lookups;
DROP TABLE old_lookups;
PRAGMA user_version = 2
"""


@migrations()
def format_2(db: Database) -> None:
    """What needs the key is done afterwards, by `Upkeep.finish_opening`."""
    for statement in _FORMAT_2.split(";"):
        db.execute(statement)


def migrate(connection: sqlite3.Connection) -> None:
    migrations.apply(Database(connection, execute_plugins=False, recursive_triggers=False))

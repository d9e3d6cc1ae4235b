"""Enrolled samples, and the templates made from them."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from edge_ear.errors import StorageFault
from edge_ear.gallery.arrays import pack_sample, pack_template, unpack_sample, unpack_template
from edge_ear.gallery.record import Record
from edge_ear.gallery.records import BATCH, Records, unwrap
from edge_ear.gallery.removals import Removals
from edge_ear.storage.sealing import Key
from edge_ear.storage.state import State
from edge_ear.types import Sample, Side

if TYPE_CHECKING:
    import numpy as np

MAX_SAMPLES = 1000
_TEMPLATES = """
SELECT samples.id, people.id, side, wrapped, templates.sealed
FROM samples CROSS JOIN people USING (slot) LEFT JOIN keys USING (slot)
LEFT JOIN templates ON sample_id = samples.id AND matcher = ? AND fingerprint = ?
"""
_WITH_EARS = "EXISTS (SELECT 1 FROM samples WHERE samples.slot = people.slot)"


class PackedSample(NamedTuple):
    """A sample as it is stored and sent. `templates` is by matcher and model fingerprint."""

    side: str
    data: bytes
    templates: Mapping[tuple[str, str], "np.ndarray"] = {}

    @classmethod
    def of(cls, sample: Sample, fingerprints: Mapping[str, str]) -> "PackedSample":
        """With those of its templates whose matchers are in `fingerprints`."""
        matchers = fingerprints.keys() & sample.templates.keys()
        templates = {(name, fingerprints[name]): sample.templates[name] for name in matchers}
        return cls(sample.side, pack_sample(sample), templates)

    @property
    def digest(self) -> str:
        """Names the sample, the same on every device."""
        return hashlib.sha256(self.side.encode() + self.data).hexdigest()[:16]

    def unpacked(self) -> Sample:
        return unpack_sample(self.side, self.data)


class ListedSample(NamedTuple):
    """What an operator is told of a sample. `id` is its digest."""

    id: str
    side: Side
    quality: float
    picture: bool
    scan: bool


class StoredTemplate(NamedTuple):
    """`template` is read-only, and None if it is missing or was made by another model."""

    sample_id: int
    person_id: str
    side: Side
    template: "np.ndarray | None"


def _sample_place(person_id: str, sample_id: int, side: str) -> str:
    return f"sample/{person_id}/{sample_id}/{side}"


def _template_place(person_id: str, sample_id: int, side: str, matcher: str, model: str) -> str:
    return f"template/{person_id}/{sample_id}/{side}/{matcher}/{model}"


class Samples:
    """Reads samples, and keeps their templates. A `Change` adds or deletes a sample.

    A `sample_id` is this device's own number for one, and is never used again.
    """

    def __init__(self, state: State, records: Records, removals: Removals) -> None:
        self._state, self._database = state, state.database
        self._records, self._removals = records, removals

    def people_count(self) -> int:
        """How many people have any."""
        return self._records.totals()["with_ears"]

    def person_ids(self) -> list[str]:
        """People who have samples, in id order."""
        with self._database.read() as db:
            rows = db.execute(f"SELECT id FROM people WHERE {_WITH_EARS} ORDER BY id").fetchall()
        self._removals.refresh()
        return [person_id for (person_id,) in rows if person_id not in self._removals]

    def some_person_ids(self, count: int) -> list[str]:
        """People who have samples, spread over the order of enrolment. Two galleries that were
        enrolled alike give the same people, whatever their random ids."""
        query = (
            "SELECT people.id FROM samples CROSS JOIN people USING (slot) WHERE samples.slot >= ? "
            "GROUP BY samples.slot ORDER BY samples.slot LIMIT ?"
        )
        with self._database.read() as db:
            last = db.execute("SELECT max(slot) FROM samples").fetchone()[0] or 0
            # The earliest make up the number where removals have left gaps.
            asks = [*((last * step // count, 1) for step in range(count)), (0, count)]
            found = dict.fromkeys(row[0] for ask in asks for row in db.execute(query, ask))
        self._removals.refresh()
        return [person_id for person_id in found if person_id not in self._removals][:count]

    def sides(self, person_id: str) -> dict[int, Side]:
        """Of each of a person's samples, by its id, oldest first."""
        query = "SELECT samples.id, side FROM samples JOIN people USING (slot) WHERE people.id = ?"
        with self._database.read() as db:
            return dict(sorted(db.execute(query, (person_id,))))

    def ids(self, person_id: str) -> list[int]:
        return list(self.sides(person_id))

    def packed(self, sample_id: int) -> PackedSample | None:
        with self._database.read() as db:
            if (found := self._owner(db, sample_id := int(sample_id))) is None:
                return None
            key, person_id, side = found
            row = db.execute("SELECT sealed FROM samples WHERE id = ?", (sample_id,)).fetchone()
        return PackedSample(side, key.open(row[0], _sample_place(person_id, sample_id, side)))

    def load(self, sample_id: int) -> Sample | None:
        packed = self.packed(sample_id)
        return packed.unpacked() if packed else None

    def of(self, person_id: str) -> dict[int, PackedSample | None]:
        """All of a person's, by id. One that is damaged is None."""
        found: dict[int, PackedSample | None] = {}
        for sample_id in self.ids(person_id):
            try:
                if packed := self.packed(sample_id):
                    found[sample_id] = packed
            except StorageFault as fault:
                if fault.reason != "tampered":
                    raise
                found[sample_id] = None
        return found

    def listed(self, person_id: str) -> list[ListedSample]:
        samples = ((p.digest, p.unpacked()) for p in self.of(person_id).values() if p)
        return [
            ListedSample(digest, s.side, s.quality, s.crop is not None, s.cloud is not None)
            for digest, s in samples
        ]

    def templates(
        self, matcher: str, fingerprint: str, person_ids: Iterable[str] | None = None
    ) -> Iterator[StoredTemplate]:
        """A row for every sample, with each person's together. It reads in short batches, so take
        the feed's `revision` first: `changed_since` then names whoever changed meanwhile."""
        if person_ids is not None:
            wanted = list(dict.fromkeys(person_ids))
            where = "samples.slot IN (SELECT slot FROM people WHERE id IN "
            where += "(SELECT value FROM json_each(?)))"
            for start in range(0, len(wanted), BATCH):
                some = json.dumps(wanted[start : start + BATCH])
                yield from self._templates(matcher, fingerprint, where, some)
            return
        with self._database.read() as db:
            last = db.execute("SELECT max(slot) FROM samples").fetchone()[0] or 0
        for start in range(0, last + 1, BATCH):
            where = "samples.slot >= ? AND samples.slot < ?"
            yield from self._templates(matcher, fingerprint, where, start, start + BATCH)

    def put_templates(
        self, matcher: str, fingerprint: str, templates: Mapping[int, "np.ndarray"]
    ) -> None:
        """Samples that have been removed meanwhile are ignored."""
        with self._database.write() as db:
            for sample_id, template in templates.items():
                if found := self._owner(db, int(sample_id)):
                    key, person_id, side = found
                    place = _template_place(person_id, sample_id, side, matcher, fingerprint)
                    sealed = key.seal(pack_template(template), place)
                    row = (int(sample_id), matcher, fingerprint, sealed)
                    db.execute("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?)", row)

    def check_templates(self, sample_id: int) -> None:
        query = "SELECT matcher, fingerprint FROM templates WHERE sample_id = ?"
        with self._database.read() as db:
            for matcher, fingerprint in db.execute(query, (sample_id,)).fetchall():
                list(self._templates(matcher, fingerprint, "samples.id = ?", sample_id))

    def count_of(self, db: sqlite3.Connection, record: Record) -> int:
        query = "SELECT count(*) FROM samples WHERE slot = ?"
        return db.execute(query, (record.slot,)).fetchone()[0]

    def write(
        self,
        db: sqlite3.Connection,
        record: Record,
        added: Iterable[PackedSample],
        deleted: Collection[int],
    ) -> None:
        """Only for `Writer`, which also tells the feed."""
        had_any = self.count_of(db, record) > 0
        for sample_id in deleted:
            db.execute("DELETE FROM templates WHERE sample_id = ?", (sample_id,))
            db.execute("DELETE FROM samples WHERE id = ?", (sample_id,))
        if deleted:
            self._database.wipe_after_commit()
        for sample in added:
            used = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'samples'").fetchone()
            sample_id = used[0] + 1 if used else 1
            sealed = record.key.seal(sample.data, _sample_place(record.id, sample_id, sample.side))
            row = (sample_id, record.slot, sample.side, sealed)
            db.execute("INSERT INTO samples VALUES (?, ?, ?, ?)", row)
            for (matcher, fingerprint), template in sample.templates.items():
                self.put_templates(matcher, fingerprint, {sample_id: template})
        self._records.add_to_total("with_ears", (self.count_of(db, record) > 0) - had_any)

    def _owner(self, db: sqlite3.Connection, sample_id: int) -> tuple[Key, str, str] | None:
        row = db.execute(
            "SELECT people.id, side, wrapped FROM samples JOIN people USING (slot) "
            "LEFT JOIN keys USING (slot) WHERE samples.id = ?",
            (sample_id,),
        ).fetchone()
        if row is None or row[0] in self._removals:
            return None
        person_id, side, wrapped = row
        return unwrap(self._state.device_key(db), person_id, wrapped)[0], person_id, side

    def _templates(
        self, matcher: str, fingerprint: str, where: str, *values: Any
    ) -> Iterator[StoredTemplate]:
        query = f"{_TEMPLATES} WHERE {where} ORDER BY samples.slot, samples.id"
        with self._database.read() as db:
            rows = db.execute(query, (matcher, fingerprint, *values)).fetchall()
            device_key = self._state.device_key(db)
        self._removals.refresh()
        owner = None
        for sample_id, person_id, side, wrapped, sealed in rows:
            if person_id in self._removals:
                continue
            if person_id != owner:
                owner, key = person_id, unwrap(device_key, person_id, wrapped)[0]
            place = _template_place(person_id, sample_id, side, matcher, fingerprint)
            template = None if sealed is None else unpack_template(key.open(sealed, place))
            yield StoredTemplate(sample_id, person_id, side, template)

"""The part of the gallery that knows ears: enrolled samples, and the templates made from them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from edge_ear.errors import BadInput
from edge_ear.gallery.arrays import pack_sample, pack_template, unpack_sample, unpack_template
from edge_ear.gallery.people import People
from edge_ear.gallery.records import BATCH, Record, unwrap
from edge_ear.gallery.values import StoredTemplate
from edge_ear.people.person import Person
from edge_ear.storage.sealing import Key
from edge_ear.types import Sample

MAX_SAMPLES = 1000

_TEMPLATES = """
SELECT samples.id, people.id, side, wrapped, templates.sealed
FROM samples CROSS JOIN people USING (slot) LEFT JOIN keys USING (slot)
LEFT JOIN templates ON sample_id = samples.id AND matcher = ? AND fingerprint = ?
"""


def _sample_place(person_id: str, sample_id: int, side: str) -> str:
    return f"sample/{person_id}/{sample_id}/{side}"


def _template_place(person_id: str, sample_id: int, side: str, matcher: str, model: str) -> str:
    return f"template/{person_id}/{sample_id}/{side}/{matcher}/{model}"


class Ears(People):
    def add_samples(
        self,
        name: str,
        samples: Sequence[Sample],
        fingerprints: Mapping[str, str],
        *,
        operator: str | None = None,
        consent: str | None = None,
        override: str | None = None,
    ) -> Person:
        """Enrol, creating the person if they are new. `override` is the check that was waived."""
        packed = [pack_sample(sample) for sample in samples]
        with self.transaction() as db:
            record = self._enrol(db, name, operator, consent)
            for sample, data in zip(samples, packed, strict=True):
                sample_id = self.insert_sample(db, record, sample.side, data)
                for matcher in fingerprints.keys() & sample.templates.keys():
                    template = {sample_id: sample.templates[matcher]}
                    self.put_templates(matcher, fingerprints[matcher], template)
            person = self.records.describe(db, record)
            if person.samples > MAX_SAMPLES:
                raise BadInput(f"a person has at most {MAX_SAMPLES} samples")
            details = {"operator": operator, "consent": consent, "override": override}
            given = {key: value for key, value in details.items() if value}
            self.log("enrolled", record.id, samples=len(samples), **given)
            return person

    def person_ids(self) -> list[str]:
        """People who have samples, in id order."""
        with self.database.read() as db:
            rows = db.execute(
                "SELECT id FROM people WHERE EXISTS "
                "(SELECT 1 FROM samples WHERE samples.slot = people.slot) ORDER BY id"
            )
            self.removals.refresh()
            return [person_id for (person_id,) in rows if person_id not in self.removals]

    def some_person_ids(self, count: int) -> list[str]:
        """People who have samples, spread over the order of enrolment. Two galleries that were
        enrolled alike give the same people, whatever their random ids."""
        query = (
            "SELECT id FROM people WHERE slot >= ? AND EXISTS "
            "(SELECT 1 FROM samples WHERE samples.slot = people.slot) ORDER BY slot LIMIT ?"
        )
        with self.database.read() as db:
            last = db.execute("SELECT max(slot) FROM people").fetchone()[0] or 0
            # The earliest make up the number where removals have left gaps.
            asks = [*((last * step // count, 1) for step in range(count)), (0, count)]
            found = dict.fromkeys(row[0] for ask in asks for row in db.execute(query, ask))
        self.removals.refresh()
        return [person_id for person_id in found if person_id not in self.removals][:count]

    def sample_ids(self, person_id: str) -> list[int]:
        with self.database.read() as db:
            query = "SELECT samples.id FROM samples JOIN people USING (slot) WHERE people.id = ?"
            return sorted(sample_id for (sample_id,) in db.execute(query, (person_id,)))

    def load_sample(self, sample_id: int) -> Sample | None:
        with self.database.read() as db:
            found = self.packed_sample(db, sample_id)
        return found and unpack_sample(*found)

    def templates(
        self, matcher: str, fingerprint: str, person_ids: Iterable[str] | None = None
    ) -> Iterator[StoredTemplate]:
        """A row for every sample, with each person's together. It reads in short batches, so take
        `revision` first: `changed_since` then names whoever changed meanwhile."""
        if person_ids is not None:
            wanted = list(dict.fromkeys(person_ids))
            where = "samples.slot IN (SELECT slot FROM people WHERE id IN "
            where += "(SELECT value FROM json_each(?)))"
            for start in range(0, len(wanted), BATCH):
                some = json.dumps(wanted[start : start + BATCH])
                yield from self._templates(matcher, fingerprint, where, some)
            return
        with self.database.read() as db:
            last = db.execute("SELECT max(slot) FROM people").fetchone()[0] or 0
        for start in range(0, last + 1, BATCH):
            where = "samples.slot >= ? AND samples.slot < ?"
            yield from self._templates(matcher, fingerprint, where, start, start + BATCH)

    def template(self, sample_id: int, matcher: str, fingerprint: str) -> np.ndarray | None:
        rows = self._templates(matcher, fingerprint, "samples.id = ?", int(sample_id))
        return next((row.template for row in rows), None)

    def put_templates(
        self, matcher: str, fingerprint: str, templates: Mapping[int, np.ndarray]
    ) -> None:
        """Samples that have been removed meanwhile are ignored."""
        with self.database.write() as db:
            for sample_id, template in templates.items():
                if found := self._owner(db, int(sample_id)):
                    key, person_id, side = found
                    place = _template_place(person_id, sample_id, side, matcher, fingerprint)
                    sealed = key.seal(pack_template(template), place)
                    row = (int(sample_id), matcher, fingerprint, sealed)
                    db.execute("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?)", row)

    # For the rest of this package

    def insert_sample(self, db: sqlite3.Connection, record: Record, side: str, data: bytes) -> int:
        used = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'samples'").fetchone()
        sample_id: int = used[0] + 1 if used else 1
        sealed = record.key.seal(data, _sample_place(record.id, sample_id, side))
        db.execute(
            "INSERT INTO samples VALUES (?, ?, ?, ?)", (sample_id, record.slot, side, sealed)
        )
        return sample_id

    def delete_sample(self, db: sqlite3.Connection, sample_id: int) -> None:
        db.execute("DELETE FROM templates WHERE sample_id = ?", (sample_id,))
        db.execute("DELETE FROM samples WHERE id = ?", (sample_id,))

    def packed_sample(self, db: sqlite3.Connection, sample_id: int) -> tuple[str, bytes] | None:
        found = self._owner(db, sample_id := int(sample_id))
        if found is None:
            return None
        key, person_id, side = found
        (sealed,) = db.execute("SELECT sealed FROM samples WHERE id = ?", (sample_id,)).fetchone()
        return side, key.open(sealed, _sample_place(person_id, sample_id, side))

    def check_templates(self, db: sqlite3.Connection, sample_id: int) -> None:
        query = "SELECT matcher, fingerprint FROM templates WHERE sample_id = ?"
        for matcher, fingerprint in db.execute(query, (sample_id,)).fetchall():
            self.template(sample_id, matcher, fingerprint)

    def _owner(self, db: sqlite3.Connection, sample_id: int) -> tuple[Key, str, str] | None:
        row = db.execute(
            "SELECT people.id, side, wrapped FROM samples JOIN people USING (slot) "
            "LEFT JOIN keys USING (slot) WHERE samples.id = ?",
            (sample_id,),
        ).fetchone()
        if row is None or row[0] in self.removals:
            return None
        person_id, side, wrapped = row
        return unwrap(self.state.device_key(db), person_id, wrapped)[0], person_id, side

    def _templates(
        self, matcher: str, fingerprint: str, where: str, *values: Any
    ) -> Iterator[StoredTemplate]:
        query = f"{_TEMPLATES} WHERE {where} ORDER BY samples.slot, samples.id"
        with self.database.read() as db:
            rows = db.execute(query, (matcher, fingerprint, *values)).fetchall()
            device_key = self.state.device_key(db)
        self.removals.refresh()
        owner = None
        for sample_id, person_id, side, wrapped, sealed in rows:
            if person_id in self.removals:
                continue
            if person_id != owner:
                owner, key = person_id, unwrap(device_key, person_id, wrapped)[0]
            place = _template_place(person_id, sample_id, side, matcher, fingerprint)
            template = None if sealed is None else unpack_template(key.open(sealed, place))
            yield StoredTemplate(sample_id, person_id, side, template)

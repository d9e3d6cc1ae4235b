# mypy: ignore-errors
"""INTERIM: the old calls, until their callers have moved."""

from typing import Any

from edge_ear.gallery.change import Change
from edge_ear.gallery.changes import Trust
from edge_ear.gallery.copies import Copy
from edge_ear.gallery.samples import PackedSample

_MOVED = {
    **{n: f"people.{n}" for n in ["count", "names", "find", "require", "check_pin", "was_removed"]},
    **{n: f"samples.{n}" for n in ["person_ids", "some_person_ids", "templates", "put_templates"]},
    **{"person": "people.get", "find_by_pin": "people.by_pin", "sample_ids": "samples.ids"},
    **{"load_sample": "samples.load", "revision": "feed.revision", "remove_id": "changes.remove"},
    **{"changed_since": "feed.changed_since", "last_seq": "audit.last_seq"},
    **{"verify_log": "audit.verify", "check": "upkeep.check", "repair": "upkeep.repair"},
    **{"rotate_key": "key.rotate", "set_passphrase": "key.protect", "records": "_records"},
    **{"database": "state.database"},
}


class Interim:
    def __getattr__(self, name: str) -> Any:
        from operator import attrgetter

        if name == "protected":
            return self.key.kept_under is not None
        if name not in _MOVED:
            raise AttributeError(name)
        return attrgetter(_MOVED[name])(self)

    def add_samples(
        self, name: Any, samples: Any, prints: Any, consent: Any = None, **more: Any
    ) -> Any:
        with self.transaction():
            known = self.people.find(name)
            values = ({} if known else {"name": name}) | ({"consent": consent} if consent else {})
            packed = [PackedSample.of(sample, prints) for sample in samples]
            return self.changes.apply(Change(known and known.id, values, packed, **more)).person

    def remove(self, name: Any, operator: Any = None) -> Any:
        with self.transaction():
            self.changes.remove(person_id := self.people.id_of(name), operator=operator)
            return person_id

    def export_person(self, person_id: Any) -> Any:
        return (copy := self.copy_of(person_id)) and copy.encode()

    def import_person(self, data: Any) -> Any:
        return (done := self.changes.merge(Copy.decode(data), Trust.STATION)) and done.person

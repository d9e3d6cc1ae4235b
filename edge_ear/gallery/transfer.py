"""One whole person as bytes, for rosters and backups: a line of JSON, then their samples.

The bytes are not encrypted. Templates stay behind, because each device makes its own.
"""

import json
import sqlite3
from dataclasses import replace

from edge_ear.errors import BadInput, StorageFault
from edge_ear.gallery.ears import MAX_SAMPLES, Ears
from edge_ear.gallery.records import Record
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.people.person import Person, clean_name
from edge_ear.storage.sealing import KEY_BYTES, Key, to_json
from edge_ear.types import SIDES

FORMAT = 1
Packed = tuple[str, bytes]


def export_person(gallery: Ears, person_id: str) -> bytes | None:
    with gallery.database.read() as db:
        record = gallery.records.by_id(db, person_id)
        if record is None:
            return None
        found = (gallery.packed_sample(db, one) for one in gallery.sample_ids(person_id))
        samples = [sample for sample in found if sample]
    header = {
        "format": FORMAT,
        "id": person_id,
        "record": record.stored() | {"active": 0.0},  # each device counts its own use
        "samples": [[side, len(data)] for side, data in samples],
    }
    return b"".join([to_json(header), b"\n", *(data for _, data in samples)])


def decode(data: bytes) -> tuple[Record, list[Packed]]:
    line, _, rest = data.partition(b"\n")
    try:
        header = json.loads(line)
        if header["format"] > FORMAT:
            raise BadInput("this person was exported by a newer edge-ear: upgrade this one")
        record = Record.from_stored(header["id"], header["record"], key=Key(), slot=None)
        record.name, record.enrolled = clean_name(record.name), float(record.enrolled)
        samples, offset = [], 0
        for side, size in header["samples"]:
            samples.append((SIDES[SIDES.index(side)], rest[offset : offset + size]))
            offset += size
        pin = [len(bytes.fromhex(part)) for part in record.pin or ()]
        if not PERSON_ID.fullmatch(record.id) or pin not in ([], [KEY_BYTES] * 2):
            raise ValueError("id or PIN")
        if offset != len(rest):
            raise ValueError("length")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise BadInput("this is not an exported person, or it is damaged") from error
    if len(samples) > MAX_SAMPLES:
        raise BadInput(f"a person has at most {MAX_SAMPLES} samples")
    return record, list(samples)


def import_person(
    gallery: Ears, record: Record, samples: list[Packed], *, log: bool = True
) -> Person | None:
    """Make the gallery's copy of this person the same as the one given."""
    with gallery.transaction() as db:
        if gallery.was_removed(record.id):
            return None
        old = gallery.records.readable(db, record.id)
        if old:
            record = replace(record, key=old.key, slot=old.slot, active=old.active)
        else:
            gallery.records.erase(db, record.id)  # in case they are here, but damaged
        kept, wanted = [], list(samples)
        for sample_id in gallery.sample_ids(record.id):
            if (sample := intact_sample(gallery, db, sample_id)) in wanted:
                wanted.remove(sample)
                kept.append(sample_id)
        dropped = set(gallery.sample_ids(record.id)).difference(kept)
        ears = bool(wanted or dropped) or old is None or old.name != record.name
        if ears or old is None or old.stored() != record.stored():
            _take_over_credentials(gallery, db, record)
            gallery.store(db, record, ears=ears)
            for sample_id in dropped:
                gallery.delete_sample(db, sample_id)
            for side, data in wanted:
                gallery.insert_sample(db, record, side, data)
            if log:
                gallery.log("imported", record.id)
        return gallery.records.describe(db, record)


def intact_sample(gallery: Ears, db: sqlite3.Connection, sample_id: int) -> Packed | None:
    try:
        return gallery.packed_sample(db, sample_id)
    except StorageFault as fault:
        if fault.reason != "tampered":
            raise
        return None


def _take_over_credentials(gallery: Ears, db: sqlite3.Connection, record: Record) -> None:
    """When a card moves between people, its new holder may arrive before its old one's change."""
    if record.pin and record.pin[0] not in (keys := gallery.state.require("gallery/pin_keys")):
        gallery.state.put("gallery/pin_keys", [*keys, record.pin[0]])
    for credential in record.credentials():
        other = gallery.records.holder(db, credential)
        if other is None or other.id == record.id:
            continue
        kind, _, value = credential.partition("/")
        if kind == "card":
            gallery.update(other.name, cards=[card for card in other.rights.cards if card != value])
        elif kind == "pin":
            gallery.update(other.name, pin=None)

"""One whole person as bytes, for rosters and backups: a line of JSON, then their samples.

The bytes are not encrypted. Templates stay behind, because each device makes its own.
"""

import json
from dataclasses import dataclass, replace

from edge_ear.errors import BadInput
from edge_ear.gallery.record import Record
from edge_ear.gallery.removals import PERSON_ID
from edge_ear.gallery.samples import MAX_SAMPLES, PackedSample
from edge_ear.people import Person, Site, clean_text
from edge_ear.people.fields import check_value
from edge_ear.storage.sealing import to_json
from edge_ear.types import SIDES

FORMAT = 2
_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError)


@dataclass(frozen=True)
class Copy:
    """A person outside any gallery. `Changes.merge` brings one in."""

    record: Record
    samples: tuple[PackedSample, ...] = ()

    @property
    def id(self) -> str:
        return self.record.id

    def person(self, site: Site) -> Person:
        return self.record.person(site, len(self.samples))

    def without_samples(self) -> "Copy":
        """Still safe to merge: samples are a set, and a copy that lacks one deletes nothing."""
        return replace(self, samples=())

    def encode(self) -> bytes:
        header = {
            "format": FORMAT,
            "id": self.id,
            "record": {"enrolled": self.record.enrolled, **self.record.facts.stored()},
            "samples": [[sample.side, len(sample.data)] for sample in self.samples],
        }
        return b"".join([to_json(header), b"\n", *(sample.data for sample in self.samples)])

    @classmethod
    def decode(cls, data: bytes) -> "Copy":
        """Of this format or an earlier one. Raises BadInput for anything else."""
        line, _, rest = data.partition(b"\n")
        try:
            header = json.loads(line)
            if header["format"] > FORMAT:
                raise BadInput("this person was exported by a newer edge-ear: upgrade this one")
            record = Record.from_stored(header["id"], header["record"])
            _check(record)
            samples, offset = [], 0
            for side, size in header["samples"]:
                if side not in SIDES or size <= 0:
                    raise ValueError("sample")
                samples.append(PackedSample(side, rest[offset : offset + size]))
                offset += size
            if offset != len(rest):
                raise ValueError("length")
        except _MALFORMED as error:
            raise BadInput("this is not an exported person, or it is damaged") from error
        if len(samples) > MAX_SAMPLES:
            raise BadInput(f"a person has at most {MAX_SAMPLES} samples")
        return cls(record, tuple(samples))


def _check(record: Record) -> None:
    """Every value, replaced or not, since a later merge may bring any of them to the top."""
    if not PERSON_ID.fullmatch(record.id) or not 0 <= record.enrolled < 2**35:
        raise ValueError("id or time")
    for name, value in record.facts.every_value():
        clean_text(name, "a field's name")
        check_value(name, value)

"""What travels, in either direction and by any way: a line of JSON, then people's bytes."""

import json
from dataclasses import dataclass, field, fields
from itertools import accumulate, pairwise
from typing import Any

from edge_ear.errors import BadInput
from edge_ear.fleet.keys import StationKeys, TerminalKeys
from edge_ear.fleet.messages import opened, sign, verified
from edge_ear.storage.sealing import Key, to_json

FORMAT = 2
# The receiver stores a parcel's people in one go, for which a decision may have to wait.
PARCEL_PEOPLE, PARCEL_BYTES, PARCEL_CHANGES = 16, 1 << 20, 256
_FORMAT_1_HEADER = ("edition", "sequence", "fresh", "done", "removed", "unsent", "people")


@dataclass
class Parcel:
    """Everything in it may be repeated, lost or overtaken with no harm."""

    people: list[bytes] = field(default_factory=list, repr=False)
    """Encoded copies."""
    removed: list[str] = field(default_factory=list)
    """The station's receipts for people whom it removed."""
    revoked: list[str] = field(default_factory=list)
    """Its receipts for terminals' keys."""
    sites: list[str] = field(default_factory=list, repr=False)
    """The site's rules, as the station signed them."""

    # Only from the station
    merged: list[str] = field(default_factory=list)
    """The ids among `removed` whose records live on in another's."""
    unsent: list[str] = field(default_factory=list)
    """People who are too large or damaged to send."""
    elsewhere: dict[str, dict[str, Any]] = field(default_factory=dict)
    """People who may not use this door, with only the edits of their groups."""

    # Only from a terminal
    erased: list[str] = field(default_factory=list)
    """People whom an operator removed there."""
    own_edits: dict[str, list[str]] = field(default_factory=dict)
    """For each person, the edits that the terminal has not had from the station."""
    templates: dict[str, list[list[str]]] = field(default_factory=dict, repr=False)
    """By sample, to spare the station the making of them."""

    @property
    def full(self) -> bool:
        return len(self.people) >= PARCEL_PEOPLE or sum(map(len, self.people)) >= PARCEL_BYTES

    def header(self) -> dict[str, Any]:
        return vars(self) | {"people": [len(person) for person in self.people]}

    @classmethod
    def of(cls, header: dict[str, Any], body: bytes) -> "Parcel":
        ends = list(accumulate(header.get("people", ()), initial=0))
        if ends[-1] != len(body) or ends != sorted(ends):
            raise ValueError("length")
        parcel = cls(**{one.name: header[one.name] for one in fields(cls) if one.name in header})
        parcel.people = [body[start:end] for start, end in pairwise(ends)]
        return parcel


@dataclass(frozen=True)
class Page:
    """A run of the station's changes, up to `sequence`.

    `fresh` starts a pass through the whole roster, and `done` says that nothing follows. `issued`
    is the station's time, and `site` the mark of its rules; a page of format 1 has neither.
    """

    edition: int
    sequence: int
    fresh: bool
    done: bool
    parcel: Parcel = field(default_factory=Parcel)
    format: int = FORMAT
    issued: float | None = None
    site: str | None = None

    def sealed(self, station: StationKeys, key: Key, place: str, **extra: Any) -> bytes:
        """A terminal of 0.2.0 reads the first part of the line, and ignores the second."""
        rest = {n: v for n, v in vars(self).items() if n != "parcel"} | self.parcel.header()
        header = {name: rest.pop(name) for name in _FORMAT_1_HEADER}
        plain = b"".join([to_json([header, rest | extra]), b"\n", *self.parcel.people])
        return sign(station.signer, key.seal(plain, place), place)

    @classmethod
    def open(
        cls, keys: StationKeys | TerminalKeys, key: Key, place: str, message: bytes
    ) -> tuple["Page", dict[str, Any]]:
        """With whatever else was sealed with it."""
        line, _, body = opened(key, verified(keys.public, message, place), place).partition(b"\n")
        header, rest = json.loads(line)
        given = {"format": 1} | header | rest
        if given["format"] > FORMAT:
            raise BadInput("the roster comes from a newer edge-ear: upgrade this one")
        own = {one.name: given[one.name] for one in fields(cls) if one.name in given}
        return cls(**own, parcel=Parcel.of(given, body)), rest


def seal_upward(key: Key, place: str, parcel: Parcel, **extra: Any) -> bytes:
    """With no people in it, a station of 0.2.0 can read it."""
    line = to_json(extra | {"changes": parcel.header()})
    return key.seal(b"".join([line, b"\n", *parcel.people]), place)


def open_upward(key: Key, place: str, sealed: bytes) -> tuple[Parcel, dict[str, Any]]:
    """Call it, and use what it gives, inside `well_formed`."""
    line, _, body = opened(key, sealed, place).partition(b"\n")
    extra = json.loads(line)
    parcel = Parcel.of(extra.pop("changes", {}), body)
    parcel.removed += extra.get("receipts", ())  # where format 1 has them
    return parcel, extra

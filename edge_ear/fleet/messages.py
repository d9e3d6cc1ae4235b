"""What travels. A `place` says what a message is for, and it opens nowhere else."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from edge_ear.errors import BadInput, StorageFault
from edge_ear.storage.sealing import Key, to_json

MAX_PERSON_BYTES = 32 << 20
MAX_MESSAGE_BYTES = 36 << 20
MAX_REQUEST_BYTES = 2 << 20
HEAD = "head"
_SIGNATURE_BYTES = 64
_WRONG_SHAPE = (TypeError, LookupError, AttributeError, RecursionError)
_OUT_OF_RANGE = (ValueError, OverflowError, OSError)


class NotGenuine(BadInput):
    """Forged, damaged, or meant for somewhere else."""


def _signed_text(data: bytes, place: str) -> bytes:
    return f"edge-ear fleet 1/{place}/".encode() + hashlib.sha256(data).digest()


def sign(signer: Ed25519PrivateKey, data: bytes, place: str) -> bytes:
    return signer.sign(_signed_text(data, place)) + data


def verified(public: Ed25519PublicKey, message: bytes, place: str) -> bytes:
    data = message[_SIGNATURE_BYTES:]
    try:
        public.verify(message[:_SIGNATURE_BYTES], _signed_text(data, place))
    except InvalidSignature:
        raise NotGenuine("it is damaged, or this fleet's station did not sign it") from None
    return data


def opened(key: Key, sealed: bytes, place: str) -> bytes:
    try:
        return key.open(sealed, place)
    except StorageFault:
        raise NotGenuine("it is damaged, or under another key") from None


@contextmanager
def well_formed() -> Iterator[None]:
    """Around the reading of what a terminal wrote: having a key does not make it honest."""
    try:
        yield
    except _WRONG_SHAPE + _OUT_OF_RANGE as error:
        raise NotGenuine("it is malformed") from error


@dataclass(frozen=True)
class Page:
    """A run of the station's changes, up to `sequence`.

    `fresh` starts a pass through the whole roster, and `done` says that nothing follows. `removed`
    holds receipts, and `unsent` the ids of people who are too large or damaged to send.
    """

    edition: int
    sequence: int
    fresh: bool
    done: bool
    removed: list[str] = field(default_factory=list)
    unsent: list[str] = field(default_factory=list)
    people: list[bytes] = field(default_factory=list, repr=False)

    def sealed(self, signer: Ed25519PrivateKey, key: Key, place: str, **extra: Any) -> bytes:
        header = vars(self) | {"people": [len(person) for person in self.people]}
        plain = b"".join([to_json([header, extra]), b"\n", *self.people])
        return sign(signer, key.seal(plain, place), place)

    @classmethod
    def open(
        cls, public: Ed25519PublicKey, key: Key, place: str, message: bytes
    ) -> tuple["Page", dict[str, Any]]:
        plain = opened(key, verified(public, message, place), place)
        offset = plain.index(b"\n") + 1
        header, extra = json.loads(plain[:offset])
        people = []
        for size in header.pop("people"):
            people.append(plain[offset : offset + size])
            offset += size
        return cls(**header, people=people), extra

"""Signing and sealing. A `place` says what a message is for, and it opens nowhere else."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from edge_ear.errors import BadInput, StorageFault
from edge_ear.storage.sealing import Key

MAX_PERSON_BYTES = 32 << 20
MAX_MESSAGE_BYTES = 36 << 20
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

"""AES-256-GCM that binds a value to its place, keyed hashes, and keys from passphrases."""

import hmac
import json
import os
import unicodedata
from collections.abc import Callable
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from edge_ear.errors import BadInput, StorageFault

KEY_BYTES = 32
MIN_PASSPHRASE_LENGTH = 8
SCRYPT_COST = {"n": 2**15, "r": 8, "p": 3}  # 32 MB, which the smallest Pi can spare
_MAX_SCRYPT_WORK = 2**23
_NONCE_BYTES = 12
_encode = json.JSONEncoder(separators=(",", ":")).encode


def tampered(what: str) -> StorageFault:
    return StorageFault(
        "tampered", f"the gallery was edited or damaged ({what}): restore it from a backup"
    )


class Key:
    """A `place` is text like `sample/<person>/<id>`: a value opens only where it was sealed."""

    def __init__(self, secret: bytes | None = None) -> None:
        self.secret = secret or os.urandom(KEY_BYTES)
        self._cipher = AESGCM(self.secret)

    def seal(self, plain: bytes, place: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, place.encode())

    def open(self, sealed: bytes, place: str) -> bytes:
        try:
            nonce = sealed[:_NONCE_BYTES]
            return self._cipher.decrypt(nonce, sealed[_NONCE_BYTES:], place.encode())
        except (InvalidTag, TypeError, ValueError):
            raise tampered(f"a {place.partition('/')[0]} fails its check") from None


def keyed_hash(secret: bytes, text: str) -> bytes:
    return hmac.digest(secret, text.encode(errors="backslashreplace"), "sha256")


def keyed_hasher(secret: bytes) -> Callable[[bytes], bytes]:
    """For many messages under one key, which is prepared only once."""
    prepared = HMAC(secret, SHA256())

    def digest(message: bytes) -> bytes:
        mac = prepared.copy()
        mac.update(message)
        return mac.finalize()

    return digest


def to_json(value: Any) -> bytes:
    return _encode(value).encode()


def new_recipe(passphrase: str) -> dict[str, Any]:
    """How to stretch a newly chosen passphrase. It is stored in clear."""
    if len(passphrase.strip()) < MIN_PASSPHRASE_LENGTH:
        raise BadInput(f"a passphrase needs at least {MIN_PASSPHRASE_LENGTH} characters")
    return {"salt": os.urandom(16).hex(), **SCRYPT_COST}


def stretch(passphrase: str, recipe: dict[str, Any]) -> Key:
    """Raises ValueError, TypeError or KeyError if the recipe is damaged."""
    n, r, p = (int(recipe[name]) for name in "nrp")
    if not 0 < n * r * p <= _MAX_SCRYPT_WORK or min(n, r, p) < 1:
        raise ValueError("unreasonable scrypt cost")
    # An unseen space at either end must not make a backup impossible to restore.
    text = unicodedata.normalize("NFC", passphrase.strip()).encode(errors="surrogateescape")
    return Key(Scrypt(bytes.fromhex(recipe["salt"]), KEY_BYTES, n, r, p).derive(text))

"""A fleet's keys. The station alone can sign, and shares a different key with each terminal.

All of it is kept in the gallery's state, so it is under the device key and in backups.
"""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from edge_ear.errors import BadInput
from edge_ear.gallery import Gallery
from edge_ear.gallery.gallery import FLEET_KEYS
from edge_ear.storage.sealing import Key, keyed_hash

STATION = "station"
MAX_TERMINALS = 10_000
ID_DIGITS = 32
MEMBER, ENROLS = "fleet/member/", "fleet/enrols/"
REVOCATION = "revoked/"


def key_id(key: Key) -> str:
    """Names a terminal's key in public, since its name may be given to a replacement."""
    return keyed_hash(key.secret, "key id").hex()[:ID_DIGITS]


def _fingerprint(public: Ed25519PublicKey) -> str:
    return hashlib.sha256(public.public_bytes_raw()).hexdigest()[:16]


@dataclass(frozen=True)
class StationKeys:
    """What signs a fleet's rosters."""

    seed: str = field(repr=False)
    receipt_secret: str = field(repr=False)
    name: str = STATION

    @cached_property
    def signer(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(self.seed))

    @cached_property
    def public(self) -> Ed25519PublicKey:
        return self.signer.public_key()

    @property
    def fleet(self) -> str:
        return _fingerprint(self.public)

    def receipt(self, subject: str, purpose: str = "") -> str:
        """Proof that this station removed a person, or with `REVOCATION` that it revoked a key,
        for the day when a restore makes it forget."""
        proof = keyed_hash(bytes.fromhex(self.receipt_secret), purpose + subject)
        return subject + proof[:16].hex()

    def proved_by(self, receipts: Iterable[str], purpose: str = "") -> list[str]:
        """The ids in those of the receipts that this station issued."""
        return [
            one[:ID_DIGITS]
            for one in receipts
            if one.isascii() and hmac.compare_digest(one, self.receipt(one[:ID_DIGITS], purpose))
        ]


@dataclass(frozen=True)
class TerminalKeys:
    """What an invitation holds: the station's public key, and a secret shared with it."""

    name: str
    station: str
    secret: str = field(repr=False)

    @cached_property
    def public(self) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.station))

    @cached_property
    def key(self) -> Key:
        return Key(bytes.fromhex(self.secret))

    @property
    def fleet(self) -> str:
        return _fingerprint(self.public)


def keys_of(gallery: Gallery) -> StationKeys | TerminalKeys | None:
    stored = gallery.state.get(FLEET_KEYS)
    if stored is None:
        return None
    return StationKeys(**stored) if "seed" in stored else TerminalKeys(**stored)


def station_keys(gallery: Gallery) -> StationKeys:
    keys = keys_of(gallery)
    if not isinstance(keys, StationKeys):
        raise BadInput("this is not the enrolling station, which `edge-ear fleet init` makes")
    return keys


def terminal_keys(gallery: Gallery) -> TerminalKeys:
    keys = keys_of(gallery)
    if not isinstance(keys, TerminalKeys):
        raise BadInput("this is not a terminal of a fleet, which `edge-ear fleet join` makes")
    return keys


def member_key(gallery: Gallery, name: str) -> Key | None:
    secret = gallery.state.get(MEMBER + name)
    return Key(bytes.fromhex(secret)) if secret else None


def members(gallery: Gallery) -> dict[str, Key]:
    stored = gallery.state.items(MEMBER)
    return {name.removeprefix(MEMBER): Key(bytes.fromhex(stored[name])) for name in stored}


def may_enrol(gallery: Gallery, name: str) -> bool:
    """Whether that terminal is believed in what gives access."""
    return gallery.state.stamp(ENROLS + name) is not None

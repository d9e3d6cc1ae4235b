"""Who is in a fleet. The station alone can sign, and shares a different key with each terminal.

All of it is kept in the gallery's state, so it is under the device key and in backups.
"""

import hashlib
import hmac
import json
import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from edge_ear.errors import BadInput
from edge_ear.gallery import Gallery
from edge_ear.settings.fleet import check_name
from edge_ear.storage.sealing import KEY_BYTES, Key, keyed_hash, to_json

STATION = "station"
RESERVED_NAMES = (STATION, "homeassistant")  # the sample ACL gives these logins more rights
MAX_TERMINALS = 10_000
ID_DIGITS = 32
POSITION = "fleet/position"
_KEYS, _MEMBER = "fleet/keys", "fleet/member/"
_INVITATION = "edge-ear invitation 1"


def _fingerprint(public: Ed25519PublicKey) -> str:
    return hashlib.sha256(public.public_bytes_raw()).hexdigest()[:16]


@dataclass(frozen=True)
class StationKeys:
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

    def receipt(self, person_id: str) -> str:
        """Proof that this station removed them, for the day when a restore makes it forget."""
        return person_id + keyed_hash(bytes.fromhex(self.receipt_secret), person_id)[:16].hex()

    def issued(self, receipt: str) -> bool:
        return hmac.compare_digest(receipt, self.receipt(receipt[:ID_DIGITS]))


@dataclass(frozen=True)
class TerminalKeys:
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
    stored = gallery.state.get(_KEYS)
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
    secret = gallery.state.get(_MEMBER + name)
    return Key(bytes.fromhex(secret)) if secret else None


def members(gallery: Gallery) -> dict[str, Key]:
    stored = gallery.state.items(_MEMBER)
    return {name.removeprefix(_MEMBER): Key(bytes.fromhex(stored[name])) for name in stored}


def found(gallery: Gallery, *, replace: bool = False, operator: str | None = None) -> StationKeys:
    with gallery.transaction():
        present = keys_of(gallery)
        if isinstance(present, TerminalKeys):
            raise BadInput("this is a terminal of a fleet: run `edge-ear fleet leave` first")
        if present and not replace:
            raise BadInput(
                "this is already a station: --replace makes new keys, "
                "and every terminal must then be invited again"
            )
        keys = StationKeys(os.urandom(KEY_BYTES).hex(), os.urandom(KEY_BYTES).hex())
        gallery.state.trim(_MEMBER)
        gallery.state.put(_KEYS, asdict(keys))
        gallery.log("fleet_founded", operator=operator, fleet=keys.fleet)
    return keys


def invite(
    gallery: Gallery, name: str, path: Path, *, replace: bool = False, operator: str | None = None
) -> None:
    if check_name(name) in RESERVED_NAMES:
        raise BadInput(f"the name {name} is reserved: choose another")
    if path.is_file():
        raise BadInput(f"{path} exists: choose another name")
    with gallery.transaction():
        public = station_keys(gallery).public.public_bytes_raw().hex()
        invited = members(gallery)
        if name in invited and not replace:
            raise BadInput(f"{name} is already invited: --replace gives it a new key")
        if name not in invited and len(invited) >= MAX_TERMINALS:
            raise BadInput(f"a fleet has at most {MAX_TERMINALS} terminals")
        keys = TerminalKeys(name, public, os.urandom(KEY_BYTES).hex())
        gallery.state.put(_MEMBER + name, keys.secret)
        gallery.log("fleet_invited", operator=operator, terminal=name)
        with gallery.output_file(path) as file:
            file.write(to_json({"format": _INVITATION, **asdict(keys)}) + b"\n")


def revoke(gallery: Gallery, name: str, *, operator: str | None = None) -> None:
    with gallery.transaction():
        station_keys(gallery)
        if member_key(gallery, check_name(name)) is None:
            raise BadInput(f"no terminal is called {name}: `edge-ear fleet` lists them")
        gallery.state.delete(_MEMBER + name)
        gallery.log("fleet_revoked", operator=operator, terminal=name)


def read_invitation(path: Path) -> TerminalKeys:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(4096))
        if fields["format"] != _INVITATION:
            raise ValueError("format")
        keys = TerminalKeys(check_name(fields["name"]), fields["station"], fields["secret"])
        if {len(bytes.fromhex(part)) for part in (keys.station, keys.secret)} != {KEY_BYTES}:
            raise ValueError("length")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BadInput(
            f"{path} is not a file from `edge-ear fleet invite`, or is damaged"
        ) from error
    return keys


def join(gallery: Gallery, keys: TerminalKeys, *, operator: str | None = None) -> None:
    with gallery.transaction():
        present = keys_of(gallery)
        if isinstance(present, StationKeys):
            raise BadInput("this is the enrolling station: run `fleet join` on the terminal")
        if present and present.fleet != keys.fleet:
            raise BadInput("this terminal is in another fleet: run `edge-ear fleet leave` first")
        gallery.state.put(_KEYS, asdict(keys))
        gallery.log("fleet_joined", operator=operator, fleet=keys.fleet, terminal=keys.name)


def leave(gallery: Gallery, *, operator: str | None = None) -> None:
    with gallery.transaction():
        keys = terminal_keys(gallery)
        gallery.state.delete(_KEYS)
        gallery.state.delete(POSITION)
        gallery.log("fleet_left", operator=operator, fleet=keys.fleet)

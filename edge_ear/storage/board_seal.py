"""The device key, sealed to the board and also to a recovery code for when the board dies.

The code is the private half of a key pair. So the device can seal each new key to it, and never
needs to keep it.
"""

import os
import re
from dataclasses import dataclass
from typing import Any

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from edge_ear.errors import DeviceFault, StorageFault
from edge_ear.storage.boards import NAMES, board_key
from edge_ear.storage.sealing import Key, keyed_hash

_PLACE = "device key"
_LOOK_ALIKES = str.maketrans("oil", "011")


class SealedElsewhere(StorageFault):
    """This board cannot open the key, but the recovery code would."""


def new_recovery_code() -> str:
    return os.urandom(16).hex("-", 2).upper()


def _private_half(code: str) -> X25519PrivateKey:
    digits = re.sub(r"[\W_]", "", code).lower().translate(_LOOK_ALIKES)
    return X25519PrivateKey.from_private_bytes(keyed_hash(b"recovery code", digits))


def _public_half(private: X25519PrivateKey) -> str:
    return private.public_key().public_bytes_raw().hex()


def _agreed(private: X25519PrivateKey, public: str) -> Key:
    shared = private.exchange(X25519PublicKey.from_public_bytes(bytes.fromhex(public)))
    return Key(keyed_hash(shared, " ".join(sorted((public, _public_half(private))))))


@dataclass(frozen=True)
class BoardSeal:
    """What a key is sealed to: `tpm` or `otp`, and the public half of a recovery code."""

    board: str
    recovery: str

    @classmethod
    def with_code(cls, board: str, code: str) -> "BoardSeal":
        return cls(board, _public_half(_private_half(code)))

    def close(self, key: Key) -> dict[str, Any]:
        """The key file's entry."""
        salt, once = os.urandom(16), X25519PrivateKey.generate()
        return {
            "board": self.board,
            "salt": salt.hex(),
            "sealed": board_key(self.board, salt).seal(key.secret, _PLACE).hex(),
            "recovery": self.recovery,
            "sender": _public_half(once),
            "spare": _agreed(once, self.recovery).seal(key.secret, _PLACE).hex(),
        }


def open_seal(entry: dict[str, Any], code: str | None) -> Key:
    if code and _public_half(private := _private_half(code)) == entry["recovery"]:
        return Key(_agreed(private, entry["sender"]).open(bytes.fromhex(entry["spare"]), _PLACE))
    name = NAMES[entry["board"]]
    try:
        wrapper = board_key(entry["board"], bytes.fromhex(entry["salt"]))
        return Key(wrapper.open(bytes.fromhex(entry["sealed"]), _PLACE))
    except DeviceFault as fault:
        problem = f"the gallery's key is sealed to a board's {name}, but {fault}"
    except StorageFault:
        problem = f"the gallery's key is sealed to another board's {name}"
    wrong = ", and that is not its recovery code" if code else ""
    raise SealedElsewhere(
        "wrong_key",
        f"{problem}{wrong}. On a new board, run `edge-ear setup` and give the recovery code",
    )

"""Passes a new device key to the processes that hold the old one, such as a running door.

They may not know the new passphrase. So the new key is left under the old one, in memory and not
on the card: whoever copies the card later gains nothing from an old passphrase.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from edge_ear.errors import StorageFault
from edge_ear.storage.sealing import Key, keyed_hash

_MEMORY = Path("/dev/shm")
_PLACE = "next key"


def _folder() -> Path:
    return _MEMORY if _MEMORY.is_dir() else Path(tempfile.gettempdir())


def _prefix(old: Key) -> str:
    return f"edge-ear-{keyed_hash(old.secret, _PLACE)[:12].hex()}-"


def leave(old: Key, new: Key, owner: os.stat_result) -> None:
    """`owner` is that of the key's file, whose user the daemon runs as."""
    descriptor, _ = tempfile.mkstemp(prefix=_prefix(old), dir=_folder())
    with os.fdopen(descriptor, "wb") as file:
        if os.geteuid() == 0:
            os.fchown(descriptor, owner.st_uid, owner.st_gid)
        file.write(old.seal(new.secret, _PLACE))


def successors(old: Key) -> list[Key]:
    """Every key that has followed `old` since the machine started."""
    found: list[Key] = []
    waiting = [old]
    while waiting:
        key = waiting.pop()
        for path in _folder().glob(f"{_prefix(key)}*"):
            with suppress(OSError, StorageFault):
                found.append(Key(key.open(path.read_bytes(), _PLACE)))
                waiting.append(found[-1])
    return found

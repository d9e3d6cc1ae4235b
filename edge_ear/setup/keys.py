"""How a device's key is kept, for `setup` and `key`."""

from edge_ear.settings.storage import StorageSettings
from edge_ear.storage.board_seal import BoardSeal, new_recovery_code
from edge_ear.storage.boards import board_key
from edge_ear.storage.files import replacing
from edge_ear.storage.keyring import is_in_memory

WORDING = {
    None: "no passphrase, and not sealed",
    "passphrase": "under a passphrase",
    "tpm": "sealed to this board's TPM",
    "otp": "sealed to this Pi's OTP key",
}


def new_seal(board: str) -> tuple[BoardSeal, str]:
    """And its recovery code. A board that does not answer fails here, before a code is shown."""
    board_key(board, b"trial")
    code = new_recovery_code()
    return BoardSeal.with_code(board, code), code


def keeps_passphrase_in_memory(storage: StorageSettings) -> bool:
    return storage.passphrase_file is not None and is_in_memory(storage.passphrase_file)


def remember_passphrase(storage: StorageSettings, passphrase: str | None) -> None:
    """Where the daemon reads it, but never on a disk. None forgets it."""
    if not (storage.passphrase_file and keeps_passphrase_in_memory(storage)):
        return
    if passphrase is None:
        storage.passphrase_file.unlink(missing_ok=True)
        return
    with replacing(storage.passphrase_file) as file:
        file.write(passphrase.encode())

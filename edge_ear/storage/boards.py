"""Secrets that stay on the board when its SD card leaves: a TPM's, or a Raspberry Pi's OTP key."""

import hmac
import os
import shutil
import subprocess
import sys
from pathlib import Path

from edge_ear.errors import DeviceFault
from edge_ear.storage.sealing import KEY_BYTES, Key

NAMES = {"tpm": "TPM", "otp": "OTP key"}
TPM_DEVICE = Path("/dev/tpmrm0")
OTP_TOOL = "rpi-otp-private-key"
_PACKAGES = {"tpm2": "tpm2-tools", OTP_TOOL: "rpi-eeprom"}
_PATIENCE = 60
# The TPM makes the same key from its own seed each time, so nothing is stored in it. With noda,
# power cuts cannot count towards its lock-out.
_TPM_KEY = "fixedtpm|fixedparent|sensitivedataorigin|userwithauth|noda|sign"


def _tool(name: str) -> str | None:
    """The system's own, else the copy that our Debian package brings."""
    return shutil.which(name) or shutil.which(name, path=f"{sys.prefix}/bin")


def _run(name: str, *arguments: str, given: bytes = b"", files: tuple[int, ...] = ()) -> bytes:
    if not (tool := _tool(name)):
        raise DeviceFault(f"{name} is missing: install {_PACKAGES[name]} with apt")
    try:
        done = subprocess.run(
            [tool, *arguments],
            input=given,
            capture_output=True,
            timeout=_PATIENCE,
            pass_fds=files,
            env={"TPM2TOOLS_TCTI": f"device:{TPM_DEVICE}", **os.environ},
        )
    except subprocess.TimeoutExpired:
        raise DeviceFault(f"{name} gave no answer in {_PATIENCE} s") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise DeviceFault(f"{name} failed: {said}")
    return done.stdout


def _tpm_hmac(message: bytes) -> bytes:
    with os.fdopen(os.memfd_create("tpm")) as context:  # in memory, since the disk may be full
        path, files = f"/proc/self/fd/{context.fileno()}", (context.fileno(),)
        _run("tpm2", "createprimary", "-Q", "-G", "hmac", "-a", _TPM_KEY, "-c", path, files=files)
        return _run("tpm2", "hmac", "-c", path, given=message, files=files)


def _otp_secret() -> bytes:
    try:
        secret = bytes.fromhex(_run(OTP_TOOL).decode())
    except ValueError:
        secret = b""
    if len(secret) != KEY_BYTES:
        raise DeviceFault(f"{OTP_TOOL} gave no key")
    return secret


def board_key(board: str, salt: bytes) -> Key:
    """A key that only this board can make again from `salt`."""
    message = b"edge-ear device key " + salt
    if board == "tpm":
        secret = _tpm_hmac(message)
    elif any(otp := _otp_secret()):
        secret = hmac.digest(otp, message, "sha256")
    else:
        raise DeviceFault("this Pi's OTP key is blank")
    if len(secret) != KEY_BYTES:
        raise DeviceFault("the TPM gave no key")
    return Key(secret)


def find_board() -> str | None:
    """`tpm`, `otp`, or None if there is nothing to seal a key to."""
    if TPM_DEVICE.exists() or "TPM2TOOLS_TCTI" in os.environ:
        return "tpm"
    try:
        _otp_secret()
    except DeviceFault:
        return None
    return "otp"


def otp_is_blank() -> bool:
    return not any(_otp_secret())


def program_otp() -> None:
    """Burns a random key into the Pi, for ever. The tool refuses if one is there already."""
    _run(OTP_TOOL, "-y", "-w", os.urandom(KEY_BYTES).hex())

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from edge_ear.storage import boards, handover


@pytest.fixture(autouse=True)
def _no_real_board(monkeypatch, tmp_path):
    """No test may reach the TPM or the fuses of the machine that it runs on."""
    monkeypatch.delenv("TPM2TOOLS_TCTI", raising=False)
    monkeypatch.setattr(boards, "TPM_DEVICE", tmp_path / "no-tpm")
    monkeypatch.setattr(boards, "OTP_TOOL", "no-otp-tool")
    monkeypatch.setitem(boards._PACKAGES, "no-otp-tool", "rpi-eeprom")
    (tmp_path / "memory").mkdir()
    monkeypatch.setattr(handover, "_MEMORY", tmp_path / "memory")


@pytest.fixture
def fit_otp(monkeypatch, tmp_path):
    """`fit_otp(name)` moves the card to the Pi of that name. It gives the file of its fuses."""

    def fit(name):
        monkeypatch.setattr(boards, "OTP_TOOL", "rpi-otp-private-key")
        monkeypatch.setenv("PATH", str(Path(__file__).parent / "fakes"), prepend=os.pathsep)
        monkeypatch.setenv("FAKE_OTP", str(tmp_path / name))
        return tmp_path / name

    return fit


@pytest.fixture
def fit_tpm(monkeypatch, tmp_path_factory):
    """`fit_tpm(name)` powers up the software TPM of that name, and turns off the last."""
    if not (shutil.which("swtpm") and shutil.which("tpm2")):
        pytest.skip("needs swtpm and tpm2-tools")
    folder, run = tmp_path_factory.mktemp("tpm"), boards._run

    def as_the_kernel_does(name, *arguments, **options):
        """/dev/tpmrm0 frees what a program leaves in the TPM. A bare swtpm does not."""
        try:
            return run(name, *arguments, **options)
        finally:
            subprocess.run(["tpm2", "flushcontext", "-t"], capture_output=True)

    def fit(name):
        powered.close()
        (folder / name).mkdir(exist_ok=True)
        path = folder / "socket"
        server = subprocess.Popen(
            f"swtpm socket --tpm2 --tpmstate dir={folder / name} --server type=unixio,path={path} "
            f"--ctrl type=unixio,path={path}.ctrl --flags not-need-init,startup-clear".split()
        )
        powered.callback(server.wait)
        powered.callback(server.kill)
        monkeypatch.setenv("TPM2TOOLS_TCTI", f"swtpm:path={path}")
        while server.poll() is None:
            with socket.socket(socket.AF_UNIX) as probe:
                if probe.connect_ex(f"{path}.ctrl") == 0:
                    return
            time.sleep(0.01)
        pytest.fail("swtpm did not start")

    monkeypatch.setattr(boards, "_run", as_the_kernel_does)
    with ExitStack() as powered:
        yield fit

"""Debian's arm64 packages, from the mirror that this machine's apt already uses."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def _mirror() -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.run(query, check=True, capture_output=True, text=True).stdout.split()
    if not mirrors:
        raise SystemExit("apt knows no Debian mirror: run `apt-get update` on a Debian machine")
    return mirrors[0]


def download(suite: str, packages: Sequence[str], folder: Path) -> list[Path]:
    """The packages and all that they depend on. The machine's own apt state is not touched."""
    folder = folder.absolute()
    for needed in ("lists/partial", "archives/partial", "empty"):
        (folder / needed).mkdir(parents=True, exist_ok=True)
    (folder / "status").touch()
    (folder / "sources.list").write_text(f"deb [signed-by={KEYRING}] {_mirror()} {suite} main\n")
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Install-Recommends": "false",
        "Dir::Cache": folder,
        "Dir::State": folder,
        "Dir::State::status": folder / "status",
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "empty",
    }
    # A file given with -c is read last, so it can drop the hooks that tidy the machine's cache.
    lines = [f'{name} "{value}";' for name, value in options.items()]
    hooks = ["#clear APT::Update::Post-Invoke;", "#clear APT::Update::Post-Invoke-Success;"]
    (folder / "apt.conf").write_text("\n".join([*lines, *hooks, ""]))
    apt = ["apt-get", "-qq", "-c", str(folder / "apt.conf")]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--download-only", *packages], check=True)
    subprocess.run([*apt, "autoclean"], check=True)
    return sorted((folder / "archives").glob("*.deb"))

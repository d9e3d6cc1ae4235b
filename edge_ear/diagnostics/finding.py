"""What a check reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """One line of `edge-ear doctor`. Whatever is not `ok` has a remedy."""

    check: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str | None = None

"""The daemon: camera, readers, decisions and the door. See docs/door.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from edge_ear.terminal.attempts.attempt import Attempt, Busy
    from edge_ear.terminal.attempts.watcher import Preview
    from edge_ear.terminal.daemon import Terminal

__all__ = ["Attempt", "Busy", "Preview", "Terminal"]
_HOMES = {
    "Attempt": "attempts.attempt",
    "Busy": "attempts.attempt",
    "Preview": "attempts.watcher",
    "Terminal": "daemon",
}


def __getattr__(name: str) -> Any:
    # Lazy, so that the door process never loads numpy or OpenCV.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

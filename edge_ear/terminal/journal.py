"""A daemon's events on its standard output, which systemd keeps where erasure cannot reach."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from edge_ear.events import Event, describe

_NAMING = ("card", "operator")


def output_is_journal() -> bool:
    """systemd gives the stream's device and inode, since the variable is inherited by others."""
    with suppress(OSError, ValueError):
        output = os.fstat(sys.stdout.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


def event_printer(
    emit: Callable[[object, str], None], as_json: bool, names: bool | None = None
) -> Callable[[Event], None]:
    """For `Events.listen`. By default, only lines of text for the journal go without names."""
    named = (as_json or not output_is_journal()) if names is None else names

    def show(event: Event) -> None:
        if not named:
            details = {name: value for name, value in event.details.items() if name not in _NAMING}
            event = replace(event, person=None, details=details)
        emit(event.as_dict(), describe(event, names=named))

    return show

"""From the files, folders or camera that a user names to the recognizer's inputs."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge_ear.cli.invocation import Invocation
from edge_ear.errors import BadInput

if TYPE_CHECKING:
    from edge_ear.recognizer import Input, Recognizer
    from edge_ear.types import Skipped

# What Windows, macOS archives and Synology drives leave beside photos.
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "@eadir", "$recycle.bin"}


def _shown(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _CLUTTER


def listed(folder: Path) -> list[Path]:
    """What a file manager would show in it, in order."""
    try:
        return sorted(path for path in folder.iterdir() if _shown(path.name))
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from error


def _walk(path: Path) -> Iterator[Path]:
    """Every file in a folder, at any depth; or the path itself, if it is not a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        yield path
        return
    for entry in listed(path):
        yield from [entry] if entry.is_symlink() else _walk(entry)


def files_under(path: Path) -> list[Path]:
    """The inputs in a folder: a scan's photo is not one more."""
    from edge_ear.capture.scans import without_companions

    return without_companions(list(_walk(path)))


def skipped_line(item: "Skipped") -> str:
    return f"skipped {item.input}: {item.message.removeprefix(f'{item.input}: ')}"


def files_or_camera(
    cli: Invocation,
    recognizer: "Recognizer",
    files: Sequence[Path],
    source: str | None,
    frames: int,
    to_enrol: bool = False,
) -> Sequence["Input"]:
    if files and source:
        raise click.UsageError("Give FILE or --source, not both.", click.get_current_context())
    if files:
        return files
    from edge_ear.terminal.attempts.capture import CaptureOrder
    from edge_ear.terminal.attempts.sampling import camera_samples

    order = CaptureOrder(frames, to_enrol, sweep=to_enrol)
    return camera_samples(recognizer, cli.data_dir, order, source=source, on_hint=cli.out.note)

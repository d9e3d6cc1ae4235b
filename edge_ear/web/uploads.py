"""Uploaded files, which stay in memory from the socket to the answer."""

from collections.abc import Sequence
from contextlib import suppress

import cv2
from fastapi import UploadFile
from starlette.formparsers import MultiPartParser

from edge_ear.capture.files import MemoryFile
from edge_ear.capture.images import read_grey
from edge_ear.capture.scans import is_scan
from edge_ear.errors import BadInput
from edge_ear.recognizer import MAX_FRAMES

# Past this size Starlette would spool a file to the disk, unencrypted. Zero means never.
MultiPartParser.spool_max_size = 0


def in_memory(file: UploadFile, number: int = 1) -> MemoryFile:
    with file.file as content:
        return MemoryFile((file.filename or f"file {number}")[-100:], content.read())


def ear_files(files: Sequence[UploadFile], mirrored: bool) -> list[MemoryFile]:
    if len(files) > MAX_FRAMES:
        raise BadInput(f"send at most {MAX_FRAMES} files at a time, not {len(files)}")
    held = [in_memory(file, number) for number, file in enumerate(files, 1)]
    return [_turned_back(file) for file in held] if mirrored else held


def _turned_back(file: MemoryFile) -> MemoryFile:
    """A mirror makes a left ear a right one. Kept as a file, since decoded photos are large."""
    if is_scan(file):
        raise BadInput(f"{file}: only a photo can be mirrored, not a scan")
    with suppress(BadInput):  # the recognizer says the same of it, along with the other files
        flipped = cv2.flip(read_grey(file), 1)
        encoded = cv2.imencode(".jpg", flipped, [cv2.IMWRITE_JPEG_QUALITY, 97])[1]
        return MemoryFile(file.name, encoded.tobytes())
    return file

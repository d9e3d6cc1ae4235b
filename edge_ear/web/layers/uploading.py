"""The calls that may bring more than a small body, and how much of it, how often."""

import asyncio
from dataclasses import dataclass

from edge_ear.settings.web import WebSettings
from edge_ear.web import depth_wire
from edge_ear.web.auth.accounts import Right
from edge_ear.web.limits import Limit

GUIDE_BYTES, GUIDES_A_SECOND = 2_000_000, 20


@dataclass(frozen=True)
class Upload:
    """The right is checked before the body is read. `turns` bounds the memory that they take."""

    rights: tuple[Right, ...]
    most_bytes: int
    turns: asyncio.Semaphore
    rate: Limit | None


def uploads_by_path(settings: WebSettings) -> dict[str, Upload]:
    rate = Limit("uploads", settings.uploads_per_minute, 60)
    files = (settings.max_upload_mb * 1_000_000, asyncio.Semaphore(2), rate)
    # Each with turns of its own, so that neither a door nor a live picture waits for an enrolment.
    scans = Upload(("depth",), depth_wire.MOST_BYTES, asyncio.Semaphore(2), None)
    live = (GUIDE_BYTES, asyncio.Semaphore(4), Limit("pictures", GUIDES_A_SECOND, 1))
    return {
        "/v1/verify": Upload(("verify",), *files),
        "/v1/identify": Upload(("verify",), *files),
        "/v1/candidates": Upload(("candidates",), *files),
        "/v1/detect": Upload(("verify", "candidates", "enroll"), *files),
        "/v1/guide": Upload(("verify", "candidates", "enroll"), *live),
        "/v1/enroll": Upload(("enroll",), *files),
        "/v1/sheets/preview": Upload(("enroll",), *files),
        "/v1/sheets/import": Upload(("enroll",), *files),
        "/v1/depth/template": scans,
        "/v1/depth/compare": scans,
    }

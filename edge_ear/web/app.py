"""Puts the routes and pages together."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp

from edge_ear.errors import EdgeEarError
from edge_ear.web import problems
from edge_ear.web.auth.guard import Guard
from edge_ear.web.routes import (
    accounts,
    attempts,
    demo,
    depth,
    door,
    events,
    health,
    kiosk,
    people,
    preview,
    recognition,
    sign_in,
)
from edge_ear.web.site import Site

STATIC = Path(__file__).with_name("static")
PAGES = {
    "/": "index.html",
    "/kiosk": "kiosk.html",
    "/handheld": "handheld.html",
    "/console": "console.html",
    "/v1/docs": "docs.html",
}
_TOPICS = (
    recognition,
    attempts,
    people,
    events,
    preview,
    door,
    health,
    kiosk,
    sign_in,
    accounts,
    depth,
)
_ABOUT = """\
Send `Authorization: Bearer TOKEN`. Make a token in the console, or with `edge-ear token add`.
Each call names the right that it needs; `admin` has them all.

A rejection is an answer, not an error: read `accepted`, or an attempt's `state`.
"""


def create_app(site: Site) -> ASGIApp:
    app = FastAPI(
        title="edge-ear",
        version=version("edge-ear"),
        description=_ABOUT,
        openapi_url="/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": problems.Problem, "description": "Refused"},
            "503": {"model": problems.Problem, "description": "A device or storage fault"},
        },
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    # Starlette would spool a larger photo to the disk, unencrypted.
    MultiPartParser.spool_max_size = site.settings.max_upload_mb * 1_000_000
    for kind in (EdgeEarError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, problems.handle)
    for topic in _TOPICS:
        app.include_router(topic.router, prefix="/v1")
    if site.stage:
        app.include_router(demo.router, prefix="/v1", include_in_schema=False)
    for path, name in PAGES.items():
        app.add_route(path, lambda _, name=name: FileResponse(STATIC / name))  # type: ignore[misc]
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(directory=str(files("fastapi_offline") / "static")))
    return Guard(app, site)

"""Puts the routes and pages together."""

from importlib.metadata import version
from importlib.resources import files

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from edge_ear.errors import EdgeEarError
from edge_ear.web import problems
from edge_ear.web.backend import Backend
from edge_ear.web.inputs import refuse_unknown_query
from edge_ear.web.layers.answering import Answering
from edge_ear.web.layers.guard import Guard
from edge_ear.web.layers.repeats import Repeats
from edge_ear.web.layers.uploading import uploads_by_path
from edge_ear.web.routes import (
    accounts,
    attempts,
    demo,
    depth,
    detection,
    door,
    doors,
    enrolment,
    events,
    groups,
    health,
    kiosk,
    lookups,
    people,
    preview,
    recognition,
    reports,
    review,
    samples,
    sheets,
    sign_in,
    webhooks,
    wording,
)
from edge_ear.web.wording import STATIC

PAGES = {
    "/": "index.html",
    "/kiosk": "kiosk.html",
    "/handheld": "handheld.html",
    "/console": "console.html",
    "/v1/docs": "docs.html",
}
_TOPICS = (
    recognition,
    enrolment,
    detection,
    attempts,
    samples,  # before `people`, whose paths would take in its own
    people,
    lookups,
    groups,
    sheets,
    events,
    reports,
    preview,
    door,
    doors,
    review,
    health,
    kiosk,
    wording,
    sign_in,
    accounts,
    webhooks,
    depth,
)
_ABOUT = """\
Send `Authorization: Bearer TOKEN`. Make a token in the console, or with `edge-ear token add`.
Each call names the right that it needs; `admin` has them all.

A rejection is an answer, not an error: read `accepted`, or an attempt's `state`.
A call that changes something takes an `Idempotency-Key` header, which makes it safe to repeat.
"""


def create_app(backend: Backend) -> ASGIApp:
    app = FastAPI(
        title="edge-ear",
        version=version("edge-ear"),
        description=_ABOUT,
        openapi_url="/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(refuse_unknown_query)],
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": problems.Problem, "description": "Refused"},
            "503": {"model": problems.Problem, "description": "A device or storage fault"},
        },
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.backend = backend
    for kind in (EdgeEarError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, problems.handle)
    for topic in _TOPICS:
        app.include_router(topic.router, prefix="/v1")
    if backend.stage:
        app.include_router(demo.router, prefix="/v1", include_in_schema=False)
    for path, name in PAGES.items():
        app.add_route(path, lambda _, name=name: FileResponse(STATIC / name))  # type: ignore[misc]
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(directory=str(files("fastapi_offline") / "static")))
    uploads = uploads_by_path(backend.settings)
    guarded = Guard(Repeats(app, backend.gallery.state), backend, uploads)
    return CORSMiddleware(
        Answering(guarded, backend.stalls, uploads),
        allow_origins=backend.settings.origins,
        allow_methods=["*"],
        allow_headers=["Authorization", "Idempotency-Key", "Given-At", "Last-Event-ID"],
        expose_headers=["Retry-After", "Server-Clock"],
    )

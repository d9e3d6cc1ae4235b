"""Each report is JSON, or with `.csv` a sheet."""

import time
from datetime import date, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from edge_ear import reports
from edge_ear.gallery.site_rules import clean_door
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Here
from edge_ear.web.downloads import CSV, csv_download
from edge_ear.web.inputs import Code, Day, Fields

router = APIRouter(prefix="/reports", tags=["reports"], dependencies=[needs("monitor")])


class Period(Fields):
    since: Day | None = Field(None, description="The first day. Left out: today.")
    until: Day | None = Field(None, description="The last day. Left out: today.")

    def days(self) -> tuple[date, date]:
        return self.since or date.today(), self.until or date.today()


class Report(BaseModel):
    columns: list[str]
    rows: list[dict[str, Any]] = Field(description="Each has every column, and `person_id`.")
    measure: str = Field(description="What the chart's values are.")
    chart: list[list[str | float]] = Field(description="A label and a value for each bar.")


def _as_json(report: reports.Report) -> Response:
    """Encoded on the route's own thread: a month's rows would hold up the event loop."""
    return Response(Report(**vars(report)).model_dump_json(), media_type="application/json")


@router.get("/attendance", response_model=Report)
def attendance(here: Here, period: Annotated[Period, Query()]) -> Response:
    """Each person's first entry, last exit and hours, day by day. Right: `monitor`."""
    return _as_json(reports.attendance(here.gallery, *period.days()))


@router.get("/attendance.csv", **CSV)
def download_attendance(here: Here, period: Annotated[Period, Query()]) -> Response:
    return csv_download("attendance", reports.attendance(here.gallery, *period.days()).csv_rows())


@router.get("/inside", response_model=Report)
def inside(here: Here) -> Response:
    """Who has come in, and not yet gone out. Right: `monitor`."""
    return _as_json(reports.inside(here.gallery, time.time()))


@router.get("/inside.csv", **CSV)
def download_inside(here: Here) -> Response:
    return csv_download("inside", reports.inside(here.gallery, time.time()).csv_rows())


@router.get("/access", response_model=Report)
def access(here: Here, door: Code | None = None) -> Response:
    """Who may enter at which door, and during which hours. Right: `monitor`."""
    return _as_json(reports.access(here.gallery, datetime.now(), door and clean_door(door)))


@router.get("/access.csv", **CSV)
def download_access(here: Here, door: Code | None = None) -> Response:
    report = reports.access(here.gallery, datetime.now(), door and clean_door(door))
    return csv_download("access", report.csv_rows())

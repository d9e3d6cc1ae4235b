"""People in and out of spreadsheets."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from edge_ear import spreadsheets
from edge_ear.web.auth.accounts import Account
from edge_ear.web.auth.callers import Enroller
from edge_ear.web.backend import Backend, Here
from edge_ear.web.downloads import CSV, csv_download
from edge_ear.web.inputs import Body, Code, Fields, Note, json_field
from edge_ear.web.uploads import in_memory

router = APIRouter(tags=["sheets"])
_MAPPING = '{"columns": {"Last day": "valid_until"}, "values": {"Status": {"Leaver": "suspended"}}}'


class Mapping(Body):
    columns: dict[Code, Code] = Field({})
    values: dict[Code, dict[Code, Code]] = Field({})


class Upload(Fields):
    file: UploadFile = Field(description="CSV or .xlsx.")
    mapping: str = Field(
        "{}", max_length=100_000, description=f"JSON, which an import remembers: `{_MAPPING}`"
    )
    sync: bool = Field(False, description="Also suspend everyone who is not on the sheet.")
    max_missing: int | None = Field(None, ge=0, description="How many `sync` may suspend.")
    lift: bool = Field(False, description="Let the sheet lift suspensions and operators' limits.")
    consent: Note | None = Field(None, description="For new people whose row gives none.")
    date_order: Literal["dmy", "mdy"] | None = None
    encoding: Code | None = Field(None, description="A CSV file's, if not UTF-8 or UTF-16.")
    worksheet: Code | None = None

    def plan(self, here: Backend, caller: Account) -> spreadsheets.Plan:
        given, file = json_field("mapping", self.mapping, Mapping, _MAPPING), in_memory(self.file)
        mapping = spreadsheets.stored_mapping(here.gallery).updated(given.columns, given.values)
        reading = self.model_dump(include={"date_order", "encoding", "worksheet"})
        planning = self.model_dump(include={"sync", "max_missing", "lift", "consent"})
        sheet = spreadsheets.read_sheet((file.name, file.data), mapping, **reading)
        return spreadsheets.plan_import(here.gallery, sheet, operator=caller.name, **planning)


class Column(BaseModel):
    heading: str
    column: str | None = Field(description="One of `targets`. Null if it must be mapped.")
    examples: list[str]


class Preview(BaseModel):
    ready: bool = Field(description="False while a column or a value must be mapped.")
    columns: list[Column]
    targets: list[str]
    unknown_values: dict[str, list[str]] = Field(description="Each is `suspended` or `active`.")
    counts: dict[str, int] | None
    rows: list[dict[str, Any]] = Field(description="What changes for whom, for up to 2,000.")


@router.post("/sheets/preview", response_model=Preview)
def preview_sheet(here: Here, caller: Enroller, upload: Annotated[Upload, File()]) -> Any:
    """What an import would change. It changes nothing. Right: `enroll`."""
    try:
        return spreadsheets.preview_of(upload.plan(here, caller))
    except spreadsheets.NeedsMapping as unknown:
        return spreadsheets.preview_of(unknown)


@router.post("/sheets/import", response_model=Preview)
def import_sheet(here: Here, caller: Enroller, upload: Annotated[Upload, File()]) -> Any:
    """Applies a sheet, and says what that changed. Right: `enroll`."""
    plan = upload.plan(here, caller)
    spreadsheets.apply_plan(here.gallery, plan)
    return spreadsheets.preview_of(plan)


@router.get("/people.csv", **CSV)
def download_people(here: Here, _: Enroller) -> StreamingResponse:
    """Everyone, as a sheet that imports again unchanged. Right: `enroll`."""
    return csv_download("people", spreadsheets.people_rows(here.gallery.people.by_name()))

"""What other devices sent to the station that waits for an operator's decision."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from edge_ear.fleet import review
from edge_ear.types import Sample, Side
from edge_ear.web.auth.callers import Enroller, needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.inputs import Body, Fields, Id
from edge_ear.web.routes.samples import JPEG, picture_of

router = APIRouter(prefix="/review", tags=["review"], dependencies=[needs("enroll")])
Whose = Literal["arrived", "here"]


class Paging(Fields):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(20, ge=1, le=100)


class ShownEar(BaseModel):
    side: Side
    picture: str | None = Field(description="Its address under `/v1`. Null for a bare scan.")


class Item(BaseModel):
    """With `kind`, `terminal`, `person`, `other` and `changes`, as `edge-ear review --json` has."""

    model_config = ConfigDict(extra="allow")
    id: str = Field(
        description="It changes with the item, so nobody settles what they did not see."
    )
    text: str
    choices: list[review.Choice]
    ears: dict[Whose, list[ShownEar]]


class Items(BaseModel):
    total: int
    items: list[Item]


class Decision(Body):
    choice: review.Choice


class Settled(BaseModel):
    next: Item | None = Field(description="What now waits in its place, such as a duplicate.")


def _ears(here: Backend, item_id: str) -> dict[Whose, list[Sample]]:
    arrived, known = review.ears(here.gallery, item_id)
    return {"arrived": arrived, "here": known}


def _shown(here: Backend, item: review.Item) -> dict[str, Any]:
    def shown(whose: Whose, number: int, sample: Sample) -> ShownEar:
        address = f"/review/{item.id}/ears/{whose}/{number}"
        return ShownEar(side=sample.side, picture=None if sample.crop is None else address)

    ears = {
        whose: [shown(whose, *numbered) for numbered in enumerate(samples)]
        for whose, samples in _ears(here, item.id).items()
    }
    return item.as_dict() | {"ears": ears}


@router.get("", response_model=Items)
def list_review(here: Here, paging: Annotated[Paging, Query()]) -> Any:
    """Right: `enroll`."""
    waiting, page = review.items(here.gallery), []
    for item in waiting[paging.offset :][: paging.limit]:
        with suppress(review.UnknownItem):  # somebody has just settled it
            page.append(_shown(here, item))
    return {"total": len(waiting), "items": page}


@router.get("/{item_id}/ears/{whose}/{number}", **JPEG)
def show_reviewed_ear(
    here: Here, item_id: Id, whose: Whose, number: Annotated[int, Path(ge=0)]
) -> Response:
    """Right: `enroll`."""
    return picture_of(next(iter(_ears(here, item_id)[whose][number:]), None))


@router.post("/{item_id}", response_model=Settled)
def settle(here: Here, caller: Enroller, item_id: Id, decision: Decision) -> Any:
    """Take one of the item's `choices`. Right: `enroll`."""
    following = review.settle(
        here.gallery, item_id, decision.choice, here.recognizer, operator=caller.name
    )
    return {"next": following and _shown(here, following)}

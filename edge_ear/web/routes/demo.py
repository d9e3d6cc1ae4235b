"""Only `demo --web` has these."""

from fastapi import APIRouter

from edge_ear.errors import BadInput
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Here
from edge_ear.web.inputs import Body, Code

router = APIRouter(prefix="/demo", dependencies=[needs()])


class Choice(Body):
    visitor: Code


@router.get("")
async def visitors(here: Here) -> dict[str, object]:
    assert here.stage
    return {"visitor": here.stage.visitor, "visitors": list(here.stage.visitors)}


@router.put("", status_code=204)
async def choose_visitor(here: Here, choice: Choice) -> None:
    assert here.stage
    if choice.visitor not in here.stage.visitors:
        raise BadInput("the demo has no such visitor")
    here.stage.visitor = choice.visitor

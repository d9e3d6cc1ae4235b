"""The pages' words, written and spoken."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from edge_ear.errors import BadInput
from edge_ear.events import wording_table
from edge_ear.web.auth.callers import needs
from edge_ear.web.backend import Here
from edge_ear.web.speech import spoken
from edge_ear.web.wording import NOT_WORDS

router = APIRouter(tags=["wording"])
Wanted = Annotated[
    str,
    Query(max_length=200, description="Best first, like `fr-CA,en`. By default, `web.language`."),
]


class Offered(BaseModel):
    """A language that the pages can be shown in."""

    code: str
    name: str
    model_translated: bool


class Words(BaseModel):
    """Everything that a page says, in one language."""

    language: str
    direction: Literal["ltr", "rtl"]
    languages: list[Offered]
    messages: dict[str, str] = Field(description="From the English to its translation.")
    kinds: dict[str, str] = Field(description="Of events, by code.")
    reasons: dict[str, str] = Field(description="By code.")
    kiosk: dict[str, str] = Field(description="What a person at the camera is shown and told.")


@router.get("/wording")
async def words(here: Here, language: Wanted = "") -> Words:
    """The pages' words, and what each kind of event and each reason is called. Needs no token."""
    chosen, table = here.wording.choose(language), wording_table()
    return Words(
        language=chosen.code,
        direction=chosen.direction,
        languages=[
            Offered(code=one.code, name=one.name, model_translated=one.model_translated)
            for one in here.wording.languages.values()
        ],
        messages=chosen.messages,
        kinds=chosen.translated(table["kinds"]),
        reasons=chosen.translated(table["reasons"]),
        kiosk=here.wording.kiosk(chosen),
    )


@router.get("/kiosk/wording")
async def kiosk_words(here: Here) -> dict[str, str]:
    """The kiosk's words, in the site's language. Needs no token."""
    return here.wording.kiosk(here.wording.site_language)


@router.get(
    "/speech",
    dependencies=[needs()],
    response_class=Response,
    responses={200: {"content": {"audio/wav": {}}}},
)
def speech(
    here: Here,
    phrase: Annotated[str, Query(max_length=40, description="A key of the kiosk's words.")],
    language: Wanted = "",
) -> Response:
    """One of the kiosk's phrases, spoken by eSpeak NG. Any token will do."""
    said = here.wording.kiosk(here.wording.choose(language))
    if phrase not in said or phrase in NOT_WORDS:
        raise BadInput("the kiosk has no such phrase")
    return Response(spoken(said[phrase], said["language"]), media_type="audio/wav")

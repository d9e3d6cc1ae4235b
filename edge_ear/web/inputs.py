"""The kinds of field that requests are made of. Each is checked where the command line's is."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any

from fastapi import Path, Request
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from edge_ear.errors import BadInput
from edge_ear.people import clean_card, clean_name, clean_pin, parse_date, parse_time
from edge_ear.people.schedule import MAX_SCHEDULE_LENGTH, parse_schedule
from edge_ear.people.text import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from edge_ear.web.problems import Refused, no_such_field


def read_by(parse: Callable[[str], object]) -> Callable[[Any], Any]:
    """A validator whose refusal keeps our words, and gains the name of its field."""

    def read(text: Any) -> Any:
        if not isinstance(text, str):  # left to itself, pydantic would read a number as a date
            raise ValueError("dates and times must be given as text")
        try:
            return parse(text)
        except BadInput as error:
            raise ValueError(str(error)) from None

    return read


def _readable_schedule(text: str) -> str:
    parse_schedule(text)
    return text


Code = Annotated[str, StringConstraints(max_length=200)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_LENGTH)]
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH),
    AfterValidator(read_by(clean_name)),
]
Card = Annotated[Code, AfterValidator(read_by(clean_card))]
Pin = Annotated[Code, AfterValidator(read_by(clean_pin))]
Day = Annotated[date, BeforeValidator(read_by(parse_date))]
Moment = Annotated[Code, AfterValidator(read_by(parse_time))]
"""Text in the schema, since a time with no zone is no `date-time` there; read, a datetime."""
Hours = Annotated[
    str,
    StringConstraints(max_length=MAX_SCHEDULE_LENGTH),
    AfterValidator(read_by(_readable_schedule)),
]
Id = Annotated[str, Path(min_length=1, max_length=MAX_NAME_LENGTH)]


class Fields(BaseModel):
    """A query or a form. A misspelt field is refused."""

    model_config = ConfigDict(extra="forbid")


class Body(BaseModel):
    """A misspelt field is refused: ignoring `suspend` would leave somebody their access."""

    model_config = ConfigDict(extra="forbid", strict=True)


def _without_defaults(schema: dict[str, Any]) -> None:
    """A generated client that sent them would lift a suspension."""
    for field in schema["properties"].values():
        field.pop("default", None)


class Edit(Body):
    """What is left out stays as it is."""

    model_config = ConfigDict(json_schema_extra=_without_defaults)

    def given(self, *left_out: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set.difference(left_out)}


def json_field(name: str, text: str, kind: Any, example: str) -> Any:
    """A form holds only text, so what is nested comes as JSON."""
    try:
        return TypeAdapter(kind).validate_json(text)
    except ValidationError:
        raise Refused(400, "bad_input", f"{name} must be JSON like {example}", field=name) from None


async def refuse_unknown_query(request: Request) -> None:
    """A filter that is ignored would look as if it had been applied."""
    known: dict[str, Any] = {}
    for parameter in request.scope["route"].dependant.query_params:
        fields = getattr(parameter.field_info.annotation, "model_fields", None)
        known |= fields or {parameter.alias: parameter.field_info}
    for name in request.query_params:
        if name not in known:
            raise Refused(400, "bad_input", no_such_field(name, known), field=name[:100])
        takes_many = getattr(known[name].annotation, "__origin__", None) is list
        if len(request.query_params.getlist(name)) > 1 and not takes_many:
            raise Refused(400, "bad_input", f"give {name} only once", field=name)

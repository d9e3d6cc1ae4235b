import heapq
import json
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from operator import attrgetter
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from edge_ear.audit.reading import known_kind
from edge_ear.errors import BadInput, EdgeEarError
from edge_ear.events import Event, sheet
from edge_ear.people.dates import period
from edge_ear.web.auth.callers import Token, needs
from edge_ear.web.backend import Backend, Here
from edge_ear.web.downloads import CSV, csv_download
from edge_ear.web.inputs import Code, Fields, Name, read_by
from edge_ear.web.problems import Refused
from edge_ear.web.routes.people import find_person

router = APIRouter(tags=["events"], dependencies=[needs("monitor")])
LAST_SEQ = 2**53
BATCH, MOST_PEOPLE = 256, 100
OTHER_PROCESSES_SECONDS = 0.5
KEEP_ALIVE_ROUNDS = 30
KindOrNone = Annotated[Code, AfterValidator(read_by(lambda text: text and known_kind(text)))]


class Filters(Fields):
    after: int = Field(0, ge=0, le=LAST_SEQ)
    before: int | None = Field(None, ge=0, le=LAST_SEQ)
    event: list[KindOrNone] = Field([], description="A kind. Repeat it for several.")
    person: Name | None = Field(None, description="An id, a number or a name.")
    q: Code = Field("", description="Everyone whom `/people?q=` finds.")
    door: Name | None = None
    operator: Name | None = None
    refused: bool | None = Field(None, description="Only refusals, at a door or of a photo.")
    since: Code | None = Field(None, description="A day, or a time. With no zone it is local.")
    until: Code | None = Field(None, description="A day given here is included.")
    newest_first: bool = False
    by_time: bool = Field(False, description="In the order of happening, not of being stored.")

    def read(self, here: Backend, limit: int | None = None) -> Iterator[Event]:
        since, until = period(self.since, self.until)
        account = here.accounts.named(self.operator) if self.operator else None
        wanted: dict[str, Any] = self.model_dump(exclude={"person", "q", "offset"}) | {
            "event": [kind for kind in self.event if kind] or None,
            "door": self.door and self.door.lower(),
            "operator": account.name if account else self.operator,
            "since": since,
            "until": until,
            "limit": limit,
        }
        each = [here.gallery.events(person_id=one, **wanted) for one in self._person_ids(here)]
        order = attrgetter("time", "seq") if self.by_time else attrgetter("seq")
        return islice(heapq.merge(*each, key=order, reverse=self.newest_first), limit)

    def _person_ids(self, here: Backend) -> list[str | None]:
        if self.person and self.q:
            raise BadInput("give person or q, not both")
        if self.q:
            total, people = here.gallery.directory.search(self.q, limit=MOST_PEOPLE)
            if total > MOST_PEOPLE:
                message = f"{total} people fit that: type more of the name"
                raise Refused(400, "bad_input", message, field="q")
            return [person.id for person in people]
        if self.person is None or here.gallery.people.was_removed(self.person):
            return [self.person]  # a removed person's events stay, under their id
        return [find_person(here, self.person).id]


class PagedFilters(Filters):
    offset: int = Field(0, ge=0, le=100_000, description="For paging with `by_time`.")
    limit: int = Field(100, ge=1, le=1000)


class Logged(BaseModel):
    """With the event's own details beside these, such as `reason` and `score`."""

    model_config = ConfigDict(extra="allow")
    seq: int
    time: str
    event: str
    door: str | None
    person: str | None = Field(description="Null in a refusal, where `claimed` has the name.")
    person_id: str | None


class Page(BaseModel):
    events: list[Logged]
    last_seq: int = Field(description="The end of the log before this was read: stream from it.")


@router.get("/events", response_model=Page)
def list_events(here: Here, filters: Annotated[PagedFilters, Query()]) -> Any:
    """One page of the audit log. Right: `monitor`."""
    last_seq = here.gallery.audit.last_seq()
    events = filters.read(here, filters.offset + filters.limit)
    page = islice(events, filters.offset, None)
    return {"events": [event.as_dict() for event in page], "last_seq": last_seq}


@router.get("/events.csv", **CSV)
def download_events(here: Here, filters: Annotated[Filters, Query()]) -> StreamingResponse:
    """All that fit, as `edge-ear events --csv` writes them. Right: `monitor`."""
    return csv_download("events", sheet.rows(filters.read(here)))


async def _follow(here: Backend, token: str, seq: int) -> AsyncIterator[str]:
    """Read from the log itself, so a slow client misses nothing and holds nothing up."""

    def unread() -> list[Event] | None:
        try:
            allowed = here.sessions.counts(token)
            return list(here.gallery.events(seq, limit=BATCH)) if allowed else None
        except EdgeEarError:
            return None

    def news() -> bool:
        return here.events_heard != heard

    yield f"retry: 2000\nid: {seq}\n\n"
    quiet = 0
    while not here.closing:
        heard, events = here.events_heard, await run_in_threadpool(unread)
        if events is None:
            return
        if events:
            yield "".join(f"id: {e.seq}\ndata: {json.dumps(e.as_dict())}\n\n" for e in events)
            seq = events[-1].seq
            continue
        if (quiet := quiet + 1) % KEEP_ALIVE_ROUNDS == 0:
            yield ": still here\n\n"
        await here.until(news, OTHER_PROCESSES_SECONDS)


@router.get(
    "/events/stream",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def stream_events(
    here: Here,
    token: Token,
    after: Annotated[int | None, Query(ge=0, le=LAST_SEQ)] = None,
    last_event_id: Annotated[int | None, Header(ge=0, le=LAST_SEQ)] = None,
) -> StreamingResponse:
    """Server-sent events after `Last-Event-ID`, else `after`, else now. Right: `monitor`."""
    end = here.gallery.audit.last_seq()
    seq = next(number for number in (last_event_id, after, end) if number is not None)
    if seq > end:
        message = f"the log ends at {end}: if it was restored from a backup, start again from there"
        raise Refused(409, "log_restarted", message)
    return StreamingResponse(_follow(here, token, seq), media_type="text/event-stream")

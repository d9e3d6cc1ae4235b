"""Tables as CSV files that a spreadsheet opens."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from fastapi.responses import StreamingResponse

from edge_ear.events.sheet import writer_for

CSV: dict[str, Any] = {
    "response_class": StreamingResponse,
    "responses": {200: {"content": {"text/csv": {}}}},
}
ROWS_AT_A_TIME = 1000


def csv_download(name: str, rows: Iterable[Iterable[Any]]) -> StreamingResponse:
    """`rows` is read as it is sent, and its text is already safe for a spreadsheet."""

    def chunks(rows: Iterator[Iterable[Any]]) -> Iterator[str]:
        yield "\ufeff"  # or Excel would not read it as UTF-8
        while some := list(islice(rows, ROWS_AT_A_TIME)):
            text = io.StringIO()
            writer_for(text).writerows(some)
            yield text.getvalue()

    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(chunks(iter(rows)), headers=headers, media_type="text/csv")

"""HR sheets in and out, and reports."""

import csv
import json
from datetime import datetime

from edge_ear.events import Kind

SHEET = (
    "Employee ID,Name,Gone by,Status\nE1,Søren,2099-01-31,Current\nE2,=Li,,Garden leave\n".encode(
        "utf-16"
    )
)
MAPPING = {
    "columns": {"Gone by": "valid_until", "Status": "suspended"},
    "values": {"Status": {"Garden leave": "suspended", "Current": "active"}},
}


def test_a_sheet_is_mapped_once_previewed_imported_and_exported(station):
    http = station.admin

    def send(step, content=SHEET, **form):
        return http.post(f"/sheets/{step}", data=form, files={"file": ("hr.csv", content)}).json()

    unmapped = send("preview")
    assert not unmapped["ready"]
    assert [one["heading"] for one in unmapped["columns"] if not one["column"]] == [
        "Gone by",
        "Status",
    ]
    assert send("import")["reason"] == "needs_mapping"
    assert send("preview", mapping="{")["field"] == "mapping"
    assert send("preview", mapping=json.dumps(MAPPING))["counts"]["add"] == 2
    assert http.get("/people").json()["total"] == 2
    assert send("import", mapping=json.dumps(MAPPING))["counts"]["add"] == 2
    assert http.get("/people/E2").json()["state"] == "suspended"
    assert http.get("/people?q=soren").json()["people"][0]["valid_until"] == "2099-01-31"
    assert send("preview")["counts"]["same"] == 2
    stopped = send("import", sync=True, max_missing=1)
    assert (stopped["reason"], stopped["missing"]) == ("too_many_missing", 2)
    assert send("preview", http.get("/people.csv").content)["counts"]["same"] == 4


def test_reports_come_as_json_and_as_sheets(station):
    http, ada = station.client("monitor"), station.gallery.people.require("ada")
    for seq, hour in enumerate((9, 17), 1):
        when = datetime(2021, 3, 4, hour).timestamp()
        station.gallery.log(Kind.GRANTED, ada.id, when=when, terminal="front", terminal_seq=seq)
    day = {"since": "2021-03-04", "until": "2021-03-04"}
    (row,) = http.get("/reports/attendance", params=day).json()["rows"]
    assert (row["person_id"], row["hours"]) == (ada.id, 8)
    for report, query in (("attendance", day), ("inside", {}), ("access", {"door": "front"})):
        table = http.get(f"/reports/{report}", params=query).json()
        sheet = http.get(f"/reports/{report}.csv", params=query).content.decode("utf-8-sig")
        heading, *rows = csv.reader(sheet.splitlines())
        assert (heading, len(rows)) == (table["columns"], len(table["rows"]))

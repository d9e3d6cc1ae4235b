"""Groups, holidays and doors."""

import pytest

from edge_ear.capture.images import read_grey
from edge_ear.fleet import files, membership

TUESDAY = "2031-03-04"


def test_groups_and_holidays_decide_why(station):
    http = station.admin

    def why(door="front", at=f"{TUESDAY} 09:00"):
        answer = http.get("/people/ada/why", params={"door": door, "at": at}).json()
        return answer["reason"] or answer["group"]

    assert why() == "Everyone"
    new = {"name": "Office", "doors": ["Front"], "schedule": "Mon-Fri 8am-6pm"}
    made = http.post("/groups", json=new).json()
    assert (made["doors"], made["schedule"]) == (["front"], "Mon-Fri 08:00-18:00")
    assert http.post("/groups", json=new).json()["reason"] == "exists"
    http.patch("/people/ada", json={"groups": ["office"]}).raise_for_status()
    assert [p["name"] for p in http.get("/people?group=Office").json()["people"]] == ["ada"]
    assert [why(), why("back"), why(at=TUESDAY)] == ["Office", "wrong_door", "outside_schedule"]

    http.post("/holidays", json={"date": TUESDAY, "name": "Shrove"}).raise_for_status()
    assert http.get("/holidays").json()["holidays"] == [{"date": TUESDAY, "name": "Shrove"}]
    assert why() == "holiday"
    http.delete(f"/holidays/{TUESDAY}").raise_for_status()

    read = http.get("/groups").json()
    assert [(g["name"], g["members"]) for g in read["groups"]] == [("Everyone", 1), ("Office", 1)]
    http.patch("/groups/Office", json={"doors": ["back"]}).raise_for_status()
    stale = http.patch("/groups/Office", json={"doors": ["front"], "version": read["version"]})
    assert (stale.json()["reason"], why(), why("back")) == (
        "changed_meanwhile",
        "wrong_door",
        "Office",
    )
    assert [http.delete("/groups/Office").status_code for _ in "12"] == [204, 404]
    assert why("back") == "wrong_door"


@pytest.fixture
def fleet(serve, tmp_path):
    """A station and the terminal `front`, each with its server, and no broker."""
    base, front = serve(camera=False), serve(tmp_path / "front", camera=False)
    membership.found(base.gallery)
    membership.invite(base.gallery, "front", tmp_path / "invitation")
    membership.join(front.gallery, membership.read_invitation(tmp_path / "invitation"))

    def carry(source, target):
        stick = tmp_path / f"{source.gallery.name}.stick"
        files.export_file(source.gallery, stick, source.terminal.recognizer, clock_trusted=True)
        files.import_file(target.gallery, stick, target.terminal.recognizer, clock_trusted=True)

    carry(base, front)
    return base, front, carry


def test_the_station_orders_a_door_and_does_not_claim_that_it_obeyed(fleet):
    base, front, carry = fleet
    http = base.admin
    assert [one.admin.get("/session").json()["role"] for one in (base, front)] == [
        "station",
        "terminal",
    ]
    assert http.post("/doors/frnot/lockdown").json()["reason"] == "unknown_door"
    http.post("/doors/Front/lockdown").raise_for_status()
    (door,) = http.get("/doors").json()["doors"]
    assert (door["state"], door["lockdown"], door["confirmed"]) == ("never_seen", True, False)
    carry(base, front)
    assert front.gallery.site.get().locked_down("front")
    assert "station" in front.admin.post("/site/release").json()["error"]
    assert http.post("/doors/front/release", headers={"Given-At": "0"}).status_code == 408
    http.post("/doors/front/release").raise_for_status()
    assert not base.gallery.site.get().locked_down("front")

    assert http.patch("/doors/front", json={"direction": "in", "open_hours": "always"}).is_error
    rules = http.patch("/doors/front", json={"open_hours": "Mon 9am-5pm"}).json()
    assert (rules["direction"], rules["open_hours"]) == (None, "Mon 09:00-17:00")
    assert http.patch("/doors/front", json={"open_hours": None}).json()["open_hours"] == ""


def test_a_door_confirms_the_sites_lockdown(door, wait_for):
    def own():
        (listed,) = door.admin.get("/doors").json()["doors"]
        return listed["confirmed"] and listed["door"]

    door.admin.post("/site/lockdown").raise_for_status()
    assert wait_for(own)["lockdown"]
    assert door.admin.post("/door/unlock").is_error
    door.admin.post("/site/release").raise_for_status()
    assert not wait_for(own)["lockdown"]


def test_someone_enrolled_twice_is_reviewed_with_both_ears(fleet, photo):
    base, front, carry = fleet
    for served, name, shot in ((front, "Cy", 0), (base, "Cyril", 1)):
        ears = {"files": photo(9, shot).read_bytes()}
        served.admin.post("/enroll", data={"name": name}, files=ears).raise_for_status()
    assert [one["name"] for one in front.admin.get("/pending").json()["people"]] == ["Cy"]
    carry(front, base)

    http = base.client("enroll")
    (item,) = http.get("/review").json()["items"]
    assert (item["person"]["name"], item["other"]["name"]) == ("Cy", "Cyril")
    arrived, known = (http.get(ears[0]["picture"]).content for ears in item["ears"].values())
    assert arrived != known
    assert read_grey(arrived).shape == read_grey(known).shape
    decisions = [http.post(f"/review/{item['id']}", json={"choice": "merge"}) for _ in "12"]
    assert [one.status_code for one in decisions] == [200, 404]
    assert http.get("/people/Cyril").json()["samples"] == 2
    assert http.get("/review").json() == {"total": 0, "items": []}

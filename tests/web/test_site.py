"""Groups, holidays and doors."""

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

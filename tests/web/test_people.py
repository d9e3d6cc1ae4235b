"""People, and recognition from uploads."""

import time

import cv2
import pytest

from edge_ear.access.failures import Lockout
from edge_ear.capture.images import read_grey
from edge_ear.gallery import Change, Gallery


def upload(*paths):
    return [("files", (path.name, path.read_bytes())) for path in paths]


def names(served, **query):
    return served.admin.get("/names", params=query).json()["names"]


def test_a_person_from_enrolment_to_erasure(counter, photo, empty_photo):
    http, probe = counter.admin, upload(photo(9, 9))
    files = upload(photo(9, 0), photo(9, 1), photo(9, 2), empty_photo)
    done = http.post("/enroll", data={"name": "José", "consent": "form 1"}, files=files).json()
    assert done["added"] == 3
    assert [(s["input"], s["reason"]) for s in done["skipped"]] == [("nobody.jpg", "no_ear")]
    (person,) = http.get("/people", params={"q": "jose"}).json()["people"]
    assert (person["name"], person["consent"], person["operator"]) == ("José", "form 1", "admin")
    assert http.post("/identify", files=probe).json()["person"] == "José"
    assert not http.post("/verify", data={"name": "ada"}, files=probe).json()["accepted"]

    path = f"/people/{person['id']}"
    http.patch(path, json={"suspended": True}).raise_for_status()
    rights = {"schedule": "Mon-Fri 08:00-18:00", "valid_until": "2099-12-31"}
    assert http.patch(path, json=rights).json().items() >= (rights | {"state": "suspended"}).items()
    refused = http.post("/verify", data={"name": "josé"}, files=probe).json()
    assert (refused["accepted"], refused["person"], refused["reason"]) == (False, None, "suspended")

    assert http.delete(path).status_code == 204
    assert http.get(path).status_code == 404
    assert not http.post("/identify", files=probe).json()["accepted"]
    assert "Jos" not in http.get("/events").text


def test_somebody_elses_ear_is_not_enrolled(counter, photo):
    response = counter.admin.post("/enroll", data={"name": "eve"}, files=upload(photo(1, 9)))
    assert (response.status_code, response.json()["reason"]) == (409, "duplicate")
    assert names(counter, q="eve") == []


def test_a_bad_upload_is_named_as_its_sender_named_it(counter, photo, empty_photo):
    half = {"files": ("../../my ear.JPG", photo(1, 9).read_bytes()[:5000])}
    problem = counter.admin.post("/identify", files=half).json()
    assert problem["error"] == "../../my ear.JPG: the file is cut off or damaged"
    response = counter.admin.post("/identify", files=upload(empty_photo))
    assert (response.status_code, response.json()["reason"]) == (422, "no_ear")


@pytest.mark.parametrize(
    "wrong",
    [
        {"suspend": True},
        {"suspended": "no"},
        {"cards": ["1002"]},
        {"pin": "0815"},
        {"schedule": "Someday"},
        {"valid_until": "31/12/2030"},
        {"valid_until": 0},
        {"name": "BOB"},
    ],
    ids=str,
)
def test_a_bad_change_changes_nothing(counter, wrong):
    ada = counter.gallery.people.require("ada")
    response = counter.admin.patch(f"/people/{ada.id}", json={"longer_unlock": True} | wrong)
    assert response.status_code == 400
    assert counter.gallery.people.require("ada") == ada


def test_the_list_follows_another_process(counter):
    assert names(counter) == ["ada", "bob"]
    with Gallery.open(counter.folder) as other:
        for name in ("Zoë", "Åke", "al"):
            other.add_person(name)
        assert names(counter) == ["ada", "Åke", "al", "bob", "Zoë"]
        other.update("Zoë", new_name="Abe")
        other.changes.remove(other.people.id_of("al"))
        assert names(counter, offset=0, limit=3) == ["Abe", "ada", "Åke"]
        assert names(counter, offset=3) == ["bob"]


def test_a_save_on_an_old_version_cannot_bring_a_card_back(station):
    http = station.admin
    read = http.post("/people", json={"name": "Cy", "cards": ["31", "32"]}).json()
    http.patch("/people/Cy", json={"remove_cards": ["32"]}).raise_for_status()
    stale = http.patch("/people/Cy", json={"version": read["version"], "cards": read["cards"]})
    assert (stale.status_code, stale.json()["reason"]) == (409, "changed_meanwhile")
    unrelated = http.patch("/people/Cy", json={"version": read["version"], "department": "Stores"})
    assert unrelated.json()["cards"] == ["31"]
    assert "Stores" in http.get("/fields").json()["departments"]


def test_namesakes_are_told_apart_by_number(station, photo):
    http, john = station.admin, {"name": "John Smith", "create_only": True}
    ears = upload(photo(9, 0), photo(9, 1))
    facts = {"number": "E1", "fields": '{"Ward": "7"}', "consent": "form 2"}
    first = http.post("/enroll", data=john | facts, files=ears).json()
    assert (first["created"], first["added"]) == (True, 2)
    again = http.post("/enroll", data=john | {"number": "E1"}, files=upload(photo(9, 2)))
    assert (again.status_code, again.json()["reason"]) == (409, "exists")
    http.post("/people", json={"name": "John Smith", "number": "E2"}).raise_for_status()
    assert http.get("/people/john smith").json()["reason"] == "ambiguous_person"
    more = http.post("/enroll", data={"person_id": first["person_id"]}, files=upload(photo(9, 2)))
    assert (more.json()["created"], more.json()["added"]) == (False, 1)
    mistyped = http.post("/enroll", data={"name": "E7"}, files=upload(photo(2, 0)))
    assert (mistyped.status_code, names(station, q="E7")) == (404, [])
    shown = http.get("/people/E1").json()
    assert (shown["samples"], shown["fields"], shown["consent"]) == (3, {"Ward": "7"}, "form 2")

    probe = upload(photo(9, 9))
    assert http.post("/verify", data={"name": "E1"}, files=probe).json()["person_id"] == shown["id"]
    assert not http.post("/verify", data={"name": "E2"}, files=probe).json()["accepted"]
    best = station.client("candidates").post("/candidates", files=probe).json()["candidates"][0]
    assert (best["label"], best["fields"]) == ("John Smith (E1)", {"Ward": "7"})
    (logged,) = station.gallery.events(event="candidates_listed")
    assert logged.details["operator"] == "candidates"

    sample, *others = http.get("/people/E1/samples").json()["samples"]
    path = f"/people/E1/samples/{sample['id']}"
    assert read_grey(http.get(f"{path}/picture").content).std() > 5
    assert http.get(f"/people/ada/samples/{sample['id']}/picture").status_code == 404
    assert [http.delete(path).status_code for _ in "12"] == [204, 404]
    assert http.get("/people/E1/samples").json()["samples"] == others


@pytest.mark.parametrize("spelling", ["ADA", " ada ", "ada\u200e"])
def test_the_server_says_whether_a_name_is_taken(station, spelling):
    check = station.admin.get("/name-check", params={"name": spelling}).json()
    assert (check["free"], [one["name"] for one in check["people"]]) == (False, ["ada"])
    assert station.admin.post("/people", json={"name": spelling}).json()["reason"] == "exists"


def test_a_dry_run_warns_and_stores_nothing(station):
    http, end = station.admin, station.gallery.audit.last_seq()
    assert http.get("/name-check", params={"name": "Di"}).json()["free"]
    tried = http.post("/people?dry_run=true", json={"name": "Di", "groups": []})
    assert tried.status_code == 200
    assert [warning[:20] for warning in tried.json()["warnings"]] == [
        "They are in no group",
        "They have no ear enr",
    ]
    assert http.patch("/people/ada?dry_run=true", json={"suspended": True}).json()["suspended"]
    assert http.get("/people/Di").status_code == 404
    assert (http.get("/people/ada").json()["state"], names(station, q="Di")) == ("active", [])
    assert not list(station.gallery.events(end, event=["added", "changed"]))


def test_the_list_shows_and_filters_who_is_kept_out(station, photo):
    http, bob = station.admin, station.gallery.people.require("bob")
    http.post("/people", json={"name": "Eve", "valid_until": "2001-01-01"}).raise_for_status()
    station.gallery.lockouts.put("card", Lockout(99, time.time(), time.time() + 999), bob.id)
    for state, name in (("expired", "Eve"), ("locked_out", "bob")):
        found = http.get("/people", params={"state": state}).json()
        assert (found["total"], found["people"][0]["name"]) == (1, name)
    assert http.post("/identify", files=upload(photo(7, 9))).json()["reason"] == "locked_out"
    http.delete("/people/bob/lockout").raise_for_status()
    assert http.post("/identify", files=upload(photo(7, 9))).json()["person"] == "bob"


def test_every_unusable_file_is_reported(station, empty_photo):
    files = [*upload(empty_photo), ("files", ("second.jpg", empty_photo.read_bytes()))]
    problem = station.admin.post("/enroll", data={"name": "Fay"}, files=files).json()
    assert [one["input"] for one in problem["skipped"]] == ["nobody.jpg", "second.jpg"]


def test_detect_and_guide_undo_a_front_cameras_mirror(station, photo, empty_photo):
    http = station.client("verify")
    mirrored = cv2.imencode(".jpg", read_grey(photo(1, 9))[:, ::-1])[1].tobytes()
    found = http.post("/detect", files=[("files", mirrored), *upload(empty_photo)]).json()
    assert [[ear["side"] for ear in one["ears"]] for one in found["pictures"]] == [["right"], []]
    undone = {"mirrored": True}
    advice = http.post("/guide", data=undone, files={"file": mirrored}).json()
    assert (advice["hint"], advice["ear"]["side"]) == (None, "left")
    assert http.post("/guide", files={"file": empty_photo.read_bytes()}).json()["hint"] == "no_ear"
    assert http.post("/identify", data=undone, files={"files": mirrored}).json()["person"] == "ada"


def test_a_number_or_a_group_may_hold_a_slash(station):
    http = station.admin
    http.post("/groups", json={"name": "Sales/East", "doors": ["*"]}).raise_for_status()
    http.post("/people", json={"name": "Gus", "number": "HR/17"}).raise_for_status()
    assert http.get("/people/HR%2F17").json()["name"] == "Gus"
    assert http.get("/people/HR%2F17/samples").json() == {"samples": []}
    assert http.get("/people/HR%2F17/why").json()["granted"]
    assert http.delete("/people/HR%2F17/lockouts").status_code == 404
    assert http.delete("/people/HR%2F17").is_success
    assert http.delete("/groups/Sales%2FEast").is_success


def test_enrolling_gives_groups_only_to_someone_new(serve, photo):
    http = serve(camera=False).admin
    http.post("/groups", json={"name": "Office", "doors": ["front"]}).raise_for_status()
    for shot, group in enumerate(("Office", "Everyone")):
        data = {"name": "Di", "number": "E4", "groups": [group]}
        answer = http.post("/enroll", data=data, files=upload(photo(9, shot)))
        assert answer.json().get("created") == (shot == 0), answer.text
    person = http.get("/people/E4").json()
    assert (person["groups"], person["samples"]) == (["Office"], 2)


def test_names_cannot_be_searched_by_card_or_custom_field(counter):
    values = {"name": "Ivo", "department": "Mill", "cards": ["4711"], "fields": {"Has": "gout"}}
    counter.gallery.changes.apply(Change(None, values))
    found = [names(counter, q=q) for q in ("mill", "gout", "4711")]
    assert found == [["Ivo"], [], []]

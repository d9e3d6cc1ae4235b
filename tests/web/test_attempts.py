"""The live camera, and the door."""

import base64
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from edge_ear.audit import AuditLog
from edge_ear.gallery.people import People
from edge_ear.terminal import Terminal
from edge_ear.web import owned_attempts

SECRETS = ("person", "reason", "score", "threshold")


def test_verify_gives_a_match_a_refusal_or_advice(counter):
    http = counter.client("verify")
    counter.show("ada")
    match = counter.attempt(http, kind="verify", name="ada")
    assert (match["state"], match["person"]) == ("granted", "ada")
    assert match["score"] >= match["threshold"]
    other = counter.attempt(http, kind="verify", name="bob")
    assert (other["state"], other["person"], other["reason"]) == ("denied", None, "no_match")
    counter.show(None)
    nobody = counter.attempt(http, kind="verify", name="ada", seconds=0.3)
    assert (nobody["state"], nobody["reason"]) == ("try_again", "no_ear")
    counter.unplug()
    assert http.post("/attempts", json={"kind": "identify"}).json()["reason"] == "no_camera"


def test_a_result_belongs_to_one_request(counter):
    first, second = (counter.client("kiosk", name=name) for name in ("till 1", "till 2"))
    counter.show("ada")
    granted = counter.attempt(first, kind="identify")
    assert granted["person"] == "ada"
    for other in (second, counter.admin):
        assert other.get(f"/attempts/{granted['id']}").status_code == 404
        assert other.delete(f"/attempts/{granted['id']}").status_code == 404
    assert second.get("/kiosk").json()["outcome"] is None

    counter.show(None)
    following = first.post("/attempts", json={"kind": "identify"}).json()
    assert (following["state"], following["person"]) == ("need_ear", None)
    assert second.post("/attempts", json={"kind": "identify"}).json()["reason"] == "busy"
    counter.show("stranger")
    ended = first.get(f"/attempts/{following['id']}", params={"wait": 30}).json()
    assert ended["state"] == "denied"
    assert [ended[secret] for secret in SECRETS] == [None] * 4


def test_a_result_expires(counter, monkeypatch):
    monkeypatch.setattr(owned_attempts, "RESULT_SECONDS", 0)
    started = counter.admin.post("/attempts", json={"kind": "identify"}).json()
    assert counter.admin.get(f"/attempts/{started['id']}").json()["reason"] == "unknown_attempt"


def test_enrolling_from_the_camera_uses_your_captures_once(counter):
    http = counter.client("enroll")
    counter.show("stranger")
    taken = counter.attempt(http, kind="capture", samples=2)
    assert (taken["state"], taken["sides"]) == ("captured", ["left", "left"])
    body = {"name": "cy", "attempts": [taken["id"]], "consent": "form 7", "groups": []}
    assert counter.admin.post("/enroll/captured", json=body).status_code == 404
    assert http.post("/enroll/captured", json=body).json()["added"] == 2
    assert http.post("/enroll/captured", json=body).status_code == 404
    cy = counter.gallery.people.require("cy")
    assert (cy.consent, cy.groups) == ("form 7", ())
    counter.gallery.changes.remove(counter.gallery.people.id_of("cy"))


def test_the_preview_shows_the_ear_and_helps_to_aim(counter):
    http = counter.client("kiosk")
    counter.show("ada")
    view = http.get("/preview").json()
    x, y, width, height = view["ear"]["box"]
    assert all(
        -2 < u - x < width + 2 and -2 < v - y < height + 2 for u, v in view["ear"]["outline"]
    )
    assert base64.b64decode(view["jpeg"])[:2] == http.get("/preview.jpg").content[:2] == b"\xff\xd8"
    assert not http.get("/preview/aim").json()["dark"]
    counter.show("ada", brightness=0.003)
    assert http.get("/preview/aim").json()["dark"]


def test_only_the_right_pin_and_ear_open_the_door(door, wait_for):
    kiosk, before = door.client("kiosk"), door.unlocks()
    door.show(None)
    cancelled = kiosk.post("/attempts", json={"kind": "pin", "pin": "4711"}).json()
    assert kiosk.delete(f"/attempts/{cancelled['id']}").status_code == 204
    door.show("ada")
    somebody_elses, nobodys = (door.attempt(kiosk, kind="pin", pin=p) for p in ("0815", "9999"))
    for refused in (somebody_elses, nobodys):
        assert [refused[key] for key in ("state", *SECRETS)] == ["denied", *[None] * 4]
    assert door.unlocks() == before
    granted = door.attempt(kiosk, kind="pin", pin="4711")
    assert (granted["state"], granted["person"], granted["score"]) == ("granted", "ada", None)
    wait_for(lambda: door.unlocks() == before + 1)


def test_uploads_and_requests_never_drive_the_relay(serve, photo, wait_for):
    door = serve(door=True, access__mode="ear")
    files = {"files": photo(1, 9).read_bytes()}
    assert door.admin.post("/verify", data={"name": "ada"}, files=files).json()["accepted"]
    assert door.admin.post("/identify", files=files).json()["accepted"]
    door.show("ada")
    assert door.attempt(door.admin, kind="identify")["state"] == "granted"
    assert door.attempt(door.admin, kind="verify", name="ada")["state"] == "granted"
    assert not door.client("kiosk").get("/kiosk").json()["may_identify"]
    # The door obeys in order, so an earlier unlock would be logged before this one.
    door.admin.post("/door/unlock").raise_for_status()
    unlocked = wait_for(lambda: list(door.gallery.events(event="unlocked")))
    assert [event.details["reason"] for event in unlocked] == ["manual"]
    assert door.unlocks() == 1


def test_lockdown_refuses_an_unlock_and_is_logged_under_the_caller(door, wait_for):
    http = door.client("unlock", name="porter")
    http.post("/door/lockdown").raise_for_status()
    assert http.get("/door").json()["lockdown"]
    assert "lockdown" in http.post("/door/unlock").json()["error"]
    http.post("/door/release").raise_for_status()
    assert http.post("/door/unlock", json={"seconds": 3601}).status_code == 400
    (event,) = wait_for(lambda: list(door.gallery.events(event="lockdown")))
    assert event.details["operator"] == "porter"


@pytest.mark.parametrize(
    ("path", "owner", "method"),
    [
        pytest.param("/door", Terminal, "door_state", id="its event loop"),
        pytest.param("/people", People, "among", id="reading people"),
        pytest.param("/events", AuditLog, "_opened", id="reading the log"),
    ],
)
def test_the_door_opens_and_relocks_while_the_server_is_stuck(
    door, wait_for, monkeypatch, path, owner, method
):
    stuck, free, original = threading.Event(), threading.Event(), getattr(owner, method)

    def hanging_in_the_server(*arguments):
        if threading.current_thread().name in ("web", "AnyIO worker thread"):
            stuck.set()
            free.wait()
        return original(*arguments)

    monkeypatch.setattr(owner, method, hanging_in_the_server)
    door.show("bob")
    before, pin = door.unlocks(), door.folder / "mock-pins" / "GPIO17"
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(door.admin.get, path)
        try:
            assert stuck.wait(60)
            door.terminal.submit_pin("0815")
            wait_for(lambda: door.unlocks() > before and pin.read_text().endswith(" 0\n"))
            assert not answer.done()
        finally:
            free.set()


def test_health_and_metrics_tell_of_a_fault_and_name_nobody(counter):
    http = counter.client("monitor")

    def metrics():
        text = http.get("/metrics").text
        assert "ada" not in text
        families = text_string_to_metric_families(text)
        return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}

    assert (metrics()["edge_ear_ok",], metrics()["edge_ear_people",]) == (1, 2)
    counter.unplug()
    assert (metrics()["edge_ear_ok",], metrics()["edge_ear_fault", "camera", "gone"]) == (0, 1)
    assert http.get("/health").json()["faults"]["camera"]["reason"] == "gone"


def test_a_phones_frames_are_enrolled_and_never_reach_the_door(serve, photo):
    door = serve(door=True, access__mode="ear")
    http, fed = door.admin, {"kind": "capture", "fed": True, "samples": 1}

    def feed(attempt, person):
        form, file = {"attempt": attempt["id"]}, {"file": photo(person, 9).read_bytes()}
        return http.post("/guide", data=form, files=file).json()

    taken = feed(http.post("/attempts", json=fed).json(), 9)["attempt"]
    assert (taken["state"], taken["sides"]) == ("captured", ["left"])
    assert http.post("/enroll/captured", json={"name": "cy", "attempts": [taken["id"]]}).is_success
    taken = feed(http.post("/attempts", json=fed | {"to_enrol": False}).json(), 1)["attempt"]
    ranked = http.post("/candidates/captured", json={"attempts": [taken["id"]]}).json()
    assert ranked["candidates"][0]["person"] == "ada"
    assert door.attempt(http, **fed, seconds=0.1)["state"] == "try_again"

    real = http.post("/attempts", json={"kind": "pin", "pin": "4711"}).json()
    assert feed(real, 1)["reason"] == "bad_input"
    assert http.post("/attempts", json={"kind": "pin", "pin": "4711", "fed": True}).is_error
    assert door.unlocks() == 0


def test_a_kiosk_follows_its_pin_after_another_tokens_card(serve):
    door = serve(door=True, access__mode="card_and_ear")
    door.gallery.update("ada", card_and_pin=True)
    door.client("unlock").post("/attempts", json={"kind": "card", "card": "1001"})
    assert door.attempt(door.client("kiosk"), kind="pin", pin="4711")["state"] == "granted"

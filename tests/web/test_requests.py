"""What holds for every request: known fields, plain errors, a time limit, and safe repeats."""

import logging
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from edge_ear.errors import BadInput
from edge_ear.gallery.directory import Directory
from edge_ear.settings.web import WebSettings
from edge_ear.web import stalls
from edge_ear.web.auth.accounts import Accounts
from edge_ear.web.layers import answering

FILE = {"files": b"x"}


@pytest.mark.parametrize(
    ("call", "sent", "field", "words"),
    [
        ("GET /people?card=1", {}, "card", "no field called 'card': it takes q,"),
        ("GET /health?verbose=1", {}, "verbose", "no field called 'verbose'"),
        ("GET /people?q=a&q=b", {}, "q", "give q only once"),
        ("GET /people?limit=0", {}, "limit", "limit must be at least 1"),
        ("GET /events?event=grantd", {}, "event", "did you mean granted?"),
        ("GET /schedule?text=Mon-Fri 9:00-5:00", {}, "text", "9:00-5:00"),
        ("POST /enroll", {"data": {"nme": "a"}, "files": FILE}, "nme", "no field called 'nme'"),
        ("POST /verify", {"data": {"name": "a", "files": "a.jpg"}}, "files", "sent as a file"),
        ("POST /people", {"json": {}}, "name", "name is needed"),
        ("POST /people", {"json": [1]}, None, "send JSON"),
        ("POST /accounts", {"json": {"name": "a", "rights": []}}, "rights", "cannot be empty"),
        ("PATCH /people/ada", {"json": {"valid_from": "03/01/27"}}, "valid_from", "not a date"),
        ("PATCH /people/ada", {"json": {"cards": ["1,234,567"]}}, "cards", "no commas"),
        ("PATCH /people/ada", {"json": {"suspended": 1}}, "suspended", "true or false"),
    ],
)
def test_bad_input_is_refused_in_plain_words(station, call, sent, field, words):
    response = station.admin.request(*call.split(" ", 1), **sent)
    problem = response.json()
    assert (response.status_code, problem["field"]) == (400, field)
    assert words in problem["error"]
    assert "Value error" not in problem["error"]


def test_an_upload_never_touches_the_disk(station, photo, monkeypatch):
    for maker in ("TemporaryFile", "mkdtemp", "mkstemp"):
        monkeypatch.delattr(tempfile, maker)
    padded = photo(1, 9).read_bytes() + bytes(3_000_000)
    assert station.admin.post("/identify", files={"files": padded}).json()["person"] == "ada"


def test_a_slow_token_check_holds_up_nobody_else(station, monkeypatch):
    stuck, free, check = threading.Event(), threading.Event(), Accounts.by_token

    def slow(self, token):
        if token == "slow":
            stuck.set()
            free.wait(60)
        return check(self, token)

    monkeypatch.setattr(Accounts, "by_token", slow)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(station.holding("slow").get, "/health")
        assert stuck.wait(60)
        assert station.admin.get("/health").is_success
        assert not waiting.done()
        free.set()


def test_a_request_has_a_time_limit(station, monkeypatch):
    free = threading.Event()
    monkeypatch.setattr(answering, "SECONDS", 0.2)
    monkeypatch.setattr(Directory, "search", lambda *_: free.wait(60) and (0, []))
    late = station.admin.get("/people")
    free.set()
    assert (late.status_code, late.json()["reason"]) == (503, "too_slow")


def test_not_even_a_failure_puts_a_name_in_the_journal(station, monkeypatch, caplog, wait_for):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(Directory, "search", lambda _, query, *__: {}[query])
    assert station.admin.get("/people", params={"q": "Lovelace"}).json()["reason"] == "bug"
    wait_for(lambda: "KeyError" in caplog.text)
    ours = [r.getMessage() for r in caplog.records if not r.name.startswith(("httpx", "httpcore"))]
    assert "Lovelace" not in str(ours)


def test_a_repeated_request_is_carried_out_once(serve, photo):
    served = serve(camera=False)
    key, ear = {"Idempotency-Key": "form-1"}, {"files": photo(9).read_bytes()}

    def enrol(http, **more):
        return http.post("/enroll", data={"name": "cy", **more}, files=ear, headers=key)

    assert enrol(served.admin, side="up").status_code == 400  # which leaves the key unused
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(enrol, [served.admin] * 2)
    assert first.json() == second.json()
    assert (first.json()["created"], first.json()["added"]) == (True, 1)
    assert enrol(served.admin, consent="yes").json()["reason"] == "key_reused"
    assert not enrol(served.client("enroll")).json()["created"]  # keys are each caller's own

    token = served.token("admin")
    served.gallery.changes.remove(first.json()["person_id"])
    served.close()
    restarted = serve(served.folder, camera=False, admin=token)
    assert enrol(restarted.admin).json()["reason"] == "already_done"
    assert restarted.gallery.people.find("cy") is None


def test_only_a_listed_origin_may_call_from_a_browser(serve):
    served = serve(camera=False, web__allowed_origins=["HTTPS://Till.example:443/"])
    till = {"Origin": "https://till.example", "Sec-Fetch-Site": "cross-site"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    assert served.anonymous.options("/identify", headers=till | asking).is_success
    for http, status in ((served.admin, 200), (served.anonymous, 401)):
        answer = http.get("/health", headers=till)
        assert answer.status_code == status
        assert answer.headers["Access-Control-Allow-Origin"] == till["Origin"]
    other = served.admin.get("/health", headers=till | {"Origin": "https://till.example:8443"})
    assert (other.status_code, other.headers.get("Access-Control-Allow-Origin")) == (403, None)


@pytest.mark.parametrize("origin", ["*", "null", "till.example", "https://till.example/shop"])
def test_an_origin_is_one_site(origin):
    with pytest.raises(BadInput, match="allowed_origins"):
        WebSettings(allowed_origins=(origin,))


def test_what_is_read_just_after_a_stall_dates_from_its_start(monkeypatch):
    watch = stalls.Stalls()

    def given_at(now):
        monkeypatch.setattr(stalls, "time", type("Clock", (), {"monotonic": lambda: now}))
        return watch.given()

    moments = [100, 101, 143, 144, 190, 191, 192, 193.5]
    assert [given_at(now) for now in moments] == [100, 101, 101, 101, 101, 101, 101, 193.5]

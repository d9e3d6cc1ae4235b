"""Who may call what, from where, and how often."""

import datetime
import re
import socket
import ssl
import time
from ipaddress import ip_address
from types import SimpleNamespace

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from edge_ear.errors import BadInput
from edge_ear.settings.web import DepthHostSettings, WebSettings
from edge_ear.web import limits, server
from edge_ear.web.auth import accounts, sessions
from edge_ear.web.auth.accounts import RIGHTS
from edge_ear.web.problems import Refused

PASSWORD = "correct horse battery"
ANY = set(RIGHTS)
# Written out, so that a new call fails the test until somebody has decided who may make it.
NEEDS = {
    r"POST /(login|logout|setup)|GET /(kiosk/)?wording": None,
    r"\w+ /(session|password|attempts.*|schedule|speech)": ANY,
    r"POST /(verify|identify)|GET /names": {"verify"},
    r"\w+ /(enroll|people|name-check|fields|sheets|review).*": {"enroll"},
    r"(POST|PATCH|DELETE) /(groups|holidays).*": {"enroll"},
    r"GET /(groups|holidays|doors)": {"enroll", "monitor", "unlock"},
    r"POST /candidates.*": {"candidates"},
    r"POST /(detect|guide)": {"verify", "candidates", "enroll"},
    r"GET /(events.*|reports.*|health|metrics)": {"monitor"},
    r"GET /preview.*": {"kiosk", "verify", "candidates", "enroll"},
    r"GET /door": {"unlock", "monitor"},
    r"POST /(doors?|site)/.+": {"unlock"},
    r"PATCH /doors/.+": set(),
    r"GET /pending": {"verify", "enroll", "monitor"},
    r"GET /kiosk": {"kiosk"},
    r"POST /depth/\w+": {"depth"},
    r"\w+ /(accounts|webhooks|site-check).*": set(),
}


def reason(response):
    return response.status_code, response.json()["reason"]


def clock_ahead(seconds):
    return SimpleNamespace(
        monotonic=lambda: time.monotonic() + seconds, time=lambda: time.time() + seconds
    )


def test_every_call_takes_exactly_its_rights(counter):
    paths = counter.anonymous.get("/openapi.json").json()["paths"]
    calls = [(method.upper(), path[3:]) for path in paths for method in paths[path]]
    assert len(calls) > 30
    for method, path in calls:
        (allowed,) = (r for rule, r in NEEDS.items() if re.fullmatch(rule, f"{method} {path}"))
        for right in (None, *RIGHTS):
            client = counter.client(right) if right else counter.anonymous
            with client.stream(method, path) as response:
                refused = response.status_code in (401, 403)
            may = allowed is None or right in {*allowed, "admin"}
            assert refused != may, (method, path, right, response.status_code)


@pytest.mark.parametrize(
    ("start", "right"),
    [
        ({"kind": "verify", "name": "ada"}, "verify"),
        ({"kind": "identify"}, "verify"),
        ({"kind": "capture"}, "enroll"),
        ({"kind": "pin", "pin": "4711"}, "kiosk"),
        ({"kind": "card", "card": "1001"}, "unlock"),
    ],
)
def test_each_kind_of_attempt_has_its_right(door, start, right):
    others = door.client(*(one for one in RIGHTS if one not in (right, "admin")))
    assert reason(others.post("/attempts", json=start)) == (403, "forbidden")
    assert door.client(right).post("/attempts", json=start).status_code == 201


def test_a_token_from_the_command_line_works_until_it_is_removed(counter, cli):
    folder = ("--data-dir", counter.folder)
    token = cli("token", "add", "till", "--right", "monitor", *folder).out.strip()
    assert counter.holding(token).get("/health").status_code == 200
    assert counter.holding(token[:-1]).get("/health").status_code == 401
    listed = cli("token", *folder).out
    assert "till: token with monitor" in listed
    assert token.partition(".")[2] not in listed + str(counter.gallery.state.items("web/"))
    assert cli("token", "add", "other", "--right", "everything", *folder).code == 2
    assert cli("token", "remove", "TILL", *folder).code == 0
    assert counter.holding(token).get("/health").status_code == 401


def test_the_set_up_link_is_the_only_way_in_and_works_once(capsys, serve, cli, monkeypatch):
    served = serve()
    (code,) = re.findall(rf"{served.url}/console#setup=(\S+)", capsys.readouterr().err)
    http, me = served.anonymous, {"name": "root", "password": PASSWORD}
    assert http.post("/login", json={"name": "admin", "password": "admin"}).status_code == 401
    assert reason(http.post("/setup", json=me | {"code": "guess"})) == (403, "bad_link")
    assert http.post("/setup", json=me | {"code": code, "password": "short"}).status_code == 400
    first = served.holding(http.post("/setup", json=me | {"code": code}).json()["token"])
    assert "admin" in first.get("/session").json()["rights"]
    assert reason(http.post("/setup", json=me | {"code": code})) == (403, "bad_link")
    assert code not in first.get("/events").text
    assert not served.accounts.needs_setup()

    link = cli("token", "setup-link", "--data-dir", served.folder).out.strip()
    again = me | {"code": link.partition("#setup=")[2], "password": "another password"}
    with monkeypatch.context() as patch:
        patch.setattr(accounts, "time", clock_ahead(25 * 3600))
        assert http.post("/setup", json=again).status_code == 403
    assert http.post("/setup", json=again).status_code == 200
    assert first.get("/session").status_code == 401


def test_guessing_passwords_is_stopped(counter):
    counter.accounts.add_operator("olga", PASSWORD, ["monitor"], "test")

    def sign_in(password):
        return counter.anonymous.post("/login", json={"name": "Olga", "password": password})

    assert [sign_in(f"guess {n}").status_code for n in range(5)] == [401] * 5
    refused = sign_in(PASSWORD)
    assert reason(refused) == (429, "too_often")
    assert 0 < int(refused.headers["Retry-After"]) <= 300


def test_a_session_ends_on_sign_out_a_new_password_or_idleness(counter, monkeypatch):
    counter.accounts.add_operator("omar", PASSWORD, ["monitor"], "test")
    me = {"name": "omar", "password": PASSWORD}
    first, second = (
        counter.holding(counter.anonymous.post("/login", json=me).json()["token"]) for _ in "12"
    )
    first.delete("/session")
    assert [one.get("/health").status_code for one in (first, second)] == [401, 200]
    changed = second.post("/password", json={"old": PASSWORD, "new": "another password"})
    third = counter.holding(changed.json()["token"])
    assert [one.get("/health").status_code for one in (second, third)] == [401, 200]
    monkeypatch.setattr(sessions, "time", clock_ahead(901))
    assert third.get("/health").status_code == 401


@pytest.mark.parametrize(
    ("headers", "why"),
    [
        ({"Origin": "http://shop.example"}, "other_site"),
        ({"Origin": "null"}, "other_site"),
        ({"Sec-Fetch-Site": "cross-site"}, "other_site"),
        ({"Sec-Fetch-Site": "same-site"}, "other_site"),
        ({"Host": "shop.example"}, "wrong_host"),
        ({"Host": "localhost.shop.example"}, "wrong_host"),
    ],
)
def test_another_sites_request_is_refused_even_with_a_token(door, headers, why):
    response = door.admin.post("/door/lockdown", headers=headers)
    assert reason(response) == (403, why)
    assert "access-control-allow-origin" not in response.headers
    assert not door.terminal.door_state()["lockdown"]
    assert door.admin.post("/door/lockdown", headers={"Origin": door.url}).status_code == 204


def test_pages_cannot_be_framed_or_load_from_elsewhere(counter):
    for page in ("/", "/kiosk", "/handheld", "/console", "/v1/docs"):
        response = counter.anonymous.get(counter.url + page).raise_for_status()
        policy = response.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy
        assert "default-src 'none'" in policy
        assert "set-cookie" not in response.headers


def test_uploads_are_limited_in_size_number_and_rate(serve):
    served = serve(web__max_upload_mb=1, web__uploads_per_minute=4)
    http, large = served.client("verify"), b"x" * 1_000_001
    assert reason(http.post("/identify", files={"files": large})) == (413, "too_large")
    form = http.build_request("POST", "/identify", files={"files": large})
    unstated = {"Content-Type": form.headers["Content-Type"]}
    assert http.post("/identify", content=iter([form.read()]), headers=unstated).status_code == 413
    assert "at most 32" in http.post("/identify", files=[("files", b"x")] * 33).json()["error"]
    assert http.post("/identify", files={"files": b"x"}).status_code == 400
    assert reason(http.post("/identify", files={"files": b"x"})) == (429, "too_often")
    assert http.post("/identify%0A", files={"files": b"x"}).status_code == 404
    assert served.admin.post("/identify", files={"files": b"x"}).status_code == 400


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(b" " * 64_001, 413, id="large"),
        pytest.param(b"[" * 30_000 + b"]" * 30_000, 400, id="deep"),
        pytest.param(rb'{"name": "a", "password": "\ud800"}', 400, id="half a character"),
        pytest.param(b"\xff\xfe\xfd", 400, id="not text"),
    ],
)
def test_a_bad_body_is_refused(counter, body, status):
    json = {"Content-Type": "application/json"}
    assert counter.anonymous.post("/login", content=body, headers=json).status_code == status


def test_a_request_that_never_arrives_is_dropped(counter, monkeypatch):
    monkeypatch.setattr(server, "QUIET_SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", httpx.URL(counter.url).port), 60) as link:
        assert link.recv(1) == b""


def test_a_limit_lifts_with_time_and_never_by_crowding(monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 2)
    limit = limits.Limit("tries", 1, 60)
    limit.spend("a")
    limit.spend("b")
    for key in "aca":
        with pytest.raises(Refused):
            limit.spend(key)
    monkeypatch.setattr(limits, "time", clock_ahead(61))
    limit.spend("c")
    limit.spend("a")


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "door.example"])
def test_only_loopback_may_go_without_tls(host):
    assert ip_address(WebSettings().host).is_loopback
    with pytest.raises(BadInput, match="needs TLS"):
        WebSettings(host=host)


def test_scans_leave_this_machine_only_under_tls():
    with pytest.raises(BadInput, match="https"):
        DepthHostSettings(url="http://matcher.example:8420")


def test_with_a_certificate_it_speaks_only_tls(serve, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=door")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, False).sign(key, hashes.SHA256())
    pem, crt, secret = serialization.Encoding.PEM, tmp_path / "web.crt", tmp_path / "web.key"
    crt.write_bytes(certificate.public_bytes(pem))
    secret.write_text("not a key")
    with pytest.raises(BadInput, match="PEM certificate"):
        serve(web__certificate=crt, web__key=secret)
    plain = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    secret.write_bytes(key.private_bytes(pem, *plain))
    url = serve(web__certificate=crt, web__key=secret).url
    trust = ssl.create_default_context(cafile=crt)
    assert httpx.get(f"{url}/kiosk", verify=trust, timeout=60, trust_env=False).status_code == 200
    with pytest.raises(httpx.TransportError):
        httpx.get(f"{url.replace('https', 'http')}/kiosk", timeout=60, trust_env=False)

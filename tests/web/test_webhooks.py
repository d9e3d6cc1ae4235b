"""Events posted to a receiver on loopback."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import standardwebhooks

from edge_ear.events import Kind
from edge_ear.web.phones.certificate import fingerprint_for
from edge_ear.web.webhooks import delivery


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.status, self.requests = 204, []

    def taken(self):
        return [json.loads(body)["seq"] for status, _, body in self.requests if status == 204]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, status = self.rfile.read(int(self.headers["Content-Length"])), self.server.status
        self.send_response(status)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.end_headers()
        self.server.requests.append((status, dict(self.headers, path=self.path), body))


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setattr(delivery, "FIRST_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(delivery, "LAST_RETRY_SECONDS", 0.1)
    with Receiver() as server:
        yield server


@pytest.fixture
def listen(receiver):
    yield threading.Thread(target=receiver.serve_forever, args=(0.05,), daemon=True).start
    receiver.shutdown()


def test_events_are_signed_retried_and_resumed_after_a_restart(serve, receiver, listen, wait_for):
    listen()
    served, new = (
        serve(camera=False),
        {"name": "payroll", "url": receiver.url, "events": ["granted"]},
    )
    ada, bob = (served.gallery.people.require(name) for name in ("ada", "bob"))
    served.gallery.log(Kind.GRANTED, ada.id)  # too early for it
    secret = served.admin.post("/webhooks", json=new).json()["secret"]
    wanted = [served.gallery.log(Kind.GRANTED, ada.id).seq]
    wait_for(receiver.taken)
    _, headers, body = receiver.requests[0]
    assert standardwebhooks.Webhook(secret).verify(body, headers)["person"] == "ada"

    receiver.status = 307
    served.gallery.log(Kind.LOCKED)
    wanted += [served.gallery.log(Kind.GRANTED, one.id).seq for one in (ada, bob)]
    wait_for(
        lambda: len(receiver.requests) > 3 and "webhooks" in served.terminal.health()["faults"]
    )
    assert len({headers["Webhook-Id"] for _, headers, _ in receiver.requests[1:]}) == 1
    assert {headers["path"] for _, headers, _ in receiver.requests} == {"/hook"}
    listed = served.admin.get("/webhooks")
    assert secret not in listed.text
    (shown,) = listed.json()["webhooks"]
    assert (shown["waiting"], shown["failing"]) == (2, "it answers with status 307")
    served.gallery.changes.remove(bob.id)
    token = served.token("admin")
    served.close()

    receiver.status = 204
    restarted = serve(served.folder, camera=False, admin=token)
    wait_for(lambda: not restarted.admin.get("/webhooks").json()["webhooks"][0]["waiting"])
    assert wait_for(lambda: len(receiver.taken()) > 2) and receiver.taken() == wanted
    assert b"bob" not in receiver.requests[-1][2]
    restarted.admin.delete("/webhooks/payroll").raise_for_status()
    wait_for(lambda: "webhook" not in {thread.name for thread in threading.enumerate()})


def test_a_receivers_own_certificate_must_be_given(
    station, receiver, listen, cli, tmp_path, wait_for
):
    pem, tls = tmp_path / "receiver.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    fingerprint_for("127.0.0.1", pem)
    tls.load_cert_chain(pem)
    receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
    listen()
    url, folder = receiver.url.replace("http", "https"), ("--data-dir", station.folder)
    assert cli("webhooks", "add", "doubted", url, *folder).out.startswith("whsec_")
    station.gallery.log(Kind.LOCKED)
    wait_for(lambda: "certificate is not trusted" in cli("webhooks", *folder).out)
    assert cli("webhooks", "remove", "doubted", *folder).code == 0
    assert not receiver.requests
    cli("webhooks", "add", "known", url, "--certificate", pem, "--event", "alarm", *folder)
    alarm = station.gallery.log(Kind.ALARM)
    assert wait_for(receiver.taken) == [alarm.seq]
    assert cli("webhooks", "remove", "known", *folder).code == 0


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"url": "ftp://{}"}, "https://"),
        ({"url": "http://me:secret@{}"}, "password"),
        ({"url": "http://{}/a\r\nb"}, "plain characters"),
        ({"events": ["grantd"]}, "granted?"),
        ({"certificate": "no"}, "PEM"),
    ],
)
def test_a_bad_webhook_is_refused(station, receiver, wrong, words):
    new = {"name": "bad", "url": "http://{}"} | wrong
    new["url"] = new["url"].format(f"127.0.0.1:{receiver.server_port}")
    assert words in station.admin.post("/webhooks", json=new).json()["error"]

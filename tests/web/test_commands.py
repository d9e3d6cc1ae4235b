"""`run`, `serve` and `demo --web`, as processes."""

import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest

from edge_ear.errors import DeviceFault
from edge_ear.terminal.door.entrance import COMMAND_SECONDS

FAKES = Path(__file__).parents[1] / "terminal" / "fakes"


@contextmanager
def running(*arguments, **environment):
    with subprocess.Popen(
        [sys.executable, "-m", "edge_ear", *map(str, arguments)],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@contextmanager
def watching(tmp_path, frame, settings=""):
    """`run` on a fake Pi camera. Gives the process, its address and its set-up code."""
    np.save(tmp_path / "ada.npy", frame("ada").image)
    (tmp_path / "camera").write_text(str(tmp_path / "ada.npy"))
    (tmp_path / "clock").write_text("0")
    (tmp_path / "settings.toml").write_text(f"web.port = 0\n{settings}")
    fakes = {name: str(tmp_path / name[5:].lower()) for name in ("FAKE_CAMERA", "FAKE_CLOCK")}
    options = ("--source", "picamera", "--config", tmp_path / "settings.toml")
    with running("run", *options, PYTHONPATH=str(FAKES), **fakes) as daemon:
        link = next(line for line in daemon.stderr if "#setup=" in line).split()[-1]
        yield daemon, *link.split("/console#setup=")


def client(url, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=f"{url}/v1", headers=headers, timeout=60, trust_env=False)


def test_run_serves_a_live_camera_by_default(tmp_path, frame, wait_for):
    with watching(tmp_path, frame) as (_, url, code), client(url) as http:
        assert url.startswith("http://127.0.0.1:")
        me = {"code": code, "name": "root", "password": "correct horse"}
        http.headers["Authorization"] = f"Bearer {http.post('/setup', json=me).json()['token']}"
        assert wait_for(lambda: http.get("/preview").json().get("ear"))["side"] == "left"


def test_a_port_that_is_taken_is_named(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(DeviceFault, match="port"):
        serve(web__port=taken.getsockname()[1])


def test_the_demo_needs_no_hardware_and_leaves_no_gallery(data_dir):
    with running("demo", "--web", "--json") as demo:
        records = map(json.loads, demo.stdout)
        link = next(record["link"] for record in records if record["event"] == "serving")
        with client(*link.split("/#token=")) as http:
            assert not http.get("/kiosk").json()["may_identify"]  # that would unlock nothing
            http.put("/demo", json={"visitor": "sim-2"}).raise_for_status()
            http.post("/attempts", json={"kind": "pin", "pin": "2222"}).raise_for_status()
        assert next(r["person"] for r in records if r["event"] == "granted") == "sim-2"
        assert next(r["reason"] for r in records if r["event"] == "unlocked") == "granted"
    assert not data_dir.exists()


def test_serve_needs_no_camera_and_drives_no_pin(tmp_path, data_dir, cli, photo):
    config = tmp_path / "settings.toml"
    config.write_text("web.port = 0\ndoor.relay_pin = 17\ndoor.pin_driver = 'mock'")
    token = cli("token", "add", "till", "--right", "admin").out.strip()
    with running("serve", "--json", "--config", config) as daemon:
        url = next(r["url"] for r in map(json.loads, daemon.stdout) if r["event"] == "serving")
        with client(url, token) as http:
            http.post("/enroll", data={"name": "ada"}, files={"files": photo(1).read_bytes()})
            probe = {"files": photo(1, 9).read_bytes()}
            assert http.post("/identify", files=probe).json()["person"] == "ada"
            assert http.get("/health").json()["ok"]
            assert "edge_ear_people 1.0" in http.get("/metrics").text
            for refused in (http.post("/door/unlock"), http.get("/preview"), http.get("/kiosk")):
                assert refused.json()["reason"] == "no_camera"
        assert "already running" in cli("serve", "--config", config).err
    assert not (data_dir / "mock-pins").exists()


def test_what_was_pressed_while_the_daemon_was_frozen_is_not_done(tmp_path, frame, cli, wait_for):
    token = cli("token", "add", "porter", "--right", "admin").out.strip()
    settings = "door.relay_pin = 17\ndoor.pin_driver = 'mock'"
    with watching(tmp_path, frame, settings) as (daemon, url, _), client(url, token) as http:
        wait_for(lambda: http.post("/door/unlock", json={"seconds": 0.1}).is_success)
        with ThreadPoolExecutor() as pool:
            daemon.send_signal(signal.SIGSTOP)
            os.waitpid(daemon.pid, os.WUNTRACED)
            try:
                presses = [
                    pool.submit(http.post, "/door/unlock"),
                    pool.submit(http.post, "/attempts", json={"kind": "card", "card": "1001"}),
                ]
                time.sleep(COMMAND_SECONDS + 0.5)
            finally:
                daemon.send_signal(signal.SIGCONT)
        assert [press.result().json()["reason"] for press in presses] == ["stale", "stale"]
        assert len(http.get("/events", params={"event": "unlocked"}).json()["events"]) == 1
        wait_for(lambda: http.post("/door/unlock").is_success)


def test_phone_serves_by_itself_when_nothing_else_does(tmp_path, data_dir):
    (config := tmp_path / "settings.toml").write_text("web.port = 0\nweb.phone_port = 0")
    with running(
        "phone", "nurse", "--address", "127.0.0.1", "--json", "--config", config
    ) as daemon:
        link = next(r["link"] for r in map(json.loads, daemon.stdout) if "link" in r)
        trust = ssl.create_default_context(cafile=data_dir / "phones.pem")
        assert httpx.get(link, verify=trust, timeout=60, trust_env=False).status_code == 200

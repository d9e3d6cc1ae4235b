"""`edge-ear phone`, on loopback."""

import hashlib
import json
import socket
import ssl
from urllib.parse import parse_qsl, urlsplit

import cv2
import httpx
import ifaddr
import numpy as np
import pytest

from edge_ear.errors import DeviceFault
from edge_ear.web.phones.access import local_address

HERE = ("--address", "127.0.0.1")


def scanned(text):
    """What a camera reads in light blocks on a dark terminal."""
    lines = [line for line in text.splitlines() if line.startswith(("█", "▀"))]
    light = [[block in half for block in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.kron(np.array(light, np.uint8) * 255, np.ones((6, 6), np.uint8))
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def test_one_command_gets_a_phone_on_until_it_is_turned_off(serve, cli, photo, wait_for):
    served = serve(camera=False)
    folder = ("--data-dir", served.folder)
    printed = cli("phone", "Zoë N", *HERE, *folder).out
    link = urlsplit(scanned(printed))
    assert (link.scheme, link.path, link.geturl() in printed) == ("https", "/handheld", True)
    offered = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((link.hostname, link.port)))
    assert hashlib.sha256(offered).digest().hex(":").upper() in printed

    trust, given = ssl.create_default_context(cadata=offered), dict(parse_qsl(link.fragment))
    base = f"https://{link.netloc}/v1"
    with httpx.Client(base_url=base, verify=trust, timeout=60, trust_env=False) as phone:
        me = {"code": given["setup"], "name": given["name"], "password": "correct horse"}
        assert phone.post("/setup", json=me | {"name": "root"}).status_code == 403
        phone.headers["Authorization"] = f"Bearer {phone.post('/setup', json=me).json()['token']}"
        assert phone.post("/setup", json=me).status_code == 403
        assert phone.get("/session").json()["rights"] == ["verify", "candidates", "enroll"]
        assert phone.post("/identify", files={"files": photo(1, 9).read_bytes()}).json()["accepted"]

        again = json.loads(cli("phone", "zoë n", *HERE, "--json", *folder).out)
        assert again["link"] == f"https://{link.netloc}/handheld"
        assert again["fingerprint"] in printed
        assert cli("phone", "--off", *folder).code == 0
        with pytest.raises(httpx.TransportError):
            wait_for(lambda: phone.get("/session") is None)


def test_a_port_that_is_taken_is_named_and_nothing_stays_open(serve, cli, wait_for):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        served = serve(camera=False, web__phone_port=taken.getsockname()[1])
        run = cli("phone", "nurse", *HERE, "--data-dir", served.folder)
    assert (run.code, "web.phone_port" in run.err) == (4, True)
    wait_for(lambda: served.terminal.health()["ok"])


def test_the_wireless_address_is_preferred_and_only_a_private_one_chosen(monkeypatch):
    def on(**addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return local_address()

    assert on(lo="127.0.0.1", eth0="10.0.0.2", wlan0="10.42.0.1") == "10.42.0.1"
    with pytest.raises(DeviceFault, match="no local network"):
        on(lo="127.0.0.1", eth0="100.64.0.2")

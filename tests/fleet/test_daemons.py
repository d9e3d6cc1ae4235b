"""`edge-ear fleet serve` and `edge-ear run`, as processes."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from edge_ear.simulator import SimulatedPerson, empty_scene

FAKE_CAMERA = Path(__file__).parents[1] / "terminal" / "fakes"


@pytest.fixture
def daemon(site, broker):
    def start(name, *command):
        fleet = broker.settings(name)
        values = {"camera.source": "picamera", "camera.fps": 5, "web.enabled": False}
        for key in ("broker", "port", "ca_file", "password_file"):
            values[f"fleet.{key}"] = getattr(fleet, key)
        config = site.root / f"{name}.toml"
        config.write_text(
            "".join(f"{k} = {json.dumps(v, default=str)}\n" for k, v in values.items())
        )
        options = ["--config", config, "--data-dir", site.root / name]
        camera = {"PYTHONPATH": str(FAKE_CAMERA), "FAKE_CAMERA": str(site.root / "camera")}
        process = subprocess.Popen(
            [sys.executable, "-m", "edge_ear", *command, *options], env=os.environ | camera
        )
        running.callback(process.wait)
        running.callback(process.terminate)
        return process

    with ExitStack() as running:
        yield start


def test_a_terminal_decides_alone_and_reports_later(site, broker, daemon, cli, photo, wait_for):
    def show(name, image):
        np.save(site.root / name, image)
        (site.root / "next").write_text(str(site.root / f"{name}.npy"))
        (site.root / "next").replace(site.root / "camera")

    front = site.terminal("front")
    show("nobody", empty_scene().image)
    processes = [daemon("station", "fleet", "serve"), daemon("front", "run")]
    photos = [photo(1, shot) for shot in range(3)]
    assert cli("enroll", "ada", *photos, "--data-dir", site.station.folder).code == 0
    wait_for(front.people.count)

    broker.kill()
    show("ada", SimulatedPerson(1).photo(0))
    wait_for(lambda: list(front.events(event="granted")))
    broker.start()
    reported = wait_for(lambda: list(site.station.events(event="granted")))[0]
    assert (reported.person, reported.door) == ("ada", "front")

    site.station.changes.remove(reported.person_id)
    wait_for(lambda: front.people.count() == 0)
    for process in processes:
        process.terminate()
    assert [process.wait(60) for process in processes] == [0, 0]

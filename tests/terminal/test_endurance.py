"""What the real daemon uses over a long run. EDGE_EAR_FRAMES sets its length."""

import os
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

FRAMES = int(os.environ.get("EDGE_EAR_FRAMES", 500))


def usage(pids):
    total = {"pss_mb": 0.0, "private_mb": 0.0, "descriptors": 0, "threads": 0, "written": 0}
    for process in (Path(f"/proc/{pid}") for pid in pids):
        text = "".join((process / name).read_text() for name in ("smaps_rollup", "io", "status"))
        field = dict(line.split()[:2] for line in text.splitlines() if len(line.split()) > 1)
        total["pss_mb"] += int(field["Pss:"]) / 1024
        total["private_mb"] += int(field["Anonymous:"]) / 1024
        total["descriptors"] += len(list((process / "fd").iterdir()))
        total["threads"] += int(field["Threads:"])
        total["written"] += int(field["write_bytes:"])
    return total


@pytest.mark.timeout(300 + FRAMES // 10)
def test_a_long_run_stays_flat(site, picture):
    def visit():
        """500 frames: a grant, and then an empty scene in which nothing may be written."""
        assert site.present("ada", card=1001) == "ada"
        site.expect("locked")
        site.await_frames(25)
        written = usage(processes)["written"]
        site.camera(str(site.root / "wall.npy"))
        site.await_frames(475)
        used = usage(processes)
        assert used["written"] == written
        return used, site.frames()

    np.save(site.root / "wall.npy", picture(None)[::2, ::2])  # small, so that they pass quickly
    site.environment["FAKE_CAMERA_INTERVAL"] = "0.002"
    site.ready(attempts__timeout_seconds=60, attempts__stale_seconds=30, camera__timeout_seconds=30)
    processes = [site.process.pid, *site.children()]
    before, start = after, end = visit()
    while end < start + FRAMES:
        after, end = visit()
    print(f"{end - start} frames, {len(site.named('granted')) - 1} grants: {before} to {after}")
    assert after["private_mb"] < before["private_mb"] + 8
    assert after["pss_mb"] < 300
    assert after["descriptors"] <= before["descriptors"] + 3  # our last question, and its database
    assert after["threads"] <= before["threads"] + 1


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_no_process_opens_a_network_socket(site):
    trace = site.root / "trace"
    site.ready(wrapper=["strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", str(trace)])
    (daemon,) = site.children()
    try:
        assert site.present("ada", card=1001) == "ada"
    finally:
        os.kill(daemon, signal.SIGTERM)
    assert site.wait() == 0
    assert "AF_UNIX" in trace.read_text()
    assert "AF_INET" not in trace.read_text()

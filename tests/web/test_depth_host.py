"""One terminal's scans, matched on another."""

import httpx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.errors import BadInput, DeviceFault
from edge_ear.settings.web import DepthHostSettings
from edge_ear.web import depth_wire as wire
from edge_ear.web.depth_client import RemoteMatcher

TEMPLATES = st.lists(st.lists(st.integers(-(2**15), 2**15 - 1), min_size=1), min_size=2)


def test_required_depth_passes_through_the_host_and_denies_without_it(
    serve, frame, tmp_path, wait_for
):
    host, token = serve(), tmp_path / "depth.token"
    token.write_text(f"\ufeff{host.token('depth')}\r\n", "utf-8")
    door = serve(
        door=True,
        access__mode="pin_and_ear",
        depth__mode="required",
        web__depth_host__url=host.url,
        web__depth_host__token_file=token,
    )
    door.terminal.recognizer.enroll("ada", [frame("ada", shot, depth=True) for shot in range(2)])
    door.show("ada", depth=True)
    assert door.attempt(door.admin, kind="pin", pin="4711")["state"] == "granted"
    wait_for(lambda: door.unlocks() == 1)

    host.close()
    assert door.attempt(door.admin, kind="pin", pin="4711")["state"] == "fault"
    assert "is away" in door.admin.get("/health").json()["faults"]["recognition"]["message"]
    assert next(door.gallery.events(event="denied")).details["reason"] == "fault"
    assert door.unlocks() == 1


@pytest.fixture
def remote(counter, tmp_path):
    (tmp_path / "token").write_text(counter.token("depth"))
    with RemoteMatcher(DepthHostSettings(counter.url, tmp_path / "token"), 60) as matcher:
        yield matcher


def test_a_host_with_another_model_is_a_fault(remote):
    remote._http.params = {"model": "another"}
    with pytest.raises(DeviceFault, match="another 3D model"):
        remote.compare(np.ones(4), [np.ones(4)])


@pytest.mark.parametrize("scores", [[], [0.5, 0.5], [np.nan], [np.inf], [2.0]], ids=str)
def test_an_impossible_answer_is_a_fault(remote, monkeypatch, scores):
    headers = {"Content-Type": wire.MEDIA_TYPE}
    answer = httpx.Response(200, headers=headers, content=np.array(scores, wire.SCORE).tobytes())
    monkeypatch.setattr(remote._http, "post", lambda *_, **__: answer)
    with pytest.raises(DeviceFault):
        remote.compare(np.ones(4), [np.ones(4)])


@given(TEMPLATES, st.integers(1, 40))
def test_templates_arrive_whole_or_not_at_all(templates, cut):
    data = wire.pack_templates([np.array(one) for one in templates])
    assert [one.tolist() for one in wire.unpack_templates(data)] == templates
    with pytest.raises(BadInput):
        wire.unpack_templates(data[:-cut])

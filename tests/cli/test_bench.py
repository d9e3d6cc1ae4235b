import shutil
import time

import pytest

from edge_ear import runtime
from edge_ear.model_files import models_dir

STAGES = ["load", "search", "landmarks", "crop", "template_neural", "verify", "identify"]


@pytest.fixture
def models(tmp_path, monkeypatch):
    """A copy to spoil."""
    folder = shutil.copytree(models_dir(), tmp_path / "models")
    monkeypatch.setenv("EDGE_EAR_MODELS", str(folder))
    runtime.load.cache_clear()
    yield folder
    runtime.load.cache_clear()


@pytest.mark.parametrize(
    ("slow", "fast", "advice"),
    [("onnxruntime", "litert", 'runtime = "litert"'), ("litert", "onnxruntime", "already use it")],
)
def test_it_names_the_faster_runtime(cli, monkeypatch, slow, fast, advice):
    """On a made-up clock, which moves only when a network runs."""
    spent, load = [], runtime.load

    def charged(network, name):
        spent.append(0.002 if name == slow else 0.001)
        return load(network, name)

    monkeypatch.setattr(runtime, "load", charged)
    monkeypatch.setattr(time, "thread_time", lambda: sum(spent))
    run = cli("bench", "--rounds", 1)
    assert run.code == 0
    assert f"{fast} is faster here" in run.out
    assert advice in run.out
    assert "Simulated" in run.out


def test_json_has_every_stage_for_both_runtimes(cli, data_dir):
    run = cli("bench", "--json", "--rounds", 1, "--depth")
    *stages, done = run.records
    assert run.code == 0
    assert {record["stage"] for record in stages} > {*STAGES, "template_surface", "new_frame"}
    for record in stages:
        assert record["ms"].keys() == {"onnxruntime", "litert"}
        assert record["stage"] == "load" or min(record["ms"].values()) > 0
    assert done["faster"] in runtime.SUFFIXES
    assert not data_dir.exists()


def test_a_runtime_that_cannot_start_is_reported_and_not_compared(cli, models):
    (models / "embedder.tflite").unlink()
    run = cli("bench", "--json", "--rounds", 1)
    *stages, unavailable, done = run.records
    assert run.code == 0
    assert {name for record in stages for name in record["ms"]} == {"onnxruntime"}
    assert unavailable["runtime"] == "litert"
    assert "embedder.tflite is missing" in unavailable["error"]
    assert done["faster"] is None


def test_with_no_runtime_it_is_a_fault(cli, models):
    for file in models.glob("embedder.*"):
        file.write_bytes(b"junk")
    run = cli("bench")
    assert (run.code, run.out) == (4, "")
    assert "embedder.onnx is damaged" in run.err


def test_no_rounds_is_a_usage_error(cli):
    assert cli("bench", "--rounds", 0).code == 2

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from edge_ear import Recognizer, runtime
from edge_ear.errors import DeviceFault
from edge_ear.model_files import model_path, models_dir
from edge_ear.settings import Settings
from edge_ear.settings.recognition import RecognitionSettings

PEOPLE, STRANGER = (1, 7, 9), 4
SCORE_GAP = 0.3
each_runtime = pytest.mark.parametrize("name", runtime.SUFFIXES)


@pytest.fixture(autouse=True)
def _fresh():
    def forget():
        for cached in (runtime.load, runtime._import_onnxruntime, runtime._import_litert):
            cached.cache_clear()

    forget()
    yield
    forget()


@pytest.fixture
def on_litert(tmp_path):
    path = tmp_path / "litert.toml"
    path.write_text('[recognition]\nruntime = "litert"\n')
    return path


def opened(folder, name):
    return Recognizer.open(folder, settings=Settings(recognition=RecognitionSettings(runtime=name)))


def without(monkeypatch, *packages):
    for package in packages:
        monkeypatch.setitem(sys.modules, package, None)


@pytest.mark.parametrize("enrolling", runtime.SUFFIXES)
def test_both_runtimes_decide_alike_on_one_gallery(data_dir, photo, enrolling):
    with opened(data_dir, enrolling) as ears:
        for person in PEOPLE:
            ears.enroll(f"p{person}", [photo(person, shot) for shot in range(5)])
    results = {}
    for name in runtime.SUFFIXES:
        runtime.load.cache_clear()
        with opened(data_dir, name) as ears:
            results[name] = [ears.identify(photo(person, 5)) for person in (*PEOPLE, STRANGER)]
        assert [result.person for result in results[name]] == ["p1", "p7", "p9", None]
    for first, second in zip(*results.values(), strict=True):
        assert first.score == pytest.approx(second.score, abs=SCORE_GAP)


def test_one_recognizer_does_not_switch_another(tmp_path, photo, monkeypatch):
    used, load = [], runtime.load
    first, second = opened(tmp_path / "a", "litert"), opened(tmp_path / "b", "onnxruntime")
    with first, second, monkeypatch.context() as patch:
        patch.setattr(runtime, "load", lambda network, on: used.append(on) or load(network, on))
        first.enroll("ada", [photo(1, 0), photo(1, 1)])
        first.identify(photo(1, 2))
    assert set(used) == {"litert"}


def test_litert_needs_no_onnxruntime_and_rebuilds_nothing(cli, photo, monkeypatch, on_litert):
    assert cli("enroll", "ada", *(photo(1, shot) for shot in range(5))).code == 0
    runtime.load.cache_clear()
    runtime._import_onnxruntime.cache_clear()
    without(monkeypatch, "onnxruntime")
    networks, load = [], runtime.load
    monkeypatch.setattr(runtime, "load", lambda n, on: networks.append(n) or load(n, on))
    assert cli("verify", "ada", photo(1, 5), "--config", on_litert).code == 0
    monkeypatch.undo()
    assert networks.count("embedder") == 1  # the probe alone


@pytest.mark.parametrize(
    ("network", "shape", "tolerance"),
    [("landmarker", (96, 64), 1e-3), ("embedder", (160, 112), 0.1)],
)
def test_the_two_files_of_a_network_are_twins(network, shape, tolerance):
    """It fails if a retrained network replaced only one of them."""
    picture = np.random.default_rng(0).standard_normal(shape, np.float32)
    outputs = [runtime.load(network, name)(picture) for name in runtime.SUFFIXES]
    for first, second in zip(*outputs, strict=True):
        assert first.shape == second.shape
        assert np.linalg.norm(first - second) < tolerance * np.linalg.norm(first)


@each_runtime
def test_threads_get_their_own_answers(name):
    pictures = np.random.default_rng(0).standard_normal((40, 96, 64), np.float32)
    network = runtime.load("landmarker", name)
    alone = [network(picture)[0].copy() for picture in pictures]
    with ThreadPoolExecutor(4) as pool:
        together = [outputs[0] for outputs in pool.map(network, pictures)]
    np.testing.assert_array_equal(together, alone)


@each_runtime
def test_the_models_of_a_runtime_are_under_20_mb(name):
    others = set(runtime.SUFFIXES.values()) - {runtime.SUFFIXES[name]}
    files = [file for file in models_dir().iterdir() if file.suffix not in others]
    assert sum(file.stat().st_size for file in files) < 20e6


def test_telemetry_is_off_before_onnxruntime_is_imported():
    script = """
import os, sys

class Witness:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ["ORT_DISABLE_TELEMETRY"])

sys.meta_path.insert(0, Witness())
import edge_ear.recognizer
edge_ear.runtime.load("landmarker", "onnxruntime")
"""
    # If edge-ear has not set the variable, the witness fails and the import never happens.
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, env=environment, text=True).split() == ["1"]


def test_a_missing_litert_names_the_remedy(cli, photo, monkeypatch, on_litert):
    without(monkeypatch, "ai_edge_litert", "tflite_runtime")
    run = cli("detect", photo(1), "--config", on_litert)
    assert run.code == 4
    assert "litert extra" in run.err


def test_a_missing_onnxruntime_names_the_remedy(cli, photo, monkeypatch):
    without(monkeypatch, "onnxruntime")
    run = cli("detect", photo(1))
    assert run.code == 4
    assert "onnxruntime cannot be loaded" in run.err


def test_tflite_runtime_stands_in_for_litert(monkeypatch):
    stand_in = SimpleNamespace(interpreter=runtime._import_litert())
    runtime._import_litert.cache_clear()
    without(monkeypatch, "ai_edge_litert")
    monkeypatch.setitem(sys.modules, "tflite_runtime", stand_in)
    landmarks, _ = runtime.load("landmarker", "litert")(np.zeros((96, 64), np.float32))
    assert landmarks.shape == (55, 2)


@each_runtime
@pytest.mark.parametrize("kept", [0, 10, 100_000, -100])
def test_a_cut_off_model_is_a_fault(name, kept, tmp_path, monkeypatch):
    file = f"embedder{runtime.SUFFIXES[name]}"
    (tmp_path / file).write_bytes(model_path(file).read_bytes()[:kept])
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    with pytest.raises(DeviceFault, match=f"{file} is damaged: reinstall"):
        runtime.load("embedder", name)


@each_runtime
def test_a_model_for_another_picture_size_is_a_fault(name):
    with pytest.raises(DeviceFault, match=r"imension.*: reinstall edge-ear, or train"):
        runtime.Runtime(name).run("embedder", np.zeros((112, 80), np.float32))


@each_runtime
def test_a_missing_model_is_a_fault(name, tmp_path, monkeypatch):
    monkeypatch.setenv("EDGE_EAR_MODELS", str(tmp_path))
    with pytest.raises(DeviceFault, match="is missing: reinstall"):
        runtime.load("embedder", name)

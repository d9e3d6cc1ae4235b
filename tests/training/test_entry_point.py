import ast
import subprocess
import sys
from pathlib import Path

import pytest

import training
from training import own_people
from training.__main__ import main
from training.steps import STEPS

PACKAGE = Path(training.__file__).parent


def run(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["training", *map(str, words)])
    main()


@pytest.mark.parametrize("name", STEPS)
def test_each_step_is_a_module_with_a_main(name):
    source = (PACKAGE / STEPS[name].module.replace(".", "/")).with_suffix(".py").read_text()
    assert "main" in [getattr(node, "name", "") for node in ast.parse(source).body]


def test_a_step_that_runs_too_early_names_the_one_before(monkeypatch, tmp_path):
    with pytest.raises(SystemExit, match="`prepare`"):
        run(monkeypatch, "shape", tmp_path)


@pytest.fixture
def everything(tmp_path):
    words = ["all", tmp_path / "work", "--models", tmp_path / "models"]
    for name in ("people", "others", "scenes"):
        (tmp_path / name).mkdir()
        words += [f"--{name}", tmp_path / name]
    return words


def test_all_goes_on_from_the_step_that_failed_and_calibrates_last(monkeypatch, everything):
    ran, failing = [], ["tune"]

    def step(command, env, **_):
        assert env["EDGE_EAR_MODELS"] == str(everything[3]) and command[3] in STEPS
        ran.append(command[3])
        return subprocess.CompletedProcess(command, command[3] in failing)

    monkeypatch.setattr(own_people.subprocess, "run", step)
    with pytest.raises(SystemExit, match="tune failed"):
        run(monkeypatch, *everything)
    with pytest.raises(SystemExit, match="other options"):
        run(monkeypatch, *everything, "--from-imagenet")
    ran.clear(), failing.clear()
    run(monkeypatch, *everything)
    assert ran == ["tune", "ship", "calibrate"]


def test_all_overwrites_no_models(monkeypatch, everything):
    everything[3].mkdir()
    with pytest.raises(SystemExit, match="exists already"):
        run(monkeypatch, *everything)


def test_all_sets_no_threshold_on_the_people_that_it_learns_from(monkeypatch, everything, capsys):
    with pytest.raises(SystemExit):
        run(monkeypatch, *everything, "--others", everything[5])
    assert "other people" in capsys.readouterr().err

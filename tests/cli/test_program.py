"""The plumbing, through a probe command that is found the way real ones are."""

import os
import subprocess
import sys
from pathlib import Path

import click
import numpy as np
import pytest

from edge_ear import errors
from edge_ear.cli import commands
from edge_ear.cli.output import plain
from edge_ear.gallery import Gallery


@pytest.fixture
def probe(tmp_path, monkeypatch):
    """`probe(function)` makes `edge-ear probe inner` call it with the invocation."""
    (tmp_path / "probe.py").write_text("import click\ncommand = click.Group()\n")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])

    def install(function):
        from edge_ear.cli.commands.probe import command

        command.command("inner")(click.pass_obj(function))

    yield install
    sys.modules.pop("edge_ear.cli.commands.probe", None)


def raising(error):
    def function(_):
        raise error

    return function


def show_options(cli):
    cli.out.emit({"folder": cli.data_dir, "matcher": cli.settings.recognition.matcher}, "text")


@pytest.fixture
def config(tmp_path):
    (tmp_path / "door.toml").write_text("recognition.matcher = 'sift'")
    return tmp_path / "door.toml"


@pytest.mark.parametrize("place", range(3))
def test_global_options_stand_anywhere_and_beat_the_environment(cli, probe, config, place):
    probe(show_options)
    words = ["probe", "inner"]
    words[place:place] = ["--json", "--data-dir", "here", "--config", config]
    assert cli(*words).records == [{"folder": "here", "matcher": "sift"}]


def test_environment_then_defaults(cli, probe, config, data_dir, monkeypatch):
    probe(show_options)
    monkeypatch.setenv("EDGE_EAR_CONFIG", str(config))
    assert cli("probe", "inner", "--json").records == [{"folder": str(data_dir), "matcher": "sift"}]
    monkeypatch.setenv("EDGE_EAR_CONFIG", "")
    monkeypatch.delenv("EDGE_EAR_DATA_DIR")
    (record,) = cli("probe", "inner", "--json").records
    assert (Path(record["folder"]).name, record["matcher"]) == ("edge-ear", "auto")
    assert cli("probe", "inner").out == "text\n"


@pytest.mark.parametrize(
    ("error", "code", "reason"),
    [
        (errors.EnrolmentRefused("duplicate", "taken"), 1, "duplicate"),
        (errors.BadInput("two\nlines \x1b[2J \udcff"), 2, "bad_input"),
        (errors.UnknownPerson("who?"), 2, "unknown_person"),
        (click.ClickException("no"), 2, "usage"),
        (errors.NoUsableEar("blurred"), 3, "blurred"),
        (errors.DeviceFault("no camera"), 4, "device_fault"),
        (errors.StorageFault("disk_full", "full"), 4, "disk_full"),
        (PermissionError(13, "Permission denied"), 4, "system_error"),
        (ZeroDivisionError("a bug"), 4, "internal_error"),
        (MemoryError(), 4, "internal_error"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_every_failure_is_one_line_and_its_own_code(cli, probe, error, code, reason):
    probe(raising(error))
    run = cli("probe", "inner")
    assert (run.code, run.out) == (code, "")
    assert run.err.startswith("edge-ear: ")
    assert run.err[:-1].isprintable()
    run = cli("probe", "inner", "--json")
    (record,) = run.records
    assert (run.code, record["exit_code"], record["reason"]) == (code, code, reason)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["enrol"], "Did you mean enroll?"),
        (["verify"], "Missing argument"),
        (["identify", "--colour"], "--colour"),
        (["identify", "--matcher", "best"], "gabor"),
        (["identify", "--data-dir", ""], "empty"),
        ([], "Missing command"),
    ],
)
def test_usage_errors_are_json_too(cli, words, message):
    run = cli(*words, "--json")
    assert run.code == 2
    assert message in run.records[0]["error"]


def test_no_arguments_shows_help_but_is_not_success(cli):
    run = cli()
    assert run.code == 2
    assert "enroll" in run.out


def test_help_gives_each_command_a_whole_sentence(cli):
    for words in (["--help"], ["people", "--help"]):
        assert "..." not in cli(*words).out.partition("Commands:")[2]


def test_stray_printing_stays_out_of_json(cli, probe):
    probe(lambda invocation: print("stray") or invocation.out.say("advice"))
    run = cli("--json", "probe", "inner")
    assert (run.code, run.out, run.err) == (0, "", "stray\n")


def test_records_are_strict_json():
    assert plain({"a": (np.float32("inf"), np.arange(2))}) == {"a": [None, [0, 1]]}


def test_a_locked_gallery(cli, probe, data_dir, monkeypatch):
    gallery = Gallery.open(data_dir)
    gallery.key.protect("correct horse battery")
    gallery.close()

    def count_people(invocation):
        invocation.out.say(f"{invocation.gallery().people.count()} people")

    def on_a_terminal(invocation):
        sys.stdin.isatty = lambda: True
        count_people(invocation)

    probe(count_people)
    run = cli("probe", "inner", "--json")
    assert (run.code, run.records[0]["reason"]) == (4, "locked")
    probe(on_a_terminal)
    run = cli("probe", "inner", input="correct horse battery\n")
    assert (run.code, "0 people" in run.out) == (0, True)
    assert "horse" not in run.out + run.err
    probe(count_people)
    monkeypatch.setenv("EDGE_EAR_PASSPHRASE", "correct horse battery")
    assert cli("probe", "inner").out == "0 people\n"


def test_help_loads_nothing_heavy():
    script = (
        "import sys, edge_ear.cli as c; c.main(['--help']); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "verify" in done.stdout
    heavy = {"numpy", "cv2", "PIL", "onnxruntime", "cryptography", "sqlite_utils", "gpiozero"}
    assert not set(done.stderr.split()) & (heavy | {"fastapi", "matplotlib", "paho", "tqdm"})


def test_a_closed_pipe_is_not_a_rejection():
    reading, writing = os.pipe()
    os.close(reading)
    words = [sys.executable, "-m", "edge_ear", "--help"]
    done = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")

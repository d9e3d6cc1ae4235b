import subprocess
import sys

from edge_ear.cli.demo import console as demonstration


def decisions(run):
    return [(r["event"], r["person"]) for r in run.records if r["event"] in ("granted", "denied")]


def test_staff_get_in_and_the_stranger_does_not(cli, data_dir):
    run = cli("demo", "--json")
    assert (run.code, run.err) == (0, "")
    assert decisions(run) == [
        ("granted", "sim-1"),
        ("granted", "sim-2"),
        ("denied", None),
        ("granted", "sim-3"),
    ]
    relay = [r["event"] for r in run.records if r["event"] in ("unlocked", "locked")]
    assert relay == ["unlocked", "locked"] * 3
    assert all(record["simulated"] for record in run.records)
    assert not data_dir.exists()


def test_depth_refuses_a_photo(cli):
    run = cli("demo", "--depth")
    before, after = run.out.split("holds up a life-size photo")
    assert run.code == 0
    assert "simulated" in before.splitlines()[0]
    assert before.count("granted") >= 3
    assert "denied" in after
    assert "flat" in after
    assert "edge-ear enroll" in after


def test_a_wrong_decision_is_owned_up_to(cli, monkeypatch):
    lookalike = demonstration.Visit("A twin walks up", demonstration.STAFF["sim-1"], None)
    monkeypatch.setattr(demonstration, "visits", lambda depth: [lookalike])
    run = cli("demo")
    assert run.code == 1
    assert "0 of 1 decisions were right" in run.out


def test_it_ends_quietly_when_its_reader_goes():
    command = [sys.executable, "-m", "edge_ear", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as demo:
        for line in demo.stdout:
            if b"Enrolled sim-3" in line:
                break
        demo.stdout.close()
        assert (demo.stderr.read(), demo.wait()) == (b"", 141)

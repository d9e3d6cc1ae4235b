import csv
import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image


def test_rights_are_set_and_shown(cli):
    assert cli("people", "add", "Ada L", "--consent", "form 17", "--operator", "cy").code == 0
    rights = ["--card", "7", "--card", "8", "--valid-until", "2030-01-31", "--suspend"]
    rights += ["--schedule", "sat-sun 22:00-6:00", "--longer-unlock", "--card-and-pin"]
    assert cli("people", "set", "ada l", *rights, "--pin", input="4711\n").code == 0
    assert cli("people", "set", "ada l", "--remove-card", "07", "--resume").code == 0
    (shown,) = cli("people", "show", "ADA L", "--json").records
    expected = {"cards": ["8"], "valid_until": "2030-01-31", "schedule": "Sat-Sun 22:00-06:00"}
    expected |= {"suspended": False, "has_pin": True, "card_and_pin": True, "operator": "cy"}
    assert shown.items() >= expected.items()
    assert [record["name"] for record in cli("people", "--json").records] == ["Ada L"]
    assert "until 2030-01-31" in cli("people").out
    assert cli("remove", "ada l").code == 0
    assert cli("people", "--json").records == []


@pytest.mark.parametrize(
    "words",
    [
        "people set ada",
        "people set ada --remove-card 9",
        "people set ada --valid-from 1/2/2027",
        "people set bo --suspend",
        "people add ADA",
        "remove bo",
        "remove --id " + "0" * 32,
        "events --since yesterday",
        "events --event grantd",
        "people set ada --schedule=",
        "people set ada --group nope",
        "people set ada --remove-sample 0123",
        "people why ada --at tomorrow",
        "groups add Everyone --door a",
        "groups remove Everyone",
        "groups add Staff --door a/b",
        "holidays add 25/12/2027",
        "holidays remove 2027-12-25",
        "people --data-dir ~nobodyx/k",
        "events --csv {}/device.key",
        "export ada {}/gallery.db",
        "export ada {}/no/such.zip",
        "backup {}/new",
        "backup {}/new --data-dir {}/typo",
        "key passphrase",
    ],
)
def test_bad_input_changes_nothing(cli, gallery, data_dir, enrol, words):
    enrol(gallery, "ada")
    before = sorted(data_dir.iterdir())
    run = cli(*(word.format(data_dir) for word in words.split()))
    assert (run.code, len(run.err.splitlines())) == (2, 1)
    assert (gallery.audit.last_seq(), gallery.upkeep.check(), sorted(data_dir.iterdir())) == (
        1,
        [],
        before,
    )


def test_events_export_and_verify(cli, gallery, enrol, tmp_path, sql):
    person = enrol(gallery, "=1+1")
    gallery.log("granted", person.id, score=3.5), gallery.log("denied", reason="no_match")
    assert [record["seq"] for record in cli("events", "--last", 2, "--json").records] == [2, 3]
    assert cli("events", "--until", "2020-01-01").out == ""
    assert cli("events", "--event", "granted", "--csv", tmp_path / "log.csv").code == 0
    (row,) = csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines())
    assert (row["person"], row["score"]) == ("'=1+1", "3.5")
    assert cli("events", "--verify").code == 0
    sql("DELETE FROM events WHERE seq = 3")
    assert cli("events", "--verify").code == 4


def test_an_export_holds_that_person_alone(cli, gallery, ear, enrol, tmp_path):
    sample = replace(ear(1), cloud=np.float32([[0.1, 2, 3], [4, 5, 6]]))
    enrol(gallery, "ada", sample), enrol(gallery, "bo")
    assert cli("export", "ada", tmp_path / "ada.zip").code == 0
    with zipfile.ZipFile(tmp_path / "ada.zip") as archive:
        (entry,) = json.loads(archive.read("person.json"))["ears"]
        assert np.array_equal(Image.open(archive.open(entry["picture"])), sample.crop)
        cloud = np.loadtxt(io.BytesIO(archive.read(entry["scan"])), np.float32)
        assert np.array_equal(cloud, sample.cloud)
        assert {event["person"] for event in json.loads(archive.read("events.json"))} == {"ada"}
    assert next(gallery.events(event="exported")).person == "ada"


def test_keys_backup_and_restore(cli, tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("a long passphrase\n")
    cli("people", "add", "ada")
    assert cli("key", "passphrase", "--passphrase-file", secret).code == 0
    assert cli("people", "--json").records[0]["reason"] == "locked"
    with monkeypatch.context() as shell:
        shell.setenv("EDGE_EAR_PASSPHRASE", "a long passphrase")
        assert cli("key", "rotate", "--json").records[0]["protected"]
        assert cli("backup", secret, "--passphrase-file", secret).code == 2
        assert cli("backup", tmp_path / "saved", "--passphrase-file", secret).code == 0
    new = ("--data-dir", tmp_path / "new", "--json")
    run = cli("restore", tmp_path / "saved", "--passphrase-file", secret, *new)
    assert (run.code, "--yes" in run.err, (tmp_path / "new").exists()) == (2, True, False)
    run = cli("restore", tmp_path / "saved", "--passphrase-file", secret, "--yes", *new)
    assert run.records[0]["backup_date"] and "--removals" in run.err and "passphrase" in run.err
    assert cli("people", *new).records[0]["name"] == "ada"


def test_purge_needs_a_clock_that_is_vouched_for(cli, tmp_path, clock, monkeypatch):
    monkeypatch.setattr("edge_ear.hardware.system.clock_witness", lambda: None)
    (config := tmp_path / "ear.toml").write_text("[storage]\nkeep_unused_days = 5")
    cli("people", "add", "ada")
    clock.skip(6)
    assert cli("purge", "--config", config, "--json").records[0]["skipped"] == "clock_untrusted"
    assert cli("purge", "--config", config, "--json", "--force").records[0]["people"] == 1

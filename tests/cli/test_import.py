import fcntl
import itertools
import shutil
from collections import Counter
from pathlib import Path

import pytest

from edge_ear.cli.passphrases import BACKUP_VARIABLE


@pytest.fixture
def folder(tmp_path, photo):
    root = tmp_path / "staff"
    for name, source in {
        "ada/1.JPG": photo(1, 0),
        "ada/later/2.jpeg": photo(1, 1),
        "José Núñez/a.jpg": photo(2, 0),
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, root / name)
    return root


def of_kind(run, event):
    return [record for record in run.records if record["event"] == event]


def people(cli):
    return {record["name"]: record for record in cli("people", "--json").records}


def test_each_sub_folder_is_a_person(cli, folder, photo):
    for clutter in (".DS_Store", "ada/._1.JPG", "ada/Thumbs.db", "__MACOSX/ada/1.JPG", ".git/x"):
        (folder / clutter).parent.mkdir(parents=True, exist_ok=True)
        (folder / clutter).write_text("clutter")
    run = cli("import", folder)
    assert (run.code, run.err) == (0, "")
    assert run.out.endswith("2 people enrolled with 3 ears; 0 files skipped; 0 not enrolled\n")
    assert cli("verify", "José Núñez", photo(2, 2)).code == 0


def test_every_file_and_person_left_out_is_reported(cli, folder, photo, empty_photo):
    for name in ("bare", "copy", "wall"):
        (folder / name).mkdir()
    shutil.copy(photo(1, 0), folder / "copy")
    shutil.copy(empty_photo, folder / "wall")
    shutil.copy(photo(3), folder / "loose.jpg")
    (folder / "ada" / "notes.txt").write_text("left ear")
    (folder / "ada" / "loop").symlink_to(folder)
    run = cli("import", folder, "--json")
    assert run.code == 0
    assert {Path(r["input"]).name for r in of_kind(run, "skipped")} == {
        "loose.jpg",
        "notes.txt",
        "loop",
        empty_photo.name,
    }
    failed = {record["person"]: record["reason"] for record in of_kind(run, "failed")}
    assert failed == {"bare": "bad_input", "copy": "duplicate", "wall": "no_ear"}
    assert people(cli).keys() == {"ada", "José Núñez"}


def test_enrolling_nobody_is_not_success(cli, tmp_path, empty_photo):
    (tmp_path / "staff" / "wall").mkdir(parents=True)
    shutil.copy(empty_photo, tmp_path / "staff" / "wall")
    assert cli("import", tmp_path / "staff").code == 3
    for wrong in (tmp_path / "staff" / "wall", tmp_path / "absent", empty_photo):
        assert cli("import", wrong).code == 2


def test_new_only_resumes(cli, folder):
    cli("enroll", "ada", folder / "ada")
    run = cli("import", folder, "--new-only", "--json")
    assert [record["person"] for record in of_kind(run, "enrolled")] == ["José Núñez"]
    assert people(cli)["ada"]["samples"] == 2


def test_a_table_with_the_photos_or_alone(cli, folder):
    table = folder / "people.csv"
    table.write_text("name,card\nada,1234\n")
    run = cli("import", folder, "--csv", table, "--json")
    assert (run.code, of_kind(run, "skipped")) == (0, [])
    table.write_text("name,valid until\nada,01/02/2040\n")
    assert cli("import", table, "--date-order", "dmy").code == 0
    ada = people(cli)["ada"]
    assert (ada["cards"], ada["valid_until"], ada["samples"]) == (["1234"], "2040-02-01", 2)


def test_nobody_is_enrolled_without_the_limits_in_a_bad_table(cli, folder, tmp_path):
    (tmp_path / "people.csv").write_text("name,valid until\nada,soon\n")
    run = cli("import", folder, "--csv", tmp_path / "people.csv")
    assert (run.code, "soon" in run.err) == (2, True)
    assert people(cli) == {}


def test_photos_find_their_person_by_number(cli, tmp_path, photo):
    (sheet := tmp_path / "hr.csv").write_text("Employee ID,Name\nE1,John Smith\nE2,John Smith\n")
    (tmp_path / "p" / "E1").mkdir(parents=True), (tmp_path / "p" / "E9").mkdir()
    for name, source in {
        "E1/a": photo(1),
        "e2": photo(2),
        "E2 (2)": photo(2, 1),
        "E9/a": photo(3),
    }.items():
        shutil.copy(source, tmp_path / "p" / f"{name}.jpg")
    run = cli("import", tmp_path / "p", "--csv", sheet, "--json")
    assert [record["person"] for record in of_kind(run, "failed")] == ["E9"]
    assert [(one["number"], one["samples"]) for one in cli("people", "--json").records] == [
        ("E1", 1),
        ("E2", 2),
    ]


def test_a_folder_that_misses_its_row_makes_no_second_person(cli, folder, tmp_path):
    (sheet := tmp_path / "hr.csv").write_text(
        "name,until\nAda Lovelace,2020-01-01\nJosé Núñez,\n", "utf-8"
    )
    assert "NOT enrolled ada" in cli("import", folder, "--csv", sheet).out
    cli("remove", "José Núñez")
    assert "were removed" in cli("import", folder, "--csv", sheet).out
    assert people(cli).keys() == {"Ada Lovelace"}


def test_a_bar_on_a_paused_terminal_holds_no_lock(cli, tmp_path, monkeypatch):
    """Drawing blocks after Ctrl-S, or when a remote login's link is lost."""
    target, sheet, counted = tmp_path / "data", tmp_path / "staff.csv", Counter()

    def progress(_out, items, unit, _total):
        for item in itertools.chain(items, [StopIteration]):
            with (target / "writer.lock").open() as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if item is not StopIteration:
                counted[unit.strip()] += 1
                yield item

    monkeypatch.setattr("edge_ear.cli.output.Output.progress", progress)
    monkeypatch.setenv(BACKUP_VARIABLE, "correct horse battery")
    sheet.write_text("number,name\n" + "".join(f"E{n},Person {n}\n" for n in range(20)))
    assert cli("import", sheet, "--data-dir", target).code == 0
    assert counted == {"rows": 20, "people": 20}
    assert cli("backup", tmp_path / "copy", "--data-dir", target).code == 0
    target = tmp_path / "restored"
    counted.clear()
    assert cli("restore", tmp_path / "copy", "--yes", "--data-dir", target).code == 0
    assert counted["people"] == 20 and counted["events"] > 20


def test_a_photo_goes_to_the_longest_number_that_it_bears(cli, tmp_path, photo):
    for number in ("12", "12-1"):
        assert cli("people", "add", f"Holder of {number}.", "--number", number).code == 0
    (tmp_path / "photos").mkdir()
    shutil.copy(photo(1), tmp_path / "photos" / "12-1_left.jpg")
    assert cli("import", tmp_path / "photos").code == 0
    assert {p["number"]: p["samples"] for p in people(cli).values()} == {"12": 0, "12-1": 1}


def test_one_persons_own_folder_is_not_read_as_other_peoples_numbers(cli, tmp_path, photo):
    for name, number in (("Ada", "1"), ("Bob", "17")):
        assert cli("people", "add", name, "--number", number).code == 0
    (tmp_path / "17").mkdir()
    shutil.copy(photo(1), tmp_path / "17" / "1.jpg")
    run = cli("import", tmp_path / "17")
    assert run.code == 2 and "Bob (17)" in run.err
    assert not any(person["samples"] for person in people(cli).values())
